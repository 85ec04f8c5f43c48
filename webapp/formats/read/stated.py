"""What a file says about its ends in so many words, on the lines round its grid."""

import re
from dataclasses import dataclass

from webapp.core.maze import Cell
from webapp.formats.read.alphabet import numbers_in
from webapp.formats.read.blocks import Block
from webapp.formats.read.rows import CLOSING_LINE, Entry, Kind

_NAMES_AN_END = re.compile(r"(start|goal|exit|end)\D{1,12}\d+[, ] ?\d", re.IGNORECASE)


@dataclass
class Stated:
    """`final` ends are not looked for even if missing."""

    start: Cell | None = None
    goals: tuple[Cell, ...] = ()
    wall: tuple[str, ...] = ()
    final: bool = False
    in_code: bool = False  # where a pair may as well be x, y
    markers: bool = True
    start_line: Entry | None = None


def _pair(text: str) -> Cell:
    row, col = text.split(",")
    return int(row), int(col)


def stated_around(block: Block, notes: list[str]) -> Stated:
    """Read our own closing line, or a start line, from below the grid."""
    for entry in block.below:
        if closing := CLOSING_LINE.fullmatch(entry.line.text):
            start, goals, wall = closing.groups()
            return Stated(
                None if start == "none" else _pair(start),
                tuple(dict.fromkeys(_pair(goal) for goal in goals.split() if "," in goal)),
                (" " if wall == "space" else wall,) if wall else (),
                final=True,
            )
    for entry in (*block.above, *block.below):
        if _NAMES_AN_END.search(entry.line.text[:200]):
            notes.append(f"Line {entry.line.number} may name an end, but was not used.")
            break
    numbered = [entry for entry in block.below if entry.kind == Kind.NUMBERS]
    numbers = [number for entry in numbered[:3] for number in numbers_in(entry.line.text)]
    if len(numbers) == 2:
        if max(numbers) <= 1 and not block.header and len(numbered[0].cells) == 2:
            notes.append(f"Line {numbered[0].line.number} is read as the start, not a short row.")
        return Stated((numbers[0], numbers[1]), start_line=numbered[0])
    if len(numbers) == 4:
        notes.append("The numbers below the grid were read as the start and the goal.")
        return Stated((numbers[0], numbers[1]), ((numbers[2], numbers[3]),), start_line=numbered[0])
    if numbers:
        notes.append("The numbers below the grid were not used.")
    return Stated()
