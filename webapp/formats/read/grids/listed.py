"""A grid whose rows are already known, as those of code and JSON are."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace

from webapp.core.errors import counted
from webapp.core.limits import check_size
from webapp.core.maze import Cell, Style
from webapp.formats.read.file_grid import FileGrid, Source
from webapp.formats.read.grids.blocks import Block
from webapp.formats.read.grids.rectangle import check_symbols, file_grid
from webapp.formats.read.grids.rows import Entry, Kind
from webapp.formats.read.grids.separators import likely_rows, splitter_for
from webapp.formats.read.grids.splitter import StandIns
from webapp.formats.read.lines import Line
from webapp.formats.read.rooms import read_rooms


def grid_of_cells(
    written: Iterable[Iterable[str]],
    height: int,
    source: Source,
    locate: Callable[[Cell], tuple[Line, int]],
) -> FileGrid:
    """Rows such as `[1, 0, 1]`. A short one is an error, since no blank can have been lost."""
    stand_ins, rows = StandIns(), []
    for cells in written:
        rows.append("".join(map(stand_ins.__getitem__, cells)))
        if len(rows) == 1:
            check_size(height, len(rows[0]), source.max_cells)
    usual = Counter(map(len, rows)).most_common(1)[0][0]
    for index, row in enumerate(rows):
        if len(row) != usual:
            line, position = locate((index, min(usual, len(row))))
            length = f"A row on line {line.number} has {counted(len(row), 'cell')}"
            raise line.error(f"{length}, but most have {usual:,}.", position)
    found = FileGrid(stand_ins.grid(rows), Style(", "), locate=locate)
    check_symbols(found)
    return found


def grid_of_strings(rows: list[Line], source: Source, quoted: bool) -> FileGrid | None:
    """Rows such as `"#S.#"` or `"1 0 1"`, or the lines of a drawing. Each may be `quoted`."""
    inner = Source.of_lines(rows, replace(source.choices, grid=1), source.max_cells)
    if found := read_rooms(inner):
        return found
    if not (sample := likely_rows([row.text for row in rows])):
        return None
    splitter = splitter_for(sample)
    entries = [Entry(Kind.ROW, row, splitter.cells(row.text)) for row in rows]
    return file_grid(Block(entries), splitter, source.max_cells, in_quotes=quoted)
