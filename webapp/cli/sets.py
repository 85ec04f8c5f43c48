"""`maze set`."""

from pathlib import Path
from typing import Any

import click

from webapp import options as opts
from webapp.cli.console import listing, option_values, read_bytes, reporting, say, with_options
from webapp.cli.file_names import expand_files
from webapp.core import GENERATORS, MazeError
from webapp.core.errors import counted, printable
from webapp.grading.classes.roster import read_roster
from webapp.grading.classes.sets import PARTS, booklet_of, named_set, numbered_set, zip_of


@click.command("set", epilog=listing("Generators", GENERATORS))
@with_options(
    opts.RECIPE_OPTIONS, {"count": ("N", "Make this many numbered mazes, with no roster.")}
)
@click.option(
    "--roster",
    metavar="FILE",
    callback=expand_files,
    help="Names, one to a line, or the gradebook CSV from Canvas or Moodle.",
)
@click.option(
    "--output",
    metavar="SET.zip|SET.pdf",
    required=True,
    callback=expand_files,
    help="The file to write.",
)
@click.option("--only", type=click.Choice(PARTS), help="Only the hand-outs, or only their keys.")
@click.option("--style", type=click.Choice(["blocks", "thin"]), help="How a PDF draws walls.")
@click.option("--paper", type=click.Choice(["a4", "letter"], False), help="The default is a4.")
def set_command(
    roster: str | None, output: str, only: str | None, style: str, paper: str | None, **given: Any
) -> None:
    """Make a maze for each student, with the keys apart."""
    with reporting() as settings:
        values, target = option_values(given), Path(output)
        if bool(roster) == ("count" in values):
            raise MazeError("Give either --count or --roster.")
        if target.suffix.lower() not in (".zip", ".pdf"):
            raise MazeError("--output must end in .zip or .pdf.")
        recipe = opts.recipe_from(values)
        if roster:
            made = named_set(recipe, read_roster(read_bytes(roster, settings)))
        else:
            made = numbered_set(recipe, opts.whole(values, "count"))
        if target.suffix.lower() == ".zip":
            data = zip_of(made, only or "")
        else:
            data = booklet_of(made, style == "thin", paper or "a4", only or "")
        shown = click.format_filename(output)
        try:
            target.write_bytes(data)
        except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
            raise MazeError(f"Cannot write {shown}: {error.strerror}.") from None
    for note in made.notes:
        say(f"Note: {printable(note)}")
    say(f"Seed {made.seed}: {counted(len(made.handouts), 'maze')} in {shown}.")
