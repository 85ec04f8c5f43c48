"""The `.map` files of the Moving AI benchmarks."""

import re
from dataclasses import replace

from webapp.core.errors import counted
from webapp.core.meaning import Meaning
from webapp.formats.read.file_grid import FileGrid, Source
from webapp.formats.read.grids.blocks import Block
from webapp.formats.read.grids.rectangle import file_grid
from webapp.formats.read.grids.rows import Entry, Kind
from webapp.formats.read.grids.splitter import Splitter

_HEADER = re.compile(r"\s*+type \w+\s+height (\d{1,9})\s+width (\d{1,9})\s+map *\n")


def read_moving_ai(source: Source) -> FileGrid | None:
    if not (header := _HEADER.match(source.text)):
        return None
    height, width = int(header[1]), int(header[2])
    lines = source.lines[header[0].count("\n") :]
    rows = [Entry(Kind.ROW, line, line.text.strip()) for line in lines if line.text.strip()]
    if not rows or len(rows) != height:
        claim = f"The header says {counted(height, 'row')}, but the map has {len(rows):,}."
        raise (rows[-1].line if rows else lines[0]).error(claim)
    for row in rows:
        if len(row.cells) != width:
            length = f"Line {row.line.number} has {counted(len(row.cells), 'cell')}"
            raise row.line.error(f"{length}, but the header says {width:,}.", len(row.cells))
    source.chosen_grid(1)
    found = file_grid(Block(rows), Splitter(), source.max_cells)
    walls = tuple(symbol for symbol in "@OTW" if symbol in found.grid.counts)
    return replace(found, meaning=Meaning(walls or ("@",)))
