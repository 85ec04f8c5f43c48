"""Edits: each takes a Maze and gives a new one. Ends stay put, and stay open."""

from dataclasses import replace

import numpy as np

from webapp.core.errors import MazeError
from webapp.core.legend import (
    FLOOR,
    WALL,
    Codes,
    Symbol,
    check_cost,
    looked_up,
    prices_of,
    without_unused,
)
from webapp.core.limits import MAX_CELLS, check_size
from webapp.core.maze import Cell, Cells, Mask, Maze, wall_ends
from webapp.core.openings import with_natural_ends

TERRAIN_SYMBOLS = "~^:=&$!?%/<>" + "".join(map(chr, range(0x100, 0x200)))


def blank(rows: int, cols: int, max_cells: int = MAX_CELLS) -> Maze:
    check_size(rows, cols, max_cells)
    return Maze(np.zeros((rows, cols), np.uint8), (0, 0), ((rows - 1, cols - 1),))


def _rebuilt(maze: Maze, cells: Codes, start: Cell | None, goals: tuple[Cell, ...]) -> Maze:
    for end in (start, *goals):
        if end is not None and maze.legend[cells[end]].wall:
            cells[end] = FLOOR
    cells, legend = without_unused(cells, maze.legend)
    return Maze(cells, start, tuple(dict.fromkeys(goals)), maze.style, legend, maze.lattice)


def _check_inside(shape: tuple[int, ...], cells: Cells) -> None:
    if not len(cells) or cells.min() < 0 or (cells >= shape).any():
        raise MazeError("That cell is off the grid.")


def _filled(maze: Maze, stroke: Cells, code: int) -> Maze:
    cells = maze.cells.copy()
    cells[stroke[:, 0], stroke[:, 1]] = code
    for end in maze.ends:
        cells[end] = maze.cells[end]
    return _rebuilt(maze, cells, maze.start, maze.goals)


def painted(maze: Maze, stroke: Cells, wall: bool | None = None) -> Maze:
    """Apply a stroke. Unless told, it paints if it begins in the open and erases if not.

    For rooms, the stroke lists places on the lattice.
    """
    _check_inside(maze.blocks.shape, stroke)
    blocked = maze.blocks[stroke[:, 0], stroke[:, 1]]
    wall = not blocked[0] if wall is None else wall
    stroke = stroke[blocked != wall]  # what is so already keeps its own symbol
    if maze.lattice is None:
        return _filled(maze, stroke, WALL if wall else FLOOR)
    odd = (stroke % 2).sum(axis=1)
    lattice = maze.lattice.copy()
    lattice[tuple(stroke[odd == 1].T)] = wall
    if not wall:
        maze = _filled(maze, stroke[odd == 2] // 2, FLOOR)
    return _with_lattice(maze, lattice)


def _with_lattice(maze: Maze, lattice: Mask) -> Maze:
    """Posts follow the file's habit: everywhere, or else only where a wall needs them."""
    assert maze.lattice is not None
    before, after = wall_ends(maze.lattice), wall_ends(lattice)
    if not maze.lattice[::2, ::2].all():
        lattice[::2, ::2] = np.where(before == after, lattice[::2, ::2], after)
    return replace(maze, lattice=lattice)


def with_terrain(maze: Maze, stroke: Cells, cost: int) -> Maze:
    """Give the open cells of a stroke a cost. One that begins on that cost erases terrain."""
    check_cost(cost, "the brush")
    _check_inside(maze.shape, stroke)
    stroke = stroke[~maze.walls[stroke[:, 0], stroke[:, 1]]]
    if not len(stroke):
        return maze
    if maze.legend[maze.cells[tuple(stroke[0])]].cost == cost:
        cost = maze.legend[FLOOR].cost
    prices = prices_of(maze.legend)
    stroke = stroke[np.take(prices, maze.cells[stroke[:, 0], stroke[:, 1]]) != cost]
    if cost not in prices:
        maze = replace(maze, legend=(*maze.legend, Symbol(_terrain_symbol(maze, cost), cost=cost)))
    return _filled(maze, stroke, [*prices, cost].index(cost))


def _terrain_symbol(maze: Maze, cost: int) -> str:
    """The cost itself, where the file has room for it and does not use it for something else."""
    taken = {maze.style.start, maze.style.goal, *(symbol.text for symbol in maze.legend)}
    figure = [str(cost)] if cost < 10 or (maze.style.separator and maze.lattice is None) else []
    return next(text for text in (*figure, *TERRAIN_SYMBOLS) if text not in taken)


def with_start(maze: Maze, cell: Cell) -> Maze:
    """Move the start, opening a wall if one is there. Moved onto the goal, it trades places."""
    _check_inside(maze.shape, np.array([cell]))
    vacated = () if maze.start is None else (maze.start,)
    goals = tuple(goal for goal in maze.goals if goal != cell) or (vacated if maze.goals else ())
    return _rebuilt(maze, maze.cells.copy(), cell, goals)


def with_goal(maze: Maze, cell: Cell, moved: Cell | None = None) -> Maze:
    """Make `cell` the only goal, or put it in place of the goal `moved`."""
    _check_inside(maze.shape, np.array([cell]))
    others = tuple(goal for goal in maze.goals if moved is not None and goal != moved)
    start = maze.start
    if start == cell:
        start = moved if moved in maze.goals else next(iter(maze.goals), None)
    return _rebuilt(maze, maze.cells.copy(), start, (*others, cell))


def swapped(maze: Maze) -> Maze:
    if len(maze.goals) > 1:
        raise MazeError("This maze has several goals, so its ends cannot be swapped.")
    goals = () if maze.start is None else (maze.start,)
    return replace(maze, start=next(iter(maze.goals), None), goals=goals)


def cleared(maze: Maze) -> Maze:
    """Without walls or terrain. Rooms keep their outer wall."""
    maze = _rebuilt(maze, np.zeros_like(maze.cells), maze.start, maze.goals)
    if maze.lattice is None:
        return maze
    lattice = maze.lattice.copy()
    lattice[1:-1:2, 2:-1:2] = lattice[2:-1:2, 1:-1:2] = False
    return _with_lattice(maze, lattice)


def inverted(maze: Maze) -> Maze:
    """Swap walls and open cells. A maze that lacks an end looks for its ends afresh."""
    if maze.lattice is not None:
        lattice = maze.lattice.copy()
        lattice[1:-1:2, 2:-1:2] ^= True
        lattice[2:-1:2, 1:-1:2] ^= True
        return _with_lattice(maze, lattice)
    cells = looked_up(maze.cells, [FLOOR if symbol.wall else WALL for symbol in maze.legend])
    if maze.missing_ends:
        fresh, _ = with_natural_ends(_rebuilt(maze, cells.copy(), None, ()))
        if not fresh.missing_ends:
            return fresh
    return _rebuilt(maze, cells, maze.start, maze.goals)


def bordered(maze: Maze, max_cells: int = MAX_CELLS) -> Maze:
    """Grow a wall round the maze. Round rooms, that is closing the outer wall."""
    if maze.lattice is not None:
        return _with_lattice(maze, np.pad(maze.lattice[1:-1, 1:-1], 1, constant_values=True))
    check_size(maze.rows + 2, maze.cols + 2, max_cells)
    start = maze.start and (maze.start[0] + 1, maze.start[1] + 1)
    goals = tuple((row + 1, col + 1) for row, col in maze.goals)
    return _rebuilt(maze, np.pad(maze.cells, 1, constant_values=WALL), start, goals)


def resized(maze: Maze, rows: int, cols: int, max_cells: int = MAX_CELLS) -> Maze:
    """Crop or extend at the bottom and right. An end that is cut off moves to the new edge."""
    check_size(rows, cols, max_cells, rooms=maze.lattice is not None)
    cells = np.zeros((rows, cols), np.uint8)
    kept = maze.cells[:rows, :cols]
    cells[: kept.shape[0], : kept.shape[1]] = kept

    def inside(cell: Cell) -> Cell:
        return min(cell[0], rows - 1), min(cell[1], cols - 1)

    fitted = _rebuilt(
        maze, cells, maze.start and inside(maze.start), tuple(map(inside, maze.goals))
    )
    if maze.lattice is None:
        return fitted
    return replace(fitted, lattice=_resized_lattice(maze.lattice, rows, cols))


def _resized_lattice(old: Mask, rows: int, cols: int) -> Mask:
    """The outer wall moves to the new edge; where an edge has not moved, its doors stay."""
    lattice = np.pad(np.zeros((2 * rows - 1, 2 * cols - 1), np.bool_), 1, constant_values=True)
    height, width = (
        new if new == before else min(new, before) - 1
        for new, before in zip(lattice.shape, old.shape, strict=True)
    )
    lattice[:height, :width] = old[:height, :width]
    lattice[::2, ::2] |= wall_ends(lattice) | old[::2, ::2].all()
    return lattice
