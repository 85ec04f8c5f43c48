"""A maze laid out for the kernels: flat, bordered with wall, and free to scribble on."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from webapp.core.maze import Cell, Cells, Mask
from webapp.core.search import kernels

Indices = NDArray[np.int32]

STEPS = {"R": (0, 1), "D": (1, 0), "L": (0, -1), "U": (-1, 0)}
DIAGONAL_STEPS = ((1, 1), (1, -1), (-1, -1), (-1, 1))
CLOCKWISE = "RDLU"


def steps_in(order: str, diagonal: bool) -> tuple[Cell, ...]:
    """The steps to a cell's neighbours, in the order they are tried."""
    return tuple(STEPS[letter] for letter in order) + (DIAGONAL_STEPS if diagonal else ())


class Workspace:
    """The working state of one search."""

    def __init__(
        self,
        walls: Mask,
        goals: Iterable[Cell] = (),
        order: str = CLOCKWISE,
        diagonal: bool = False,
        logged: bool = False,
    ) -> None:
        self.width = walls.shape[1] + 2
        padded = np.empty((walls.shape[0] + 2, self.width), np.uint8)
        padded[0] = padded[-1] = padded[:, 0] = padded[:, -1] = kernels.WALL
        self.grid = padded[1:-1, 1:-1]
        self.grid[:] = walls.view(np.uint8)
        self.state = padded.reshape(-1)
        self.goals = [self.index(goal) for goal in goals]
        self.state[self.goals] |= kernels.GOAL
        self.aim(order, diagonal)
        # A cell is pushed at most once per neighbour, or walked through once per side.
        events = (walls.size - int(np.count_nonzero(walls))) * (len(self.moves) + 1) + 2
        self.log = np.zeros(events if logged else 1, np.int64)

    def aim(self, order: str, diagonal: bool = False) -> None:
        """Choose the moves and their order."""
        self.steps = steps_in(order, diagonal)
        self.moves = tuple(
            (down * self.width + across, down * self.width, across) for down, across in self.steps
        )
        self.offsets = np.array([move[0] for move in self.moves], np.int64)

    def index(self, cell: Cell) -> int:
        return int((cell[0] + 1) * self.width + cell[1] + 1)

    def cells(self, indices: Indices) -> Cells:
        columns = np.empty((2, len(indices)), np.int32)
        np.floor_divide(indices, self.width, out=columns[0])
        np.subtract(indices, columns[0] * self.width, out=columns[1])
        columns -= 1
        return columns.T

    def buffer(self) -> Indices:
        """Room for every cell once. Pages that are never written cost no memory."""
        return np.empty(len(self.state), np.int32)

    def path_to(self, index: int, buffer: Indices | None = None) -> Indices:
        """The cells from the search's origin to `index`; none if that is NOWHERE."""
        if index == kernels.NOWHERE:
            return np.empty(0, np.int32)
        path = self.buffer() if buffer is None else buffer
        return path[: kernels.walk_back(self.state, self.offsets, index, path)][::-1]

    def spread(self, start: int, queue: Indices) -> tuple[int, int]:
        """Search breadth first: the goal reached or NOWHERE, and how many cells were taken."""
        return kernels.breadth_first(self.state, self.moves, start, queue, self.log)

    def reaches_goal(self, start: Cell) -> bool:
        return self.spread(self.index(start), self.buffer())[0] != kernels.NOWHERE

    def flood(self, start: Cell) -> Indices:
        """The cells that `start` reaches, nearest first, up to the first goal."""
        queue = self.buffer()
        return queue[: self.spread(self.index(start), queue)[1]]

    def seen(self) -> Mask:
        """The open cells that the search has touched."""
        return (self.grid & kernels.ARRIVAL) > kernels.WALL
