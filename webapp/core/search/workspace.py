"""A maze laid out for the kernels: flat, bordered with wall, and free to scribble on."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from webapp.core.legend import Codes
from webapp.core.maze import Cell, Cells, Mask, Maze, wall_ends
from webapp.core.search import kernels
from webapp.core.search.kernels import spreading, walking

Indices = NDArray[np.int32]

STEPS = {"R": (0, 1), "D": (1, 0), "L": (0, -1), "U": (-1, 0)}
DIAGONAL_STEPS = ((1, 1), (1, -1), (-1, -1), (-1, 1))
CLOCKWISE = "RDLU"


def steps_in(order: str, diagonal: bool) -> tuple[Cell, ...]:
    """The steps to a cell's neighbours, in the order they are tried."""
    return tuple(STEPS[letter] for letter in order) + (DIAGONAL_STEPS if diagonal else ())


def _bordered(planes: Sequence[Mask | Codes]) -> Codes:
    rows, cols = planes[0].shape
    padded = np.empty((len(planes), rows + 2, cols + 2), np.uint8)
    padded[:, :: rows + 1] = padded[:, :, :: cols + 1] = kernels.WALL
    for number, plane in enumerate(planes):
        padded[number, 1:-1, 1:-1] = plane.view(np.uint8)
    return padded


def _room_planes(walls: Mask, lattice: Mask, diagonal: bool) -> list[Mask]:
    planes = [walls, lattice[1::2, 2::2], lattice[2::2, 1::2]]
    if diagonal:
        corners = wall_ends(lattice)[1:, 1:]
        corners[:-1, :-1] |= walls[:-1, :-1] | walls[:-1, 1:] | walls[1:, :-1] | walls[1:, 1:]
        planes.append(corners)
    return planes


class Workspace:
    """The working state of one search.

    `state` begins with the cells. For rooms, further planes of the same shape follow: the wall to
    the right of each room, the wall below it, and the corner between those two. So the sides of a
    move are the cells that a diagonal sweeps, or the thin wall or corner that it crosses.
    """

    def __init__(
        self,
        walls: Mask,
        goals: Iterable[Cell] = (),
        order: str = CLOCKWISE,
        diagonal: bool = False,
        logged: bool = False,
        lattice: Mask | None = None,
        costs: Codes | None = None,
    ) -> None:
        self._walls, self.has_rooms, self.costs = walls, lattice is not None, costs
        planes = [walls] if lattice is None else _room_planes(walls, lattice, diagonal)
        padded = _bordered(planes)
        self.width, self.area = walls.shape[1] + 2, padded[0].size
        self.grid = padded[0, 1:-1, 1:-1]
        self.state = padded.reshape(-1)
        self.goals = [self.index(goal) for goal in goals]
        for index in self.goals:
            self.state[index] |= kernels.GOAL
        self.jumps = False  # set by a search whose log skips over cells
        self.aim(order, diagonal)
        # A cell is pushed at most once per neighbour, or walked through once per side.
        events = self.open_cells * (len(self.moves) + 1) + 2 if logged else 1
        self.log = np.zeros(events, np.int64)

    @classmethod
    def of(
        cls,
        maze: Maze,
        goals: Iterable[Cell] = (),
        order: str = CLOCKWISE,
        diagonal: bool = False,
        logged: bool = False,
    ) -> "Workspace":
        """With all that a maze has: its walls, thick or thin, and its costs."""
        return cls(maze.walls, goals, order, diagonal, logged, maze.lattice, maze.costs)

    @property
    def open_cells(self) -> int:
        return self._walls.size - int(np.count_nonzero(self._walls))

    def aim(self, order: str, diagonal: bool = False) -> None:
        """Choose the moves and their order."""
        self.steps = steps_in(order, diagonal)
        self.moves = tuple(self._move(*step) for step in self.steps)
        self.offsets = np.array([move[0] for move in self.moves], np.int64)

    def _move(self, down: int, across: int) -> kernels.Move:
        offset = down * self.width + across
        if self.has_rooms:
            plane = abs(across) + 2 * abs(down)
            crossed = plane * self.area + min(down, 0) * self.width + min(across, 0)
            return offset, crossed, crossed
        return (offset, down * self.width, across) if down and across else (offset, 0, 0)

    def prices(self) -> Codes:
        """The cost of entering each cell, indexed as `state` is; empty if every cost is 1."""
        return np.empty(0, np.uint8) if self.costs is None else _bordered([self.costs]).reshape(-1)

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
        return np.empty(self.area, np.int32)

    def path_to(
        self, index: int, buffer: Indices | None = None, far_end: int = kernels.NOWHERE
    ) -> Indices:
        """The cells from the start to `index`, then from `far_end` to a goal; none for NOWHERE."""
        path = self.buffer() if buffer is None else buffer
        first, count = kernels.walk_back(self.state, self.offsets, index, far_end, path)
        return np.concatenate([path[first:], path[:count]]) if count else path[first:]

    def reset(self) -> None:
        """Forget a search, and keep the walls and goals."""
        self.state &= kernels.WALL | kernels.GOAL
        self.log[0] = 0

    def spread(self, start: int, queue: Indices) -> tuple[int, int]:
        """Search breadth first: the goal reached or NOWHERE, and how many cells were taken."""
        return spreading.breadth_first(self.state, self.moves, start, queue, self.log)

    def reaches_goal(self, start: Cell) -> bool:
        return self.spread(self.index(start), self.buffer())[0] != kernels.NOWHERE

    def flood(self, start: Cell) -> Indices:
        """The cells that `start` reaches, nearest first, up to the first goal."""
        queue = self.buffer()
        return queue[: self.spread(self.index(start), queue)[1]]

    def fill_dead_ends(self, start: int) -> int:
        """Mark as FILLED each cell that leads nowhere, and count them."""
        return walking.fill_dead_ends(self.state, self.moves, start, self.area, self.log)

    def seen(self) -> Mask:
        """The open cells that the search has touched."""
        return (self.grid & kernels.ARRIVAL) > kernels.WALL
