"""The mazes that a program is tested on. A seed gives the same ones everywhere."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from random import Random
from typing import NamedTuple

import numpy as np

from webapp.core.generators.recipes import Recipe, generate
from webapp.core.legend import FLOOR, WALL, Codes
from webapp.core.maze import Cell, Maze
from webapp.core.search.solve import Search, Solution, solve
from webapp.grading.programs.sample import Sample, Sketch

SIDES = ("top", "bottom", "left", "right")
DEEP_SIDE = 99  # many programs hold a maze in an array of 100 by 100
_ATTEMPTS = 40

Wanted = Callable[[Solution], bool]


class Case(NamedTuple):
    name: str
    maze: Maze
    sketch: Sketch


def _solvable(solution: Solution) -> bool:
    return solution.moves is not None


def _unsolvable(solution: Solution) -> bool:
    return solution.moves is None


def _doubles_back(solution: Solution) -> bool:
    return bool((np.diff(solution.path, axis=0) < 0).any(axis=0).all())


class Sketcher:
    """Draws mazes like a sample. A size counts the cells or rooms inside any outer wall."""

    def __init__(self, sample: Sample, search: Search, seed: int) -> None:
        self._sample, self._search = sample, Search(diagonal=search.diagonal)
        self._dice = Random(seed)

    def suite(self) -> list[Case]:
        """Smallest first. Kinds of case that the sample rules out are left out."""
        cases = {case.maze: case for case in self._cases() if case}
        return sorted(cases.values(), key=lambda case: case.maze.size)

    def _cases(self) -> Iterator[Case | None]:
        field, carved = self._field, self._carved
        for rows, cols in ((1, 1), (1, 3), (3, 1), (2, 2), (2, 3), (3, 2), (3, 3)):
            yield self._case("tiny", partial(field, rows, cols, 0))
        if not all(rule.fixed for rule in self._sample.rules):
            for sides in product(SIDES, repeat=2):
                name = "ends at the {} and the {}".format(*sides)
                yield self._case(name, partial(carved, 3, 4, 0.1), sides=sides)
        for sides in (SIDES[:2], SIDES[2:]):
            yield self._case(
                "ends face to face", partial(carved, 3, 3, 0), sides=sides, facing=True
            )
            yield self._case(
                "unsolvable", partial(self._parted, 3, 4), _unsolvable, sides, facing=True
            )
        for rows, cols in ((4, 3), (5, 7), (12, 10)):
            yield self._case("unsolvable", partial(self._parted, rows, cols), _unsolvable)
            yield self._case("loops", partial(carved, rows, cols, 0.3))
            yield self._case("open ground", partial(field, rows + 1, cols + 1, 0.25))
            yield self._case("a route up and left", partial(carved, rows, cols, 0), _doubles_back)
        yield self._case("wide", partial(carved, 2, 12, 0))
        yield self._case("tall", partial(carved, 12, 2, 0))
        yield self._deep()

    def tiny(self, most_cells: int, count: int) -> Iterator[Case]:
        """Up to `count` mazes of each shape that has at most so many cells, smallest first."""
        margin = 2 * (self._sample.is_walled and not self._sample.has_rooms)
        for rows, cols in sorted(
            product(range(1, 9), repeat=2), key=lambda s: (s[0] + margin) * (s[1] + margin)
        ):
            if (rows + margin) * (cols + margin) <= most_cells and self._sized(rows, cols) == (
                rows,
                cols,
            ):
                drawings = (partial(self._field, rows, cols, n % 2 / 4) for n in range(count))
                cases = (self._case("tiny", draw, wanted=lambda _: True) for draw in drawings)
                yield from filter(None, cases)

    def _case(
        self,
        name: str,
        draw: Callable[[], Codes],
        wanted: Wanted = _solvable,
        sides: tuple[str, ...] = (),
        facing: bool = False,
    ) -> Case | None:
        for _ in range(_ATTEMPTS):
            cells, shares = draw(), (self._dice.random(), self._dice.random())
            start, goal = (
                self._end(
                    cells.shape, side, shares[0 if facing else end], self._sample.rules[end].in_door
                )
                for end, side in enumerate(sides or self._dice.choices(SIDES, k=2))
            )
            sketch = Sketch(cells, start, goal)
            if (maze := self._sample.built(sketch)) and wanted(solve(maze, self._search)):
                return Case(name, maze, sketch)
        return None

    def _end(self, shape: tuple[int, ...], side: str, share: float, in_door: bool) -> Cell:
        """A place that share of the way along a side."""
        margin, is_level = int(self._sample.is_walled), side in SIDES[:2]
        along = range(margin, shape[is_level] - margin, 1 + self._sample.has_rooms)
        depth = 0 if in_door else margin
        across = depth if side in SIDES[::2] else shape[not is_level] - 1 - depth
        at = along[int(share * len(along))]
        return (across, at) if is_level else (at, across)

    def _sized(self, rows: int, cols: int) -> tuple[int, int]:
        return (max(rows, cols),) * 2 if self._sample.is_square else (rows, cols)

    def _scattered(self, shape: tuple[int, ...], walls: float) -> Codes:
        draws = [self._dice.random() < walls for _ in range(shape[0] * shape[1])]
        return np.array(draws, np.uint8).reshape(shape)

    def _with_terrain(self, cells: Codes) -> Codes:
        if terrain := self._sample.terrain:
            rough = (cells == FLOOR) & (self._scattered(cells.shape, 0.5) == WALL)
            cells[rough] = self._dice.choices(terrain, k=int(rough.sum()))
        return cells

    def _field(self, rows: int, cols: int, walls: float) -> Codes:
        rows, cols = self._sized(rows, cols)
        if self._sample.has_rooms:
            rows, cols = 2 * rows - 1, 2 * cols - 1
        inside = self._with_terrain(self._scattered((rows, cols), walls))
        return np.pad(inside, int(self._sample.is_walled), constant_values=WALL)

    def _carved(self, rows: int, cols: int, loops: float) -> Codes:
        """Corridors that join so many junctions or rooms."""
        rows, cols = self._sized(rows, cols)
        recipe = Recipe(2 * rows + 1, 2 * cols + 1, seed=self._dice.getrandbits(32), loops=loops)
        cells = self._with_terrain(generate(recipe).cells.copy())
        return cells if self._sample.is_walled else cells[1:-1, 1:-1]

    def _parted(self, rows: int, cols: int) -> Codes:
        """Open ground, with a wall right across it."""
        cells = self._field(rows, cols, 0.15)
        lines = cells if self._dice.random() < 0.5 else cells.T
        lines[len(lines) // 2 & ~int(self._sample.has_rooms)] = WALL
        return cells

    def _deep(self) -> Case | None:
        """One corridor that winds through every row, far deeper than Python's recursion goes."""
        cells = np.zeros((DEEP_SIDE, DEEP_SIDE), np.uint8)
        cells[2::4, :-2] = cells[4::4, 2:] = WALL
        cells = cells if self._sample.is_walled else cells[1:-1, 1:-1]
        return self._case(
            "deep enough to overflow recursion",
            lambda: cells,
            lambda solution: (solution.moves or 0) > 2_000,
            SIDES[:2],
        )
