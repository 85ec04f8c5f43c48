"""The Maze value: its cells and what they mean, its ends, and how its file was written.

Most mazes are grids, in which a wall is a cell. In a maze of rooms the walls stand between the
cells, on a lattice of 2n+1 rows and columns. Room (r, c) is at (2r+1, 2c+1) on it, a wall has one
even coordinate, and a post has two. Sizes, ends and paths count cells either way.
"""

import re
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from webapp.core.errors import MazeError
from webapp.core.legend import (
    FLOOR,
    MAX_SYMBOL_LENGTH,
    ONES_AND_ZEROS,
    WALL,
    Codes,
    Legend,
    check_legend,
    looked_up,
    prices_of,
)
from webapp.core.limits import check_goals

Cell = tuple[int, int]
Mask = NDArray[np.bool_]
Cells = NDArray[np.int32]  # one row, col pair per line

SEPARATORS = ("", " ", "\t", ",", ", ", ";", "; ")
HEADER = re.compile(r"([RC]([ \t\n,;xX×]{1,3}[RC])?)?")
MAX_PEN = 32  # entries


def named(cell: Cell) -> str:
    return f"({cell[0]},{cell[1]})"


def cell_at(cells: NDArray[np.integer], index: int) -> Cell:
    return int(cells[index, 0]), int(cells[index, 1])


def mask_of(cells: Cells | list[Cell] | tuple[Cell, ...], shape: tuple[int, ...]) -> Mask:
    mask = np.zeros(shape, np.bool_)
    rows, cols = np.asarray(cells, np.int32).reshape(-1, 2).T
    mask[rows, cols] = True
    return mask


def first_cell(mask: Mask) -> Cell:
    """The first true cell in reading order."""
    return divmod(int(mask.argmax()), int(mask.shape[1]))


def wall_ends(lattice: Mask) -> Mask:
    """For each post of a lattice, whether a wall ends at it."""
    touched = np.zeros_like(lattice[::2, ::2])
    level, upright = lattice[::2, 1::2], lattice[1::2, ::2]
    touched[:, 1:] |= level
    touched[:, :-1] |= level
    touched[1:] |= upright
    touched[:-1] |= upright
    return touched


@dataclass(frozen=True)
class Style:
    """How a maze's file was written, apart from the symbols in its legend."""

    separator: str = ""
    start: str = ""  # the markers, which are written on ends that stand on plain floor
    goal: str = ""
    header: str = ""  # R and C stand for the size
    start_line: bool = False
    notation: str = ""  # the format, if the file was not a plain grid of symbols
    pen: tuple[str, ...] = ()  # whatever that format's writer needs to imitate the file

    def __post_init__(self) -> None:
        words = (self.notation, *self.pen)
        if (
            self.separator not in SEPARATORS
            or not HEADER.fullmatch(self.header)
            or len(self.pen) > MAX_PEN
            or not all(len(word) <= MAX_SYMBOL_LENGTH and word.isprintable() for word in words)
        ):
            raise MazeError("A maze cannot be written in this style.")


@dataclass(frozen=True, eq=False)
class Maze:
    """An immutable grid, which takes ownership of its arrays. Its ends may still be missing."""

    cells: Codes  # a mask of walls, viewed as bytes, is the cells of a plain maze
    start: Cell | None = None
    goals: tuple[Cell, ...] = ()
    style: Style = field(default_factory=Style)
    legend: Legend = ONES_AND_ZEROS
    lattice: Mask | None = None  # only for rooms: true at each wall, and each post that is drawn

    def __post_init__(self) -> None:
        for name, kind in (("cells", np.uint8), ("lattice", np.bool_)):
            if (given := getattr(self, name)) is not None:
                array = np.ascontiguousarray(given)
                array = array.view(kind) if array.itemsize == 1 else array.astype(kind)
                array.flags.writeable = False
                object.__setattr__(self, name, array)
        check_legend(self.legend, (self.style.start, self.style.goal))
        check_goals(len(self.goals))
        for cell in self.ends:
            if not self.is_open(cell):
                raise MazeError(self._misplaced(cell))

    def _misplaced(self, cell: Cell) -> str:
        end = f"The {'start' if cell == self.start else 'goal'} {named(cell)}"
        if self.contains(cell):
            return f"{end} is on a wall. Positions are row,col, counted from 0."
        return (
            f"{end} is off the grid: rows run from 0 to {self.rows - 1} "
            f"and columns from 0 to {self.cols - 1}."
        )

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Maze)
            and (self.style, self.legend) == (other.style, other.legend)
            and (self.start, set(self.goals)) == (other.start, set(other.goals))
            and _same(self.cells, other.cells)
            and _same(self.lattice, other.lattice)
        )

    def __hash__(self) -> int:
        return hash((self.shape, self.start, frozenset(self.goals)))

    def same_puzzle(self, other: "Maze") -> bool:
        """Whether walls, costs and ends agree, however each is written."""
        return (
            (self.shape, self.start, set(self.goals))
            == (other.shape, other.start, set(other.goals))
            and _same(self.blocks, other.blocks)
            and _same(self.costs, other.costs)
        )

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows, self.cols

    @property
    def rows(self) -> int:
        return int(self.cells.shape[0])

    @property
    def cols(self) -> int:
        return int(self.cells.shape[1])

    @property
    def size(self) -> int:
        """The cells that work on this maze must cover: for rooms, the whole lattice."""
        return self.cells.size if self.lattice is None else self.lattice.size

    @property
    def unit(self) -> str:
        """What messages call a cell."""
        return "cell" if self.lattice is None else "room"

    @property
    def wall_symbol(self) -> str:
        return self.legend[WALL].text

    @property
    def floor_symbol(self) -> str:
        return self.legend[FLOOR].text

    @cached_property
    def walls(self) -> Mask:
        """The cells that cannot be entered. For rooms, `lattice` has the walls between them."""
        if len(self.legend) == 2:
            return self.cells.view(np.bool_)
        return looked_up(self.cells, [symbol.wall for symbol in self.legend]).view(np.bool_)

    @cached_property
    def costs(self) -> Codes | None:
        """The price of entering each cell, and 0 for a wall; None if every price is 1."""
        prices = prices_of(self.legend)
        return looked_up(self.cells, prices) if max(prices) > 1 else None

    @cached_property
    def blocks(self) -> Mask:
        """Every obstacle as a cell: `walls`, or for rooms a lattice with posts only at walls."""
        if self.lattice is None:
            return self.walls
        blocks = self.lattice.copy()
        blocks[1::2, 1::2] = self.walls
        blocks[::2, ::2] = wall_ends(self.lattice)
        return blocks

    @property
    def ends(self) -> tuple[Cell, ...]:
        return self.goals if self.start is None else (self.start, *self.goals)

    @property
    def missing_ends(self) -> list[str]:
        return [name for name, end in (("start", self.start), ("goal", self.goals)) if not end]

    def require_start(self) -> Cell:
        """The start of a maze that has both its ends."""
        if self.start is None or not self.goals:
            missing = self.missing_ends
            raise MazeError(
                f"The maze does not show its {' or '.join(missing)}. "
                f"Give the {' and '.join(missing)} option{'s' * (len(missing) > 1)} as row,col."
            )
        return self.start

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.cols

    def on_grid(self, cells: Cells) -> Cells:
        return cells[((cells >= 0) & (cells < self.shape)).all(axis=1)]

    def is_open(self, cell: Cell) -> bool:
        return self.contains(cell) and not self.legend[self.cells[cell]].wall

    def is_parted(self, cell: Cell, near: Cell) -> bool:
        """Whether a thin wall parts two neighbours or, for a diagonal pair, ends between them."""
        between = cell[0] + near[0] + 1, cell[1] + near[1] + 1
        return self.lattice is not None and bool(self.blocks[between])

    def can_step(self, cell: Cell, near: Cell) -> bool:
        """Whether a move from an open cell to one of its eight neighbours meets no wall."""
        swept = (near, (cell[0], near[1]), (near[0], cell[1]))
        return all(map(self.is_open, swept)) and not self.is_parted(cell, near)


def _same(first: NDArray[np.generic] | None, second: NDArray[np.generic] | None) -> bool:
    return first is second if first is None or second is None else np.array_equal(first, second)
