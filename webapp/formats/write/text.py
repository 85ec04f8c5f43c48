"""A Maze as text, in the style of its own file."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import cast

import numpy as np

from webapp.core.errors import MazeError, quoted
from webapp.core.maze import Cell, Maze, Style
from webapp.core.search.solve import Solution
from webapp.formats.read.reader import read_maze
from webapp.formats.read.table import Codes, encode

MARKS = ("blank", "star")


@dataclass(frozen=True)
class Layout:
    """How to write a solution. An empty `mark` means the one that suits the file."""

    mark: str = ""
    spaced: bool = False

    def __post_init__(self) -> None:
        if self.mark and self.mark not in MARKS:
            raise MazeError(f"The mark {quoted(self.mark)} must be blank or star.")


def symbol_grid(maze: Maze, rows: slice = slice(None), cols: slice = slice(None)) -> Codes:
    """The character code of each cell in a window of the maze."""
    style = maze.style
    floor, wall = encode(style.open + style.wall + style.start + style.goal)[:2]
    walls = maze.walls[rows, cols]
    codes = cast(Codes, walls.view(np.uint8) * (wall ^ floor))
    np.bitwise_xor(codes, floor, out=codes)
    _mark_ends(codes, maze, rows.start or 0, cols.start or 0)
    return codes


def _mark_ends(codes: Codes, maze: Maze, top: int = 0, left: int = 0) -> None:
    for row, col in maze.ends:
        symbol = maze.style.start if (row, col) == maze.start else maze.style.goal
        if symbol and 0 <= row - top < codes.shape[0] and 0 <= col - left < codes.shape[1]:
            codes[row - top, col - left] = ord(symbol)


def joined(codes: Codes, separator: str = "") -> str:
    stride = len(separator) + 1
    lines = np.empty((len(codes), (codes.shape[1] - 1) * stride + 2), codes.dtype)
    lines[:, :-1:stride] = codes
    for offset, character in enumerate(separator, 1):
        lines[:, offset:-1:stride] = ord(character)
    lines[:, -1] = ord("\n")
    return str(lines.data, "ascii" if codes.itemsize == 1 else "utf-32-le")


def path_mark(style: Style, wanted: str = "") -> str:
    used = style.wall + style.open + style.start + style.goal
    if " " not in used and (wanted == "blank" or not (wanted or style.goal)):
        return " "
    return next(mark for mark in "*o+@x" if mark not in used)


def solution_text(maze: Maze, solution: Solution, layout: Layout | None = None) -> str:
    """The grid alone, changed only along the path. Markers stay."""
    layout = layout or Layout()
    codes = symbol_grid(maze)
    codes[solution.path[:, 0], solution.path[:, 1]] = ord(path_mark(maze.style, layout.mark))
    _mark_ends(codes, maze)
    if not layout.spaced:
        return joined(codes, maze.style.separator)
    return "\n".join(line.rstrip(" ") for line in joined(codes, " ").split("\n"))


def maze_text(maze: Maze) -> str:
    """The maze as a file that reads back the same, with as little added as will do."""
    for text in _candidates(maze):
        with suppress(MazeError):
            if read_maze(text.encode(), max_cells=maze.walls.size).maze.same_puzzle(maze):
                return text
    plain = replace(maze, style=Style())
    return _framed(plain) + _closing_line(plain)


def _candidates(maze: Maze) -> Iterator[str]:
    own = _framed(maze)
    yield own
    yield own + _closing_line(maze)
    # An open row or column of spaces leaves no trace, so such a maze needs a visible floor.
    with suppress(MazeError):
        dotted = replace(maze, style=replace(maze.style, open="."))
        yield _framed(dotted) + _closing_line(dotted)


def _framed(maze: Maze) -> str:
    style = maze.style
    header = style.header.replace("R", str(maze.rows)).replace("C", str(maze.cols))
    start_line = f"{maze.start[0]} {maze.start[1]}\n" if style.start_line and maze.start else ""
    return (header and header + "\n") + joined(symbol_grid(maze), style.separator) + start_line


def _closing_line(maze: Maze) -> str:
    def written(cell: Cell | None) -> str:
        return "none" if cell is None else f"{cell[0]},{cell[1]}"

    goals = " ".join(f"goal {written(goal)}" for goal in maze.goals or (None,))
    wall = "space" if maze.style.wall == " " else maze.style.wall
    return f"start {written(maze.start)} {goals} wall {wall}\n"
