"""Which lines of a text are drawings, and which of their columns."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from webapp.formats.read.rooms.strokes import (
    BOX_ARMS,
    JOINTS,
    LEVELS,
    POSTS,
    RARE_LEVELS,
    UPRIGHTS,
)
from webapp.formats.write.rooms.pens import MAX_HEIGHT, NORTH

_LEVEL, _POST = f"[{re.escape(LEVELS + RARE_LEVELS)}]", f"[{re.escape(POSTS + JOINTS + UPRIGHTS)}]"
# Samples, in order: "--" or "- -" but not "-->"; "+-+"; a lone "-"; "+   +"; "┌┐"; a floor,
# but not the underscore in "my_maze".
_LEVEL_LINE = re.compile(
    rf"(?<!<)(?<!{_LEVEL}){_LEVEL} *+{_LEVEL}++(?!>)|{_POST} ?{_LEVEL} ?{_POST}|^ *+{_LEVEL} *$"
    rf"|^ *+(?:\+ ++\+|o  ++o)|[{JOINTS}]|(?<![^\W_])_|_(?![^\W_])",
    re.MULTILINE,
)
_TELLTALES = LEVELS + RARE_LEVELS + "+o" + JOINTS
_RISING = "".join(char for char, arms in BOX_ARMS.items() if arms & NORTH)
_SIDE_WALL = re.compile(f"[{UPRIGHTS}{_RISING}]")
_HANGS = re.compile(f"[{''.join(set(_RISING) - set(UPRIGHTS))}]")  # such as └, never in a top line
JOINT = re.compile(f"[{JOINTS}]")
WORD = re.compile(r"[^\W\d_oOxXv]{2}|[A-Za-z]{4}")
_EDGE = re.compile(f"[+{UPRIGHTS}{JOINTS}]")


def find_drawings(lines: Sequence[str]) -> Iterator[range]:
    """Each run of lines from a top wall to a bottom wall. It may yet prove to be no maze."""
    free = at = 0
    while at < len(lines):
        anchored = _SIDE_WALL.search(lines[at]) or lines[at].lstrip().startswith("+")
        if anchored and (top := _top(lines, at, free)) is not None:
            bottom = _bottom(lines, top)
            if bottom > top:
                yield range(top, bottom + 1)
                free = bottom + 1
        at = max(at + 1, free)


def is_level(line: str) -> bool:
    """Whether a line has level walls, or posts. Most lines fail the first, quick test."""
    return any(char in line for char in _TELLTALES) and bool(_LEVEL_LINE.search(line))


def _can_be_top(line: str) -> bool:
    return is_level(line) and not (_HANGS.search(line) or ("_" in line and "|" in line))


def _is_faint(line: str) -> bool:
    """Whether a line has neither walls nor words, like a row that is open from door to door."""
    return not (_SIDE_WALL.search(line) or WORD.search(line) or is_level(line))


def _is_solid(line: str) -> bool:
    """Whether a level line has so few gaps that it could be an outer wall."""
    joined = re.sub(r" (?=[-_])|(?<=[-_]) ", "-", line.strip())
    return 3 * joined.count(" ") < len(joined)


def _top(lines: Sequence[str], at: int, free: int) -> int | None:
    """The level line above the first side wall; or a higher one, if only an open row is between."""
    top = at if _can_be_top(lines[at]) else None
    for above in range(at - 1, max(free, at - 2 * MAX_HEIGHT) - 1, -1):
        if _is_faint(lines[above]):
            continue
        if not _can_be_top(lines[above]):
            break
        if top is not None and not _belongs_above(lines, above, top):
            break
        top = above
    return top


def _belongs_above(lines: Sequence[str], upper: int, lower: int) -> bool:
    """Whether a level line is the top of the drawing below it, and not a title's underline."""
    if upper + 1 < lower:
        return _open_row(lines, upper, lower, first=True)
    # Below a top of underscores, a row with a door at each end may show nothing but floors.
    fits = len(lines[upper].rstrip()) <= max(map(len, lines[lower : lower + 3]))
    has_floors = (
        "_" in lines[upper] and "_" in lines[lower] and fits and not WORD.search(lines[upper])
    )
    return has_floors or bool(JOINT.search(lines[upper]))


def _open_row(lines: Sequence[str], upper: int, lower: int, first: bool) -> bool:
    """Whether faint lines between two level ones are a row, and not the space between drawings."""
    above, below = lines[upper].rstrip(), lines[lower].rstrip()
    if len(lines[upper + 1]) >= len(above):  # its spaces are all there
        return True
    if first:
        alike = len(above) == len(below) or not (_EDGE.search(above) or _EDGE.search(below))
        return alike and len(set(above.strip())) > 1 and not WORD.search(above)
    return not _is_solid(above) or (len(above) == len(below) and not _is_solid(below))


def _bottom(lines: Sequence[str], top: int) -> int:
    bottom = last = top  # the latest level line, and the latest line that is not faint
    for at in range(top + 1, len(lines)):
        line = lines[at]
        if _is_faint(line):
            if at - last > 2 * MAX_HEIGHT:
                break
            continue
        has_level_walls = is_level(line)
        if not (has_level_walls or _SIDE_WALL.search(line)):
            break
        is_fresh = _can_be_top(line) and not _SIDE_WALL.search(line)
        if top < last == bottom == at - 1 and is_fresh and _is_solid(lines[last]):
            break  # an underline, or the next drawing
        if last == bottom and at > last + 1 and not _open_row(lines, last, at, first=last == top):
            break
        bottom, last = at if has_level_walls else bottom, at
    return bottom


def side_columns(lines: Sequence[str]) -> tuple[int, int] | None:
    """The columns of the left and right walls. What lies outside them is labels."""
    firsts: Counter[int] = Counter()
    lasts: Counter[int] = Counter()
    corner = lines[-1].lstrip()[0]
    for number, line in enumerate(lines):
        if corner in POSTS and number in (0, len(lines) - 1):
            line = line.replace(corner, "+")
        if first := _EDGE.search(line):
            last = _EDGE.search(line[::-1]) or first
            firsts[first.start()] += 1
            lasts[len(line) - 1 - last.start()] += 1
    enough = 2 if firsts.total() > 4 else 1
    left = min((column for column, count in firsts.items() if count >= enough), default=0)
    right = max((column for column, count in lasts.items() if count >= enough), default=0)
    return (left, right) if right - left >= 2 else None
