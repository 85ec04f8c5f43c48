"""The path that an earlier solution left in a grid. It is one line, so it shows its own ends."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from webapp.core.maze import Cell, Mask
from webapp.core.meaning import SymbolGrid
from webapp.formats.read.conventions import PATH_MARKS, goal_points

_MARKS = (*PATH_MARKS, "X", "2", ".")
_FLOORS = ("0", ".", " ")


class OldPath(NamedTuple):
    symbol: str
    tips: tuple[Cell, ...]  # two, or fewer where the line runs alongside its own end
    shows_ends: bool  # a line of our own mark does; `xxx`, or two stars, may be treasure


def find_old_path(grid: SymbolGrid, walls: Collection[str]) -> OldPath | None:
    opens = {symbol: count for symbol, count in grid.counts.items() if symbol not in walls}
    # Markers stay in a solution, and so are the line's first and last cells.
    markers = [symbol for symbol, count in opens.items() if count == 1 and symbol not in _FLOORS]
    # Where we cannot write a blank we write a star, or `o` if stars are the walls.
    star = "o" if "*" in walls and " " in opens else "*"
    for mark in (star,) if opens.get(star, 0) > 1 else _MARKS:
        if opens.get(mark, 0) < (5 if mark == "2" else 2):  # `222` may be three goals
            continue
        if mark != star and not _has_floor(opens, mark):  # then the mark is the floor
            continue
        # Beside a usual floor, `***` over `***` is a depth-first path. Among blanks, it is wall.
        floors = {"0", ".", " "} if walls else {"0", "."}
        may_double_back = mark in (" ", star) and not (floors - {mark}).isdisjoint(opens)
        if (tips := _tips(grid, mark, markers, may_double_back)) is not None:
            ours = mark in (" ", star, "2") and (opens[mark] > 2 or "0" in opens)
            return OldPath(mark, tips, ours)
    return None


def _has_floor(opens: Mapping[str, int], mark: str) -> bool:
    others = (symbol for symbol in opens if symbol != mark)
    return any(s in _FLOORS or (opens[s] > 1 and not goal_points(s)) for s in others)


def _tips(
    grid: SymbolGrid, mark: str, markers: list[str], may_double_back: bool
) -> tuple[Cell, ...] | None:
    """None if the mark's cells are not one line."""
    line = grid.where(mark)
    whole = line | grid.where(*markers) if len(markers) <= 2 else line
    for diagonal in (False, True):
        touching = neighbours(whole, grid.lattice, diagonal)
        tips = whole & (touching == 1)
        count = np.count_nonzero(tips)
        thin = count == 2 and touching[line].mean() < (3.5 if diagonal else 2.5)
        if touching[line].all() and (thin or (count <= 2 and may_double_back)):
            return tuple((row, col) for row, col in np.argwhere(tips).tolist())
    return None


def neighbours(
    mask: Mask, lattice: Mask | None = None, diagonal: bool = False
) -> NDArray[np.uint8]:
    """For each cell of the mask, how many others it joins."""
    counts = np.zeros(mask.shape, np.uint8)
    early, late, every = slice(-1), slice(1, None), slice(None)
    inner, rooms = slice(2, -1, 2), slice(1, None, 2)
    steps = [
        ((every, early), (every, late), (rooms, inner)),
        ((early, every), (late, every), (inner, rooms)),
    ]
    if diagonal:
        steps += [
            ((early, early), (late, late), (inner, inner)),
            ((early, late), (late, early), (inner, inner)),
        ]
    for here, there, between in steps:
        joined = mask[here] & mask[there]
        if lattice is not None:
            joined &= ~lattice[between]
        counts[here] += joined
        counts[there] += joined
    return counts
