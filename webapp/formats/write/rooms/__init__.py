"""A maze of rooms as text, in the notation of its own file."""

from webapp.core.maze import Cells, Maze
from webapp.formats.write.rooms import pens
from webapp.formats.write.rooms.codes import codes_text, pyamaze_text, sheet_text, tables_text
from webapp.formats.write.rooms.drawing import drawn
from webapp.formats.write.rooms.flags import flags_text

_WRITERS = {
    pens.CODES: codes_text,
    pens.TABLES: tables_text,
    pens.JSON_FLAGS: flags_text,
    pens.SHEET: sheet_text,
    pens.PYAMAZE: pyamaze_text,
}


def rooms_text(maze: Maze) -> str:
    """The maze as its file was written; with no notation, as a `+---+` drawing."""
    header = maze.style.header.replace("R", str(maze.rows)).replace("C", str(maze.cols))
    return (header and header + "\n") + _WRITERS.get(maze.style.notation, drawn)(maze)


def rooms_solution(maze: Maze, path: Cells, mark: str) -> str:
    """The file's drawing, or for codes a plain one, with one character along the path."""
    return drawn(maze, path, mark)
