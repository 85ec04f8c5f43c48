"""A maze as CSV or JSON."""

import json

from webapp.core.meaning import symbols_of
from webapp.formats.write.results import json_value
from webapp.formats.write.shapes import Sheet
from webapp.formats.write.text import as_ones_and_zeros, grid_text, marked, maze_text


def csv_file(sheet: Sheet) -> bytes:
    maze = as_ones_and_zeros(sheet.maze, ",")
    if sheet.path is None:
        return maze_text(maze).encode()
    return grid_text(marked(maze, sheet.path, "*"), ",").encode()


def json_file(sheet: Sheet) -> bytes:
    maze = sheet.maze
    facts = {"rows": maze.rows, "cols": maze.cols, "start": maze.start, "goals": maze.goals}
    rows = grid_text(symbols_of(as_ones_and_zeros(maze)), ",")[:-1].replace("\n", "],\n[")
    path = "" if sheet.path is None else f',\n"path": {json_value(sheet.path)}'
    return f'{json.dumps(facts)[:-1]},\n"grid": [\n[{rows}]\n]{path}}}\n'.encode()
