"""A Maze as text, in the style of its own file."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from webapp.core.errors import MazeError, quoted
from webapp.core.legend import looked_up
from webapp.core.maze import Cells, Maze, Style
from webapp.core.meaning import SymbolGrid, symbols_of
from webapp.core.openings import is_walled
from webapp.core.search.solve import Solution
from webapp.formats.read.closing import closing_line
from webapp.formats.read.conventions import PATH_MARKS
from webapp.formats.read.reader import read_maze
from webapp.formats.write.numbers import as_numbers, lattice_grid
from webapp.formats.write.rooms import rooms_solution, rooms_text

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
    blank = maze.lattice is None and (wanted == "blank" or not (wanted or maze.style.goal))
    return next((mark for mark in PATH_MARKS[not blank :] if mark not in used), "•")


def marked(maze: Maze, path: Cells, mark: str) -> SymbolGrid:
    """The maze's symbols, with `mark` along the path. Markers stay."""
    grid = symbols_of(maze)
    places = path[:, 0] * np.intp(maze.cols) + path[:, 1]
    codes = grid.codes.take(places)
    grid.codes.put(places, np.where(codes < len(maze.legend), len(grid.texts), codes))
    return replace(grid, texts={**grid.texts, len(grid.texts): mark})


def solution_text(maze: Maze, solution: Solution, layout: Layout | None = None) -> str:
    """The grid alone, changed only along the path."""
    layout, path = layout or Layout(), solution.path
    mark = path_mark(maze, layout.mark)
    if maze.lattice is not None:
        return rooms_solution(maze, path, mark)
    if mark == " " and _blanks_would_vanish(maze, path, layout.spaced):
        mark = path_mark(maze, "star")
    text = grid_text(marked(maze, path, mark), " " if layout.spaced else maze.style.separator)
    return "\n".join(line.rstrip(" ") for line in text.split("\n")) if layout.spaced else text


def _blanks_would_vanish(maze: Maze, path: Cells, spaced: bool) -> bool:
    """Whether a blank path would leave text that is just as much the file of another maze."""
    separator = " " if spaced else maze.style.separator
    if separator in ("", " ") and any(len(symbol.text) > 1 for symbol in maze.legend):
        return True  # the cells stand in no columns, so a blank is only a wider gap
    if not len(path) or maze.style.goal:
        return False
    rows, cols = path.T
    whole = np.bincount(cols, minlength=maze.cols) == maze.rows
    two_columns = maze.cols == 3 and not separator and not maze.walls[:, ::2].all()
    if whole[cols].all() and (whole[0] or whole[-1] or two_columns):
        return True  # an indent, blanks at the end of each line, or a separator
    if not spaced or (rows.min() == rows.max() and is_walled(maze.walls)):
        return False
    # Blanks at the end of a line are dropped. One must be left that is more than an indent.
    in_row = np.bincount(rows, minlength=maze.rows)[rows]
    return bool(whole[-1]) or bool(((cols >= maze.cols - in_row) | (cols < whole.argmin())).all())


def maze_text(maze: Maze) -> str:
    """The maze as a file that reads back the same, with as little added as will do."""
    return first_to_read_back(_ways_to_write(maze), maze)


def first_to_read_back(texts: Iterable[str], maze: Maze) -> str:
    """The first text that opens as this maze with no question; or else the last."""
    for text in texts:
        with suppress(MazeError):
            if read_maze(text.encode(), max_cells=4 * maze.size).maze.same_puzzle(maze):
                break
    return text


def _ways_to_write(maze: Maze) -> Iterator[str]:
    """From the most like the maze's own file to the surest."""
    rooms = maze.lattice is not None
    own = rooms_text(maze) if rooms else _framed(maze)
    yield own
    yield own + closing_line(maze)
    yield own + closing_line(maze, markers=True)
    if rooms:  # codes have no place for a symbol
        yield rooms_text(replace(maze, style=Style())) + closing_line(maze, markers=True)
        numbers = as_numbers(maze)
        yield grid_text(lattice_grid(numbers), ",") + closing_line(numbers, lattice=True)
        return
    # An open row or column of spaces leaves no trace, so such a maze needs a visible floor.
    with suppress(MazeError):
        dotted = replace(maze, legend=(maze.legend[0]._replace(text="."), *maze.legend[1:]))
        if maze.floor_symbol == " ":
            yield _framed(dotted) + closing_line(dotted)
    yield from (text + closing_line(maze, markers=True) for text in _surest_texts(symbols_of(maze)))


def _surest_texts(grid: SymbolGrid) -> Iterator[str]:
    """With commas; then as JSON, which can hold any symbol in any shape."""
    yield grid_text(grid, ",")
    quoted_texts = {code: json.dumps(text, ensure_ascii=False) for code, text in grid.texts.items()}
    yield array_text(replace(grid, texts=quoted_texts)) + "\n"


def array_text(grid: SymbolGrid) -> str:
    return "[\n[" + grid_text(grid, ",")[:-1].replace("\n", "],\n[") + "]\n]"


def _framed(maze: Maze) -> str:
    style = maze.style
    header = style.header.replace("R", str(maze.rows)).replace("C", str(maze.cols))
    start_line = f"{maze.start[0]} {maze.start[1]}\n" if style.start_line and maze.start else ""
    return (header and header + "\n") + grid_text(symbols_of(maze), style.separator) + start_line
