"""Rooms that our CSV and JSON exports wrote as a grid of 2n+1 rows and columns."""

from dataclasses import replace

from webapp.core.errors import MazeError
from webapp.core.maze import Style
from webapp.core.meaning import SymbolGrid
from webapp.formats.read.file_grid import FileGrid


def as_rooms(found: FileGrid, walls: tuple[str, ...]) -> FileGrid:
    grid = found.grid
    if any(side < 3 or side % 2 == 0 for side in grid.codes.shape):
        raise MazeError("A grid of rooms and their walls has an odd number of rows and of columns.")
    lattice = grid.where(*walls)
    lattice[1::2, 1::2] = False
    rooms = SymbolGrid(grid.codes[1::2, 1::2], grid.texts, lattice)
    return replace(found, grid=rooms, style=Style(), locate=None)
