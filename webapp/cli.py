"""The `maze` command. Results go to standard output; notes and errors go to standard error."""

import io
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from webapp import options as opts
from webapp.core import ALGORITHMS, GENERATORS, MazeError, generate, solve
from webapp.core.check import Checker
from webapp.core.difficulty import difficulty
from webapp.core.errors import printable
from webapp.core.jit import one_off
from webapp.core.replay import Replay
from webapp.core.verdict import Verdict, wrong
from webapp.formats import Reading, maze_text, read_maze, results, solution_text
from webapp.formats.answers import check_answer
from webapp.settings import Settings

SOLVED, NOT_SOLVED, BAD_INPUT, UNDECIDED = range(4)

Command = Callable[..., Any]


def _options(*tables: Mapping[str, tuple[str, str]]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for name, (metavar, text) in reversed([item for t in tables for item in t.items()]):
            shape: dict[str, Any] = {"metavar": metavar} if metavar else {"is_flag": True}
            command = click.option(f"--{name}", help=text, **shape)(command)
        return command

    return decorate


def _values(given: dict[str, Any]) -> dict[str, str]:
    return {name: "1" if value is True else value for name, value in given.items() if value}


def _listing(title: str, table: Mapping[str, Any]) -> str:
    lines = (f"  {name:<14} {entry.explanation}" for name, entry in table.items())
    return f"\b\n{title}:\n" + "\n".join(lines)


def _say(text: str) -> None:
    click.echo(text, err=True)


def _print_json(value: results.Json | list[results.Json]) -> None:
    sys.stdout.write(results.json_text(value))


@contextmanager
def _reporting(as_json: bool = False) -> Iterator[Settings]:
    try:
        with one_off():
            yield Settings.from_environment()
    except MazeError as error:
        if as_json:
            _print_json(results.error_json(error))
        _say(f"Error: {error.message}")
        if excerpt := error.excerpt:
            before, at, after = excerpt
            _say(f"Line {error.line}, column {error.column}:\n  {before}{at}{after}")
            _say(f"  {' ' * len(before)}^")
        sys.exit(BAD_INPUT)


def _read_bytes(name: str, settings: Settings) -> bytes:
    try:
        if name != "-" and Path(name).stat().st_size > settings.max_bytes:
            raise settings.oversize
        with click.open_file(name, "rb") as file:
            data: bytes = file.read(settings.max_bytes + 1)
    except OSError as error:
        raise MazeError(f"Cannot open {click.format_filename(name)}: {error.strerror}.") from None
    if len(data) > settings.max_bytes:
        raise settings.oversize
    return data


def _read(name: str, options: opts.Options, settings: Settings) -> Reading:
    reading = read_maze(_read_bytes(name, settings), options.choices, settings.max_cells)
    for note in reading.notes:
        _say(f"Note: {note}")
    return reading


@click.group()
@click.version_option(package_name="maze-solver")
def main() -> None:
    """Solve, check and make mazes.

    Exit status: 0 solved or right, 1 not solved or wrong, 2 bad input, 3 undecided.
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="")


@main.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets others in.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535))
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
def serve(host: str, port: int, no_browser: bool) -> None:
    """Run the web app."""
    from webapp.web.server import run  # Flask is slow to import, and only this command needs it

    with _reporting() as settings:
        run(settings, host, port, open_browser=not no_browser, announce=click.echo)


@main.command("solve", epilog=_listing("Algorithms", ALGORITHMS))
@click.argument("file")
@_options(opts.SEARCH_OPTIONS, opts.READING_OPTIONS, opts.OUTPUT_OPTIONS)
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@click.option("--trace", is_flag=True, help="Print the search's steps in place of the solution.")
def solve_command(file: str, as_json: bool, trace: bool, **given: Any) -> None:
    """Solve the maze in FILE, or - for standard input."""
    with _reporting(as_json) as settings:
        options = opts.Options.parse(_values(given))
        reading = _read(file, options, settings)
        maze, search = reading.maze, options.search
        replay = Replay(maze, search) if trace else None
        solution = replay.solution if replay else solve(maze, search)
        layout = options.layout if as_json and not options.summary else None
        result = results.solution_json(maze, search, solution, reading.notes, layout)
        if as_json:
            _print_json({**result, "trace": list(replay.sentences())} if replay else result)
    if not as_json:
        if replay:
            sys.stdout.writelines(f"{sentence}\n" for sentence in replay.sentences())
        elif not options.summary:
            sys.stdout.write(solution_text(maze, solution, options.layout))
        sys.stdout.flush()
        _say(f"{solution.headline}. {result.get('explanation', {}).get('message', '')}".rstrip())
    sys.exit(SOLVED if solution.status == "solved" else NOT_SOLVED)


@main.command("check")
@click.argument("maze")
@click.argument("answers", metavar="ANSWER...", nargs=-1, required=True)
@_options(opts.SEARCH_OPTIONS, opts.READING_OPTIONS)
@click.option("--json", "as_json", is_flag=True, help="Print the verdicts as JSON.")
@click.option("--csv", "as_csv", is_flag=True, help="Print the verdicts as CSV.")
def check_command(
    maze: str, answers: tuple[str, ...], as_json: bool, as_csv: bool, **given: Any
) -> None:
    """Judge what programs printed as their ANSWER to MAZE."""
    verdicts: list[tuple[str, Verdict]] = []
    with _reporting(as_json) as settings:
        if as_json and as_csv:
            raise MazeError("Choose --json or --csv, not both.")
        options = opts.Options.parse(_values(given))
        checker = Checker(_read(maze, options, settings).maze, options.search.diagonal)
        for name in answers:
            try:
                verdict = check_answer(checker, _read_bytes(name, settings)).undrawn
            except MazeError as error:
                if len(answers) == 1 and not as_csv:
                    raise
                verdict = wrong("unreadable", error.message)
            verdicts.append((click.format_filename(name), verdict))
    if as_json:
        _print_json(results.verdicts_json(verdicts, checker.best))
    elif as_csv:
        sys.stdout.write(results.grades_csv(results.grade_row(*row) for row in verdicts))
    elif len(verdicts) > 1:
        _print_table([results.GRADE_COLUMNS, *(results.grade_row(*row) for row in verdicts)])
    else:
        verdict = verdicts[0][1]
        click.echo("\n".join([f"{verdict.headline}.", *verdict.remarks(checker.best.moves)]))
    outcomes = {verdict.valid for _, verdict in verdicts}
    sys.exit(NOT_SOLVED if False in outcomes else UNDECIDED if None in outcomes else SOLVED)


def _print_table(rows: list[tuple[str, ...]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo(printable("  ".join(map(str.ljust, row, widths)).rstrip()))


@main.command("generate", epilog=_listing("Generators", GENERATORS))
@_options(opts.RECIPE_OPTIONS)
def generate_command(**given: Any) -> None:
    """Print a new maze."""
    with _reporting() as settings:
        recipe = opts.recipe_from(_values(given))
        maze = generate(recipe, settings.max_cells)
        text, facts = maze_text(maze), difficulty(maze)
    sys.stdout.write(text)
    sys.stdout.flush()
    _say(f"Seed {recipe.seed}: {results.difficulty_line(facts)}.")


@main.command()
@click.argument("link")
def delete(link: str) -> None:
    """Remove the stored maze that LINK names, and so break every link to it."""
    from webapp.web.links import Links

    with _reporting() as settings:
        Links(settings).delete(link)
    _say("Deleted.")
