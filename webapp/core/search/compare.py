"""Every algorithm on one maze."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from time import perf_counter

from webapp.core.maze import Mask, Maze
from webapp.core.search.algorithms import ALGORITHMS
from webapp.core.search.replay import check_studied_size
from webapp.core.search.solve import Search, Solution, explore


@dataclass(frozen=True, eq=False)
class Trial:
    search: Search
    solution: Solution
    seen: Mask
    seconds: float


def compare(maze: Maze, search: Search) -> Iterator[Trial]:
    """Run, one at a time, each algorithm that can take the search's order and moves."""
    check_studied_size(maze)
    for name, algorithm in ALGORITHMS.items():
        if search.diagonal and algorithm.no_diagonals:
            continue
        entrant = replace(search, algorithm=name)
        began = perf_counter()
        solution, space = explore(maze, entrant)
        seconds = perf_counter() - began
        yield Trial(entrant, solution, space.seen(), seconds)
