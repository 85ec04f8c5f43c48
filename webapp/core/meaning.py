"""Giving a grid's symbols their meaning, which makes it a Maze; and taking it off again.

A file and a maze that is already open are both given new roles this way.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from webapp.core.errors import MazeError, TooLargeError
from webapp.core.legend import FLOOR, MAX_SYMBOLS, Symbol, looked_up, spoken
from webapp.core.limits import check_goals
from webapp.core.maze import Cell, Mask, Maze, Style

Role = Literal["wall", "open", "start", "goal"]
ROLES: tuple[Role, ...] = ("wall", "open", "start", "goal")


@dataclass(frozen=True, eq=False)
class SymbolGrid:
    """Cells as a file shows them, markers included. `texts` says what each code stands for."""

    codes: NDArray[np.unsignedinteger]
    texts: Mapping[int, str]
    lattice: Mask | None = None

    @cached_property
    def counts(self) -> dict[str, int]:
        """How many cells hold each symbol that is there, commonest first."""
        if len(self.texts) <= 12:  # a pass for each symbol is quicker than binning, up to here
            found = {code: int(np.count_nonzero(self.codes == code)) for code in self.texts}
        else:
            bins = np.zeros(max(self.texts) + 1, np.int64)
            for part in np.array_split(self.codes.reshape(-1), self.codes.size // 2**20 + 1):
                bins += np.bincount(part, minlength=len(bins))
            found = {code: int(bins[code]) for code in self.texts}
        counts: Counter[str] = Counter()
        for code, count in found.items():
            counts[self.texts[code]] += count
        return dict((+counts).most_common())

    def where(self, *symbols: str) -> Mask:
        mask = np.zeros(self.codes.shape, np.bool_)
        for code, text in self.texts.items():
            if text in symbols:
                mask |= self.codes == code
        return mask

    def cells_of(self, *symbols: str) -> tuple[Cell, ...]:
        """In reading order."""
        places = np.flatnonzero(self.where(*symbols)).tolist() if any(symbols) else []
        return tuple(divmod(place, self.codes.shape[1]) for place in places)


@dataclass(frozen=True)
class Meaning:
    """Symbols that are not named are open, and cost 1 unless `costs` says otherwise."""

    walls: tuple[str, ...]  # the first is the one that drawing writes
    floor: str = ""  # the one that erasing writes; by default, the commonest that costs least
    start: str = ""
    goals: tuple[str, ...] = ()
    costs: Mapping[str, int] = field(default_factory=dict)

    def role(self, symbol: str) -> Role:
        if symbol in self.walls:
            return "wall"
        return "start" if symbol == self.start else "goal" if symbol in self.goals else "open"


def maze_from(grid: SymbolGrid, meaning: Meaning, style: Style | None = None) -> Maze:
    """The maze that `meaning` makes of a grid. It has only the ends that markers show."""
    counts, goal = grid.counts, next(iter(meaning.goals), "")
    if counts.get(meaning.start, 0) > 1:
        raise MazeError(
            f"A maze has one start, but {spoken(meaning.start)} is in "
            f"{counts[meaning.start]:,} cells."
        )
    check_goals(sum(counts.get(symbol, 0) for symbol in meaning.goals))
    texts = list(dict.fromkeys([*_floor_and_wall(counts, meaning), *sorted(counts)]))
    texts = [text for text in texts if text not in (meaning.start, goal)]
    if len(texts) > MAX_SYMBOLS:
        raise TooLargeError(f"A maze has at most {MAX_SYMBOLS} different symbols.")
    walls = {texts[1], *meaning.walls}
    legend = tuple(
        Symbol(text, wall=True) if text in walls else Symbol(text, cost=meaning.costs.get(text, 1))
        for text in texts
    )
    places = {text: place for place, text in enumerate(texts)}
    table = [places.get(grid.texts.get(code, ""), FLOOR) for code in range(max(grid.texts) + 1)]
    return Maze(
        looked_up(grid.codes, table),
        next(iter(grid.cells_of(meaning.start)), None),
        grid.cells_of(*meaning.goals),
        replace(style or Style(), start=meaning.start, goal=goal),
        legend,
        grid.lattice,
    )


def _floor_and_wall(counts: Mapping[str, int], meaning: Meaning) -> tuple[str, str]:
    """The two symbols that drawing writes. Where the grid has no such symbol, one is made up."""
    taken = {*counts, *meaning.walls, meaning.floor, meaning.start, *meaning.goals}
    numeric = bool(meaning.costs) and all(text == str(n) for text, n in meaning.costs.items())

    def unused(usual: str) -> str:
        spares = (chr(code) for code in range(0x100, 0x300))
        return next(text for text in (*usual, *spares) if text not in taken)

    wall = next(iter(meaning.walls), "") or unused(
        "0#" if numeric else "1#" if "0" in taken else "#"
    )
    opens = [text for text in counts if meaning.role(text) == "open"]
    cheapest = min(opens, key=lambda text: meaning.costs.get(text, 1), default="")
    # A marker's cell is floor, and costs 1, so beside markers the floor is never dearer.
    if meaning.costs.get(floor := meaning.floor or cheapest, 1) > 1 and (
        meaning.start or meaning.goals
    ):
        floor = ""
    return floor or unused("1." if numeric else "0." if wall == "1" else " ."), wall


def symbols_of(maze: Maze, rows: slice = slice(None), cols: slice = slice(None)) -> SymbolGrid:
    """A maze, or a window of it, as it is written: with markers on the ends on plain floor."""
    texts = [symbol.text for symbol in maze.legend]
    roomy = len(texts) + 3 <= MAX_SYMBOLS  # for two markers, and a writer's mark for the path
    codes: NDArray[np.unsignedinteger] = maze.cells[rows, cols].astype("u1" if roomy else "u2")
    top, left = rows.start or 0, cols.start or 0
    starts = () if maze.start is None else (maze.start,)
    for marker, ends in ((maze.style.goal, maze.goals), (maze.style.start, starts)):
        if marker:
            texts.append(marker)
            for row, col in ends:
                inside = 0 <= row - top < len(codes) and 0 <= col - left < codes.shape[1]
                if inside and maze.cells[row, col] == FLOOR:
                    codes[row - top, col - left] = len(texts) - 1
    return SymbolGrid(codes, dict(enumerate(texts)), maze.lattice)


def meaning_of(maze: Maze) -> Meaning:
    return Meaning(
        tuple(symbol.text for symbol in maze.legend if symbol.wall),
        maze.floor_symbol,
        maze.style.start,
        (maze.style.goal,) if maze.style.goal else (),
        {symbol.text: symbol.cost for symbol in maze.legend if symbol.cost > 1},
    )
