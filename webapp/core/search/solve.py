"""Solving: a Maze and a Search give a Solution."""

from dataclasses import dataclass
from functools import cached_property
from math import sqrt
from typing import Literal

import numpy as np

from webapp.core.errors import MazeError, counted, quoted
from webapp.core.maze import Cell, Cells, Maze, cell_at
from webapp.core.search.algorithms import ALGORITHMS, Algorithm
from webapp.core.search.workspace import CLOCKWISE, Workspace

Status = Literal["solved", "no-path", "gave-up"]


@dataclass(frozen=True)
class Search:
    """How to search. An empty `order` means the algorithm's own."""

    algorithm: str = "shortest"
    order: str = ""
    diagonal: bool = False

    def __post_init__(self) -> None:
        if self.algorithm not in ALGORITHMS:
            raise MazeError(
                f"There is no algorithm {quoted(self.algorithm)}. "
                f"Choose from {', '.join(ALGORITHMS)}."
            )
        if self.order and sorted(self.order) != sorted(CLOCKWISE):
            raise MazeError(
                f"The order {quoted(self.order)} must use R, D, L and U once each, as in RDLU."
            )
        if self.diagonal and self.method.no_diagonals:
            raise MazeError(
                f"{self.method.label} cannot use diagonal moves: {self.method.no_diagonals}."
            )

    @property
    def method(self) -> Algorithm:
        return ALGORITHMS[self.algorithm]

    @property
    def optimal(self) -> bool:
        """Breadth first counts moves, so it is no longer optimal once they differ in cost."""
        return self.method.optimal and not (self.diagonal and self.algorithm == "bfs")


def cost_of(path: Cells) -> float:
    moved = path[1:] != path[:-1]
    diagonals = int(np.count_nonzero(moved[:, 0] & moved[:, 1]))
    return len(moved) - diagonals + diagonals * sqrt(2)


@dataclass(frozen=True, eq=False)
class Solution:
    """`path` runs from the start to the goal reached, and is empty unless solved."""

    status: Status
    path: Cells
    explored: int
    reason: str = ""

    @property
    def moves(self) -> int | None:
        return len(self.path) - 1 if len(self.path) else None

    @cached_property
    def cost(self) -> float | None:
        return cost_of(self.path) if len(self.path) else None

    @property
    def goal(self) -> Cell | None:
        return cell_at(self.path, -1) if len(self.path) else None

    @property
    def headline(self) -> str:
        if self.moves is None:
            return "No path" if self.status == "no-path" else "Gave up"
        cost = "" if self.cost == self.moves else f", cost {self.cost:,.2f}"
        return f"Solved in {counted(self.moves, 'move')}{cost}"


def explore(maze: Maze, search: Search, logged: bool = False) -> tuple[Solution, Workspace]:
    """Solve, and also hand back what the search left in its workspace."""
    start, method = maze.require_start(), search.method
    space = Workspace(maze.walls, maze.goals, search.order or method.order, search.diagonal, logged)
    indices, explored = method.run(space, space.index(start))
    path = space.cells(indices)
    path.flags.writeable = False
    if len(path):
        return Solution("solved", path, explored), space
    if method.gives_up and Workspace(maze.walls, maze.goals).reaches_goal(start):
        return Solution("gave-up", path, explored, method.gives_up), space
    return Solution("no-path", path, explored), space


def solve(maze: Maze, search: Search | None = None) -> Solution:
    """Find a path from the start to any goal. Raises MazeError if an end is missing."""
    return explore(maze, search or Search())[0]
