"""A solution whose path is blanks. They are one line, which tells them from margins and spacing."""

import numpy as np

from webapp.core.limits import check_size
from webapp.core.maze import SEPARATORS, Mask, Style
from webapp.core.meaning import SymbolGrid
from webapp.core.openings import is_walled
from webapp.formats.read.conventions import is_floor
from webapp.formats.read.file_grid import FileGrid, Source
from webapp.formats.read.grids.splitter import StandIns
from webapp.formats.read.meanings.old_path import neighbours


def read_solved(source: Source) -> FileGrid | None:
    symbols = set(source.text[:2000]).difference("\n", *SEPARATORS)
    if " " not in source.text or not 0 < len(symbols) <= 4:
        return None
    if symbols & set("[{(") and symbols & set("01"):  # `[[1, 1`: an array, on a line of any length
        return None
    lines = [line.text for line in source.lines[: -1 if source.text.endswith("\n") else None]]
    for separator in sorted(SEPARATORS, key=len, reverse=True):
        if (rows := _rows(lines, separator)) and _shows_blanks(rows, lines):
            if len(rows) * len(rows[0]) > source.max_cells:
                continue  # read another way, the same text may have fewer cells
            grid = StandIns().grid(rows)
            if _is_solution(grid):
                check_size(len(rows), len(rows[0]), source.max_cells)
                source.chosen_grid(1)
                return FileGrid(grid, Style(separator))
    return None


def _rows(lines: list[str], separator: str) -> list[str]:
    """Nothing, unless the cells stand in columns. Only spaced lines lose their last blanks."""
    stride, length = len(separator) + 1, max(map(len, lines))
    if (length - 1) % stride or (separator != " " and min(map(len, lines)) < length):
        return []
    if length * len(lines) > 20 * sum(map(len, lines)) + 10_000:  # padding must not swell the work
        return []
    gaps = list(enumerate(separator, 1))
    if any(line[place::stride].strip(gap) for line in lines for place, gap in gaps):
        return []
    return [line.ljust(length)[::stride] for line in lines]


def _shows_blanks(rows: list[str], lines: list[str]) -> bool:
    """Blanks that are only an indent, empty lines or the end of a short row are no path."""
    indent = min(len(row) - len(row.lstrip()) for row in rows)
    if len(set(map(len, lines))) == 1:
        return any(" " in row[indent:] for row in rows)
    return any(" " in row[indent:].rstrip() for row in rows) or _runs_straight_across(lines)


def _runs_straight_across(lines: list[str]) -> bool:
    """An empty line through an outer wall that has no other door; not one between two mazes."""
    if lines.count("") != 1 or "" in (lines[0], lines[-1]):
        return False
    border = lines[0] + lines[-1] + "".join(line[:1] + line[-1:] for line in lines)
    wall, empty = {lines[0][:1], " "}, lines.index("")
    between_mazes = 2 < empty < len(lines) - 3 and set(lines[empty - 1] + lines[empty + 1]) <= wall
    return set(border) <= wall and not is_floor(lines[0][0]) and not between_mazes


def _is_solution(grid: SymbolGrid) -> bool:
    markers = [s for s, n in grid.counts.items() if n == 1 and s.isalnum() and s not in "01"]
    line = grid.where(" ", *markers)
    symbols = grid.counts.keys() - {" ", *markers}
    # With no other floor, the blanks are the floor; but a path may have covered it all.
    has_floor = (
        any(map(is_floor, symbols)) or symbols == {"1"} or (len(line), len(symbols)) == (3, 1)
    )
    if not has_floor or len(symbols) > 2 or not symbols.isdisjoint(",;\t|\ufffd"):
        return False
    if (line == line[0]).all():  # whole columns of blanks are separators or an indent
        return False
    return grid.counts[" "] > 1 and _is_one_line(line) and not _is_margin(grid, line)


def _is_one_line(line: Mask) -> bool:
    """Whether it is in one piece with at most two ends. It may run alongside itself.

    Cells, less joins, plus 2 × 2 squares is the number of pieces less the holes in them.
    """
    touching = neighbours(line)
    pairs = line[1:] & line[:-1]
    squares = np.count_nonzero(pairs[:, 1:] & pairs[:, :-1])
    changes = line[1:] != line[:-1]
    diagonals = np.count_nonzero(changes[:, 1:] & changes[:, :-1] & (line[1:, 1:] != line[1:, :-1]))
    pieces = np.count_nonzero(line) - int(touching.sum()) // 2 - diagonals + squares
    return bool(pieces <= 1 and np.count_nonzero(line & (touching <= 1)) <= 2 + 2 * diagonals)


def _is_margin(grid: SymbolGrid, line: Mask) -> bool:
    """Whether whole rows or columns of blanks lie outside an outer wall."""
    rows, cols = (np.flatnonzero(~line.all(axis)) for axis in (1, 0))
    walls = (~line & ~grid.where(*filter(is_floor, grid.counts)))[
        rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1
    ]
    return walls.shape != line.shape and min(walls.shape) > 2 and is_walled(walls)
