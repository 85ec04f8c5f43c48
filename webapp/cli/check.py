"""`maze check`."""

import sys
from collections.abc import Sequence
from typing import Any

import click

from webapp import options as opts
from webapp.cli.answer_files import is_bundle, uploads_from
from webapp.cli.console import (
    NOT_SOLVED,
    SOLVED,
    UNDECIDED,
    option_values,
    print_json,
    read_file,
    reporting,
    say,
    with_options,
)
from webapp.cli.file_names import expand_files
from webapp.core import MazeError
from webapp.core.errors import printable
from webapp.grading import reports
from webapp.grading.classes.files import Unpacker
from webapp.grading.classes.grades import Grade, Grading, Rules, tally
from webapp.grading.classes.index import require_set
from webapp.grading.judge import REQUIREMENTS

LOCAL_SITE = "http://127.0.0.1:8000"  # where `maze serve` listens
require_option = click.option(
    "--require",
    metavar="|".join(REQUIREMENTS),
    default="",
    help="Pass only a shortest path, or only the one that this search gives with --order.",
)


@click.command("check")
@click.argument("maze", metavar="MAZE|SET.zip", callback=expand_files)
@click.argument(
    "answers", metavar="ANSWER|FOLDER|ZIP...", nargs=-1, required=True, callback=expand_files
)
@require_option
@with_options(opts.SEARCH_OPTIONS, opts.READING_OPTIONS)
@click.option("--json", "as_json", is_flag=True, help="Print the verdicts as JSON.")
@click.option("--csv", "as_csv", is_flag=True, help="Print the verdicts as CSV.")
def check_command(
    maze: str, answers: tuple[str, ...], require: str, as_json: bool, as_csv: bool, **given: Any
) -> None:
    """Judge what programs printed for a maze, or what a class handed in for a set.

    Answers may be files, folders, or the zip that Canvas or Moodle gives.
    """
    with reporting(as_json) as settings:
        if as_json and as_csv:
            raise MazeError("Choose --json or --csv, not both.")
        options, unpacker = opts.Options.parse(option_values(given)), Unpacker(settings.max_bytes)
        site = (settings.public_url.rstrip("/") or LOCAL_SITE) if as_json or as_csv else ""
        grading = Grading(
            require_set(unpacker.flatten(uploads_from([maze], settings)))
            if is_bundle(maze)
            else read_file(maze, options, settings).maze,
            unpacker.flatten(uploads_from(answers, settings)),
            Rules(options.search, require, site, options.choices, settings.max_cells),
        )
        grades = grading.grades(strict=not as_csv)
        if as_json:
            print_json(reports.grades_json(grades, grading.is_one_answer))
        elif as_csv:
            sys.stdout.write(reports.grades_csv(grades).decode())
        elif grading.is_one_answer and (checker := grades[0].checker):
            verdict = grades[0].verdict
            click.echo("\n".join([f"{verdict.headline}.", *verdict.remarks(checker.best)]))
        else:
            _print_table(grades)
    if not grading.is_one_answer:
        sys.stdout.flush()
        say(", ".join(f"{n:,} {reports.STANDINGS[s]}" for s, n in tally(grades).items()) + ".")
    marks = {grade.verdict.valid for grade in grades}
    sys.exit(NOT_SOLVED if False in marks else UNDECIDED if None in marks else SOLVED)


def _print_table(grades: Sequence[Grade]) -> None:
    rows = [["student", "file", "verdict", "shortest", "moves", "first fault"]]
    for grade in grades:
        verdict = grade.verdict
        shortest = "" if verdict.moves is None else "yes" if verdict.shortest else "no"
        moves = "" if verdict.moves is None else str(verdict.moves)
        # The fault comes last, since a crash's own line may have no full stop.
        remarks = [grade.late and "Late.", grade.note, verdict.problem and verdict.problem.message]
        remark = " ".join(remark for remark in remarks if remark)
        standing = reports.STANDINGS[grade.standing]
        rows.append([grade.student, grade.file, standing, shortest, moves, remark])
    if not any(grade.student for grade in grades):
        rows = [row[1:] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo(printable("  ".join(map(str.ljust, row, widths)).rstrip()))
