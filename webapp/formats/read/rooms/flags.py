"""JSON with a flag for each wall of each room, such as `{"north": true, "east": false, …}`."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from webapp.core.errors import MazeError
from webapp.core.limits import check_size, expect_work
from webapp.core.maze import Cell, Style, named
from webapp.formats.read.file_grid import Ends, FileGrid, Source
from webapp.formats.read.rooms.agreement import ORDERS, Fit, best_fit, lattice_of
from webapp.formats.read.rooms.frame import HEAD, empty_rooms
from webapp.formats.read.rooms.json_rooms import Shape, first_key, position_keys, shape_of
from webapp.formats.read.rooms.lists import arranged
from webapp.formats.write.rooms.flags import JsonPen
from webapp.formats.write.rooms.pens import JSON_FLAGS

_OPENS = re.compile(r"\s*+[\[{]")
_NAMED_SIDE = re.compile(r'(?:north|top|up|west|left)\w{0,8}"|"[NW][ESW]{0,3}"', re.IGNORECASE)
_NAMED_FLAG = re.compile(r'(?:north|top)_?(?:wall)?"\s*:\s*(?:true|false)', re.IGNORECASE)
_FOUR_FLAGS = re.compile(r"\[(?:\s*+(?:[01]|true|false)\s*+[,\]]){4}(?<=\])")
_PLACE_KEY = re.compile(r"\D?([0-9]{1,6})[, _-]{1,2}([0-9]{1,6})\D?")  # "(1, 2)" or "1,2"
_ENDS = {
    "start": re.compile(r"(is)?(start|entry|entrance|begin|source)(cell|pos\w*|point|node)?"),
    "goal": re.compile(r"(is)?(goal|end|exit|finish|target)(cell|pos\w*|point|node)?"),
}
_SIZES = {"rows": r"(n|num)?rows|height|h", "cols": r"(n|num)?(cols|columns)|width|w"}
_MALFORMED = (LookupError, TypeError, ValueError, OverflowError)


@dataclass(frozen=True)
class _Layout:
    """The rooms of a file, and which of them is at each place of the grid."""

    rooms: list[Any]
    indices: NDArray[np.intp]
    nested: bool = False
    first: int = 0  # the number that the file gives its first row
    has_places: bool = False


def read_flags(source: Source) -> FileGrid | None:
    head = source.text[:HEAD]
    if not _OPENS.match(head) or not (
        _FOUR_FLAGS.search(head) or ('"' in head and _NAMED_SIDE.search(head))
    ):
        return None
    expect_work(len(source.text))
    try:
        document = json.loads(source.text)
    except json.JSONDecodeError as fault:
        if not _NAMED_FLAG.search(head):
            return None
        message = f"This JSON is broken or cut short on line {fault.lineno}: {fault.msg}."
        raise source.lines[fault.lineno - 1].error(message, fault.colno - 1) from None
    except (ValueError, RecursionError):
        return None
    for path, holder, value in _collections(document):
        for rooms, width in _room_lists(value):
            shape = shape_of(rooms)
            layout = shape and _layout(source, holder, value, rooms, width)
            if shape and layout and (found := _file_grid(source, document, path, shape, layout)):
                return found
    return None


def _collections(
    value: Any, path: tuple[str, ...] = (), holder: Any = None
) -> Iterator[tuple[tuple[str, ...], dict[str, Any], Any]]:
    """Each list or object near the top of a document, with its keys and the object it is in."""
    if isinstance(value, list | dict) and value:
        yield path, holder or {}, value
    if isinstance(value, dict) and len(path) < 3 and len(value) <= 50:
        for key, inner in value.items():
            yield from _collections(inner, (*path, key), value)


def _room_lists(value: Any) -> Iterator[tuple[list[Any], int]]:
    """What could be the rooms here, and how many there are to a row if they come in rows."""
    if isinstance(value, dict):
        if all(map(_PLACE_KEY.fullmatch, value)):
            yield list(value.values()), 0
        return
    if all(isinstance(row, list) and len(row) == len(value[0]) > 0 for row in value):
        yield list(chain.from_iterable(value)), len(value[0])
    yield value, 0


def _layout(
    source: Source, holder: dict[str, Any], value: Any, rooms: list[Any], width: int
) -> _Layout | None:
    places: list[Any] = []
    if isinstance(value, dict):
        places = [re.findall("[0-9]+", key) for key in value]
    elif (keys := position_keys(rooms[0])) and all(position_keys(room) == keys for room in rooms):
        places = [(room[keys[0]], room[keys[1]]) for room in rooms]
    if places:
        table = np.array(places, np.float64).clip(-1, 1e9).astype(np.int64)
        indices, first = arranged(table, source.max_cells, lambda text, _: MazeError(text))
        return _Layout(rooms, indices, bool(width), first, has_places=True)
    cols = width or holder.get(_size_key(holder, "cols") or "", 0)
    if cols < 1 or len(rooms) % cols:
        return None
    check_size(len(rooms) // cols, cols, source.max_cells, rooms=True)
    return _Layout(rooms, np.arange(len(rooms)).reshape(-1, cols), bool(width))


def _size_key(holder: dict[str, Any], size: str) -> str | None:
    return first_key(
        holder, lambda key, value: type(value) is int and re.fullmatch(_SIZES[size], key)
    )


def _file_grid(
    source: Source, document: Any, path: tuple[str, ...], shape: Shape, layout: _Layout
) -> FileGrid | None:
    try:
        codes = shape.codes(layout.rooms)
    except _MALFORMED:
        if shape.named and len(layout.rooms) > 1:
            raise MazeError("Some rooms in this JSON lack a true or false for each wall.") from None
        return None
    # Named sides show if the rooms come column by column, or if rows count upwards.
    turns = list(product((False, True), repeat=2)) if shape.named else [(False, False)]
    orders = ["NESW"] if shape.named else ORDERS
    fits = {turn: best_fit(codes[_turned(layout.indices, *turn)], orders) for turn in turns}
    turn = min(fits, key=lambda each: fits[each].disputes)
    fit, indices = fits[turn], _turned(layout.indices, *turn)
    if not (fit.is_convincing or (shape.named and fit.disputes <= fit.inner_walls / 3)):
        return None
    set_is_wall = fit.set_is_wall if fit.enclosure >= 0.7 else not shape.says_open
    if fit.outer_set == 0 and "wall" in str(shape).lower():
        set_is_wall = True  # the file leaves its outer wall unsaid

    def error(message: str, room: Cell) -> MazeError:
        return _located(source, message, shape, int(indices[room]))

    lattice = lattice_of(fit, set_is_wall, error)
    holders = [_at(document, path[:depth]) for depth in range(len(path))]
    start, goal = (_end(name, holders, layout, indices) for name in _ENDS)
    pen = _pen(source.text, document, path, shape, layout, fit, set_is_wall, any(turn))
    ends = Ends(start, (goal,) if goal else ()) if start or goal else None
    return FileGrid(empty_rooms(lattice), Style(notation=JSON_FLAGS, pen=pen.pieces()), ends=ends)


def _turned(indices: NDArray[np.intp], flipped: bool, transposed: bool) -> NDArray[np.intp]:
    return (indices.T if transposed else indices)[:: -1 if flipped else 1]


def _at(document: Any, path: tuple[str, ...]) -> Any:
    for key in path:
        document = document[key]
    return document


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


def _end_key(name: str, holder: dict[str, Any]) -> str | None:
    def is_position(value: Any) -> bool:
        is_pair = isinstance(value, list) and list(map(type, value[:3])) == [int, int]
        return is_pair or bool(position_keys(value))

    return first_key(holder, lambda key, value: _ENDS[name].fullmatch(key) and is_position(value))


def _is_x_first(holder: dict[str, Any], layout: _Layout) -> bool:
    """Whether a bare pair is x, y: so it is where rooms have an x, or the maze a width."""
    if keys := position_keys(layout.rooms[0]):
        return keys[1].lower() == "x" and layout.has_places
    return (_size_key(holder, "cols") or "").lower() in ("width", "w")


def _end(
    name: str, holders: list[dict[str, Any]], layout: _Layout, indices: NDArray[np.intp]
) -> Cell | None:
    """The start or the goal, given beside the rooms or flagged in one of them."""
    index = None
    for holder in holders:
        if key := _end_key(name, holder):
            value = holder[key]
            keys = position_keys(value) or ((1, 0) if _is_x_first(holder, layout) else (0, 1))
            place = value[keys[0]] - layout.first, value[keys[1]] - layout.first
            # Where only their order places the rooms, a position is in the maze as it stands.
            grid = layout.indices if layout.has_places else indices
            if not (0 <= place[0] < len(grid) and 0 <= place[1] < grid.shape[1]):
                raise MazeError(f"The {name} {named(place)} is not one of this file's rooms.")
            index = int(grid[place])
    for number, room in enumerate(layout.rooms if index is None else []):
        if isinstance(room, dict) and any(
            v is True and _is_end_flag(name, k) for k, v in room.items()
        ):
            index = number
            break
    return None if index is None else divmod(int((indices == index).argmax()), indices.shape[1])


def _is_end_flag(name: str, key: str) -> bool:
    return bool(_ENDS[name].fullmatch(key.lower().replace("_", "")))


def _pen(
    text: str,
    document: Any,
    path: tuple[str, ...],
    shape: Shape,
    layout: _Layout,
    fit: Fit,
    set_is_wall: bool,
    is_turned: bool,
) -> JsonPen:
    room = shape.template(layout.rooms[0], fit.bits)
    if isinstance(room, dict):
        room = {k: v for k, v in room.items() if not any(_is_end_flag(name, k) for name in _ENDS)}
    if keys := position_keys(room):
        room |= {keys[0]: "$row", keys[1]: "$col"}
    is_numeric = not shape.listed and type(shape.holder(layout.rooms[0])[shape.keys[0]]) is int
    flags = (0, 1) if is_numeric else (False, True)
    indent = re.match(r"\s*[\[{]\n( {1,8})\S", text)
    is_keyed = isinstance(_at(document, path), dict)
    return JsonPen(
        _document(document, path, layout),
        room,
        flags if set_is_wall else flags[::-1],
        shape.keys if shape.listed else "NESW",
        nested=layout.nested or is_keyed,
        by_column=bool(keys)
        and not is_turned
        and layout.indices.shape[1] > 1
        and int(layout.indices[0, 1]) > 1,
        first=0 if is_keyed else layout.first,
        indent=len(indent[1]) if indent else None,
        tight=", " not in text[:HEAD],
    )


def _document(value: Any, path: tuple[str, ...], layout: _Layout) -> Any:
    """The document with blanks for its rooms, size and ends. Long extras are left out."""
    if not path:
        return "$rooms"
    blanks = {path[0]: _document(value[path[0]], path[1:], layout)}
    blanks |= {key: f"${size}" for size in _SIZES if (key := _size_key(value, size))}
    for name in _ENDS:
        if key := _end_key(name, value):
            row, col = f"${name}_row", f"${name}_col"
            pair = [col, row] if _is_x_first(value, layout) else [row, col]
            keys = position_keys(value[key])
            blanks[key] = value[key] | {keys[0]: row, keys[1]: col} if keys else pair
    kept = (
        key for key, each in value.items() if key in blanks or not isinstance(each, list | dict)
    )
    return {key: blanks.get(key, value[key]) for key in kept}
