"""A number for each room, whose bits are its walls: `D397`, `13 3 9 7` or `1011 1010`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from webapp.core.errors import MazeError
from webapp.core.maze import Cell, Mask, Style
from webapp.formats.read.file_grid import Ends, FileGrid, Source
from webapp.formats.read.lines import Line
from webapp.formats.read.rooms.agreement import lattice_of
from webapp.formats.read.rooms.code_table import Row, find_table, place_of
from webapp.formats.read.rooms.frame import empty_rooms, framed
from webapp.formats.write.rooms.codes import SIDES, STEPS
from webapp.formats.write.rooms.pens import CODES, CodePen

_TOKEN = re.compile(r"[^\s,;]+")
# Samples: "3,0", "(3, 0)", "ENTRY=3,0", "3 0  # entry"; and "ESWS" or "Path: ESWS".
_START, _GOAL = (
    re.compile(rf"(?i:(?:{names})[:= ]+)?\(?([0-9]{{1,6}})( ?, ?| )([0-9]{{1,6}})\)? *(?:#.*)?")
    for names in ("entry|entrance|start", "exit|end|goal")
)
_MOVES = re.compile(r"(?:\w+[:=] *)?([NESW]+)")


def read_codes(source: Source) -> FileGrid | None:
    if not (table := find_table(source)):
        return None
    rows, base, fit, in_brackets = table

    def error(message: str, room: Cell) -> MazeError:
        row, col = rows[room[0]], room[1]
        if base != "packed":
            col = next(islice(_TOKEN.finditer(row.text), col, None)).start()
        line, column = place_of(source, row.start + col)
        return line.error(message, column)

    lattice = lattice_of(fit, fit.set_is_wall, error)
    (first, column), (last, _) = place_of(source, rows[0].start), place_of(source, rows[-1].start)
    above, below = source.lines[: first.number - 1], source.lines[last.number :]
    pen = CodePen(_digits(rows, base), fit.bits, "wall" if fit.set_is_wall else "open")
    if base != "packed":
        pen = pen._replace(between=min(re.findall(r"[\s,;]+", rows[0].text[:200]), key=len)[:4])
        pen = pen._replace(between=re.sub(r"\s+", " ", pen.between))
    ends = None
    if in_brackets:
        pen = pen._replace(
            before="  {" if source.text[: rows[0].start].rstrip()[-1] == "{" else "  ["
        )
        above, below = _beside_array(source, rows)
    else:
        before, after = first.text[:column], first.text[column + len(rows[0].text) :]
        if pen.digits == "aligned":
            before = before[: len(before) - (len(rows[0].text.split()[0]) == 1)]
        pen = pen._replace(before=before.expandtabs()[:20], after=after.expandtabs(1)[:4])
        if base == "packed":
            ends, habits, below = _ends_below(below, lattice)
            pen = pen._replace(habits=habits)
    style = Style(notation=CODES, pen=tuple(pen))
    return replace(framed(empty_rooms(lattice), style, above, below), ends=ends, notes=fit.notes)


def _beside_array(source: Source, rows: list[Row]) -> tuple[list[Line], list[Line]]:
    """The text before and after an array, which may share its first and last lines."""
    first, start = place_of(source, rows[0].start)
    last, stop = place_of(source, rows[-1].start + len(rows[-1].text))
    return (
        [*source.lines[: first.number - 1], first._replace(text=first.text[:start])],
        [last._replace(text=last.text[stop:], offset=stop), *source.lines[last.number :]],
    )


def _digits(rows: Sequence[Row], base: str) -> str:
    """The key of CODE_DIGITS that spells codes as these rows do."""
    sample = "\n".join(row.text[:400] for row in rows[:40])
    if base == "bits":
        return base
    if base == "decimal":
        return "padded" if re.search(r"\b0\d", sample) else "aligned" if "  " in sample else base
    prefix = "0x0" if re.match(r"0x0\w", sample) else "0x" * sample.startswith("0x")
    return prefix + ("x" if re.search("[a-f]", sample) else "X")


def _ends_below(below: list[Line], lattice: Mask) -> tuple[Ends | None, str, list[Line]]:
    """The start and the goal as x,y, and perhaps a solution. Also the habits, and what is left."""
    filled = list(islice((line for line in below if line.text.strip()), 3))
    texts = [*(line.text.strip() for line in filled), "", "", ""]
    first, second, solution = map(re.fullmatch, (_START, _GOAL, _MOVES), texts)
    # With no comma and no solution, two pairs are `row col`, as in any other file.
    if not (first and second and (solution or "," in first[2])):
        return None, "", below
    start, goal = ((int(pair[3]), int(pair[1])) for pair in (first, second))
    moves = solution[1] if solution else ""
    as_written = start[::-1], goal[::-1]
    if _leads(lattice, moves, *as_written) and not _leads(lattice, moves, start, goal):
        start, goal = as_written  # this file's own solution shows that it means row,col
    rest = [line for line in below if line.number > filled[1 + bool(moves)].number]
    return Ends(start, (goal,), filled[0]), "ends moves" if moves else "ends", rest


def _leads(lattice: Mask, moves: str, start: Cell, goal: Cell) -> bool:
    letters = np.frombuffer(moves.encode(), np.uint8)
    steps = np.zeros((len(letters) + 1, 2), np.int32)
    for side in SIDES:
        steps[1:][letters == ord(side)] = STEPS[side]
    path = start + steps.cumsum(axis=0)
    if path.min() < 0 or (path >= lattice[1::2, 1::2].shape).any() or tuple(path[-1]) != goal:
        return False
    return not lattice[tuple((path[:-1] + path[1:] + 1).T)].any()
