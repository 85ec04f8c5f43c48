"""The path that an earlier solution left in a grid. It is one line, so it shows its own ends."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from webapp.core.maze import Cell, Mask
from webapp.core.meaning import SymbolGrid
from webapp.formats.read.conventions import PATH_MARKS, is_floor

_MARKS = (*PATH_MARKS, "X", "2", ".")


class OldPath(NamedTuple):
    symbol: str
    tips: tuple[Cell, ...]  # two, or fewer where the line runs alongside its own end


def find_old_path(grid: SymbolGrid, walls: Collection[str]) -> OldPath | None:
    opens = {symbol: count for symbol, count in grid.counts.items() if symbol not in walls}
    # Markers stay in a solution, and so are the line's first and last cells.
    markers = [symbol for symbol, count in opens.items() if count == 1 and not is_floor(symbol)]
    for mark in _MARKS:
        # `222` may be three goals, and a mark with no other floor beside it is the floor.
        others = (s for s, count in opens.items() if s != mark and (count > 1 or is_floor(s)))
        if opens.get(mark, 0) < (5 if mark == "2" else 2) or not (mark == "*" or any(others)):
            continue
        # Beside a usual floor, `***` over `***` is a depth-first path. Elsewhere it is open ground.
        may_double_back = mark in " *" and any(s in opens for s in "0." if s != mark)
        line = grid.where(mark)
        whole = line | grid.where(*markers) if len(markers) <= 2 else line
        for diagonal in (False, True):
            touching = _neighbours(whole, grid.lattice, diagonal)
            tips = whole & (touching == 1)
            count = np.count_nonzero(tips)
            thin = count == 2 and touching[line].mean() < (3.5 if diagonal else 2.5)
            if touching[line].all() and (thin or (count <= 2 and may_double_back)):
                return OldPath(mark, tuple(map(tuple, np.argwhere(tips).tolist())))
    return None


def _neighbours(mask: Mask, lattice: Mask | None, diagonal: bool) -> NDArray[np.uint8]:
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
