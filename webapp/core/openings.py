"""What a grid's border says about its ends."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from webapp.core.maze import Cell, Mask, Maze


def ring(shape: tuple[int, ...]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The rows and columns of the border's cells, clockwise from the top left."""
    last_row, last_col = shape[0] - 1, shape[1] - 1
    if not last_row or not last_col:
        return np.divmod(np.arange(shape[0] * shape[1]), shape[1])
    down, across = np.arange(last_row), np.arange(last_col)
    rows = [np.zeros_like(across), down, np.full_like(across, last_row), last_row - down]
    cols = [across, np.full_like(down, last_col), last_col - across, np.zeros_like(down)]
    return np.concatenate(rows), np.concatenate(cols)


def is_walled(walls: Mask) -> bool:
    """Whether over two thirds of the border is wall."""
    border = walls[ring(walls.shape)]
    return 3 * int(np.count_nonzero(border)) > 2 * len(border)


def openings(walls: Mask) -> list[list[Cell]]:
    """Each run of adjacent open border cells. Runs, and the cells in them, are in scan order:
    columns from the left (top, then bottom), then rows from the top (left, then right)."""
    rows, cols = ring(walls.shape)
    shut = walls[rows, cols]
    run = np.cumsum(shut)
    if min(walls.shape) > 1:
        run[run == run[-1]] = 0  # the ring closes at the top left
    on_top_or_bottom = (rows == 0) | (rows == len(walls) - 1)
    rank = np.where(
        on_top_or_bottom, 2 * cols + (rows > 0), 2 * (walls.shape[1] + rows) + (cols > 0)
    )
    scan = np.flatnonzero(~shut)
    scan = scan[np.argsort(rank[scan])]
    doors: dict[int, list[Cell]] = {}
    for door, row, col in np.column_stack([run, rows, cols])[scan].tolist():
        doors.setdefault(door, []).append((row, col))
    return list(doors.values())


def doors(maze: Maze) -> list[list[Cell]]:
    """The openings of a walled maze. An opening in a thin wall stands for the rooms behind it."""
    if not is_walled(maze.blocks):
        return []
    found = openings(maze.blocks)
    if maze.lattice is None:
        return found

    def behind(gap: Cell) -> Cell:
        return min(gap[0] // 2, maze.rows - 1), min(gap[1] // 2, maze.cols - 1)

    rooms = ([room for room in map(behind, door) if maze.is_open(room)] for door in found)
    return [list(dict.fromkeys(door)) for door in rooms if door]


def with_natural_ends(maze: Maze) -> tuple[Maze, str]:
    """Fill in missing ends from the openings, or else the corners; with a note if that chose."""
    if not maze.missing_ends:
        return maze, ""
    find = _door_ends if is_walled(maze.blocks) else _corner_ends
    start, goals, note = find(maze)
    return replace(maze, start=start, goals=goals), note


def _door_ends(maze: Maze) -> tuple[Cell | None, tuple[Cell, ...], str]:
    start, goals, found = maze.start, maze.goals, doors(maze)
    known = {start, *goals}
    free = [door[0] for door in found if known.isdisjoint(door)]
    needed = (start is None) + (not goals)
    spare = len(free) > needed
    if start is None and free:
        start = free.pop(0)
    elif len(free) == len(found) > 1:
        free.pop(0)  # the first opening is the way in, even if the start is given
    if not goals and free:
        goals = (free[0],)
    note = f"The border has {len(found):,} openings; the ends were taken from the first two."
    return start, goals, note if spare and len(found) > 2 else ""


def _corner_ends(maze: Maze) -> tuple[Cell | None, tuple[Cell, ...], str]:
    start, goals = maze.start, maze.goals
    first, last = (0, 0), (maze.rows - 1, maze.cols - 1)
    taken = []
    if start is None and maze.is_open(first) and first not in goals:
        start = first
        taken.append("the top-left corner is the start")
    if not goals and maze.is_open(last) and last != start:
        goals = (last,)
        taken.append("the bottom-right corner is the goal")
    return start, goals, f"The maze has no outer wall, so {' and '.join(taken)}." if taken else ""
