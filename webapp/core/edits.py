"""Edits: each takes a Maze and gives a new one. Ends stay put, and stay open."""

from dataclasses import replace

import numpy as np

from webapp.core.errors import MazeError
from webapp.core.maze import MAX_CELLS, Cell, Cells, Mask, Maze, check_size
from webapp.core.openings import natural_ends


def blank(rows: int, cols: int, max_cells: int = MAX_CELLS) -> Maze:
    check_size(rows, cols, max_cells)
    return Maze(np.zeros((rows, cols), np.bool_), (0, 0), ((rows - 1, cols - 1),))


def _rebuilt(maze: Maze, walls: Mask, start: Cell | None, goals: tuple[Cell, ...]) -> Maze:
    for end in (start, *goals):
        if end is not None:
            walls[end] = False
    return Maze(walls, start, tuple(dict.fromkeys(goals)), maze.style)


def _check_inside(maze: Maze, cells: Cells) -> None:
    if not len(cells) or cells.min() < 0 or (cells >= maze.walls.shape).any():
        raise MazeError("That cell is off the grid.")


def painted(maze: Maze, cells: Cells, wall: bool | None = None) -> Maze:
    """Apply a stroke. Unless told, it paints if its first cell is open and erases if not."""
    _check_inside(maze, cells)
    walls = maze.walls.copy()
    walls[cells[:, 0], cells[:, 1]] = not walls[tuple(cells[0])] if wall is None else wall
    return _rebuilt(maze, walls, maze.start, maze.goals)


def with_start(maze: Maze, cell: Cell) -> Maze:
    """Move the start, opening a wall if one is there. Moved onto the goal, it trades places."""
    _check_inside(maze, np.array([cell]))
    vacated = () if maze.start is None else (maze.start,)
    goals = tuple(goal for goal in maze.goals if goal != cell) or (vacated if maze.goals else ())
    return _rebuilt(maze, maze.walls.copy(), cell, goals)


def with_goal(maze: Maze, cell: Cell, moved: Cell | None = None) -> Maze:
    """Make `cell` the only goal, or put it in place of the goal `moved`."""
    _check_inside(maze, np.array([cell]))
    others = tuple(goal for goal in maze.goals if moved is not None and goal != moved)
    start = maze.start
    if start == cell:
        start = moved if moved in maze.goals else next(iter(maze.goals), None)
    return _rebuilt(maze, maze.walls.copy(), start, (*others, cell))


def swapped(maze: Maze) -> Maze:
    if len(maze.goals) > 1:
        raise MazeError("This maze has several goals, so its ends cannot be swapped.")
    goals = () if maze.start is None else (maze.start,)
    return replace(maze, start=next(iter(maze.goals), None), goals=goals)


def cleared(maze: Maze) -> Maze:
    return replace(maze, walls=np.zeros_like(maze.walls))


def inverted(maze: Maze) -> Maze:
    """Swap walls and open cells. A maze that lacks an end looks for its ends afresh."""
    if maze.missing_ends:
        start, goals, _ = natural_ends(~maze.walls)
        if start and goals:
            return Maze(~maze.walls, start, goals, maze.style)
    return _rebuilt(maze, ~maze.walls, maze.start, maze.goals)


def bordered(maze: Maze, max_cells: int = MAX_CELLS) -> Maze:
    """Grow a wall round the maze."""
    check_size(maze.rows + 2, maze.cols + 2, max_cells)
    start = maze.start and (maze.start[0] + 1, maze.start[1] + 1)
    goals = tuple((row + 1, col + 1) for row, col in maze.goals)
    return _rebuilt(maze, np.pad(maze.walls, 1, constant_values=True), start, goals)


def resized(maze: Maze, rows: int, cols: int, max_cells: int = MAX_CELLS) -> Maze:
    """Crop or extend at the bottom and right. An end that is cut off moves to the new edge."""
    check_size(rows, cols, max_cells)
    walls = np.zeros((rows, cols), np.bool_)
    kept = maze.walls[:rows, :cols]
    walls[: kept.shape[0], : kept.shape[1]] = kept

    def inside(cell: Cell) -> Cell:
        return min(cell[0], rows - 1), min(cell[1], cols - 1)

    return _rebuilt(maze, walls, maze.start and inside(maze.start), tuple(map(inside, maze.goals)))
