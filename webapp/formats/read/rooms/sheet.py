"""A CSV with a line for each room, under a header such as `row,col,north,east,south,west`."""

import re

import numpy as np

from webapp.core.errors import MazeError
from webapp.core.maze import Cell, Style
from webapp.formats.read.file_grid import FileGrid, Source
from webapp.formats.read.rooms.agreement import best_fit, lattice_of
from webapp.formats.read.rooms.frame import empty_rooms
from webapp.formats.read.rooms.json_rooms import by_side, position_keys
from webapp.formats.read.rooms.lists import arranged
from webapp.formats.write.rooms.pens import SHEET, SheetPen

_HEADER = re.compile(r"[A-Za-z_]{1,20}(?:, ?[A-Za-z_]{1,20}){5}(?= *\n)")
_ROOM = re.compile(r" *(?:[0-9]{1,6} *, *){5}[0-9]{1,6} *")


def read_sheet(source: Source) -> FileGrid | None:
    if not (header := _HEADER.match(source.text)):
        return None
    names = header[0].replace(" ", "").split(",")
    sides, place = by_side(names), position_keys(dict.fromkeys(names, 0))
    lines = [line for line in source.lines[1:] if line.text.strip()]
    if not (sides and place and lines) or len({*sides, *place}) < 6:
        return None
    texts = [line.text.lower().replace("true", "1").replace("false", "0") for line in lines]
    for line, text in zip(lines, texts, strict=True):
        if not _ROOM.fullmatch(text):
            raise line.error(f"Line {line.number} should be a room's position and four flags.")
    table = np.fromstring(",".join(texts), np.int64, sep=",").reshape(-1, 6)
    table = table[:, [names.index(name) for name in (*place, *sides)]]
    if table[:, 2:].max() > 1:
        return None
    indices, first = arranged(table[:, :2], source.max_cells, lambda why, at: lines[at].error(why))
    fit = best_fit((table[:, 2:] @ [1, 2, 4, 8]).astype(np.uint8)[indices], ["NESW"])

    def error(message: str, room: Cell) -> MazeError:
        return lines[int(indices[room])].error(message)

    roles = dict(zip((*place, *sides), "rcNESW", strict=True))
    columns, set_bit = "".join(map(roles.__getitem__, names)), "wall" if fit.set_is_wall else "open"
    pen = (*SheetPen(columns, set_bit, str(first)), *names)
    lattice = lattice_of(fit, fit.set_is_wall, error)
    return FileGrid(empty_rooms(lattice), Style(notation=SHEET, pen=pen))
