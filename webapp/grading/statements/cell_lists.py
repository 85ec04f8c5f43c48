"""Lists of cells, however a language prints them: `(3, 0)`, `{x: 0, y: 3}`, `r3c0` or `3 0`."""

import re
from collections.abc import Iterator

import numpy as np

from webapp.core.maze import Cells, Maze
from webapp.grading.statements.coordinates import (
    Axes,
    as_steps,
    readings_of,
    steps_between,
    why_not_cells,
)
from webapp.grading.statements.labels import label_before, label_of
from webapp.grading.statements.printout import Rest
from webapp.grading.statements.runs import Listing, Run
from webapp.grading.statements.statement import Label, Shown

_N = r"-?\d{1,7}(?:\.0*)?"
_IS = r"""['"]?[ \t]*[=:]?[ \t]*"""
_AXIS_NAMES = [("row|r", "col|column|c"), ("x", "y"), ("i", "j"), ("first|item1", "second|item2")]
_NAMED = "|".join(
    rf"(?:{one}){_IS}{_N}[\s,;]*+(?:and |\] ?\[|['\"])?(?:{other}){_IS}{_N}"
    for names in _AXIS_NAMES
    for one, other in (names, names[::-1])
)
_NAME = r"[A-Za-z_]{1,8}['\"]? ?[=:] ?"
# Each pattern comes with text that it needs, which is quicker to look for.
_PATTERNS = [
    (re.compile(needed), re.compile(f"({pattern})", re.MULTILINE | re.ASCII))
    for needed, pattern in (
        # (3, 0)  [3][0]  [ 3  0]  ('3', '0')  and the first two of (3, 0, 'R')
        (
            r"[(\[{<]",
            rf"[(\[{{<]\s*+'?{_N}'?(?:\s*+[,;|]|\] ?\[|\s)\s*+'?{_N}'?"
            r"(?:,?\s*+[)\]}>]|, ?[^,()\[\]\n]{1,12}\))",
        ),
        # row=3, col=0  "x": 0, "y": 3  r3c0
        (
            r"[cCyYjlLnNdm]['\"]?[ \t=:]*-?\d",
            rf"(?:[(\[{{]\s*+['\"]?|(?<![A-Za-z]))(?i:{_NAMED})(?!\d)(?:\s*+[)\]}}])?",
        ),
        # (fila=3, columna=0)
        ("[=:]", rf"[({{\[]\s*+['\"]?{_NAME}{_N}[\s,;]++['\"]?{_NAME}{_N}\s*+[)}}\]]"),
        # 3,0  but not the middle of 1,0,1 or of 3 0, 3 1
        (
            ",",
            r"(?<![\w.,])(?:\d{1,7},|(?<!\d )(?<!\d, )\d{1,7}, )\d{1,7}(?!\w|[.,]\d|, \d+(?:, |$))",
        ),
    )
]
# 3 0 at the end of a line, perhaps after the step's number
_LINE_END = re.compile(
    r"((?<![\w.])\d{1,7}[ \t,;|│]++\d{1,7})(?=[ \t|│]*+$)", re.MULTILINE | re.ASCII
)
_NUMBERS = re.compile(r"(?<![\w.])\d{1,8}(?:[ \t,;:>→=|/-]{1,5}\d{1,8}){3,}+(?![\w.])", re.ASCII)
_ONLY_NUMBERS = bytes(byte if chr(byte) in "-0123456789" else 32 for byte in range(256))
_NOT_A_NUMBER = re.compile(r"\.0*|Item[12]")
# An end may be named rather than given: "Move to (3, 1)", or "Start -> (3, 1) -> End".
_FROM_START = re.compile(
    r"(?:(?:mov|go|step|walk)[a-z]*(?: [a-z-]+)? to|\b(?:s|start) ?(?:->|→|=>))\W*$", re.IGNORECASE
)
_TO_GOAL = re.compile(r" ?(?:->|→|=>) ?(?:e|g|end|goal|exit|finish)\b", re.IGNORECASE)
_AXES: dict[str, Axes] = {"r": "row,col", "c": "col,row", "x": "x,y"}
MAX_NUMBER_LINES = MAX_RESTARTS = 8


def take_cell_lists(rest: Rest, maze: Maze) -> tuple[list[Shown], Rest]:
    shown: list[Shown] = []
    for needed, pattern in _PATTERNS:
        if needed.search(rest.text):
            rest = _take_pairs(rest, pattern, maze, shown)
    rest = _take_numbers(rest, maze, shown)
    return shown, _take_pairs(rest, _LINE_END, maze, shown)


def _numbers(text: str) -> Cells:
    if "." in text or "Item" in text:
        text = _NOT_A_NUMBER.sub(" ", text)
    return np.fromstring(text.encode().translate(_ONLY_NUMBERS), np.int32, sep=" ")


def _take_pairs(rest: Rest, pattern: re.Pattern[str], maze: Maze, shown: list[Shown]) -> Rest:
    listing = Listing(rest.text, pattern)
    if not listing.items:
        return rest
    pairs = _pairs(listing.items)
    for run in listing.runs():
        for part in _parts(_widened(run, listing, pairs, maze), listing, pairs):
            at = rest.origin(int(listing.starts[part.items[-1]]))
            if statement := _statement(part, listing, pairs[part.items], maze, at):
                shown.append(statement)
    return rest.without(listing.spans)


def _pairs(items: list[str]) -> Cells:
    text = " ".join(items)
    if text.count(",") > len(items):  # some have a third member
        text = " ".join(",".join(item.split(",")[:2]) for item in items)
    numbers = _numbers(text) if "-" not in text else ()
    if len(numbers) == 2 * len(items):
        return np.reshape(numbers, (-1, 2))
    found = [re.findall(r"-?\d+", _NOT_A_NUMBER.sub(" ", item))[:2] for item in items]
    return np.array(found, np.int32)


def _widened(run: Run, listing: Listing, pairs: Cells, maze: Maze) -> Run:
    """A list of a cell to a line may word its first and last apart: "Start at", "Reached"."""
    items = run.items
    if not run.by_line or len(items) < 2:
        return run
    for inner, outer in ((items[0], items[0] - 1), (items[-1], items[-1] + 1)):
        later = max(inner, outer)
        if (
            0 <= outer < len(pairs)
            and not any(tuple(pairs[inner] - base) in maze.ends for base in (0, 1))
            and listing.glues[later].count("\n") in (1, listing.glues[run.items[1]].count("\n"))
            and listing.begins_line[later]
            and np.abs(pairs[inner] - pairs[outer]).max() == 1
        ):
            items = np.sort(np.append(items, outer))
    return run._replace(items=items)


def _parts(run: Run, listing: Listing, pairs: Cells) -> Iterator[Run]:
    """Lists that follow each other with no heading part where one starts again, or turns round."""
    cells, begins_line = pairs[run.items], listing.begins_line[run.items]
    alone, steps = (begins_line & np.append(begins_line[1:], True))[1:], steps_between(cells)
    walked_back = alone & (steps == 1)
    again = (cells[1:] == cells[0]).all(axis=1) & begins_line[1:] & ~walked_back
    reversed_after = alone & (steps == 0) & (cells[-1] == cells[0]).all()
    for items in np.split(run.items, np.flatnonzero(again | reversed_after)[-MAX_RESTARTS:] + 1):
        yield run._replace(items=items)


def _statement(run: Run, listing: Listing, pairs: Cells, maze: Maze, at: int) -> Shown | None:
    if run.label >= Label.NONE and (route := as_steps(pairs, maze)):
        complete = tuple(route.cells[-1]) in maze.goals
        return Shown(at, "moves", run.label, complete, (route,))
    if tuple(pairs[0]) == maze.shape and steps_between(pairs[:2]).sum() > 1:
        pairs = pairs[1:]  # the maze's size, as its file begins
    pairs = pairs[np.append(True, steps_between(pairs) > 0)]  # a -> b, then b -> c
    steps, label = steps_between(pairs), run.label
    jumps = int(np.count_nonzero(steps > 1))
    if label == Label.OTHER or (len(pairs) == 2 and run.lead.endswith(("from", "between"))):
        return None
    if (
        jumps > 1
        and run.by_line
        and run.lead not in ("", "step")
        and label_of(run.lead) == Label.NONE
    ):
        label = Label.LOG  # in words that we do not know
    first = int(run.items[0])
    before = listing.glues[first][-60:]
    axes = _axes(listing.items[first], before)
    from_start = bool(_FROM_START.search(before))
    to_goal = from_start and bool(_TO_GOAL.match(listing.glues[run.items[-1] + 1]))
    readings, ends_met = readings_of(pairs, maze, axes, from_start, to_goal)
    complete = ends_met == 2 and (len(pairs) > 2 or not jumps or label >= Label.PATH)
    if label == Label.NONE and not complete:
        walks = len(pairs) > 2 and 2 * jumps <= len(steps)
        if not (walks or (ends_met and len(pairs) > 3)):
            return None
    if len(pairs) == 1 and not complete and label != Label.LOG and "[" not in before[-2:]:
        return None  # "The path starts at (3, 0)"
    illegible = listing.why_illegible(run) or why_not_cells(readings[0].cells, maze, complete)
    return Shown(at, "cells", label, complete, readings, illegible)


def _axes(item: str, before: str) -> Axes:
    """What the first cell's own names, or else a heading such as "(x, y):", say of the axes."""
    named = re.search("[a-z]", item.lower())
    heading = re.search(r"\b(row|col|x|y)\w*, ?(row|col|x|y)", before.lower())
    initial = named[0] if named else heading[1][0] if heading else ""
    return _AXES.get(initial, "")


def _take_numbers(rest: Rest, maze: Maze, shown: list[Shown]) -> Rest:
    """Numbers along a line, as pairs run together or as cells counted in reading order."""
    lines = list(_NUMBERS.finditer(rest.text))
    for line in lines[-MAX_NUMBER_LINES:]:
        numbers = _numbers(re.sub(r"\D", " ", line[0]))
        if maze.rows > 1 and len(numbers) == maze.cols and (np.diff(numbers) == 1).all():
            continue  # the numbers of a grid's columns
        label = label_before(rest.text, line.start())
        options = [np.stack(np.divmod(numbers - base, maze.cols), axis=1) for base in (0, 1)]
        options += [numbers.reshape(-1, 2)] if len(numbers) % 2 == 0 else []
        for number, pairs in enumerate(options):
            readings, ends_met = readings_of(pairs, maze, "" if number == 2 else "index")
            walks = 4 * np.count_nonzero(steps_between(pairs) == 1) >= 3 * (len(pairs) - 1)
            if walks and label != Label.OTHER and ends_met + (label >= Label.PATH) >= 2:
                at = rest.origin(line.start())
                shown.append(Shown(at, "cells", label, ends_met == 2, readings))
                break
    return rest.without(line.span() for line in lines)
