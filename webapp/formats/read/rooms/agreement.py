"""Walls from four flags a room, given that neighbours must agree about the wall between them.

That agreement tells wall codes from a grid of numbers, and shows which bit is which side. The
outer wall then shows whether a set bit is a wall or a way through.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from webapp.core.errors import MazeError
from webapp.core.maze import Cell, Mask, Maze, first_cell, named, wall_ends
from webapp.core.search.workspace import Workspace
from webapp.formats.write.rooms.codes import SIDES

Codes = NDArray[np.uint8]  # from 0 to 15

# Sides from the lowest bit up. Where a tiny maze fits several orders, the usual ones come first.
_USUAL = ["NESW", "WSEN", "NSEW", "WESN", "NSWE", "EWSN", "WNES", "SNWE"]
ORDERS = list(dict.fromkeys([*_USUAL, *map("".join, permutations("NESW"))]))
_FLOODED_FREELY = 10_000  # rooms
_NAMES = {"N": "north", "E": "east", "S": "south", "W": "west"}


@dataclass(frozen=True, eq=False)
class Fit:
    """How well codes make a maze when their bits stand for these sides."""

    codes: Codes
    bits: str
    disputes: int
    outer_set: float  # the share of the outer wall's flags that are set

    @property
    def inner_walls(self) -> int:
        rows, cols = self.codes.shape
        return int(2 * rows * cols - rows - cols)

    @property
    def outer_is_set(self) -> bool:
        return self.outer_set >= 0.5

    @cached_property
    def set_is_wall(self) -> bool:
        """With no flag set on the outside, a file either flags its ways or omits its outer wall."""
        if self.outer_set or self.disputes:
            return self.outer_is_set
        # Nearly every large maze, turned inside out, has a room with no way in.
        if self.codes.size > _FLOODED_FREELY and self.codes.all():
            return False
        return not self._is_connected(False) and self._is_connected(True)

    def _is_connected(self, set_is_wall: bool) -> bool:
        rooms = Maze(np.zeros_like(self.codes), lattice=self.lattice(set_is_wall))
        return len(Workspace.of(rooms).flood((0, 0))) == self.codes.size

    def lattice(self, set_is_wall: bool) -> Mask:
        rows, cols = self.codes.shape
        lattice = np.zeros((2 * rows + 1, 2 * cols + 1), np.bool_)
        for name, places in SIDES.items():
            lattice[places] = self.side(name) == set_is_wall
        lattice[::2, ::2] = wall_ends(lattice)
        return lattice

    @property
    def enclosure(self) -> float:
        return max(self.outer_set, 1 - self.outer_set)

    @property
    def is_convincing(self) -> bool:
        """Whether these are wall codes, if perhaps with a slip or two, and not other numbers."""
        varied = (
            np.bitwise_or.reduce(self.codes, None) == 15 and self.codes.min() < self.codes.max()
        )
        if not varied or self.enclosure < 0.7:
            return False
        # In a grid that is nearly all 0s, most neighbours agree by chance.
        flags = [int(np.count_nonzero(self.codes & 1 << bit)) for bit in range(4)]
        telling = sum(min(count, self.codes.size - count) for count in flags)
        return self.disputes <= min(self.inner_walls / 6, max(3, telling / 10), telling / 5)

    @property
    def notes(self) -> list[str]:
        """A few rooms may agree in more than one order of bits, so the choice is reported."""
        if min(self.codes.shape) > 2:
            return []
        bits = ", ".join(f"{_NAMES[side]} {1 << bit}" for bit, side in enumerate(self.bits))
        return [
            f"Each code was read as a room's {'walls' if self.set_is_wall else 'ways out'}: {bits}."
        ]

    def side(self, name: str) -> Mask:
        return self.codes & 1 << self.bits.index(name) > 0


def best_fit(codes: Codes, orders: Iterable[str] = ORDERS) -> Fit:
    """The order with fewest disputes, and of those the one with most outer wall."""
    flags = np.array([[code >> bit & 1 for bit in range(4)] for code in range(16)])
    differ = flags[:, None, :, None] != flags[None, :, None, :]  # two codes, then two bits

    def disputes(first: Codes, second: Codes) -> list[list[int]]:
        pairs = np.bincount((first << 4 | second).reshape(-1), minlength=256)
        return (pairs @ differ.reshape(256, 16)).reshape(4, 4).tolist()  # type: ignore[no-any-return]

    across, down = disputes(codes[:, :-1], codes[:, 1:]), disputes(codes[:-1], codes[1:])
    edges = codes[0], codes[:, -1], codes[-1], codes[:, 0]
    outer = [flags[edge].sum(axis=0).tolist() for edge in edges]

    def fit(bits: str) -> Fit:
        north, east, south, west = places = list(map(bits.index, "NESW"))
        share = sum(edge[bit] for edge, bit in zip(outer, places, strict=True)) / sum(
            map(len, edges)
        )
        return Fit(codes, bits, across[east][west] + down[south][north], share)

    return min(map(fit, orders), key=lambda each: (each.disputes, -each.enclosure))


def lattice_of(fit: Fit, set_is_wall: bool, error: Callable[[str, Cell], MazeError]) -> Mask:
    """Raises `error`, given a message and the room it is about, if two rooms disagree."""
    if fit.disputes:
        walls = {name: fit.side(name) == set_is_wall for name in SIDES}
        raise error(*_first_dispute(walls, fit.disputes))
    return fit.lattice(set_is_wall)


def _first_dispute(walls: dict[str, Mask], count: int) -> tuple[str, Cell]:
    across = np.pad(walls["E"][:, :-1] != walls["W"][:, 1:], ((0, 0), (0, 1)))
    down = np.pad(walls["S"][:-1] != walls["N"][1:], ((0, 1), (0, 0)))
    room = row, col = first_cell(across | down)
    near, side, facing = ((row, col + 1), "E", "W") if across[room] else ((row + 1, col), "S", "N")
    here, there = ("a wall", "none") if walls[side][room] else ("no wall", "one")
    others = f" In all, {count:,} walls are in dispute." if count > 1 else ""
    return (
        f"Rooms {named(room)} and {named(near)} disagree about the wall between them: the first "
        f"has {here} to the {_NAMES[side]}, and the second has {there} to the {_NAMES[facing]}."
        f"{others}"
    ), room
