"""A picture's ends: two marks, else two doors, else one door and one mark."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from webapp.core.maze import Cell

Hue = Literal["green", "other", "red", "blue"]
HUES: tuple[Hue, ...] = ("green", "other", "red", "blue")  # of two marks, the earlier is the start


class Mark(NamedTuple):
    cell: Cell
    hue: Hue
    inside: bool = True  # one outside the maze, such as an arrow, has the cell of its door


def choose_ends(marks: Sequence[Mark], doors: Sequence[Cell]) -> tuple[Cell | None, Cell | None]:
    """The start and the goal. Either is None where the picture does not settle it."""
    marks = sorted(marks, key=lambda mark: HUES.index(mark.hue))
    inner = [mark for mark in marks if mark.inside]
    coloured = [mark for mark in inner if mark.hue != "other"]
    if pair := _pair(coloured):
        return pair
    if len(doors) == 2:
        first, second = doors
        greens = [mark.cell for mark in marks if mark.hue == "green"]
        if len(greens) == 1 and math.dist(greens[0], second) < math.dist(greens[0], first):
            return second, first
        return first, second
    if pair := _pair(inner) or _pair(marks):
        return pair
    if len(lone := coloured or inner) == 1 and len(doors) < 2:
        door = next((door for door in doors if math.dist(door, lone[0].cell) > 1), None)
        return (lone[0].cell, door) if lone[0].hue == "green" else (door, lone[0].cell)
    return doors[0] if len(doors) == 1 else None, None


def _pair(marks: Sequence[Mark]) -> tuple[Cell, Cell] | None:
    cells = list(dict.fromkeys(mark.cell for mark in marks))
    return (cells[0], cells[1]) if len(cells) == 2 else None
