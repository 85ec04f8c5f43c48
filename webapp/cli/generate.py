"""`maze generate`."""

import sys
from typing import Any

import click

from webapp import options as opts
from webapp.cli.console import listing, option_values, reporting, say, with_options
from webapp.core import GENERATORS, generate
from webapp.core.search.difficulty import difficulty
from webapp.formats import maze_text
from webapp.formats.write import results


@click.command("generate", epilog=listing("Generators", GENERATORS))
@with_options(opts.RECIPE_OPTIONS)
def generate_command(**given: Any) -> None:
    """Print a new maze."""
    with reporting() as settings:
        recipe = opts.recipe_from(option_values(given))
        maze = generate(recipe, settings.max_cells)
        text, facts = maze_text(maze), difficulty(maze)
    sys.stdout.write(text)
    sys.stdout.flush()
    say(f"Seed {recipe.seed}: {results.difficulty_line(facts)}.")
