"""Pens: what a reader notes about a file of rooms, so that a writer can imitate it.

A pen travels through links as `Style.pen`, a tuple of short strings. A link may be forged, so each
`of` gives a plain pen in place of one that makes no sense.
"""

import re
from typing import NamedTuple

from webapp.core.maze import Style

# The values of Style.notation. Any other is drawn with a plain LinePen.
DRAWING, CODES, TABLES = "drawing", "codes", "tables"
JSON_FLAGS, PYAMAZE, SHEET = "flags", "pyamaze", "sheet"

# A post's arms, or a room's walls, add up to a number from 0 to 15.
NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8
MAX_WIDTH, MAX_HEIGHT = 24, 12  # of a drawing's pitch, in characters
MAX_TEXT = 200_000_000  # characters; a pen that would write more gives way to a plain one


class LinePen(NamedTuple):
    """How a drawing is made. Rooms repeat every `width` columns and every `height` lines."""

    level: str = "---"  # a wall from one post to the next
    outer_level: str = "---"
    gap: str = "   "  # the same place with no wall
    uprights: str = "|| "  # inner, outer and none
    posts: str = "+" * 16  # one for each sum of arms
    outer_posts: str = "+" * 16
    lines: str = "2"  # the height
    spot: str = "1 2"  # the line and column of a room's symbol, from its top-left post
    fills: str = ""  # symbols that fill their room, as in |###|
    indent: str = ""
    habits: str = ""  # "trim": no spaces end a line; "doors": markers stand in the doorways

    @classmethod
    def of(cls, style: Style) -> "LinePen":
        if style.notation != DRAWING or len(style.pen) != len(cls._fields):
            return cls()
        pen = cls(*style.pen)
        sound = (
            0 < len(pen.level) == len(pen.outer_level) == len(pen.gap)
            and (len(pen.uprights), len(pen.posts), len(pen.outer_posts)) == (3, 16, 16)
            and re.fullmatch(r"[1-9]\d?( [1-9]\d?){2}", f"{pen.lines} {pen.spot}", re.ASCII)
            and pen.symbol_at[0] <= pen.height <= MAX_HEIGHT
            and pen.symbol_at[1] < pen.width
        )
        return pen if sound else cls()

    @property
    def width(self) -> int:
        return len(self.level) + 1

    @property
    def height(self) -> int:
        return int(self.lines)

    @property
    def symbol_at(self) -> tuple[int, int]:
        line, column = self.spot.split()
        return int(line), int(column)


class CodePen(NamedTuple):
    """How each room's walls are written as one number."""

    digits: str = "X"  # a key of CODE_DIGITS
    bits: str = "NESW"  # the side that each bit stands for, lowest first
    set_bit: str = "wall"  # or "open"
    before: str = ""  # the text before, between and after the codes of a row
    between: str = ""
    after: str = ""
    habits: str = ""  # "ends": x,y lines follow the rows; "moves": so does the solution

    @classmethod
    def of(cls, style: Style) -> "CodePen":
        pen = cls(*style.pen) if len(style.pen) == len(cls._fields) else cls()
        return pen if pen.digits in CODE_DIGITS and sorted(pen.bits) == list("ENSW") else cls()


class SheetPen(NamedTuple):
    """How a CSV lists its rooms. In Style.pen, the names in its header follow, if any."""

    columns: str = "rcNESW"  # what each holds: the row, the column, or the flag for a side
    set_bit: str = "wall"
    first: str = "0"  # the number of the first row and column
    habits: str = ""  # "upwards": rows count from the bottom; "by-column": the order of the lines

    @classmethod
    def of(cls, style: Style) -> tuple["SheetPen", tuple[str, ...]]:
        pen, names = cls(*style.pen[:4]), style.pen[4:]
        sound = sorted(pen.columns) == list("ENSWcr") and pen.first in ("0", "1")
        if sound and len(names) in (0, 6):
            return pen, names
        return cls(), ("row", "col", "north", "east", "south", "west")


CODE_DIGITS = {
    "X": "{:X}",
    "x": "{:x}",
    "0xX": "0x{:X}",
    "0xx": "0x{:x}",
    "0x0X": "0x{:02X}",
    "0x0x": "0x{:02x}",
    "decimal": "{}",
    "aligned": "{:2}",
    "padded": "{:02}",
    "bits": "{:04b}",
}
