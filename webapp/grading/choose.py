"""Picking the answer from the statements in an output, and giving it to the judge.

The answer is the labelled path, else the last one that meets both ends. A log of visits is evidence
and not an answer. A claim of no path counts only if nothing contradicts it.
"""

import re
from dataclasses import replace

import numpy as np

from webapp.core.errors import MazeError, printable
from webapp.core.maze import Cells, Maze, mask_of
from webapp.grading.judge import Checker
from webapp.grading.paths.ground import NEVER, Patch
from webapp.grading.statements.claims import denies_path
from webapp.grading.statements.printings import FEW_WALLS
from webapp.grading.statements.printout import GARBLED, NOT_UNICODE
from webapp.grading.statements.split import statements_in
from webapp.grading.statements.statement import Claim, Label, Marks, Route, Shown, Statements
from webapp.grading.verdict import Verdict, undecided, wrong

MAX_RIVALS = 3  # other paths that are judged when the chosen one is wrong

_TWO_NUMBERS = re.compile(r"^[ \t\[]*\d+[ \t,]+\d+[ \t\]]*$", re.MULTILINE)
_FORMS = {"grid": "the grid", "cells": "a list of cells", "moves": "a list of moves"}
_CLAIMED = "Read as a statement that there is no solution."
_UNMARKED = "Read as a grid with no path marked, which says that there is none."


def verdict_on(output: str, checker: Checker) -> Verdict:
    """Raises MazeError if the output holds no answer."""
    said = statements_in(output, checker.ground)
    if GARBLED in output and not (said.shown or said.claims or said.crash):
        raise MazeError(NOT_UNICODE)
    # A grid is found by its walls. With hardly any, a few lines of a list may be taken for one.
    if np.count_nonzero(checker.maze.blocks) < FEW_WALLS:
        as_lists = statements_in(output, checker.ground, with_grids=False)
        said = max(said, as_lists, key=lambda reading: _listed(reading, checker))
    verdict = _on_statements(said, checker)
    is_faulted = verdict.valid is False and verdict.moves is None and not said.crash
    if is_faulted and all(shown.form != "moves" for shown in said.shown):
        return _doubt_of_a_tiny_grid(verdict, output, checker.maze) or verdict
    return verdict


def _doubt_of_a_tiny_grid(verdict: Verdict, output: str, maze: Maze) -> Verdict | None:
    if maze.cols == 2 and len(_TWO_NUMBERS.findall(output)) > 1:
        return undecided("Each line of two numbers could be a row of the grid or a cell's place.")
    misses_an_end = verdict.problem and verdict.problem.kind == "end" and not verdict.ordered
    if misses_an_end and maze.blocks.size <= FEW_WALLS:
        return undecided("This maze is too small to be sure where its grid is printed.")
    return None


def _listed(said: Statements, checker: Checker) -> tuple[bool, bool]:
    """Whether some list of cells meets both ends, and whether one is a path."""
    lists = [s for s in said.shown if s.form == "cells" and s.complete and s.label > Label.LOG]
    return bool(lists), any(_judged(shown.readings, checker).moves for shown in lists)


def _on_statements(said: Statements, checker: Checker) -> Verdict:
    paths = [shown for shown in said.shown if shown.label > Label.LOG]
    paths.sort(key=lambda shown: (shown.label, shown.complete, shown.at), reverse=True)
    logs = [shown for shown in said.shown if shown.label == Label.LOG]
    visits = _visits(logs, checker)
    verdict = _on_paths(paths, checker) if paths else None
    if not (said.crash or (verdict and verdict.moves)) and (filled := _filling_path(said, checker)):
        return replace(filled, visits=visits)
    if verdict and (paths[0].complete or verdict.valid is not False or verdict.moves is not None):
        verdict = _beside_a_whole_path(verdict, paths[0], said)
    elif said.crash:
        verdict = _on_crash(said.crash, checker)
    elif said.is_source:
        raise MazeError("This looks like a program. Hand in what it prints.")
    elif _denial(said.claims, paths, verdict, checker):
        visits = _visits(paths[:1], checker) if visits is None else visits
        verdict = _on_denial(said.claims, visits, checker)
    elif verdict is None:
        verdict = _without_a_path(said, logs, visits, checker)
    return replace(verdict, visits=visits)


def _judged(readings: tuple[Marks | Route, ...], checker: Checker) -> Verdict:
    """One statement is right if some reading of it is; otherwise the likeliest speaks."""
    verdicts = []
    for reading in readings:
        verdict = checker.judge(reading)
        if verdict.moves is not None:
            doubt = reading.doubt if isinstance(reading, Route) else ""
            return (
                replace(undecided(doubt), cells=verdict.cells, ordered=True) if doubt else verdict
            )
        verdicts.append(verdict)
    return next((verdict for verdict in verdicts if verdict.valid is None), verdicts[0])


def _on_paths(paths: list[Shown], checker: Checker) -> Verdict:
    chosen = paths[0]
    verdict = _judged(chosen.readings, checker)
    if verdict.valid:
        return verdict
    for other in [shown for shown in paths[1:] if shown.complete][:MAX_RIVALS]:
        if not (rival := _judged(other.readings, checker)).valid:
            continue
        if _is_a_view_of(chosen, verdict, rival, checker):
            return rival
        equals = other.label == chosen.label or not chosen.complete
        if equals and (other.form != chosen.form or verdict.moves):
            fault = verdict.problem.message if verdict.problem else ""
            doubt = undecided(
                f"The output gives two answers. One, {_FORMS[other.form]}, is right, "
                f"but the other, {_FORMS[chosen.form]}, is not: {fault}"
            )
            return replace(doubt, cells=verdict.cells, ordered=verdict.ordered)
    if chosen.illegible and verdict.moves is None:
        raise MazeError(chosen.illegible)
    return verdict


def _is_a_view_of(chosen: Shown, verdict: Verdict, right: Verdict, checker: Checker) -> bool:
    """Whether what looked wrong only shows the search for a right answer, or a part of it."""
    assert verdict.cells is not None
    assert right.cells is not None
    maze, kind = checker.maze, verdict.problem and verdict.problem.kind
    if kind == "dead-end":
        return chosen.form == "grid" or chosen.label == Label.NONE
    cells = maze.on_grid(verdict.cells)
    on_path = mask_of(right.cells, maze.shape) | checker.ground.goals
    is_part = len(cells) == len(verdict.cells) and on_path[cells[:, 0], cells[:, 1]].all()
    return kind == "end" and bool(is_part) and (chosen.form == "grid") == right.ordered


def _beside_a_whole_path(verdict: Verdict, path: Shown, said: Statements) -> Verdict:
    if not verdict.valid:
        return verdict
    last = next((c for c in reversed(said.claims) if not c.terse), None)
    if last and not last.found and last.at > path.at:
        doubt = undecided("The output shows a right path, and then says that there is none.")
        return replace(doubt, cells=verdict.cells, ordered=verdict.ordered)
    if said.crash:
        note = f"The output also shows a crash: {_excerpt(said.crash)}"
        return replace(verdict, reading=f"{verdict.reading} {note}")
    return verdict


def _excerpt(line: str) -> str:
    return printable(line[:200]) + "…" * (len(line) > 200)


def _on_crash(line: str, checker: Checker) -> Verdict:
    if denies_path(line) and checker.best.moves is None:
        return undecided(f"There is no path, but the program says so by crashing: {_excerpt(line)}")
    return wrong("crash", f"The program crashed: {_excerpt(line)}")


def _denial(
    claims: list[Claim], paths: list[Shown], unfinished: Verdict | None, checker: Checker
) -> Claim | None:
    """The claim of no path that stands, if one does, beside the verdict on any unfinished path."""
    spoken = [claim for claim in claims if not claim.terse] or claims
    if not spoken or (claim := spoken[-1]).found:
        return None
    if not unfinished or (claim.at > paths[0].at and not claim.terse):
        return claim
    # Cells that merely stop short may be how far the search got.
    stops_short = unfinished.problem and unfinished.problem.kind in ("end", "dead-end")
    return claim if stops_short and (not claim.terse or checker.best.moves is None) else None


def _filling_path(said: Statements, checker: Checker) -> Verdict | None:
    """A path that takes in every open cell looks unmarked. A stray None or a log is no rival."""
    if not (said.unmarked and (grid := said.unmarked[-1]).readings):
        return None
    denied = any(not (claim.found or claim.terse) for claim in said.claims)
    if denied or any(
        s.label > Label.NONE or s.at > grid.at for s in said.shown if s.label > Label.LOG
    ):
        return None
    verdict = _judged(grid.readings, checker)
    return verdict if (verdict.moves or 0) > 1 else None


def _on_denial(claims: list[Claim], visits: Cells | None, checker: Checker) -> Verdict:
    verdict = replace(checker.judge_no_path(visits), reading=_CLAIMED)
    if verdict.valid and any(other.found for other in claims):
        return undecided("The output says both that there is a path and that there is none.")
    return verdict


def _without_a_path(
    said: Statements, logs: list[Shown], visits: Cells | None, checker: Checker
) -> Verdict:
    """What is left: a log or an unmarked maze that happens to be a path, or silence."""
    maze, last = checker.maze, said.unmarked[-1] if said.unmarked else None
    walks = [log for log in logs if log.form != "grid" or maze.costs is None]  # no table of totals
    whole_logs = [log.readings for log in walks if log.complete][-MAX_RIVALS:]
    altered = None
    for readings in reversed([last.readings, *whole_logs] if last else whole_logs):
        if readings and (verdict := _judged(readings, checker)).moves is not None:
            return verdict
        if readings and verdict.problem and verdict.problem.kind == "altered":
            altered = verdict
    if last and last.illegible:
        raise MazeError(last.illegible)
    if said.claims and checker.best.moves is None:
        return wrong("claim", "The answer says there is a path, but there is none.")
    if said.claims:
        raise MazeError("The answer says that there is a path, but we could not find it printed.")
    if logs and visits is not None and len(visits) > 1:
        raise MazeError("This lists the cells that were visited, but gives no path or conclusion.")
    if last and last.certain and not said.says_more:
        return altered or replace(checker.judge_no_path(None), reading=_UNMARKED)
    grid = (
        "no path marked on the maze"
        if last
        else f"no {maze.rows} × {maze.cols} grid like this maze"
    )
    raise MazeError(
        f"No answer was found here: {grid}, no list of coordinates or moves, "
        "and no statement that there is no solution."
    )


def _visits(logs: list[Shown], checker: Checker) -> Cells | None:
    """The open cells of the log that covers most, where one that tries walls comes last."""
    ground, found = checker.ground, []
    for reading in (log.readings[0] for log in logs if log.form != "moves"):
        if isinstance(reading, Marks):
            ranks = Patch(ground, reading.cells).ranks.reshape(-1)
            places = np.flatnonzero(ranks < NEVER)
            listed = ground.cells(places[ranks[places].argsort()])
        else:
            listed = reading.cells
        cells = ground.maze.on_grid(listed)
        cells = cells[~ground.maze.walls[cells[:, 0], cells[:, 1]]]
        if len(cells) > 1 or (len(cells) and tuple(cells[0]) == ground.start):
            covered = int(np.count_nonzero(mask_of(cells, ground.maze.shape)))
            found.append(((len(cells) == len(listed), covered), cells))
    return max(found, key=lambda ranked: ranked[0])[1] if found else None
