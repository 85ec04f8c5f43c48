"""The walls and symbols that a drawing has, if its rooms are of a given size.

Three kinds of drawing differ in where a room's inside is:

    +---+---+     _ _ _      ┌───┬─┐
    | S     |    |_  | |     ├─╴ ╵ │
    +---+---+    |_ _ _|     └─────┘
    between      on the      nowhere: only the posts'
    two lines    floor       arms show upright walls
"""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from webapp.core.maze import Mask, wall_ends
from webapp.formats.read.rooms.canvas import Canvas, IrregularError, Pieces
from webapp.formats.read.rooms.strokes import (
    BOX_ARMS,
    JOINTS,
    PATH_MARKS,
    UPRIGHTS,
)
from webapp.formats.write.rooms.drawing import arms_of
from webapp.formats.write.rooms.pens import EAST, NORTH, SOUTH, WEST


@dataclass(frozen=True, eq=False)
class Drawing:
    """A canvas cut up on one pitch. Its parts raise IrregularError if that pitch does not fit."""

    canvas: Canvas
    height: int
    width: int
    level_strokes: str
    post_marks: str
    all_posts: bool  # every post is drawn, as in +--+, which leaves no doubt about the pitch

    @property
    def has_floors(self) -> bool:
        return "_" in self.level_strokes and not self.all_posts

    def _pieces(self, lines: range, columns: range) -> Pieces:
        return self.canvas.pieces(lines, columns, (self.height, self.width))

    @cached_property
    def posts(self) -> Pieces:
        return self._pieces(range(1), range(1))

    @cached_property
    def levels(self) -> Pieces:
        return self._pieces(range(1), range(1, self.width))

    @cached_property
    def _inner_lines(self) -> range:
        return range(1, self.height + (self.has_floors or self.height == 1))

    @cached_property
    def uprights(self) -> Pieces:
        return self._pieces(range(1, max(2, self.height)), range(1))

    @cached_property
    def insides(self) -> Pieces:
        return self._pieces(self._inner_lines, range(1, self.width))

    @cached_property
    def symbols(self) -> list[str]:
        """The symbol in each of the different insides. A marker outranks a path that meets it."""
        is_shared = self.height in self._inner_lines
        ignored = dict.fromkeys(map(ord, self.level_strokes if is_shared else ""), " ")
        return [self._symbol(text.translate(ignored)) for text in self.insides.texts]

    def _symbol(self, inside: str) -> str:
        used = set(inside) - {" "}
        if not inside.isprintable() or used & set(UPRIGHTS + JOINTS + self.level_strokes):
            raise IrregularError
        if self.height == 1 and not self.has_floors and used:
            raise IrregularError
        if len(used) == 1 and not inside.strip().isdecimal():
            return used.pop()
        if used <= set(PATH_MARKS):
            return min(used - {"."}, key=inside.count, default=" ")
        size = self.width - 1
        lines = (
            inside[at : at + size].strip(" " + PATH_MARKS) for at in range(0, len(inside), size)
        )
        symbol, *others = " ".join(lines).split()
        if others:
            raise IrregularError
        return symbol[1] if re.fullmatch(r"[(\[].[)\]]", symbol) else symbol

    @cached_property
    def lattice(self) -> Mask:
        rows, cols = self.insides.numbers.shape
        lattice = np.zeros((2 * rows + 1, 2 * cols + 1), np.bool_)
        lattice[::2, 1::2] = self._level_walls()
        lattice[1::2, ::2] = self._upright_walls()
        drawn = self.posts.where([text != " " for text in self.posts.texts])
        lattice[::2, ::2] = drawn | wall_ends(lattice)
        self._check_posts(lattice, drawn)
        self._check_outline(lattice)
        return lattice

    def _level_walls(self) -> Mask:
        """A wall has every stroke that the fullest piece has. A door may keep its ends: +- -+."""
        shapes = [
            "".join("-" if char in self.level_strokes else " " for char in text)
            for text in self.levels.texts
        ]
        if self.has_floors:
            return self._floors(shapes)
        full = max(shapes, key=lambda shape: shape.count("-"))
        if full != full[::-1] or (" " in full.strip() and not self.all_posts):
            raise IrregularError
        for shape in set(shapes) - {full, " " * len(full)}:
            if not (self.all_posts and re.fullmatch("-+ +-+", shape)):
                raise IrregularError
        walls = [shape == full and "-" in shape for shape in shapes]
        self._check_gaps(self.levels, walls, self.level_strokes, axis=0)
        return self.levels.where(walls)

    def _floors(self, shapes: list[str]) -> Mask:
        if any(
            "-" in shape and " " in text
            for shape, text in zip(shapes, self.levels.texts, strict=True)
        ):
            raise IrregularError
        floors = self.levels.where(["-" in shape for shape in shapes])
        floors[-1] |= self.hidden_floors[-1]
        return floors

    @cached_property
    def hidden_floors(self) -> Mask:
        """Where a symbol takes the whole place of a floor, as in |S|."""
        hides = [self.has_floors and not set(text) & set("_ ") for text in self.levels.texts]
        return self.levels.where(hides)

    def _upright_walls(self) -> Mask:
        if self.height == 1 and not self.has_floors:
            return self._stated_arms()[1:] & NORTH > 0
        counts = [sum(char in UPRIGHTS for char in text) for text in self.uprights.texts]
        if not set(counts) <= {0, len(self.uprights.texts[0])}:
            raise IrregularError
        walls = [count > 0 for count in counts]
        if self.height > 1:
            self._check_gaps(self.uprights, walls, "", axis=1)
        return self.uprights.where(walls)

    def _check_gaps(self, pieces: Pieces, walls: list[bool], strokes: str, axis: int) -> None:
        """Between two rooms there is a wall, a blank, or a path that runs through them both."""
        extras = [set(text) - set(" " + strokes) for text in pieces.texts]
        extras = [
            set() if wall and not strokes else each
            for wall, each in zip(walls, extras, strict=True)
        ]
        if any(extras):
            empty = np.moveaxis(self.insides.where([text == " " for text in self.symbols]), axis, 0)
            marked = np.moveaxis(pieces.where([bool(each) for each in extras]), axis, 0)[1:-1]
            foreign = pieces.where([not each <= set(PATH_MARKS) for each in extras])
            if np.moveaxis(foreign, axis, 0)[1:-1].any() or (marked & empty[1:] & empty[:-1]).any():
                raise IrregularError

    def _stated_arms(self) -> NDArray[np.uint8]:
        arms = [BOX_ARMS.get(text, 0) for text in self.posts.texts]
        return np.take(np.array(arms, np.uint8), self.posts.numbers)

    def _check_posts(self, lattice: Mask, drawn: Mask) -> None:
        marks = self.post_marks + JOINTS
        path = PATH_MARKS if self.has_floors else ""  # on a floor, a path runs through the posts
        if not set(self.posts.texts) <= set(" " + marks + UPRIGHTS + self.level_strokes + path):
            raise IrregularError
        arms = arms_of(lattice)
        if self.height == 1 and not self.has_floors:
            if not np.array_equal(arms, self._stated_arms()):
                raise IrregularError
        elif not self.has_floors and not set(marks).isdisjoint(self.posts.texts):
            # Where other posts are drawn, a blank in a straight wall is a way through it.
            through = (arms & EAST + WEST == EAST + WEST) | (arms & NORTH + SOUTH == NORTH + SOUTH)
            if (through & ~drawn).any():
                raise IrregularError

    def _check_outline(self, lattice: Mask) -> None:
        level, upright = lattice[::2, 1::2], lattice[1::2, ::2]
        inner_level, inner_upright = level[1:-1], upright[:, 1:-1]
        filled = np.count_nonzero(self.insides.where([text != " " for text in self.symbols]))
        ruled = inner_upright.all() and (inner_level.all() or self.has_floors)
        if ruled and (
            filled > 2 or any(len(text) > 1 or text.isdecimal() for text in self.symbols)
        ):
            raise IrregularError  # a table, or a title in a box
        if len(upright) == 1 and self.height > 2:
            gaps = set("".join(self.uprights.texts)) - set(" " + UPRIGHTS)
            if gaps or self.height > self.width:
                raise IrregularError  # +-+-+ above and below a grid of cells
        if self.all_posts:
            return
        sides = level[0], level[-1], upright[:, 0], upright[:, -1]
        if any(np.count_nonzero(~side) > max(2, len(side) / 3) for side in sides):
            raise IrregularError
        if not lattice[1:-1, 1:-1].any() or 2 * sum(map(np.sum, sides)) < sum(map(len, sides)):
            raise IrregularError  # a frame round a grid of cells, or a few stray strokes
        if _is_too_fine(lattice) or _is_too_fine(lattice.T):
            raise IrregularError


def _is_too_fine(lattice: Mask) -> bool:
    """Whether walls keep to every second or third column of posts, but for a slip of the pen."""
    level = lattice[::2, 1::2]
    used = lattice[1::2, 2:-1:2].sum(axis=0) + (level[:, 1:] != level[:, :-1]).sum(axis=0)
    steps = (step for step in (2, 3) if level.shape[1] % step == 0)
    shares = (used[step - 1 :: step].sum() for step in steps)
    return any(share > 4 * (used.sum() - share) + 3 for share in shares)
