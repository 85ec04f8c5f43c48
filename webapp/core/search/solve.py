"""Solving: a Maze and a Search give a Solution."""

from dataclasses import dataclass, field
from functools import cached_property
from math import sqrt
from typing import Literal

import numpy as np

from webapp.core.errors import MazeError, counted, quoted
from webapp.core.legend import Codes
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
        """Whether it guarantees the best path on a maze without terrain."""
        return self.method.weighs_costs or (self.method.optimal and not self.diagonal)

    def is_exact_for(self, maze: Maze) -> bool:
        """Whether it guarantees the least cost on this maze."""
        return self.method.weighs_costs or (self.optimal and not has_terrain(maze))

    def caveat_for(self, maze: Maze) -> str:
        """What to say beside a path that it found on this maze, if anything."""
        if not self.method.weighs_costs and has_terrain(maze):
            return f"{self.method.label} ignores costs, so a cheaper path may exist."
        if maze.costs is not None or maze.lattice is not None:
            return self.method.plain_grids_only
        return ""


def has_terrain(maze: Maze) -> bool:
    """Whether open cells differ in cost."""
    if maze.costs is None:
        return False
    return bool((maze.costs - 1).min() < maze.costs.max() - 1)  # a wall's 0 wraps round to 255


def cost_of(path: Cells, costs: Codes | None = None) -> float:
    """A move pays for the cell that it enters, times √2 if diagonal. Without costs, cells are 1."""
    moved = path[1:] != path[:-1]
    slanted = moved[:, 0] & moved[:, 1]
    if costs is None:
        total, diagonal = len(moved), int(np.count_nonzero(slanted))
    else:
        paid = costs[path[1:, 0], path[1:, 1]]
        total, diagonal = int(paid.sum(dtype=np.int64)), int(paid[slanted].sum(dtype=np.int64))
    return total - diagonal + diagonal * sqrt(2)


def path_cost(maze: Maze, path: Cells) -> float:
    """What a legal path through this maze pays."""
    return cost_of(path, maze.costs)


def cost_text(cost: float) -> str:
    return f"{cost:,.0f}" if cost == int(cost) else f"{cost:,.2f}"


@dataclass(frozen=True, eq=False)
class Solution:
    """`path` runs from the start to the goal reached, and is empty unless solved."""

    status: Status
    path: Cells
    explored: int
    reason: str = ""  # why it gave up
    caveat: str = ""  # a sentence that every interface shows beside the headline
    costs: Codes | None = field(default=None, repr=False)  # the maze's

    @property
    def moves(self) -> int | None:
        return len(self.path) - 1 if len(self.path) else None

    @cached_property
    def cost(self) -> float | None:
        return cost_of(self.path, self.costs) if len(self.path) else None

    @property
    def goal(self) -> Cell | None:
        return cell_at(self.path, -1) if len(self.path) else None

    @property
    def outcome(self) -> str:
        """Such as "4 moves, cost 16" or "No path"."""
        if self.moves is None or self.cost is None:
            return "No path" if self.status == "no-path" else "Gave up"
        cost = "" if self.cost == self.moves else f", cost {cost_text(self.cost)}"
        return counted(self.moves, "move") + cost

    @property
    def headline(self) -> str:
        return self.outcome if self.moves is None else f"Solved in {self.outcome}"


def explore(maze: Maze, search: Search, logged: bool = False) -> tuple[Solution, Workspace]:
    """Solve, and also hand back what the search left in its workspace."""
    start, method = maze.require_start(), search.method
    space = Workspace.of(maze, maze.goals, search.order or method.order, search.diagonal, logged)
    indices, explored = method.run(space, space.index(start))
    path = space.cells(indices)
    path.flags.writeable = False
    if len(path):
        return Solution("solved", path, explored, "", search.caveat_for(maze), maze.costs), space
    if method.gives_up and Workspace.of(maze, maze.goals).reaches_goal(start):
        return Solution("gave-up", path, explored, method.gives_up), space
    return Solution("no-path", path, explored), space


def solve(maze: Maze, search: Search | None = None) -> Solution:
    """Find a path from the start to any goal. Raises MazeError if an end is missing."""
    return explore(maze, search or Search())[0]
