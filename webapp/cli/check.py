"""`maze check`."""

import sys
from typing import Any

import click

from webapp import options as opts
from webapp.cli.console import (
    NOT_SOLVED,
    SOLVED,
    UNDECIDED,
    option_values,
    print_json,
    read_bytes,
    read_file,
    reporting,
    with_options,
)
from webapp.core import MazeError
from webapp.core.errors import printable
from webapp.grading import reports
from webapp.grading.answers import check_answer
from webapp.grading.judge import Checker
from webapp.grading.verdict import Verdict, unreadable


@click.command("check")
@click.argument("maze")
@click.argument("answers", metavar="ANSWER...", nargs=-1, required=True)
@with_options(opts.SEARCH_OPTIONS, opts.READING_OPTIONS)
@click.option("--json", "as_json", is_flag=True, help="Print the verdicts as JSON.")
@click.option("--csv", "as_csv", is_flag=True, help="Print the verdicts as CSV.")
def check_command(
    maze: str, answers: tuple[str, ...], as_json: bool, as_csv: bool, **given: Any
) -> None:
    """Judge what programs printed as their ANSWER to MAZE."""
    verdicts: list[tuple[str, Verdict]] = []
    with reporting(as_json) as settings:
        if as_json and as_csv:
            raise MazeError("Choose --json or --csv, not both.")
        options = opts.Options.parse(option_values(given))
        checker = Checker(read_file(maze, options, settings).maze, options.search)
        for name in answers:
            try:
                verdict = check_answer(checker, read_bytes(name, settings)).undrawn
            except MazeError as error:
                if len(answers) == 1 and not as_csv:
                    raise
                verdict = unreadable(error.message)
            verdicts.append((click.format_filename(name), verdict))
    if as_json:
        print_json(reports.verdicts_json(verdicts, checker.best))
    elif as_csv:
        sys.stdout.write(reports.grades_csv(reports.grade_row(*row) for row in verdicts))
    elif len(verdicts) > 1:
        _print_table([reports.GRADE_COLUMNS, *(reports.grade_row(*row) for row in verdicts)])
    else:
        verdict = verdicts[0][1]
        click.echo("\n".join([f"{verdict.headline}.", *verdict.remarks(checker.best)]))
    outcomes = {verdict.valid for _, verdict in verdicts}
    sys.exit(NOT_SOLVED if False in outcomes else UNDECIDED if None in outcomes else SOLVED)


def _print_table(rows: list[tuple[str, ...]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo(printable("  ".join(map(str.ljust, row, widths)).rstrip()))
