"""Drawings of rooms on a regular pitch: +--+, o---o, box characters and |_|."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from webapp.core.errors import TooLargeError, counted
from webapp.core.legend import MAX_SYMBOLS
from webapp.core.limits import expect_work
from webapp.core.maze import Cell, Maze, Style, first_cell, named
from webapp.core.meaning import SymbolGrid
from webapp.core.openings import doors
from webapp.formats.read.file_grid import FileGrid, Source
from webapp.formats.read.lines import Line
from webapp.formats.read.rooms.canvas import Canvas, IrregularError
from webapp.formats.read.rooms.doorways import GOAL, START, Label, door_labels
from webapp.formats.read.rooms.finder import JOINT, WORD, find_drawings, is_level, side_columns
from webapp.formats.read.rooms.frame import HEAD, framed
from webapp.formats.read.rooms.habits import pen_of
from webapp.formats.read.rooms.parts import Drawing
from webapp.formats.read.rooms.pitch import cut_into_rooms
from webapp.formats.read.rooms.stand_ins import StandIns
from webapp.formats.read.rooms.strokes import JOINTS, PATH_MARKS, POSTS, UPRIGHTS
from webapp.formats.write.rooms.drawing import is_wide
from webapp.formats.write.rooms.pens import DRAWING

MAX_DRAWINGS = 1_000
_WORK_OF_A_DRAWING = 20_000  # cells that could be solved in the time that a small one takes
_IN_COMMAS = re.compile(r"[-+| ](?:,[^,]){2,}+")  # a drawing saved with a character to each field
_ALSO_WALLS = tuple("#xX█▒▓@")
_PER_CHARACTER = "To read each character as a cell instead, name the wall characters."


class _Found(NamedTuple):
    drawing: Drawing
    span: range  # its lines
    left: int


def read_drawing(source: Source) -> FileGrid | None:
    head = source.text[:HEAD]
    separator = "," if "+" in head and ",-,+," in head else ""
    if not (separator or is_level(head)):
        return None
    stand_ins = StandIns.of(source.text)
    if stand_ins == StandIns() and not any(char in source.text for char in UPRIGHTS + "+"):
        return None
    is_double_spaced = len(source.lines) > 5 and not any(line.text for line in source.lines[1::2])
    numbered = source.lines[:: 1 + is_double_spaced]
    texts = [stand_ins.removed(_as_shown(line.text, separator)) for line in numbered]
    spans = list(islice(find_drawings(texts), MAX_DRAWINGS + 1))
    if len(spans) > MAX_DRAWINGS:
        raise TooLargeError(f"This file is past the limit of {MAX_DRAWINGS:,} drawings.")
    expect_work(len(spans) * _WORK_OF_A_DRAWING + len(source.text) // 2)
    found = [each for span in spans if (each := _rooms_in(numbered, texts, span, source.max_cells))]
    if not found:
        return None
    index = source.chosen_grid(len(found))
    edges = [0, *(at for each in found for at in (each.span.start, each.span.stop)), len(texts)]
    between = [numbered[start:stop] for start, stop in pairwise(edges)]
    above, below = between[2 * index], between[2 * index + 2]
    chosen = _file_grid(found[index], texts, separator, stand_ins, above, below)
    drawing, span, left = found[index]

    def locate(room: Cell) -> tuple[Line, int]:
        return numbered[span[room[0] * drawing.height + 1]], left + room[1] * drawing.width + 1

    return replace(chosen, grids=len(found), locate=locate)


def _as_shown(text: str, separator: str) -> str:
    return text[::2] if separator and _IN_COMMAS.fullmatch(text) else text.expandtabs()


def _rooms_in(numbered: list[Line], texts: list[str], span: range, max_cells: int) -> _Found | None:
    """The rooms that these lines draw, if they do. Lines that had to be mended are put back."""
    as_typed = texts[span.start : span.stop]
    wide = {ord(char): char + " " for char in _unusual(as_typed) if is_wide(char)}
    as_seen = [[line.translate(wide) for line in as_typed]] if wide else []
    for lines in (*as_seen, as_typed):
        if span.start == 0:
            lines = _with_first_indent(lines)
        if not (sides := side_columns(lines)):
            continue
        left, right = sides
        if len(lines) * (right - left) > 4 * sum(map(len, lines)) or _sticks_out(lines, *sides):
            continue
        with suppress(IrregularError):
            canvas = Canvas.of([line[left:] for line in lines], right - left + 1)
            drawing = cut_into_rooms(canvas, max_cells)
            texts[span.start : span.stop] = lines
            found = _Found(drawing, span, left)
            _check_whole(numbered, texts, found)
            return found
    _check_alignment(numbered[span.start : span.stop], as_typed)
    return None


def _unusual(lines: Sequence[str]) -> set[str]:
    return set(re.findall("[\u1100-\u24ff\u2580-\U0010ffff]", "".join(lines)))


def _with_first_indent(lines: list[str]) -> list[str]:
    """Pasting often drops the spaces before a text's first line."""
    top = lines[0].rstrip()
    if top.startswith(" ") or len(lines) < 2 or not (sides := side_columns(lines[1:])):
        return lines
    shift, odd = divmod(sides[0] + sides[1] + 1 - len(top), 2)
    fits = not odd and shift - sides[0] == (top[0] in "_-" and len(top) < sides[1] - sides[0])
    return [" " * shift + lines[0], *lines[1:]] if fits else lines


def _sticks_out(lines: list[str], left: int, right: int) -> bool:
    """Whether a wall stands just outside the others, where its own place would pass for a door."""
    margins = "".join(line[max(0, left - 2) : left] + line[right + 1 : right + 3] for line in lines)
    return not set(margins).isdisjoint(UPRIGHTS + JOINTS + "+")


def _check_whole(numbered: list[Line], texts: list[str], found: _Found) -> None:
    """Refuse a part of a drawing: one whose top or bottom has gaps, and side walls beyond it."""
    drawing, span, left = found
    right = left + drawing.canvas.codes.shape[1] - 1
    before = range(span.start - 1, max(-1, span.start - 3), -1) if not drawing.has_floors else ()
    after = range(span.stop, min(span.stop + 2, len(texts)))
    for edge, beyond, side in ((0, before, "above"), (-1, after, "below")):
        at = next((at for at in beyond if texts[at].strip()), None)
        if at is None or drawing.lattice[edge, 1::2].all() or WORD.search(texts[at]):
            continue
        sides = texts[at][left : left + 1] + texts[at][right - 1 : right + 1]
        if not set(sides).isdisjoint(UPRIGHTS) and JOINT.search(texts[at]) is None:
            raise numbered[at].error(
                f"The drawing has no wall {side} line {numbered[at].number}, or is broken "
                "there. Check that all of it was copied.",
                left,
            )


def _check_alignment(lines: Sequence[Line], texts: Sequence[str]) -> None:
    """Refuse a +--+ drawing in which a line has lost or gained spaces."""
    post = texts[0].lstrip()[0]
    levels, insides = texts[::2], texts[1::2]
    if len(texts) < 5 or post not in POSTS or any(text.lstrip()[:1] != post for text in levels):
        return
    if any(post in text for text in insides) or not all("|" in text for text in insides):
        return
    left = texts[0].index(post)
    width = int(np.gcd.reduce([at - left for at, char in enumerate(texts[0]) if char == post]))
    right = texts[0].rindex(post)
    for line, text in zip(lines, texts, strict=True):
        last = max(text.rfind(post), text.rfind("|"))
        if width and ((last - left) % width or last > right):
            raise line.error(
                f"The walls on line {line.number} do not line up with those on line "
                f"{lines[0].number}: it may have lost or gained spaces. {_PER_CHARACTER}",
                last,
            )


def _file_grid(
    found: _Found,
    texts: list[str],
    separator: str,
    stand_ins: StandIns,
    above: list[Line],
    below: list[Line],
) -> FileGrid:
    drawing, span, left = found
    labels = list(door_labels(drawing, texts, span.start, left))
    lines = texts[span.start : span.stop]
    is_trimmed = any(len(line) < left + drawing.canvas.codes.shape[1] for line in lines)
    is_padded = any(line.endswith(" ") for line in lines)
    habits = {
        "trim": is_trimmed and not (is_padded and drawing.has_floors),
        "doors": any(label.in_door for label in labels),
    }
    indent = "" if any(line[:left].strip() for line in lines) else " " * left
    pen = pen_of(drawing, indent, [habit for habit, kept in habits.items() if kept])
    style = Style(separator, notation=DRAWING, pen=tuple(stand_ins.restored(pen)))
    return replace(framed(_symbols(drawing, labels), style, above, below), notes=_notes(drawing))


def _symbols(drawing: Drawing, labels: list[Label]) -> SymbolGrid:
    """The rooms' own symbols, and those from the doors that no marker inside gainsays."""
    inside = set(drawing.symbols)
    texts = list(dict.fromkeys([*drawing.symbols, *(label.marker for label in labels)]))
    kind = np.uint8 if len(texts) <= MAX_SYMBOLS else np.uint16
    codes = np.array([texts.index(text) for text in drawing.symbols], kind)[drawing.insides.numbers]
    markers = [label.marker for label in labels]
    for room, marker, in_door in labels:
        rivals = {START: "Ss", GOAL: "EGFegf"}.get(marker, marker)
        is_needless = not inside.isdisjoint(rivals) or (
            marker == START and markers.count(START) > 1
        )
        if texts[codes[room]] in " " + PATH_MARKS and (in_door or not is_needless):
            codes[room] = texts.index(marker)
    grid = SymbolGrid(codes, dict(enumerate(texts)), drawing.lattice)
    paths = [text for text in texts if text in _ALSO_WALLS and _is_a_path(text, grid, drawing)]
    return replace(
        grid, texts={code: "*" if text in paths else text for code, text in enumerate(texts)}
    )


def _is_a_path(symbol: str, grid: SymbolGrid, drawing: Drawing) -> bool:
    """A symbol that passes between rooms, or stands behind both doors, does not block them."""
    if not drawing.has_floors and symbol not in drawing.post_marks:
        gaps = (*drawing.levels.texts, *drawing.uprights.texts)
        if any(symbol in gap for gap in gaps):
            return True
    ways_in = doors(Maze(np.zeros(grid.codes.shape, np.uint8), lattice=drawing.lattice))
    return len(ways_in) == 2 and all(grid.texts[grid.codes[door[0]]] == symbol for door in ways_in)


def _notes(drawing: Drawing) -> list[str]:
    hidden = drawing.hidden_floors[1:-1]
    if not hidden.any():
        return []
    rooms = counted(int(np.count_nonzero(hidden)), "room")
    return [
        f"A symbol stands where the floor of {rooms} would be, first at "
        f"{named(first_cell(hidden))}. It was read as having no wall below it."
    ]
