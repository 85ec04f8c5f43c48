"""A size, a table of the walls to the right of each room, and a table of those below each room."""

import re

import numpy as np

from webapp.core.limits import check_size
from webapp.core.maze import Style, wall_ends
from webapp.formats.read.file_grid import FileGrid, Source
from webapp.formats.read.rooms.frame import empty_rooms
from webapp.formats.write.rooms.pens import TABLES

_TOP = re.compile(r"([0-9]{1,6}) ([0-9]{1,6}) *\n(?=[01] [01])")
_TABLE = re.compile(r"(?:[01](?: [01])*+ *(?:\n|\Z))++")


def read_tables(source: Source) -> FileGrid | None:
    if not (top := _TOP.match(source.text)):
        return None
    rows, cols = int(top[1]), int(top[2])
    if len(source.text) < 4 * rows * cols or rows < 2:
        return None
    texts = re.split(r"\n *\n", source.text[top.end() :].rstrip(), maxsplit=2)
    if len(texts) != 2 or not all(map(_TABLE.fullmatch, texts)):
        return None
    tables = [text.replace(" ", "").split("\n") for text in texts]
    if any(len(table) != rows or set(map(len, table)) != {cols} for table in tables):
        return None
    right, below = (
        np.frombuffer("".join(table).encode(), np.uint8).reshape(rows, cols) == ord("1")
        for table in tables
    )
    # Two grids of cells, one after the other, would each be closed both to the right and below.
    is_closed = right[:, -1].all() and below[-1].all()
    if not is_closed or (right[-1].all() and below[:, -1].all()):
        return None
    check_size(rows, cols, source.max_cells, rooms=True)
    lattice = np.ones((2 * rows + 1, 2 * cols + 1), np.bool_)
    lattice[1::2, 1::2], lattice[1::2, 2::2], lattice[2::2, 1::2] = False, right, below
    lattice[::2, ::2] = wall_ends(lattice)
    after = (" ",) if texts[0].endswith(" ") else ()
    return FileGrid(empty_rooms(lattice), Style(header="R C", notation=TABLES, pen=after))
