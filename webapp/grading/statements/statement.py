"""The things that a program's output can say. `at` is an offset in the output, for their order."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Literal, NamedTuple

from webapp.core.maze import Cell, Cells, Mask


class Label(IntEnum):
    """What the words beside a list or a grid call it. A higher one is more surely the answer."""

    OTHER = 0  # "Walls:", "Neighbours:"
    LOG = 1  # "Visiting", "Path so far:"
    NONE = 2
    PATH = 3  # "Path:", "Solution:"
    FINAL = 4  # "Shortest path:"


@dataclass(frozen=True, eq=False)
class Marks:
    """A path printed on the grid, read one way."""

    cells: Mask
    standing: Mask  # goals that still show a marker, any one of which may end the path
    reading: str
    altered: Cell | None = None
    breaches: tuple[tuple[Cell, Cell], ...] = ()  # pairs of rooms whose wall is marked over


@dataclass(frozen=True, eq=False)
class Route:
    """A path listed in order, read one way. With a `doubt`, being right this way is not enough."""

    cells: Cells
    reading: str
    doubt: str = ""


@dataclass(frozen=True, eq=False)
class Shown:
    """Cells that the program showed, as a path or as a log of its visits."""

    at: int
    form: Literal["grid", "cells", "moves"]
    label: Label
    complete: bool  # it meets both ends
    readings: tuple[Marks | Route, ...]  # likeliest first
    illegible: str = ""  # why a fault in it may not be the program's


class Unmarked(NamedTuple):
    """The maze, printed again. Where the ends touch, or no cell is off the path, that is a path."""

    at: int
    readings: tuple[Marks, ...]
    certain: bool  # a maze with few walls, in other symbols, could be anything
    illegible: str = ""


class Claim(NamedTuple):
    """Words that say whether there is a path. A `terse` one, such as None, may be an accident."""

    at: int
    found: bool
    terse: bool = False


class Statements(NamedTuple):
    shown: list[Shown]
    unmarked: list[Unmarked]
    claims: list[Claim]
    crash: str  # its last line
    is_source: bool  # the text looks like a program
    says_more: bool  # something that was not understood seems to matter
