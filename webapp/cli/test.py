"""`maze test`."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from webapp import options as opts
from webapp.cli.check import LOCAL_SITE, require_option
from webapp.cli.console import (
    NOT_SOLVED,
    SOLVED,
    option_values,
    print_json,
    read_bytes,
    read_file,
    reporting,
    say,
    with_options,
)
from webapp.cli.file_names import expand_files
from webapp.core import MazeError
from webapp.formats.write.results import Json, json_text
from webapp.grading.programs.sample import Sample
from webapp.settings import Settings

if TYPE_CHECKING:
    from webapp.grading.programs.report import Report
    from webapp.grading.programs.tester import Tester

GRADESCOPE_RESULTS = Path("/autograder/results")
_MOVES = {name: opts.SEARCH_OPTIONS[name] for name in ("order", "diagonal")}
_READING = {name: text for name, text in opts.READING_OPTIONS.items() if name != "box"}


@click.command("test", context_settings={"allow_interspersed_args": False})
@click.argument("words", metavar="-- COMMAND...", nargs=-1, required=True)
@click.option(
    "--like",
    metavar="MAZE",
    callback=expand_files,
    help="A file that the program reads; the mazes are written like it.",
)
@require_option
@click.option("--seed", metavar="N", default=0, help="Another seed gives other mazes.")
@click.option(
    "--timeout", metavar="S", default=5.0, help="Seconds allowed for each maze. The default is 5."
)
@with_options(_MOVES, _READING)
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@click.option("--gradescope", is_flag=True, help="Write results.json, with a point for each maze.")
def test_command(
    words: tuple[str, ...],
    like: str | None,
    require: str,
    seed: int,
    timeout: float,
    as_json: bool,
    gradescope: bool,
    **given: Any,
) -> None:
    """Run your own solver on many mazes, and show the smallest that it fails.

    It gets each maze as the file {} in COMMAND, on standard input, and as maze.txt in a scratch
    working folder. For example: maze test -- python solver.py {}
    """
    from webapp.grading.programs.command import Command  # these need psutil, and only this does
    from webapp.grading.programs.tester import Tester

    with reporting(as_json) as settings, _interruptible(), _telling_gradescope(gradescope):
        if as_json and gradescope:
            raise MazeError("Choose --json or --gradescope, not both.")
        if not 0 < timeout <= 3600:
            raise MazeError("--timeout is a number of seconds, above 0 and at most 3600.")
        options = opts.Options.parse(option_values(given))
        if not like and any(given[name] for name in _READING):
            raise MazeError("Options that say how to read a maze need a sample: add --like MAZE.")
        sample = _sample(like, options, settings) if like else Sample.classroom()
        tester = Tester(Command.of(words), sample, options.search, require, seed, timeout)
        report = _tested(tester, settings.public_url.rstrip("/") or LOCAL_SITE, gradescope)
    if gradescope:
        _save(report.gradescope())
    if as_json or gradescope:
        say(report.summary)
        print_json(report.json() if as_json else report.gradescope())
    else:
        sys.stdout.write(report.text())
    sys.exit(NOT_SOLVED if report.smallest else SOLVED)


def _sample(name: str, options: opts.Options, settings: Settings) -> Sample:
    if name == "-":
        raise MazeError("--like takes a file, not standard input.")
    reading = read_file(name, options, settings)
    # A link or a picture has no text to imitate. A link may be too long for Path to look for.
    has_text = os.path.isfile(name) and not reading.picture  # noqa: PTH113
    sample = Sample.of(reading.maze, read_bytes(name, settings) if has_text else None)
    if not sample.template.is_exact:
        say("Note: The mazes have the sample's format, but not all of its spacing and labels.")
    return sample


def _tested(tester: "Tester", site: str, to_the_end: bool) -> "Report":
    from webapp.grading.programs.report import Report, title

    total = len(tester.cases)
    for number, trial in enumerate(tester.run_suite(to_the_end), 1):
        mark = {True: "ok", False: "FAIL", None: "?"}[trial.verdict.valid]
        say(f"{number:>2}/{total}  {mark:<4}  {title(trial)}")
    if any(trial.verdict.valid is False for trial in tester.trials):
        say("Looking for the smallest maze that fails…")
    return Report(tester, tester.smallest_failure(), site)


def _save(results: Json) -> None:
    folder = GRADESCOPE_RESULTS if GRADESCOPE_RESULTS.is_dir() else Path()
    (folder / "results.json").write_text(json_text(results), "utf-8")


@contextmanager
def _telling_gradescope(wanted: bool) -> Iterator[None]:
    """With no results.json, a student whose file is misnamed would see only that grading failed."""
    try:
        yield
    except MazeError as error:
        if wanted:
            _save({"score": 0, "output": error.message})
        raise


@contextmanager
def _interruptible() -> Iterator[None]:
    """Being killed, or losing the terminal, ends the program under test just as Ctrl+C does."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    handlers = {number: signal.signal(number, signal.default_int_handler) for number in numbers}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
