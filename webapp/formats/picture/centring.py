"""A traced maze's path as a smooth line down the middle of its corridors."""

import numpy as np
from numpy.typing import NDArray

from webapp.core.maze import Cells, Mask, Maze
from webapp.formats.picture.placement import Numbers, interpolated

TRACED = "traced"  # the notation of a maze whose cells are finer than its corridors

_DEPTH = 7  # cells; farther than this from every wall is as good as the middle
_ROUNDS = 60
_MOST_CELLS = 4_000_000  # no tracing is larger


def is_traced(maze: Maze) -> bool:
    return maze.style.notation == TRACED and maze.lattice is None and maze.size <= _MOST_CELLS


def centred(maze: Maze, path: Cells) -> Numbers:
    """A fractional row and column for each cell of the path. The line meets no wall."""
    points = path.astype(np.float64)
    if not is_traced(maze) or not 3 <= len(path) <= _MOST_CELLS // 20:
        return points
    walls = maze.walls
    uphill = np.dstack(list(np.gradient(np.pad(_depths(walls), 1))))
    # The line is elastic, and is pushed away from the walls.
    for _ in range(_ROUNDS):
        inner = points[1:-1]
        pull = (points[:-2] + points[2:]) / 2 - inner
        push = interpolated(uphill, inner[:, 0] + 1, inner[:, 1] + 1)
        moved = points.copy()
        moved[1:-1] += 0.5 * pull + 0.24 * push
        while (clash := _clashes(walls, moved) & (moved != points).any(axis=1)).any():
            moved[clash] = points[clash]
        points = moved
    return points


def _depths(walls: Mask) -> NDArray[np.float32]:
    """About how many cells each is from a wall, by wearing the open ground away."""
    ground, depths = ~walls, np.zeros(walls.shape, np.float32)
    for layer in range(_DEPTH):
        depths += ground
        near = np.pad(ground, 1, mode="edge")
        ground = ground & near[:-2, 1:-1] & near[2:, 1:-1] & near[1:-1, :-2] & near[1:-1, 2:]
        if layer % 2:  # taking the corners every other time makes distances nearly round
            ground &= near[:-2, :-2] & near[:-2, 2:] & near[2:, :-2] & near[2:, 2:]
    return depths


def _clashes(walls: Mask, points: Numbers) -> Mask:
    """The points at either end of a step that is long, or has a wall in the rectangle it spans."""
    rows, cols = np.rint(points).clip(0, np.array(walls.shape) - 1).astype(np.intp).T
    bad = (np.abs(np.diff(rows)) > 1) | (np.abs(np.diff(cols)) > 1)
    for row in (rows[:-1], rows[1:]):
        bad |= walls[row, cols[:-1]] | walls[row, cols[1:]]
    return np.asarray(np.append(bad, False) | np.append(False, bad))
