"""A Maze as text, in the style of its own file."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from webapp.core.errors import MazeError, quoted
from webapp.core.legend import Symbol, looked_up
from webapp.core.maze import Cell, Cells, Maze, Style
from webapp.core.meaning import SymbolGrid, symbols_of
from webapp.core.search.solve import Solution
from webapp.formats.read.reader import read_maze

MARKS = ("blank", "star")


@dataclass(frozen=True)
class Layout:
    """How to write a solution. An empty `mark` means the one that suits the file."""

    mark: str = ""
    spaced: bool = False

    def __post_init__(self) -> None:
        if self.mark and self.mark not in MARKS:
            raise MazeError(f"The mark {quoted(self.mark)} must be blank or star.")


def grid_text(grid: SymbolGrid, separator: str = "") -> str:
    """A line for each row. Symbols of several characters are always separated."""
    texts = [grid.texts.get(code, " ") for code in range(max(grid.texts) + 1)]
    if max(map(len, texts)) > 1:
        lookup = np.array(texts, object)
        return "".join((separator or " ").join(lookup[row].tolist()) + "\n" for row in grid.codes)
    points, is_ascii = list(map(ord, texts)), "".join(texts).isascii()
    stride = len(separator) + 1
    shape = len(grid.codes), (grid.codes.shape[1] - 1) * stride + 2
    lines = np.empty(shape, np.uint8 if is_ascii else np.uint32)
    lines[:, :-1:stride] = (
        looked_up(grid.codes, points) if is_ascii else np.array(points, np.uint32)[grid.codes]
    )
    for offset, character in enumerate(separator, 1):
        lines[:, offset:-1:stride] = ord(character)
    lines[:, -1] = ord("\n")
    return str(lines.data, "ascii" if is_ascii else "utf-32-le")


def path_mark(maze: Maze, wanted: str = "") -> str:
    used = {maze.style.start, maze.style.goal, *(symbol.text for symbol in maze.legend)}
    if " " not in used and (wanted == "blank" or not (wanted or maze.style.goal)):
        return " "
    return next((mark for mark in "*o+@x" if mark not in used), "•")


def marked(maze: Maze, path: Cells, mark: str) -> SymbolGrid:
    """The maze's symbols, with `mark` along the path. Markers stay."""
    grid = symbols_of(maze)
    rows, cols = path[grid.codes[path[:, 0], path[:, 1]] < len(maze.legend)].T
    grid.codes[rows, cols] = len(grid.texts)
    return replace(grid, texts={**grid.texts, len(grid.texts): mark})


def solution_text(maze: Maze, solution: Solution, layout: Layout | None = None) -> str:
    """The grid alone, changed only along the path."""
    layout = layout or Layout()
    grid = marked(maze, solution.path, path_mark(maze, layout.mark))
    if not layout.spaced:
        return grid_text(grid, maze.style.separator)
    return "\n".join(line.rstrip(" ") for line in grid_text(grid, " ").split("\n"))


def as_ones_and_zeros(maze: Maze, separator: str = "") -> Maze:
    return Maze(maze.walls.view(np.uint8), maze.start, maze.goals, Style(separator))


def maze_text(maze: Maze) -> str:
    """The maze as a file that reads back the same, with as little added as will do."""
    for text in _candidates(maze):
        with suppress(MazeError):
            if read_maze(text.encode(), max_cells=maze.walls.size).maze.same_puzzle(maze):
                return text
    plain = as_ones_and_zeros(maze)
    return _framed(plain) + _closing_line(plain)


def _candidates(maze: Maze) -> Iterator[str]:
    own = _framed(maze)
    yield own
    yield own + _closing_line(maze)
    # An open row or column of spaces leaves no trace, so such a maze needs a visible floor.
    with suppress(MazeError):
        dotted = replace(maze, legend=(Symbol("."), *maze.legend[1:]))
        yield _framed(dotted) + _closing_line(dotted)


def _framed(maze: Maze) -> str:
    style = maze.style
    header = style.header.replace("R", str(maze.rows)).replace("C", str(maze.cols))
    start_line = f"{maze.start[0]} {maze.start[1]}\n" if style.start_line and maze.start else ""
    return (header and header + "\n") + grid_text(symbols_of(maze), style.separator) + start_line


def _closing_line(maze: Maze) -> str:
    def written(cell: Cell | None) -> str:
        return "none" if cell is None else f"{cell[0]},{cell[1]}"

    goals = " ".join(f"goal {written(goal)}" for goal in maze.goals or (None,))
    wall = "space" if maze.wall_symbol == " " else maze.wall_symbol
    return f"start {written(maze.start)} {goals} wall {wall}\n"
