"""Verdicts as JSON objects and CSV, the same for the API, the page and the command line."""

import csv
import io
from collections.abc import Iterable

from webapp.core.search.solve import Solution
from webapp.formats.write.results import Json
from webapp.grading.verdict import Verdict

GRADE_COLUMNS = ("file", "valid", "shortest", "moves", "first fault")


def verdicts_json(verdicts: list[tuple[str, Verdict]], best: Solution) -> Json | list[Json]:
    """One object for one answer; for several, a list of objects that each name their file."""
    if len(verdicts) == 1:
        return _verdict_json(verdicts[0][1], best)
    return [{"file": name, **_verdict_json(verdict, best)} for name, verdict in verdicts]


def _verdict_json(verdict: Verdict, best: Solution) -> Json:
    problem = verdict.problem
    return {
        "valid": verdict.valid,
        "shortest": verdict.shortest,
        "moves": verdict.moves,
        "best": best.moves,
        "problem": problem
        and {"message": problem.message, "cell": problem.cell, "kind": problem.kind},
        "reading": verdict.reading,
        "order": verdict.order or None,
    }


def grade_row(name: str, verdict: Verdict) -> tuple[str, str, str, str, str]:
    words = {True: "yes", False: "no", None: "undecided"}
    moves = "" if verdict.moves is None else str(verdict.moves)
    fault = verdict.problem.message if verdict.problem else ""
    return name, words[verdict.valid], words[verdict.shortest], moves, fault


def grades_csv(rows: Iterable[tuple[str, ...]]) -> str:
    """A leading apostrophe keeps a spreadsheet from running a name as a formula or date."""
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(GRADE_COLUMNS)
    for name, *rest in rows:
        looks_active = name.lstrip().startswith(tuple("=+-@")) or name.startswith(("\t", "\r"))
        numeric = not any(map(str.isalpha, name))
        writer.writerow(["'" * (looks_active or numeric) + name, *rest])
    return out.getvalue()
