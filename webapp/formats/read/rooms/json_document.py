"""The JSON round the rooms: where they are, their order, the size and the ends."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from webapp.core.errors import MazeError
from webapp.core.limits import check_size
from webapp.core.maze import Cell, named
from webapp.formats.read.file_grid import Source
from webapp.formats.read.rooms.json_rooms import first_key, position_keys
from webapp.formats.read.rooms.lists import arranged

_PLACE_KEY = re.compile(r"\D?([0-9]{1,6})[, _-]{1,2}([0-9]{1,6})\D?")  # "(1, 2)" or "1,2"
ENDS = {
    "start": re.compile(r"(is)?(start|entry|entrance|begin|source)(cell|pos\w*|point|node)?"),
    "goal": re.compile(r"(is)?(goal|end|exit|finish|target)(cell|pos\w*|point|node)?"),
}
_SIZES = {"rows": r"(n|num)?rows|height|h", "cols": r"(n|num)?(cols|columns)|width|w"}


@dataclass(frozen=True)
class Layout:
    """The rooms of a file, and which of them is at each place of the grid."""

    rooms: list[Any]
    indices: NDArray[np.intp]
    nested: bool = False
    first: int = 0  # the number that the file gives its first row
    has_places: bool = False


def collections(
    value: Any, path: tuple[str, ...] = (), holder: Any = None
) -> Iterator[tuple[tuple[str, ...], dict[str, Any], Any]]:
    """Each list or object near the top of a document, with its keys and the object it is in."""
    if isinstance(value, list | dict) and value:
        yield path, holder or {}, value
    if isinstance(value, dict) and len(path) < 3 and len(value) <= 50:
        for key, inner in value.items():
            yield from collections(inner, (*path, key), value)


def room_lists(value: Any) -> Iterator[tuple[list[Any], int]]:
    """What could be the rooms here, and how many there are to a row if they come in rows."""
    if isinstance(value, dict):
        if all(map(_PLACE_KEY.fullmatch, value)):
            yield list(value.values()), 0
        return
    if all(isinstance(row, list) and len(row) == len(value[0]) > 0 for row in value):
        yield list(chain.from_iterable(value)), len(value[0])
    yield value, 0


def layout_of(
    source: Source, holder: dict[str, Any], value: Any, rooms: list[Any], width: int
) -> Layout | None:
    places: list[Any] = []
    if isinstance(value, dict):
        places = [re.findall("[0-9]+", key) for key in value]
    elif (keys := position_keys(rooms[0])) and all(position_keys(room) == keys for room in rooms):
        places = [(room[keys[0]], room[keys[1]]) for room in rooms]
    if places:
        table = np.array(places, np.float64).clip(-1, 1e9).astype(np.int64)
        indices, first = arranged(table, source.max_cells, lambda text, _: MazeError(text))
        return Layout(rooms, indices, bool(width), first, has_places=True)
    cols = width or holder.get(_size_key(holder, "cols") or "", 0)
    if cols < 1 or len(rooms) % cols:
        return None
    check_size(len(rooms) // cols, cols, source.max_cells, rooms=True)
    return Layout(rooms, np.arange(len(rooms)).reshape(-1, cols), bool(width))


def _size_key(holder: dict[str, Any], size: str) -> str | None:
    return first_key(
        holder, lambda key, value: type(value) is int and re.fullmatch(_SIZES[size], key)
    )


def value_at(document: Any, path: tuple[str, ...]) -> Any:
    for key in path:
        document = document[key]
    return document


def _end_key(name: str, holder: dict[str, Any]) -> str | None:
    def is_position(value: Any) -> bool:
        is_pair = isinstance(value, list) and list(map(type, value[:3])) == [int, int]
        return is_pair or bool(position_keys(value))

    return first_key(holder, lambda key, value: ENDS[name].fullmatch(key) and is_position(value))


def _is_x_first(holder: dict[str, Any], layout: Layout) -> bool:
    """Whether a bare pair is x, y: so it is where rooms have an x, or the maze a width."""
    if keys := position_keys(layout.rooms[0]):
        return keys[1].lower() == "x" and layout.has_places
    return (_size_key(holder, "cols") or "").lower() in ("width", "w")


def end_of(
    name: str, holders: list[dict[str, Any]], layout: Layout, indices: NDArray[np.intp]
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
            v is True and is_end_flag(name, k) for k, v in room.items()
        ):
            index = number
            break
    return None if index is None else divmod(int((indices == index).argmax()), indices.shape[1])


def is_end_flag(name: str, key: str) -> bool:
    return bool(ENDS[name].fullmatch(key.lower().replace("_", "")))


def document_template(value: Any, path: tuple[str, ...], layout: Layout) -> Any:
    """The document with blanks for its rooms, size and ends. Long extras are left out."""
    if not path:
        return "$rooms"
    blanks = {path[0]: document_template(value[path[0]], path[1:], layout)}
    blanks |= {key: f"${size}" for size in _SIZES if (key := _size_key(value, size))}
    for name in ENDS:
        if key := _end_key(name, value):
            row, col = f"${name}_row", f"${name}_col"
            pair = [col, row] if _is_x_first(value, layout) else [row, col]
            keys = position_keys(value[key])
            blanks[key] = value[key] | {keys[0]: row, keys[1]: col} if keys else pair
    kept = (
        key for key, each in value.items() if key in blanks or not isinstance(each, list | dict)
    )
    return {key: blanks.get(key, value[key]) for key in kept}
