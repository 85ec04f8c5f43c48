"""The legal moves of a maze, as a byte for each cell, and walks over some of its cells."""

from array import array
from collections.abc import Iterable, Sequence
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from webapp.core.legend import Codes
from webapp.core.maze import Cell, Cells, Mask, Maze, mask_of
from webapp.core.search.workspace import CLOCKWISE, steps_in

AROUND = steps_in(CLOCKWISE, diagonal=True)  # bit n of a cell's byte stands for the nth of these
SIDES, CORNERS = AROUND[:4], AROUND[4:]
NEVER = np.iinfo(np.int32).max  # the rank of a cell that a walk did not reach


def shifted(mask: Mask, down: int, across: int) -> Mask:
    """For each cell, the value that lies one step away; false beyond the edge."""
    rows, cols = mask.shape
    padded = np.zeros((rows + 2, cols + 2), np.bool_)
    padded[1:-1, 1:-1] = mask
    return padded[1 + down : 1 + down + rows, 1 + across : 1 + across + cols]


class Ground:
    """A maze with its rule for moving. A place is a cell's number in reading order."""

    def __init__(self, maze: Maze, diagonal: bool) -> None:
        self.maze, self.diagonal, self.start = maze, diagonal, maze.require_start()
        self.steps = AROUND if diagonal else SIDES

    @cached_property
    def goals(self) -> Mask:
        return self.mask(self.place(goal) for goal in self.maze.goals)

    @cached_property
    def exits(self) -> Codes:
        """A bit for each legal move out of each cell."""
        maze, free = self.maze, ~self.maze.walls
        exits = np.zeros(maze.shape, np.uint8)
        for bit, (down, across) in enumerate(self.steps):
            legal = free & shifted(free, down, across)
            if down and across:
                legal &= shifted(free, down, 0) & shifted(free, 0, across)
            if maze.lattice is not None:
                legal &= ~maze.blocks[1 + down :: 2, 1 + across :: 2][: maze.rows, : maze.cols]
            exits |= legal.view(np.uint8) << bit
        return exits

    def place(self, cell: Cell) -> int:
        return cell[0] * self.maze.cols + cell[1]

    def cell(self, place: int) -> Cell:
        return divmod(int(place), self.maze.cols)

    def places(self, cells: Cells) -> NDArray[np.int64]:
        return cells[:, 0].astype(np.int64) * self.maze.cols + cells[:, 1]

    def cells(self, places: Sequence[int] | NDArray[np.integer]) -> Cells:
        return np.stack(np.divmod(np.asarray(places, np.int32), self.maze.cols), axis=1)

    def mask(self, places: Iterable[int]) -> Mask:
        mask = np.zeros(self.maze.shape, np.bool_)
        mask.flat[list(places)] = True
        return mask

    def exits_from(self, cell: Cell, order: str = CLOCKWISE) -> list[Cell]:
        """The neighbours that can be entered, in the order that a search would try them."""
        bits = int(self.exits[cell])
        steps = (step for step in steps_in(order, True) if bits >> AROUND.index(step) & 1)
        return [(cell[0] + down, cell[1] + across) for down, across in steps]


def fewest_moves(maze: Maze) -> int | None:
    """Four-way, among whole-cell walls. The front is one integer with a bit for each cell.

    On a small maze this is several times as fast as a search that has not been compiled.
    """

    def bits(mask: Mask) -> int:
        return int.from_bytes(np.packbits(np.pad(mask, (0, 1)), bitorder="little"), "little")

    width, (row, col) = maze.cols + 1, maze.require_start()
    unseen, goals = bits(~maze.walls), bits(mask_of(maze.goals, maze.shape))
    front, moves = 1 << row * width + col, 0
    while front and not front & goals:
        unseen ^= front
        front = (front << 1 | front >> 1 | front << width | front >> width) & unseen
        moves += 1
    return moves if front else None


def directions(cells: Cells) -> NDArray[np.intp]:
    """For each move along some cells, its place in AROUND; 8 if it is not to a neighbour."""
    moves = np.clip(np.diff(cells, axis=0), -2, 2) + 2
    return np.asarray(_DIRECTIONS[moves[:, 0], moves[:, 1]])


_DIRECTIONS = np.full((5, 5), len(AROUND), np.intp)
_DIRECTIONS[tuple((np.array(AROUND) + 2).T)] = range(len(AROUND))


@cache
def _steps_by_byte() -> list[tuple[int, ...]]:
    return [tuple(bit for bit in range(8) if byte >> bit & 1) for byte in range(256)]


class Patch:
    """Some of a maze's cells, linked by the legal moves between them."""

    def __init__(self, ground: Ground, cells: Mask) -> None:
        self.ground, self.cells = ground, cells & ~ground.maze.walls
        links = np.zeros_like(ground.exits)
        for bit, step in enumerate(ground.steps):
            links |= (self.cells & shifted(self.cells, *step)).view(np.uint8) << bit
        self.links: Codes = links & ground.exits
        self.size = int(np.count_nonzero(self.cells))
        self._bytes = self.links.tobytes()
        offsets = [ground.place(step) for step in AROUND]
        self._offsets = [
            tuple(offsets[bit] for bit in bits)
            for bits in _steps_by_byte()[: 1 << len(ground.steps)]
        ]

    def beside(self, place: int) -> list[int]:
        return [place + offset for offset in self._offsets[self._bytes[place]]]

    @cached_property
    def spread(self) -> Sequence[int]:
        """The places that are linked to the start, nearest first."""
        links, offsets, seen = self._bytes, self._offsets, bytearray(len(self._bytes))
        queue = array("i", [self.ground.place(self.ground.start)])
        seen[queue[0]] = True
        for place in queue:
            for offset in offsets[links[place]]:
                if not seen[near := place + offset]:
                    seen[near] = True
                    queue.append(near)
        return queue

    @cached_property
    def ranks(self) -> NDArray[np.int32]:
        """Each cell's position in `spread`, or NEVER."""
        ranks = np.full(self.cells.shape, NEVER, np.int32)
        ranks.flat[np.asarray(self.spread)] = np.arange(len(self.spread))
        return ranks

    @cached_property
    def degrees(self) -> Codes:
        return np.bitwise_count(self.links)

    def spurs(self, kept: Mask) -> Mask:
        """The cells, linked to the start, on branches that lead to none of `kept`."""
        degrees, spared = bytearray(self.degrees.tobytes()), kept.tobytes()
        tips = np.flatnonzero((self.degrees == 1) & ~kept & (self.ranks < NEVER)).tolist()
        for tip in tips:
            degrees[tip] = 0
            for near in self.beside(tip):
                if degrees[near]:
                    degrees[near] -= 1
                    if degrees[near] == 1 and not spared[near]:
                        tips.append(near)
        return self.ground.mask(tips)

    def first(self, among: Mask) -> Cell:
        """Of some cells, the one that is nearest to the start along the links."""
        places = np.flatnonzero(among)
        return self.ground.cell(places[self.ranks.flat[places].argmin()])
