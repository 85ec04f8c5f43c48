"""`maze solve`."""

import json
import sys
from typing import Any

import click

from webapp import options as opts
from webapp.cli.console import (
    NOT_SOLVED,
    SOLVED,
    listing,
    option_values,
    print_json,
    read_file,
    reporting,
    say,
    with_options,
)
from webapp.cli.file_names import expand_files
from webapp.cli.solved_picture import save_picture
from webapp.core import ALGORITHMS, solve
from webapp.core.search.replay import Replay
from webapp.formats import solution_text
from webapp.formats.write import results


@click.command("solve", epilog=listing("Algorithms", ALGORITHMS))
@click.argument("file", callback=expand_files)
@with_options(opts.SEARCH_OPTIONS, opts.READING_OPTIONS, opts.OUTPUT_OPTIONS)
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@click.option("--trace", is_flag=True, help="Print the search's steps in place of the solution.")
@click.option("--output", metavar="PICTURE", help="Draw the path on the picture, and save it here.")
def solve_command(file: str, as_json: bool, trace: bool, output: str | None, **given: Any) -> None:
    """Solve the maze in FILE: a file, a link, or - for standard input."""
    with reporting(as_json) as settings:
        options = opts.Options.parse(option_values(given))
        reading = read_file(file, options, settings)
        maze, search = reading.maze, options.search
        if reading.picture:
            reading.picture.require_ends()
        replay = Replay(maze, search) if trace else None
        solution = replay.solution if replay else solve(maze, search)
        if output:
            save_picture(output, file, reading, solution)
        layout = options.layout if as_json and not options.summary else None
        result = results.solution_json(
            maze, search, solution, reading.notes, layout, reading.picture
        )
        if as_json and replay:
            _print_with_trace(result, replay)
        elif as_json:
            print_json(result)
    if not as_json:
        if replay:
            sys.stdout.writelines(f"{sentence}\n" for sentence in replay.sentences())
        elif not (options.summary or output):
            sys.stdout.write(solution_text(maze, solution, options.layout))
        sys.stdout.flush()
        explanation = result.get("explanation", {}).get("message", "")
        say(" ".join(filter(None, [f"{solution.headline}.", solution.caveat, explanation])))
    sys.exit(SOLVED if solution.status == "solved" else NOT_SOLVED)


def _print_with_trace(result: results.Json, replay: Replay) -> None:
    """Each step is written as it is made: all of them at once could take gigabytes."""
    sys.stdout.write(results.json_text(result).removesuffix("}\n") + ', "trace": [')
    for number, sentence in enumerate(replay.sentences()):
        sys.stdout.write(", " * bool(number) + json.dumps(sentence))
    sys.stdout.write("]}\n")
