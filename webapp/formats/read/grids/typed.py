"""The second classroom program's input: `rows cols`, that many rows, then the start.

Only narrow grids need a reader of their own. There a size, a row and a position look alike.
"""

import re

from webapp.formats.read.file_grid import FileGrid, Source
from webapp.formats.read.grids.blocks import Block
from webapp.formats.read.grids.rectangle import file_grid
from webapp.formats.read.grids.rows import Entry, Kind
from webapp.formats.read.grids.splitter import Splitter
from webapp.formats.read.tokenizer import numbers_in

_SIZE = re.compile(r"\s*+([1-9][0-9]{0,5}) +([1-4]) *\n")


def read_typed(source: Source) -> FileGrid | None:
    if not (size := _SIZE.match(source.text)):
        return None
    height, width = int(size[1]), int(size[2])
    header, *lines = (line for line in source.lines if line.text.strip())
    rest = lines[height:]
    if len(lines) < height or [len(numbers_in(line.text)) for line in rest[:3]] not in (
        [],
        [2],
        [1, 1],
    ):
        return None
    splitter = Splitter(" " if len(lines[0].text.split()) == width > 1 else "")
    rows = [Entry(Kind.ROW, line, splitter.cells(line.text.strip())) for line in lines[:height]]
    if any(len(row.cells) != width for row in rows):
        return None
    source.chosen_grid(1)
    above, below = [Entry(Kind.NUMBERS, header)], [Entry(Kind.NUMBERS, line) for line in rest]
    return file_grid(Block(rows, above, below, "R C"), splitter, source.max_cells)
