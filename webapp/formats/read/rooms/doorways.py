"""Markers, words and arrows that stand in or beside a drawing's doors."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from webapp.core.maze import Cell
from webapp.formats.read.rooms.parts import Drawing
from webapp.formats.read.rooms.strokes import JOINTS, LEVELS, PATH_MARKS, RARE_LEVELS, UPRIGHTS

START, GOAL = "S", "G"
_WORDS = {
    **dict.fromkeys(["start", "in", "entry", "entrance", "enter", "begin", "inicio"], START),
    **dict.fromkeys(["goal", "out", "exit", "end", "finish", "fin", "salida", "ziel"], GOAL),
}
_ARROWS = {"N": "^↑⇑▲", "E": ">→⇒▶►", "S": "vV↓⇓▼", "W": "<←⇐◀◄"}
_OPPOSITE = dict(zip("NESW", "SWNE", strict=True))
_TOKEN = re.compile(r"[^\W_]+|[^\s=|:-]")
_STROKES = LEVELS + RARE_LEVELS + UPRIGHTS + JOINTS
_MAX_DOORS = 100


class Label(NamedTuple):
    room: Cell
    marker: str
    in_door: bool  # the marker itself stood in the doorway


def door_labels(drawing: Drawing, lines: Sequence[str], top: int, left: int) -> Iterator[Label]:
    """`top` and `left` are where in `lines` the drawing begins."""
    height, width, lattice = drawing.height, drawing.width, drawing.lattice
    rows, cols = drawing.insides.numbers.shape
    bottom, right = top + rows * height, left + cols * width
    for side, edge, outwards in (("N", top, -1), ("S", bottom, 1)):
        outside = [edge + outwards * step for step in (1, 2, 3)]
        near = [lines[at][: right + 20] for at in outside if 0 <= at < len(lines)]
        near = [line for line in near if len(line.split(None, 4)) <= 4]  # not prose, nor labels
        for col in np.flatnonzero(~lattice[0 if side == "N" else -1, 1::2])[:_MAX_DOORS].tolist():
            first, last = left + col * width, left + (col + 1) * width
            beside = [word for line in near for word in _words_over(line, first, last, cols)]
            room = 0 if side == "N" else rows - 1, col
            yield from _label(room, side, lines[edge][first + 1 : last], beside)
    for side, edge, margin in (("W", left, np.s_[:left]), ("E", right, np.s_[right + 1 :])):
        doors = np.flatnonzero(~lattice[1::2, 0 if side == "W" else -1])[:_MAX_DOORS].tolist()
        labelled = sum(bool(line[margin].strip()) for line in lines[top : bottom + 1])
        for row in doors:
            texts = lines[top + row * height + 1 : top + (row + 1) * height + (height == 1)]
            beside = [word for text in texts for word in _TOKEN.findall(text[margin][-60:])]
            inside = "".join(text[edge : edge + 1] for text in texts)
            room = row, 0 if side == "W" else cols - 1
            yield from _label(room, side, inside, beside if labelled <= len(doors) + 1 else [])


def _words_over(line: str, first: int, last: int, cols: int) -> list[str]:
    words = list(_TOKEN.finditer(line))
    if len(words) > 2 and len(words) >= cols:  # a letter for every column
        return []
    return [word[0] for word in words if word.start() < last and word.end() > first + 1]


def _label(room: Cell, side: str, inside: str, beside: list[str]) -> Iterator[Label]:
    words = [word for word in _TOKEN.findall(inside) if word not in _STROKES]
    for word in words:
        if len(word) == 1 and word not in PATH_MARKS + "".join(_ARROWS.values()):
            yield Label(room, word, in_door=True)
            return
    named = [_WORDS.get(word.lower(), word) for word in (*words, *beside)]
    markers = [word for word in named if word in (*"SEGF", *"segf")]
    markers += [START for word in named if word in _ARROWS[_OPPOSITE[side]]]
    markers += [GOAL for word in named if word in _ARROWS[side]]
    if markers:
        yield Label(room, markers[0], in_door=False)
