"""A line for each room, with its position and four flags.

A CSV names its columns, as in `row,col,north,east,south,west`. The `.num` files of micromouse
simulators have no header: each line is `x y north east south west`, and y counts upwards.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from webapp.core.errors import MazeError
from webapp.core.maze import Cell, Style
from webapp.formats.read.file_grid import Ends, FileGrid, Source
from webapp.formats.read.lines import Line
from webapp.formats.read.rooms.agreement import best_fit, lattice_of
from webapp.formats.read.rooms.frame import empty_rooms
from webapp.formats.read.rooms.json_rooms import by_side, position_keys
from webapp.formats.read.rooms.lists import arranged
from webapp.formats.write.rooms.pens import SHEET, SheetPen

_HEADER = re.compile(r"[A-Za-z_]{1,20}(?:, ?[A-Za-z_]{1,20}){5}(?= *\n)")
_ROOM = re.compile(r" *(?:[0-9]{1,6}(?: *, *| +)){5}[0-9]{1,6} *")
# The first three rooms up the left side: each is walled to the west, and the first to the south.
_MOUSE = re.compile(r"0 0 [01] [01] 1 1 *\n0 1(?: [01]){3} 1 *\n0 2(?: [01]){3} 1 *\n(?:0 3|1 0) ")


def read_sheet(source: Source) -> FileGrid | None:
    if not (header := _HEADER.match(source.text)):
        return None
    names = header[0].replace(" ", "").split(",")
    sides, place = by_side(names), position_keys(dict.fromkeys(names, 0))
    if not (sides and place) or len({*sides, *place}) < 6:
        return None
    roles = dict(zip((*place, *sides), "rcNESW", strict=True))
    return _listed_rooms(source, source.lines[1:], "".join(map(roles.__getitem__, names)), names)


def read_mouse_list(source: Source) -> FileGrid | None:
    if not _MOUSE.match(source.text):
        return None
    if not (found := _listed_rooms(source, source.lines, "crNESW", ())):
        return None
    rows, cols = found.grid.codes.shape
    middle_rows, middle_cols = (range((size - 1) // 2, size // 2 + 1) for size in (rows, cols))
    ends = Ends((rows - 1, 0), tuple((row, col) for row in middle_rows for col in middle_cols))
    chosen = source.choices.start and source.choices.goal
    note = "The file has no ends, so they are a micromouse's: bottom left to the centre."
    return replace(found, ends=ends, notes=[] if chosen else [note])


def _listed_rooms(
    source: Source, lines: Sequence[Line], columns: str, names: Sequence[str]
) -> FileGrid | None:
    """`columns` says what each column holds, as in SheetPen."""
    lines = [line for line in lines if line.text.strip()]
    texts = [line.text.lower().replace("true", "1").replace("false", "0") for line in lines]
    for line, text in zip(lines, texts, strict=True):
        if not _ROOM.fullmatch(text):
            raise line.error(f"Line {line.number} should be a room's position and four flags.")
    table = np.fromstring(" ".join(texts).replace(",", " "), np.int64, sep=" ").reshape(-1, 6)
    table = table[:, list(map(columns.index, "rcNESW"))]
    if not lines or table[:, 2:].max() > 1:
        return None
    indices, first = arranged(table[:, :2], source.max_cells, lambda why, at: lines[at].error(why))
    codes = (table[:, 2:] @ [1, 2, 4, 8]).astype(np.uint8)[indices]
    down, up = best_fit(codes, ["NESW"]), best_fit(codes[::-1], ["NESW"])
    fit = up if up.disputes < down.disputes else down
    habits = {"upwards": fit is up, "by-column": len(lines) > 1 and table[0, 0] != table[1, 0]}

    def error(message: str, room: Cell) -> MazeError:
        return lines[int((indices[::-1] if fit is up else indices)[room])].error(message)

    set_bit = "wall" if fit.set_is_wall else "open"
    pen = SheetPen(columns, set_bit, str(first), " ".join(filter(habits.get, habits)))
    lattice = lattice_of(fit, fit.set_is_wall, error)
    return FileGrid(empty_rooms(lattice), Style(notation=SHEET, pen=(*pen, *names)))
