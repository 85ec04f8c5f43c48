"""The Maze value: walls, ends, and how its file was written."""

import re
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from webapp.core.errors import MazeError, TooLargeError

Cell = tuple[int, int]
Mask = NDArray[np.bool_]
Cells = NDArray[np.int32]  # one row, col pair per line

MAX_CELLS = 40_000_000
MAX_SIDE = 100_000
MAX_GOALS = 10_000
SEPARATORS = ("", " ", "\t", ",", ", ", ";", "; ")
HEADER = re.compile(r"([RC]([ \t\n,;xX×]{1,3}[RC])?)?")


def check_size(rows: int, cols: int, max_cells: int = MAX_CELLS) -> None:
    """Refuse a size before any memory is spent on it."""
    if rows < 1 or cols < 1:
        raise MazeError("A maze needs at least one row and one column.")
    size = f"This maze is {rows:,} × {cols:,}"
    if rows * cols > max_cells:
        raise TooLargeError(f"{size}, past the limit of {max_cells:,} cells.")
    if max(rows, cols) > MAX_SIDE:
        raise TooLargeError(f"{size}, past the limit of {MAX_SIDE:,} rows or columns.")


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


@dataclass(frozen=True)
class Style:
    """The symbols and framing of a maze's file. In `header`, R and C stand for its size."""

    wall: str = "1"
    open: str = "0"
    separator: str = ""
    start: str = ""
    goal: str = ""
    header: str = ""
    start_line: bool = False

    def __post_init__(self) -> None:
        symbols = [self.wall, self.open, *filter(None, (self.start, self.goal))]
        if (
            not all(len(symbol) == 1 and symbol.isprintable() for symbol in symbols)
            or len(set(symbols)) < len(symbols)
            or self.separator not in SEPARATORS
            or not HEADER.fullmatch(self.header)
        ):
            raise MazeError("These symbols cannot be written as a maze.")


@dataclass(frozen=True, eq=False)
class Maze:
    """An immutable grid, which takes ownership of `walls`. Its ends may still be missing."""

    walls: Mask
    start: Cell | None = None
    goals: tuple[Cell, ...] = ()
    style: Style = field(default_factory=Style)

    def __post_init__(self) -> None:
        walls = np.ascontiguousarray(self.walls, np.bool_)
        walls.flags.writeable = False
        object.__setattr__(self, "walls", walls)
        for cell in self.ends:
            end = f"The {'start' if cell == self.start else 'goal'} {named(cell)}"
            if not self.contains(cell):
                raise MazeError(
                    f"{end} is off the grid: rows run from 0 to {self.rows - 1} "
                    f"and columns from 0 to {self.cols - 1}."
                )
            if walls[cell]:
                raise MazeError(f"{end} is on a wall. Positions are row,col, counted from 0.")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Maze) and self.style == other.style and self.same_puzzle(other)

    def __hash__(self) -> int:
        return hash((self.walls.shape, self.start, self.goals))

    def same_puzzle(self, other: "Maze") -> bool:
        """Whether cells and ends agree, however each is written."""
        same_ends = self.start == other.start and set(self.goals) == set(other.goals)
        return same_ends and np.array_equal(self.walls, other.walls)

    @property
    def rows(self) -> int:
        return int(self.walls.shape[0])

    @property
    def cols(self) -> int:
        return int(self.walls.shape[1])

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
                f"Give {' and '.join('--' + name for name in missing)} as row,col "
                f"(in a URL, {'&'.join(name + '=row,col' for name in missing)})."
            )
        return self.start

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.cols

    def on_grid(self, cells: Cells) -> Cells:
        return cells[((cells >= 0) & (cells < self.walls.shape)).all(axis=1)]

    def is_open(self, cell: Cell) -> bool:
        return self.contains(cell) and not self.walls[cell]
