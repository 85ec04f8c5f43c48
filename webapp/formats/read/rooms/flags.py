"""JSON with a flag for each wall of each room, such as `{"north": true, "east": false, …}`."""

import json
import re
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from webapp.core.errors import MazeError
from webapp.core.limits import expect_work
from webapp.core.maze import Cell, Style
from webapp.formats.read.file_grid import Ends, FileGrid, Source
from webapp.formats.read.rooms.agreement import ORDERS, Fit, best_fit, lattice_of
from webapp.formats.read.rooms.frame import HEAD, empty_rooms
from webapp.formats.read.rooms.json_document import (
    ENDS,
    Layout,
    collections,
    document_template,
    end_of,
    is_end_flag,
    layout_of,
    room_lists,
    value_at,
)
from webapp.formats.read.rooms.json_rooms import Shape, position_keys, shape_of
from webapp.formats.write.rooms.flags import JsonPen
from webapp.formats.write.rooms.pens import JSON_FLAGS

_OPENS = re.compile(r"\s*+([\w ]{1,40}= *)?[\[{]")  # perhaps after "const maze = "
_NAMED_SIDE = re.compile(r'(?:north|top|up|west|left)\w{0,8}"|"[NW][ESW]{0,3}"', re.IGNORECASE)
_NAMED_FLAG = re.compile(r'(?:north|top)_?(?:wall)?"\s*:\s*(?:true|false)', re.IGNORECASE)
_FOUR_FLAGS = re.compile(r"\[(?:\s*+(?:[01]|true|false)\s*+[,\]]){4}(?<=\])")
_MALFORMED = (LookupError, TypeError, ValueError, OverflowError)


class _Turn(NamedTuple):
    """How a file's rows and columns differ from the maze's."""

    upwards: bool = False
    transposed: bool = False

    def of(self, indices: NDArray[np.intp]) -> NDArray[np.intp]:
        return (indices.T if self.transposed else indices)[:: -1 if self.upwards else 1]


def read_flags(source: Source) -> FileGrid | None:
    if not (opening := _OPENS.match(head := source.text[:HEAD])):
        return None
    is_python = '"' not in head and any(sign in head for sign in ("'", "True", "("))
    head = _as_json(head) if is_python else head
    if not (_FOUR_FLAGS.search(head) or ('"' in head and _NAMED_SIDE.search(head))):
        return None
    expect_work(len(source.text))
    name = opening[1] or ""
    text = source.text.replace(name, " " * len(name), 1).rstrip("; \n")
    try:
        document = json.loads(_as_json(text) if is_python else text)
    except json.JSONDecodeError as fault:
        if is_python or not _NAMED_FLAG.search(head):
            return None
        message = f"This JSON is broken or cut short on line {fault.lineno}: {fault.msg}."
        raise source.lines[fault.lineno - 1].error(message, fault.colno - 1) from None
    except (ValueError, RecursionError):
        return None
    for path, holder, value in collections(document):
        for rooms, width in room_lists(value):
            shape = shape_of(rooms)
            layout = shape and layout_of(source, holder, value, rooms, width)
            if shape and layout and (found := _file_grid(source, document, path, shape, layout)):
                return found
    return None


def _as_json(printed: str) -> str:
    """What Python prints for the same data, such as `{(1, 1): {'N': True}}`."""
    text = printed.replace("'", '"').replace("True", "true").replace("False", "false")
    text = re.sub(r"\(([0-9]{1,6}, [0-9]{1,6})\):", r'"\1":', text)
    return text.replace("(", "[").replace(")", "]")


def _file_grid(
    source: Source, document: Any, path: tuple[str, ...], shape: Shape, layout: Layout
) -> FileGrid | None:
    try:
        codes = shape.codes(layout.rooms)
    except _MALFORMED:
        if shape.named and len(layout.rooms) > 1:
            raise MazeError("Some rooms in this JSON lack a true or false for each wall.") from None
        return None
    orders = ["NESW"] if shape.named else ORDERS
    fits = {
        turn: best_fit(codes[turn.of(layout.indices)], orders) for turn in _turns(shape, layout)
    }
    turn = min(fits, key=lambda each: (fits[each].disputes, ORDERS.index(fits[each].bits)))
    fit, indices = fits[turn], turn.of(layout.indices)
    if not (fit.is_convincing or (shape.named and fit.disputes <= fit.inner_walls / 3)):
        return None
    set_is_wall = fit.set_is_wall if fit.enclosure >= 0.7 else not shape.says_open
    if fit.outer_set == 0 and "wall" in str(shape).lower():
        set_is_wall = True  # the file leaves its outer wall unsaid

    def error(message: str, room: Cell) -> MazeError:
        return _located(source, message, shape, int(indices[room]))

    lattice = lattice_of(fit, set_is_wall, error)
    holders = [value_at(document, path[:depth]) for depth in range(len(path))]
    start, goal = (end_of(name, holders, layout, indices) for name in ENDS)
    pen = _pen(source.text, document, path, shape, layout, fit, set_is_wall, turn)
    ends = Ends(start, (goal,) if goal else ()) if start or goal else None
    return FileGrid(empty_rooms(lattice), Style(notation=JSON_FLAGS, pen=pen.pieces()), ends=ends)


def _turns(shape: Shape, layout: Layout) -> list[_Turn]:
    """Named sides show which way a file lies. So does the usual order of sides, for i and j."""
    if shape.named:
        return [_Turn(*turn) for turn in product((False, True), repeat=2)]
    if position_keys(layout.rooms[0]) == ("i", "j"):
        return [_Turn(), _Turn(transposed=True)]
    return [_Turn()]


def _located(source: Source, message: str, shape: Shape, index: int) -> MazeError:
    """An error at the flags of a room, found by counting those before them."""
    key = shape.keys[0] if shape.named and not shape.listed else next(iter(shape.path), None)
    pattern = _FOUR_FLAGS if key is None else re.compile(re.escape(json.dumps(key)) + r"\s*:")
    for count, match in enumerate(pattern.finditer(source.text)):
        if count == index:
            line = source.lines[source.text.count("\n", 0, match.start())]
            return line.error(
                message, match.start() - source.text.rfind("\n", 0, match.start()) - 1
            )
    return MazeError(message)


def _pen(
    text: str,
    document: Any,
    path: tuple[str, ...],
    shape: Shape,
    layout: Layout,
    fit: Fit,
    set_is_wall: bool,
    turn: _Turn,
) -> JsonPen:
    room = shape.template(layout.rooms[0], fit.bits)
    if isinstance(room, dict):
        room = {k: v for k, v in room.items() if not any(is_end_flag(name, k) for name in ENDS)}
    if keys := position_keys(room):
        room |= {keys[0]: "$row", keys[1]: "$col"}
    is_numeric = not shape.listed and type(shape.holder(layout.rooms[0])[shape.keys[0]]) is int
    flags = (0, 1) if is_numeric else (False, True)
    indent = re.match(r"\s*[\[{]\n( {1,8})\S", text)
    is_keyed = isinstance(value_at(document, path), dict)
    first_row = (layout.indices.T if turn.transposed else layout.indices)[0]
    is_by_column = len(first_row) > 1 and int(first_row[1]) > 1
    return JsonPen(
        document_template(document, path, layout),
        room,
        flags if set_is_wall else flags[::-1],
        shape.keys if shape.listed else "NESW",
        nested=layout.nested or is_keyed,
        by_column=is_by_column and (bool(keys) or (layout.nested and not is_keyed)),
        first=0 if is_keyed else layout.first,
        indent=len(indent[1]) if indent else None,
        tight=", " not in text[:HEAD],
        upwards=turn.upwards and bool(keys),
        transposed=turn.transposed and bool(keys),
    )
