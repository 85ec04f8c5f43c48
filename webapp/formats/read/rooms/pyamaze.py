"""pyamaze's CSV: a line such as `"(1, 1)",1,0,0,1` for each room, where 1 is a way through."""

import re

import numpy as np

from webapp.core.errors import MazeError
from webapp.core.maze import Cell, Style
from webapp.formats.read.file_grid import Ends, FileGrid, Source
from webapp.formats.read.rooms.agreement import best_fit, lattice_of
from webapp.formats.read.rooms.frame import empty_rooms
from webapp.formats.read.rooms.lists import arranged
from webapp.formats.write.rooms.pens import PYAMAZE

_HEADER = re.compile(r'\s*+"? *cell *"?((?:[,;\t] *"?[NESW]"?){4}) *\n', re.IGNORECASE)
_ROOM = re.compile(r' *"?\( *[0-9]{1,6}, *[0-9]{1,6} *\)"?(?:[,;\t] *[01]){4} *')
_PUNCTUATION = str.maketrans('"(),;\t', " " * 6)


def read_pyamaze(source: Source) -> FileGrid | None:
    if not (header := _HEADER.match(source.text)):
        return None
    sides = "".join(re.findall("[NESW]", header[1].upper()))
    lines = [line for line in source.lines[header[0].count("\n") :] if line.text.strip()]
    if len(set(sides)) < 4 or not lines:
        return None
    for line in lines:
        if not _ROOM.fullmatch(line.text):
            raise line.error(f'Line {line.number} should be a room, such as "(1, 1)",1,0,0,1.')
    numbers = " ".join(line.text for line in lines).translate(_PUNCTUATION)
    table = np.fromstring(numbers, np.int64, sep=" ").reshape(-1, 6)
    indices, _ = arranged(table[:, :2], source.max_cells, lambda text, at: lines[at].error(text))
    codes = (table[:, 2:] @ [1, 2, 4, 8]).astype(np.uint8)[indices]

    def error(message: str, room: Cell) -> MazeError:
        return lines[int(indices[room])].error(
            f"{message} Rooms here count from 0; the file's, from 1."
        )

    lattice = lattice_of(best_fit(codes, [sides]), False, error)
    chosen = source.choices.start and source.choices.goal
    note = "The file has no ends, so they are pyamaze's usual ones: bottom right to top left."
    return FileGrid(
        empty_rooms(lattice),
        Style(notation=PYAMAZE),
        ends=Ends((len(codes) - 1, codes.shape[1] - 1), ((0, 0),)),
        notes=[] if chosen else [note],
    )
