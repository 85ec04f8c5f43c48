"""Grades as JSON objects and CSV, the same for the API, the page and the command line."""

from collections.abc import Iterable, Sequence

from webapp.formats.write.results import Json
from webapp.grading.classes.grades import Grade
from webapp.grading.classes.spreadsheet import Value, csv_bytes
from webapp.grading.verdict import Problem

GRADE_COLUMNS = (
    *("file", "valid", "shortest", "moves", "first fault"),
    *("student", "verdict", "reading", "link", "cost", "late", "note"),
)
STANDINGS = {
    "valid": "valid",
    "invalid": "not valid",
    "undecided": "undecided",
    "unreadable": "could not be read",
    "missing": "missing",
    "unmatched": "unmatched",
}


def problem_json(problem: Problem | None) -> Json | None:
    if problem is None:
        return None
    return {"message": problem.message, "cell": problem.cell, "kind": problem.kind}


def grades_json(grades: Sequence[Grade], is_one_answer: bool) -> Json | list[Json]:
    """One object for one answer; otherwise a list of objects that each say whose they are."""
    if is_one_answer:
        return _verdict_json(grades[0])
    return [
        {"file": grade.file or None, "student": grade.student or None}
        | _verdict_json(grade)
        | {"late": grade.late, "note": grade.note or None}
        for grade in grades
    ]


def _verdict_json(grade: Grade) -> Json:
    verdict, checker = grade.verdict, grade.checker
    best = verdict.moves if verdict.shortest and verdict.cost == verdict.moves else None
    return {
        "valid": verdict.valid,
        "verdict": verdict.outcome,
        "shortest": verdict.shortest,
        "moves": verdict.moves,
        "cost": verdict.cost,
        "best": best or (checker.best.moves if checker else None),
        "problem": problem_json(verdict.problem),
        "reading": verdict.reading,
        "order": verdict.order or None,
        "link": grade.link or None,
    }


def grade_row(grade: Grade) -> list[Value]:
    """A value for each of GRADE_COLUMNS. Only a wrong answer ever says "no" under `valid`."""
    verdict = grade.verdict
    words = {True: "yes", False: "no", None: "" if verdict.outcome == "missing" else "undecided"}
    cost = None if verdict.cost is None else round(verdict.cost, 2)
    return [
        *(grade.file, words[verdict.valid], words[verdict.shortest], verdict.moves),
        verdict.problem.message if verdict.problem else "",
        *(grade.student, verdict.outcome, verdict.reading, grade.link),
        int(cost) if cost is not None and cost == int(cost) else cost,
        *("yes" * grade.late, grade.note),
    ]


def grades_csv(grades: Iterable[Grade]) -> bytes:
    return csv_bytes([GRADE_COLUMNS, *map(grade_row, grades)])
