"""What each symbol means: wall, open, start or goal."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from webapp.core.limits import MAX_GOALS
from webapp.core.meaning import Role
from webapp.core.openings import is_walled
from webapp.formats.read.alphabet import DRAWING
from webapp.formats.read.foreign import not_a_grid
from webapp.formats.read.question import NeedsChoiceError
from webapp.formats.read.table import Table

SOLID = "#%█■▓⬛"
FLOOR = " ._"
OLD_PATH = (" ", "*")  # in a digit grid
_PAIRS = ("SE", "SG", "AB", "23", "PG", "SF", "PE")
_LONE_STARTS, _LONE_GOALS = "SP", "GE2"


class Symbol(NamedTuple):
    text: str
    cells: int
    role: Role


@dataclass(frozen=True)
class Legend:
    walls: tuple[str, ...]
    open: str  # the main open symbol, or "" if there is none
    start: str = ""
    goals: tuple[str, ...] = ()
    guessed: bool = False  # whether the markers are no known pair

    def role(self, symbol: str) -> Role:
        if symbol in self.walls:
            return "wall"
        return "start" if symbol == self.start else "goal" if symbol in self.goals else "open"


def is_digit_grid(counts: Mapping[str, int]) -> bool:
    binary = counts.get("0", 0) + counts.get("1", 0)
    if "0" in counts and "1" in counts:
        return all(binary > counts.get(symbol, 0) / 4 for symbol in SOLID + "X+")
    if all(len(symbol) == 1 and symbol.isdecimal() for symbol in counts):
        return True
    # An empty field, with a marker or two or an old path.
    others = sum(n for symbol, n in counts.items() if symbol not in "0*")
    return "0" in counts and " " not in counts and others <= 2 and counts.keys().isdisjoint(SOLID)


def find_walls(table: Table) -> tuple[str, ...]:
    counts = table.counts
    if is_digit_grid(counts):
        return ("1",)
    if drawn := _drawn_walls(table):
        return drawn
    if solid := [symbol for symbol in counts if symbol in set(SOLID)]:
        return (solid[0],)
    if crosses := [symbol for symbol in counts if symbol in ("X", "x") and counts[symbol] > 1]:
        return (crosses[0],)
    for symbol in counts:
        if symbol not in set(FLOOR) and counts[symbol] > 2 and is_walled(table.where(symbol)):
            return (symbol,)
    if "*" in counts:
        return ("*",)
    bare = all(symbol in set(FLOOR) or count == 1 for symbol, count in counts.items())
    if bare and not counts.keys().isdisjoint(FLOOR):
        return ("#",)  # nothing but floor and markers
    raise NeedsChoiceError(
        "Nothing in the file shows which symbol is the wall, or it is not a grid of cells.", []
    )


def _drawn_walls(table: Table) -> tuple[str, ...]:
    counts = table.counts
    if (
        "|" in counts
        and counts.get("_", 0) > counts.get("-", 0)
        and counts.keys().isdisjoint(SOLID)
    ):
        raise not_a_grid(
            "This drawing puts walls under cells, as “_”, so it is not a grid of cells. "
            "Draw it with +--+ and |, or with #."
        )
    lines = [symbol for symbol in counts if symbol in set(DRAWING)]
    heaviest_solid = max(counts.get(symbol, 0) for symbol in SOLID + "X")
    if len(lines) < 2 or sum(counts[symbol] for symbol in lines) <= heaviest_solid:
        return ()
    if max(lines) < "─" and "|" not in lines:
        return ()
    corner = chr(table.codes[0, 0])  # some drawings have posts of their own, such as "o"
    is_post = corner not in lines and corner != " " and counts.get(corner, 0) >= 4
    return (*lines, corner) if is_post else tuple(lines)


def legend_for(table: Table, walls: tuple[str, ...]) -> Legend:
    """Tell the open symbol from the markers."""
    others = {symbol: count for symbol, count in table.counts.items() if symbol not in walls}
    floor = _open_symbol(others, walls)
    others.pop(floor, None)
    if is_digit_grid(table.counts):
        others = {symbol: count for symbol, count in others.items() if symbol not in OLD_PATH}
    others = {symbol: count for symbol, count in others.items() if count <= MAX_GOALS}
    if not table.stated.markers:
        return Legend(walls, floor)
    return Legend(walls, floor, *_markers(table, others, walls))


def _open_symbol(others: dict[str, int], walls: tuple[str, ...]) -> str:
    if "0" in others and (others["0"] > 1 or "1" in walls):
        return "0"
    if "P" in others and " " in others and "%" in walls:
        return " "  # Pacman's dots may outnumber its floor
    for symbol, count in others.items():
        if (count > 1 or symbol in FLOOR + "1") and not (symbol == "2" and count == 1):
            return symbol
    return ""


def _markers(
    table: Table, others: dict[str, int], walls: tuple[str, ...]
) -> tuple[str, tuple[str, ...], bool]:
    def spelt(letter: str) -> str:
        return next((s for s in (letter, letter.lower()) if s in others), "")

    pacman = ("P.",)
    for pair in pacman + _PAIRS if "%" in walls else _PAIRS + pacman:
        start, goal = map(spelt, pair)
        if start and goal and others[start] == 1:
            return start, (goal,), False
    singles = [s for s, count in others.items() if count == 1 and s not in set(FLOOR)]
    many_twos = others.get("2", 0) > 1 and "3" not in others
    if len(singles) == 2 and not many_twos:
        singles.sort(key=table.first)
        singles.sort(key=lambda s: (s.upper() in _LONE_GOALS) - (s.upper() in _LONE_STARTS))
        return singles[0], (singles[1],), True
    starts = [s for s in map(spelt, _LONE_STARTS) if s in singles]
    goals = [s for s in map(spelt, _LONE_GOALS) if s and (s != "2" or "3" not in others)]
    return next(iter(starts), ""), tuple(goals[:1]), False


def cells_of(table: Table, symbols: tuple[str, ...]) -> tuple[tuple[int, int], ...]:
    if not symbols:
        return ()
    width = table.codes.shape[1]
    return tuple(divmod(index, width) for index in np.flatnonzero(table.where(*symbols)).tolist())
