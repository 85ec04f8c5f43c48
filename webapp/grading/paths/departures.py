"""Where a true path leaves the one that was required, and where a search gave up too soon."""

import numpy as np
from numpy.typing import NDArray

from webapp.core.maze import Cell, Cells, Maze, cell_at, mask_of, named
from webapp.core.search.solve import Solution, path_cost
from webapp.grading.paths.ground import AROUND, Ground
from webapp.grading.verdict import Problem, length_of

_WAYS = ("right", "down", "left", "up", "down-right", "down-left", "up-left", "up-right")


def _way(before: Cell, after: Cell) -> str:
    return _WAYS[AROUND.index((after[0] - before[0], after[1] - before[1]))]


def longer(ground: Ground, path: Cells, best: Solution) -> Problem:
    """Name the first stretch of the path that a best path does better."""
    maze = ground.maze
    _, ours, theirs = np.intersect1d(
        ground.places(path), ground.places(best.path), assume_unique=True, return_indices=True
    )
    level = _paid(maze, path)[ours] < _paid(maze, best.path)[theirs] + 1e-6
    behind = ours[~level].min(initial=len(path))
    step = min(int(ours[level & (ours < behind)].max()), len(path) - 2)
    before, cell = cell_at(path, step), cell_at(path, step + 1)
    message = (
        f"The path is not the {'shortest' if maze.costs is None else 'cheapest'}: it takes "
        f"{length_of(len(path) - 1, path_cost(maze, path))}, and the best takes "
        f"{length_of(len(best.path) - 1, best.cost)}. It leaves the best one at {named(before)}, "
        f"by going {_way(before, cell)}."
    )
    return Problem("longer", message, cell, before)


def _paid(maze: Maze, path: Cells) -> NDArray[np.float64]:
    """The cost so far at each cell of a path."""
    lengths = np.hypot(*np.diff(path, axis=0).T)
    prices = 1 if maze.costs is None else maze.costs[path[1:, 0], path[1:, 1]]
    return np.concatenate([[0], np.cumsum(lengths * prices)])


def different(path: Cells, wanted: Cells, search: str) -> Problem:
    """`search` names what gives the `wanted` path."""
    shared = min(len(path), len(wanted))
    same = (path[:shared] == wanted[:shared]).all(axis=1)
    step = shared if same.all() else int(same.argmin())
    before, cell = cell_at(path, step - 1), cell_at(path, step)
    instead = "stops" if same.all() else f"goes {_way(before, cell_at(wanted, step))}"
    message = f"At {named(before)} the path goes {_way(before, cell)}, but {search} {instead}."
    return Problem("different", message, cell, before)


def wrong_claim(ground: Ground, best: Solution, visits: Cells | None, order: str) -> Problem:
    """Answer "no path" with a path and, given the visits, the first move that was never tried."""
    length = length_of(len(best.path) - 1, best.cost)
    message = f"The answer says there is no solution, but there is one of {length}."
    if visits is None:
        return Problem("claim", message)
    at_goal = ground.goals[visits[:, 0], visits[:, 1]]
    if at_goal.any():
        goal = cell_at(visits, int(at_goal.argmax()))
        return Problem("claim", f"{message} It visited the goal {named(goal)} itself.", goal)
    seen = mask_of(visits, ground.maze.shape)
    seen[ground.start] = True
    for before in dict.fromkeys([ground.start, *map(tuple, visits.tolist())]):
        for cell in ground.exits_from(before, order):
            if not seen[cell]:
                move = f"{_way(before, cell)} from {named(before)} to {named(cell)}"
                return Problem("claim", f"{message} It never tried going {move}.", cell, before)
    return Problem("claim", message)
