"""Rooms as JSON, with a flag for each wall.

The pen is a JSON object, cut into pieces. It has the file's `document` and one `room`, in which
strings such as "$rows" and "$N" stand where the values go; and the layout, as `JsonPen` lists it.
"""

import json
import re
from typing import Any, NamedTuple

import numpy as np

from webapp.core.legend import MAX_SYMBOL_LENGTH
from webapp.core.maze import MAX_PEN, Maze, Style
from webapp.formats.write.rooms.codes import wall_codes
from webapp.formats.write.rooms.pens import MAX_TEXT

_BLANK = re.compile(r'"\$(\w+)"')
_ROOM = "room " * 200  # longer than any pen, so that no template can hold it


class JsonPen(NamedTuple):
    document: Any = {"rows": "$rows", "cols": "$cols", "maze": "$rooms"}  # noqa: RUF012
    room: Any = {"north": "$N", "east": "$E", "south": "$S", "west": "$W"}  # noqa: RUF012
    flags: Any = (False, True)  # what is written for no wall, and for a wall
    names: Any = "NESW"  # for a room that lists its sides by name, as "$names"
    nested: bool = True  # a list for each row, and not one list of all the rooms
    by_column: bool = False
    first: int = 0  # the number of the first row and column
    indent: int | None = None
    tight: bool = False  # no space after a comma
    upwards: bool = False  # positions count rows from the bottom
    transposed: bool = False  # "$row" stands for the column, and "$col" for the row

    def pieces(self) -> tuple[str, ...]:
        """As Style.pen; empty if it does not fit."""
        text, size = json.dumps(self, separators=(",", ":")), MAX_SYMBOL_LENGTH
        pieces = tuple(text[at : at + size] for at in range(0, len(text), size))
        return pieces if len(pieces) <= MAX_PEN else ()

    @classmethod
    def of(cls, style: Style) -> "JsonPen":
        try:
            pen = cls(*json.loads("".join(style.pen)))
            sound = (
                json.dumps(pen.document).count('"$rooms"') == 1
                and isinstance(pen.flags, list)
                and [isinstance(flag, int) for flag in pen.flags] == [True, True]
                and isinstance(pen.names, list | str)
                and [isinstance(name, str) for name in pen.names] == [True] * 4
                and repr(pen.first) in ("0", "1")
                and repr(pen.indent) in ("None", *"12345678")
            )
        except (ValueError, TypeError, RecursionError):
            return cls()
        return pen if sound else cls()

    def position(self, row: Any, col: Any, rows: int) -> tuple[Any, Any]:
        """The file's numbers for a room, or for arrays of rooms."""
        place = (rows - 1 - row if self.upwards else row) + self.first, col + self.first
        return place[::-1] if self.transposed else place

    def dumped(self, value: object) -> str:
        separators = (",", ":") if self.tight and not self.indent else None
        return json.dumps(value, indent=self.indent, separators=separators)


def flags_text(maze: Maze) -> str:
    pen = JsonPen.of(maze.style)
    if len(pen.dumped(pen.room)) * maze.cells.size > MAX_TEXT:
        pen = JsonPen(room=["$N", "$E", "$S", "$W"], flags=(0, 1), tight=True)
    facts: dict[str, object] = {"rows": maze.rows, "cols": maze.cols}
    for name, end in (("start", maze.start), ("goal", next(iter(maze.goals), None))):
        row, col = (None, None) if end is None else pen.position(*end, maze.rows)
        facts |= {f"{name}_row": row, f"{name}_col": col}
    # Dumping two rows of two stand-ins shows what goes before, between and after the rooms.
    facts["rooms"] = [[_ROOM] * 2] * 2 if pen.nested else [_ROOM] * 4
    head, between, row_break, _, tail = _filled(pen, pen.document, facts).split(pen.dumped(_ROOM))
    margin = head[head.rfind("\n") :] if pen.indent else "\n"
    rooms = [_room(pen, code).replace("\n", margin) for code in range(16)]
    codes = wall_codes(maze, "NESW")
    down, across = np.indices(maze.shape, np.int32)
    table = np.stack([codes, *pen.position(down, across, maze.rows)], axis=-1)
    table = table[::-1] if pen.upwards else table
    lines = (
        between.join([rooms[code].format(row, col) for code, row, col in line.tolist()])
        for line in (table.transpose(1, 0, 2) if pen.by_column else table)
    )
    return head + row_break.join(lines) + tail + "\n"


def _filled(pen: JsonPen, template: object, facts: dict[str, object]) -> str:
    def value(blank: re.Match[str]) -> str:
        return json.dumps(facts[blank[1]]) if blank[1] in facts else blank[0]

    return pen.dumped(json.loads(_BLANK.sub(value, json.dumps(template))))


def _room(pen: JsonPen, code: int) -> str:
    """A room with these walls, for `str.format` to give a row and a column."""
    flags = [pen.flags[code >> bit & 1] for bit in range(4)]
    names = [name for name, flag in zip(pen.names, flags, strict=True) if flag]
    facts = dict(zip("NESW", flags, strict=True)) | {"names": names, "letters": "".join(names)}
    text = _filled(pen, pen.room, facts).replace("{", "{{").replace("}", "}}")
    return text.replace('"$row"', "{0}").replace('"$col"', "{1}")
