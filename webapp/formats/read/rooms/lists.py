"""Rooms that come one at a time, each with its position."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from webapp.core.errors import MazeError
from webapp.core.limits import check_size
from webapp.core.maze import Cell, first_cell


def arranged(
    places: NDArray[np.int64], max_cells: int, error: Callable[[str, int], MazeError]
) -> tuple[NDArray[np.intp], int]:
    """For each room of the grid, its index in `places`; and the number of the first row.

    `error` is given a message and the index of the entry that it is about.
    """
    first = int(places.min() == 1)
    if places.min() < 0:
        raise error("A room's position cannot be negative.", int(places.min(axis=1).argmin()))
    rows, cols = (places.max(axis=0) + 1 - first).tolist()
    check_size(rows, cols, max_cells, rooms=True)
    indices = np.full((rows, cols), -1, np.intp)
    wanted = tuple((places - first).T)
    indices[wanted] = np.arange(len(places))

    def as_written(room: Cell) -> str:
        return f"row {room[0] + first}, column {room[1] + first}"

    if len(repeats := np.flatnonzero(indices[wanted] != np.arange(len(places)))):
        room = tuple(places[repeats[0]] - first)
        raise error(f"The room at {as_written(room)} is listed twice.", int(indices[room]))
    if indices.min() < 0:
        missing = as_written(first_cell(indices < 0))
        raise error(f"The room at {missing} is missing from the list.", len(places) - 1)
    return indices, first
