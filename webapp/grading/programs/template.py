"""Writing any maze exactly as a sample file is written.

A program reads only what its author expected, so nothing may be added and nothing left out. The
sample is cut into its rows and the text round them, and in that text the numbers that give the size
and the ends become blanks.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

import numpy as np

from webapp.core.errors import MazeError
from webapp.core.maze import Maze
from webapp.core.meaning import symbols_of
from webapp.formats.write.rooms import rooms_text

_NUMBER = re.compile(r"(?<![0-9.])([0-9]{1,6})(?![0-9]|\.[0-9])")
_MAX_ROW_BREAK = 40  # characters between one row and the next, such as "],\n    ["
_ROWS = "\0"  # stands for the rows in the text round them; no text file has this character


class Layout(NamedTuple):
    """How the cells of a row are written."""

    separator: str = ""
    blank: str = " "  # a spreadsheet writes nothing at all for an empty cell
    trimmed: bool = False  # whether a row loses the spaces at its end

    def rows(self, maze: Maze, count: int | None = None) -> list[str]:
        if maze.lattice is None:
            grid = symbols_of(maze, slice(count))
            texts = np.array([self.blank if text == " " else text for text in grid.texts.values()])
            rows = [self.separator.join(texts[row].tolist()) for row in grid.codes]
        else:
            rows = rooms_text(replace(maze, style=replace(maze.style, header=""))).splitlines()
        return [row.rstrip(" ") for row in rows] if self.trimmed else rows


@dataclass(frozen=True)
class Template:
    pieces: tuple[str, ...]  # the text round the rows, split at its numbers
    blanks: dict[int, str]  # which fact goes in place of a piece
    layout: Layout
    row_break: str
    is_exact: bool = True  # false if the sample's spacing or labels could not be imitated

    @classmethod
    def of(cls, maze: Maze, text: str) -> "Template":
        without_stray_spaces = "\n".join(line.rstrip(" \t") for line in text.split("\n"))
        for version, layout in product((text, without_stray_spaces), _layouts(maze, text)):
            for row_break, frame in _frames(version, layout.rows(maze)):
                pieces = tuple(_NUMBER.split(frame))
                return cls(pieces, _blanks(maze, pieces), layout, row_break)
        if maze.lattice is None:
            raise MazeError(
                "Other mazes cannot be written like this one: its rows are not all laid out alike. "
                "Give a sample with rows of one length, and no comments among them."
            )
        return replace(cls.of(maze, rooms_text(maze)), is_exact=False)

    def text(self, maze: Maze) -> str:
        facts = _facts(maze)
        pieces = (
            str(facts[self.blanks[at]]) if at in self.blanks else piece
            for at, piece in enumerate(self.pieces)
        )
        return "".join(pieces).replace(_ROWS, self.row_break.join(self.layout.rows(maze)))


def _layouts(maze: Maze, text: str) -> list[Layout]:
    """Those in which the first row can be found."""
    if maze.lattice is not None:
        return [Layout(), Layout(trimmed=True)]
    between = [maze.style.separator, "", " ", ",", ", ", "\t", "  ", "|", " | "]
    between += re.findall(r",\n[ \t]+", text[:2000])  # indented JSON has a line for each cell
    quoted = [quote + gap + quote for quote in "\"'" for gap in between if "," in gap]
    choices = product((False, True), dict.fromkeys([*between, *quoted]), (" ", ""))
    layouts = (Layout(gap, blank, trimmed) for trimmed, gap, blank in choices if gap or blank)
    return [layout for layout in layouts if layout.rows(maze, 1)[0] in text]


def _frames(text: str, rows: list[str]) -> Iterator[tuple[str, str]]:
    """What goes between the rows, and the text round them, wherever they all follow in order."""
    at = -1
    for _ in range(20):
        if (at := text.find(rows[0], at + 1)) < 0:
            return
        after = at + len(rows[0])
        breaks = (text[after : after + length] for length in range(1, _MAX_ROW_BREAK))
        for row_break in breaks if len(rows) > 1 else ["\n"]:
            starts_well = text.startswith(row_break.join(rows[:2]), at)
            if starts_well and text.startswith(body := row_break.join(rows), at):
                yield row_break, text[:at] + _ROWS + text[at + len(body) :]


def _facts(maze: Maze) -> dict[str, int]:
    """The numbers that a file may state, with positions counted from 0 and from 1."""
    facts = {"rows": maze.rows, "cols": maze.cols}
    for (end, cell), first in product(
        (("start", maze.require_start()), ("goal", maze.goals[0])), (0, 1)
    ):
        facts |= {f"{end} row {first}": cell[0] + first, f"{end} col {first}": cell[1] + first}
    return facts


def _blanks(maze: Maze, pieces: tuple[str, ...]) -> dict[int, str]:
    """Which numbers are the size and the ends. The rest, such as a count of mazes, stay."""
    facts = _facts(maze)

    def found(names: list[str], taken: dict[int, str], stop: int = len(pieces)) -> dict[int, str]:
        wanted = [str(facts[name]) for name in names]
        for at in range(1, stop, 2):
            places = range(at, at + 2 * len(names), 2)
            is_free = taken.keys().isdisjoint(places) and _ROWS not in "".join(
                pieces[at : places[-1]]
            )
            if is_free and list(pieces[at : places.stop : 2]) == wanted:
                return dict(zip(places, names, strict=True))
        return {}

    above = next(at for at, piece in enumerate(pieces) if _ROWS in piece)
    named = re.search("(width|col)|height|row", "".join(pieces[:above]), re.IGNORECASE)
    sizes = ["cols", "rows"] if named and named[1] else ["rows", "cols"]
    size = found(sizes, {}, above) or found(sizes[::-1], {}, above)
    if not size and maze.style.header:
        size = found(sizes[:1], {}, above) or found(sizes[1:], {}, above)
    readings = []
    for first, axes in product((0, 1), (("row", "col"), ("col", "row"))):
        start = found([f"start {axis} {first}" for axis in axes], size)
        readings.append(start | found([f"goal {axis} {first}" for axis in axes], size | start))
    blanks = size | max(readings, key=len)
    return blanks if size else blanks | (found(sizes, blanks) or found(sizes[::-1], blanks))
