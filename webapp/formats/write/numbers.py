"""A maze in numbers alone, for programs and spreadsheets."""

import numpy as np

from webapp.core.legend import Symbol, looked_up
from webapp.core.maze import Maze
from webapp.core.meaning import SymbolGrid, symbols_of


def as_ones_and_zeros(maze: Maze) -> Maze:
    return Maze(maze.walls.view(np.uint8), maze.start, maze.goals, lattice=maze.lattice)


def as_numbers(maze: Maze) -> Maze:
    """With costs, each cell is its cost and 0 is wall. Without, 1 is wall and 0 is open."""
    if maze.costs is None:
        return as_ones_and_zeros(maze)
    prices = [0 if symbol.wall else symbol.cost for symbol in maze.legend]
    order = list(dict.fromkeys([1, 0, *prices]))
    legend = tuple(Symbol(str(price), not price, price or 1) for price in order)
    cells = looked_up(maze.cells, [order.index(price) for price in prices])
    return Maze(cells, maze.start, maze.goals, legend=legend, lattice=maze.lattice)


def lattice_grid(maze: Maze) -> SymbolGrid:
    """A maze's symbols. Rooms become 2n+1 rows and columns, in which each wall is a cell."""
    grid = symbols_of(maze)
    if maze.lattice is None:
        return grid
    codes = maze.blocks.astype(grid.codes.dtype)  # false and true are the codes of floor and wall
    codes[1::2, 1::2] = grid.codes
    return SymbolGrid(codes, grid.texts)
