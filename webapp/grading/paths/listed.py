"""The first fault in a path that is listed cell by cell."""

from dataclasses import replace

import numpy as np

from webapp.core.maze import Cell, Cells, cell_at, named
from webapp.core.search.solve import solve
from webapp.grading.paths.ground import Ground, directions
from webapp.grading.verdict import (
    Verdict,
    crosses,
    crosses_between,
    cuts,
    dead_end,
    gap,
    misses,
    wrong,
)


def fault_in_list(ground: Ground, cells: Cells) -> Verdict | None:
    if cell_at(cells, 0) != ground.start:
        return misses("start", ground.start)
    sound = _sound_length(ground, cells)
    at_goal = ground.goals[cells[:sound, 0], cells[:sound, 1]]
    if sound == len(cells) and at_goal[-1]:
        return None
    if at_goal.any():
        goal = cell_at(cells, int(at_goal.argmax()))
        return wrong("end", f"The path runs on past the goal {named(goal)}.", goal)
    if sound < len(cells):
        return _fault_in_move(ground, cells[:sound], cell_at(cells, sound))
    distances = np.abs(np.array(ground.maze.goals) - cells[-1]).sum(axis=1)
    return misses("goal", ground.maze.goals[distances.argmin()])


def _sound_length(ground: Ground, cells: Cells) -> int:
    """How many cells come before the first illegal move, or the first return to a cell."""
    rows, cols = np.clip(cells[:-1], 0, np.array(ground.maze.shape) - 1).T
    legal = ground.exits[rows, cols] >> directions(cells) & 1
    length = len(cells) if legal.all() else int(legal.argmin()) + 1
    places = ground.places(cells[:length])
    order = places.argsort(kind="stable")
    returns = order[1:][np.diff(places[order]) == 0]
    return int(returns.min(initial=length))


def _fault_in_move(ground: Ground, walked: Cells, cell: Cell) -> Verdict:
    maze, before = ground.maze, cell_at(walked, -1)
    seen = ground.mask(ground.places(walked).tolist())
    down, across = abs(cell[0] - before[0]), abs(cell[1] - before[1])
    if not maze.contains(cell):
        return wrong("wall", f"The path leaves the grid after {named(before)}.", before)
    if maze.walls[cell]:
        return crosses(cell)
    if seen[cell]:
        return dead_end(before)
    resumes = any(seen[near] for near in ground.exits_from(cell))  # from an earlier fork
    if down == across == 1:
        sides = [side for side in ground.exits_from(before) if side in ground.exits_from(cell)]
        if not resumes:
            return cuts(before, cell, sides[0] if len(sides) == 1 else cell, ground.diagonal)
    if resumes:
        return dead_end(before)
    if down + across == 1:
        return crosses_between(before, cell)
    bridge = solve(replace(maze, start=before, goals=(cell,))).path
    return gap(cell_at(bridge, 1) if len(bridge) else cell)
