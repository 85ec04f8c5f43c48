"""Finding a drawing's pitch: the lines and columns from one room to the next."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import numpy as np

from webapp.core.limits import check_size
from webapp.core.maze import Mask
from webapp.formats.read.rooms.canvas import Canvas, IrregularError
from webapp.formats.read.rooms.parts import Drawing
from webapp.formats.read.rooms.strokes import (
    JOINTS,
    LEVELS,
    POSTS,
    RARE_LEVELS,
    UPRIGHTS,
)
from webapp.formats.write.rooms.pens import MAX_HEIGHT, MAX_WIDTH

_MAX_TRIES = 6


def cut_into_rooms(canvas: Canvas, max_cells: int) -> Drawing:
    """On the widest pitch that fits. Raises IrregularError if there is none."""
    top = {canvas.alphabet[code] for code in np.unique(canvas.codes[0])}
    level_strokes = LEVELS + "".join(char for char in RARE_LEVELS if char in top)
    is_level = np.asarray(canvas.where(level_strokes + JOINTS).any(axis=1))
    is_level[[0, -1]] = True
    edges = np.unique(canvas.codes[:, [0, -1]][is_level])
    marks = "".join(set(POSTS) & {canvas.alphabet[code] for code in edges})
    for height, width, all_posts in islice(
        _pitches(canvas, is_level, marks, "_" in top), _MAX_TRIES
    ):
        with suppress(IrregularError):
            drawing = Drawing(canvas, height, width, level_strokes, marks, all_posts)
            _ = drawing.symbols, drawing.lattice
            rows, cols = drawing.insides.numbers.shape
            check_size(rows, cols, max_cells, rooms=True)
            return drawing
    raise IrregularError


def _pitches(
    canvas: Canvas, is_level: Mask, marks: str, has_floors: bool
) -> Iterator[tuple[int, int, bool]]:
    """Each height and width worth trying, and whether every post on it is drawn."""
    posts = canvas.where(marks)
    is_level = is_level | (posts[:, 0] & posts[:, -1] & (canvas.codes[:, 0] == canvas.codes[0, 0]))
    post_columns = posts[is_level].any(axis=0)
    height, width = _spacing(is_level), _spacing(post_columns)
    drawn, blank = posts[::height, ::width], canvas.where(" ")[::height, ::width]
    # Micromouse files leave out the post in the middle of their goal.
    all_posts = (drawn | blank).all() and np.count_nonzero(blank) <= blank.size // 8
    is_frame = drawn.shape == (2, 2) and (height > width or width > 6)
    if all_posts and not is_frame and height <= MAX_HEIGHT and 2 <= width <= MAX_WIDTH:
        yield height, width, True
    if not all_posts or drawn.shape[1] == 2:
        width = _spacing(post_columns | canvas.where(UPRIGHTS + JOINTS).any(axis=0))
        yield from ((*pitch, False) for pitch in _finer(height, width, has_floors))
    else:
        yield from (
            (*pitch, False) for pitch in _finer(height, width, has_floors) if pitch[1] == width
        )


def _spacing(used: Mask) -> int:
    """The longest step that goes from the first place to the last, by way of every used one."""
    return int(np.gcd.reduce(np.flatnonzero(used), initial=len(used) - 1))


def _finer(height: int, width: int, has_floors: bool) -> list[tuple[int, int]]:
    """Without posts, walls show only a multiple of the pitch. No room is taller than it is wide."""
    pitches = [
        (lines, columns)
        for lines in range(1, MAX_HEIGHT + 1)
        for columns in range(max(2, lines + has_floors), MAX_WIDTH + 1)
        if height % lines == width % columns == 0 and columns <= 4 * lines
        if lines > 1 or height == 1 or has_floors
    ]
    return sorted(pitches, key=lambda pitch: -pitch[0] * pitch[1])
