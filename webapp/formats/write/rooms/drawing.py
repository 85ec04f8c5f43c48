"""Rooms as a drawing, with or without a path."""

import unicodedata

import numpy as np
from numpy.typing import NDArray

from webapp.core.maze import Cells, Mask, Maze
from webapp.core.meaning import SymbolGrid, symbols_of
from webapp.formats.write.rooms.pens import DRAWING, EAST, MAX_TEXT, NORTH, SOUTH, WEST, LinePen

Canvas = NDArray[np.unsignedinteger]  # code points
BLANK = ord(" ")
_SECOND_HALF = "\0"  # the column that a wide symbol, such as an emoji, takes beside its own


def arms_of(lattice: Mask) -> NDArray[np.uint8]:
    """For each post, the sum of the directions in which a wall leaves it."""
    level, upright = lattice[::2, 1::2].view(np.uint8), lattice[1::2, ::2].view(np.uint8)
    arms = np.zeros(lattice[::2, ::2].shape, np.uint8)
    arms[1:] += upright * NORTH
    arms[:, :-1] += level * EAST
    arms[:-1] += upright * SOUTH
    arms[:, 1:] += level * WEST
    return arms


def is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) == "W"


def drawn(maze: Maze, path: Cells | None = None, mark: str = "*") -> str:
    assert maze.lattice is not None
    grid, path = symbols_of(maze), np.zeros((0, 2), np.int32) if path is None else path
    texts = [_with_second_halves(grid.texts[code]) for code in range(len(grid.texts))]
    pen = _roomy(LinePen.of(maze.style), maze, grid, texts, bool(len(path)))
    if mark != " " and mark in pen.posts + pen.level:
        mark = next((spare for spare in "*.o@" if spare not in (*pen.posts, *texts)), "•")
    is_ascii = "".join([*pen, *texts, mark]).isascii()
    lattice = maze.lattice.copy()
    lattice[::2, ::2] |= maze.style.notation != DRAWING  # a plain drawing has every post
    canvas = _walls(lattice, pen, np.uint8 if is_ascii else np.uint32)
    stamps = np.stack([_stamp(text, pen) for text in (*texts, " ")])
    codes = grid.codes
    doorways = _doorways(maze, pen, codes, texts) if "doors" in pen.habits else {}
    marked = path[codes[path[:, 0], path[:, 1]] < len(maze.legend)]
    codes[marked[:, 0], marked[:, 1]] = len(texts)
    _press(canvas, stamps.astype(canvas.dtype), codes, pen)
    _trace(canvas, path, marked, pen, ord(mark))
    for place, marker in doorways.items():
        canvas[place] = ord(marker)
    return _as_text(canvas, pen, maze.style.separator)


def _with_second_halves(text: str) -> str:
    return "".join(char + _SECOND_HALF * is_wide(char) for char in text)


def _roomy(pen: LinePen, maze: Maze, grid: SymbolGrid, texts: list[str], solved: bool) -> LinePen:
    """The file's own pen, or the nearest that has room for the symbols and hides no wall."""
    assert maze.lattice is not None
    longest = max(map(len, texts))
    if pen.symbol_at[0] == pen.height:  # symbols stand on the wall below their room
        shown = ~grid.where(" ")
        if "_" not in pen.level:
            pen = pen._replace(lines="2") if solved or shown.any() else pen
        elif pen.width - 1 <= longest and (solved or (shown & maze.lattice[2::2, 1::2]).any()):
            pen = _widened(pen, longest + 2)
    if longest >= pen.width:
        pen = _widened(pen, longest + 2)
    if maze.cells.size * pen.width * pen.height > MAX_TEXT:
        return _widened(LinePen(), max(3, longest))
    return pen


def _widened(pen: LinePen, inside: int) -> LinePen:
    level, outer, gap = (max(wall) * inside for wall in (pen.level, pen.outer_level, pen.gap))
    spot = f"{pen.symbol_at[0]} {(inside + 1) // 2}"
    return pen._replace(level=level, outer_level=outer, gap=gap, spot=spot)


def _walls(lattice: Mask, pen: LinePen, kind: type[np.unsignedinteger]) -> Canvas:
    def ink(text: str) -> Canvas:
        return np.array(list(map(ord, text)), kind)

    height, width = pen.height, pen.width
    level, upright = lattice[::2, 1::2], lattice[1::2, ::2]
    canvas = np.full((len(upright) * height + 1, level.shape[1] * width + 1), BLANK, kind)
    strokes = zip(ink(pen.level), ink(pen.outer_level), ink(pen.gap), strict=True)
    for column, (inner, outer, gap) in enumerate(strokes, 1):
        places = canvas[::height, column::width]
        places[:] = np.where(level, inner, gap)
        places[[0, -1]] = np.where(level[[0, -1]], outer, gap)
    inner, outer, gap = ink(pen.uprights)
    sides = np.where(upright, inner, gap)
    sides[:, [0, -1]] = np.where(upright[:, [0, -1]], outer, gap)
    for line in range(1, height):
        canvas[line::height, ::width] = sides
    arms = arms_of(lattice)
    posts = ink(pen.posts)[arms]
    for edge in (np.s_[[0, -1], :], np.s_[:, [0, -1]]):
        posts[edge] = ink(pen.outer_posts)[arms[edge]]
    posts[(arms == 0) & ~lattice[::2, ::2]] = BLANK
    canvas[::height, ::width] = posts
    return canvas


def _stamp(text: str, pen: LinePen) -> Canvas:
    """A room with this symbol, from its top-left post. Blanks leave the drawing as it is."""
    stamp = np.full((pen.height + 1, pen.width), BLANK, np.uint32)
    fill = text if len(text) == 1 and text in pen.fills else pen.gap[0]
    if text != " ":
        line, column = pen.symbol_at
        stamp[1 : pen.height, 1:] = ord(fill)
        first = max(1, min(column - (len(text) - 1) // 2, pen.width - len(text)))
        stamp[line, first : first + len(text)] = list(map(ord, text))
    return stamp


def _press(canvas: Canvas, stamps: Canvas, codes: Canvas, pen: LinePen) -> None:
    for line, column in np.argwhere((stamps != BLANK).any(axis=0)).tolist():
        pressed = stamps[:, line, column][codes]
        np.copyto(canvas[line :: pen.height, column :: pen.width], pressed, where=pressed != BLANK)


def _trace(canvas: Canvas, path: Cells, marked: Cells, pen: LinePen, mark: int) -> None:
    """Mark the rooms of a path, and the blanks between one room and the next."""
    pitch, spot = np.array([pen.height, pen.width]), np.array(pen.symbol_at)
    canvas[tuple((marked * pitch + spot).T)] = mark
    firsts, steps = np.minimum(path[:-1], path[1:]), np.abs(np.diff(path, axis=0))
    spacing = 2 if pen.width % 2 == spot[1] % 2 == 0 else 1  # "* * *" where that comes out even
    across = range(0, pen.width if spot[0] < pen.height else 0, spacing)  # not among floors
    for step, offsets in (((1, 0), range(1, pen.height)), ((0, 1), across)):
        centres = firsts[(steps == step).all(axis=1)] * pitch + spot
        for offset in offsets:
            places = tuple((centres + np.multiply(step, offset)).T)
            free = np.isin(canvas[places], [BLANK, *map(ord, pen.gap)])
            canvas[places] = np.where(free, mark, canvas[places])


def _doorways(
    maze: Maze, pen: LinePen, codes: Canvas, texts: list[str]
) -> dict[tuple[int, int], str]:
    """Take the markers out of rooms that have a door, and say where on the canvas they go."""
    assert maze.lattice is not None
    places = {}
    for row, col in maze.ends:
        line, column = row * pen.height + pen.symbol_at[0], col * pen.width + pen.symbol_at[1]
        doors = {
            (0, column): row == 0 and not maze.lattice[0, 2 * col + 1],
            (-1, column): row == maze.rows - 1 and not maze.lattice[-1, 2 * col + 1],
            (line, 0): col == 0 and not maze.lattice[2 * row + 1, 0],
            (line, -1): col == maze.cols - 1 and not maze.lattice[2 * row + 1, -1],
        }
        marker = texts[codes[row, col]]
        if codes[row, col] >= len(maze.legend) and len(marker) == 1 and any(doors.values()):
            places[max(doors, key=doors.__getitem__)] = marker
            codes[row, col] = 0
    return places


def _as_text(canvas: Canvas, pen: LinePen, separator: str) -> str:
    ended = np.pad(canvas, ((0, 0), (0, 1)), constant_values=ord("\n"))
    text = str(ended.data, "ascii" if canvas.itemsize == 1 else "utf-32-le")
    lines = text.replace(_SECOND_HALF, "").split("\n")[:-1]
    if separator:
        lines = list(map(separator.join, lines))
    if "trim" in pen.habits:
        # A row with no wall at all keeps its spaces, or it would part the drawing in two.
        lines = [
            line.rstrip(" ") or (line if number % pen.height else "")
            for number, line in enumerate(lines)
        ]
    return "".join(f"{pen.indent}{line}\n" if line else "\n" for line in lines)
