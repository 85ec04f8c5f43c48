"""A maze as CSV or JSON."""

import json
from dataclasses import replace

import numpy as np

from webapp.core.maze import Cells, Maze
from webapp.core.meaning import SymbolGrid
from webapp.formats.read.closing import closing_line
from webapp.formats.write.numbers import as_numbers, as_ones_and_zeros, lattice_grid
from webapp.formats.write.results import json_value
from webapp.formats.write.shapes import Sheet
from webapp.formats.write.text import array_text, first_to_read_back, grid_text


def csv_file(sheet: Sheet) -> bytes:
    maze = as_numbers(sheet.maze)
    grid = lattice_grid(maze)
    if sheet.path is not None:
        grid = _starred(grid, maze, sheet.path)
    text, rooms = grid_text(grid, ","), maze.lattice is not None
    if maze.costs is not None and grid.codes.shape[1] == 1:
        text = text.replace("\n", ",\n")  # or 12 would be two cells
    closed = text + closing_line(maze, lattice=rooms)
    needs_closing = rooms or maze.costs is not None
    return (closed if needs_closing else first_to_read_back((text, closed), maze)).encode()


def _starred(grid: SymbolGrid, maze: Maze, path: Cells) -> SymbolGrid:
    """A star on the path's cells, but after their cost where they have one, as in `5*`."""
    if maze.lattice is not None:
        path = np.concatenate([2 * path + 1, path[1:] + path[:-1] + 1])
    count, codes = len(grid.texts), grid.codes.astype(np.uint16)
    codes[path[:, 0], path[:, 1]] += count
    codes = codes.astype(np.min_scalar_type(2 * count))
    stars = {
        code + count: "*" if maze.costs is None else text + "*" for code, text in grid.texts.items()
    }
    return replace(grid, codes=codes, texts={**grid.texts, **stars})


def json_file(sheet: Sheet) -> bytes:
    maze = sheet.maze
    facts = {"rows": maze.rows, "cols": maze.cols, "start": maze.start, "goals": maze.goals}
    fields = [
        json.dumps(facts)[:-1],
        f'"grid": {array_text(lattice_grid(as_ones_and_zeros(maze)))}',
    ]
    if maze.costs is not None:
        fields.append(f'"costs": {array_text(lattice_grid(as_numbers(maze)))}')
    if maze.lattice is not None:
        fields.append('"rooms": true')
    if sheet.path is not None:
        fields.append(f'"path": {json_value(sheet.path)}')
    return (",\n".join(fields) + "}\n").encode()
