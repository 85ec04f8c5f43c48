"""The shapes that one room takes in JSON, and what a program calls its parts."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

_SIDE_NAMES = {
    "N": "n north top up u t",
    "E": "e east right r",
    "S": "s south bottom down d b",
    "W": "w west left l",
}
_SIDES = {name: side for side, names in _SIDE_NAMES.items() for name in names.split()}
_FILLER = re.compile(r"walls?|has|is|can|go|open|passage|door|[_ -]")
ROW_KEYS, COL_KEYS = ("row", "y", "r", "i"), ("col", "column", "x", "c", "j")
_OPEN_WORDS = re.compile(r"open|pass|door|link|exit|can|conn|neighb|path|dir|move", re.IGNORECASE)


class Shape(NamedTuple):
    """How a file's rooms hold their flags."""

    path: tuple[str, ...]  # the keys that lead from a room to its flags
    keys: tuple[Any, ...]  # of the four flags there: north, east, south, west if `named`
    named: bool
    listed: bool = False  # a room lists some of the keys, as in ["N", "W"] or "NW"

    @property
    def says_open(self) -> bool:
        """Whether the names suggest that a set flag is a way through."""
        words = " ".join(map(str, (*self.path, *self.keys)))
        return bool(_OPEN_WORDS.search(words)) and "wall" not in words.lower()

    def holder(self, room: Any) -> Any:
        for key in self.path:
            room = room[key]
        return room

    def codes(self, rooms: list[Any]) -> NDArray[np.uint8]:
        """Raises LookupError, TypeError or ValueError if a room has another shape."""
        holders = list(map(self.holder, rooms))
        if self.listed:
            flags = np.array([[key in each for each in holders] for key in self.keys])
        else:
            flags = np.array([[each[key] for each in holders] for key in self.keys])
        if flags.ndim != 2 or flags.dtype.kind not in "bi" or flags.min() < 0 or flags.max() > 1:
            raise ValueError
        return (np.array([1, 2, 4, 8]) @ flags).astype(np.uint8)  # type: ignore[no-any-return]

    def template(self, room: Any, sides: str, depth: int = 0) -> Any:
        """The room with blanks for its flags. `sides` has the side of each of `keys`."""
        if depth < len(self.path):
            key = self.path[depth]
            return room | {key: self.template(room[key], sides, depth + 1)}
        if self.listed:
            return "$letters" if isinstance(room, str) else "$names"
        blanks = {key: f"${side}" for key, side in zip(self.keys, sides, strict=True)}
        return room | blanks if isinstance(room, dict) else list(blanks.values())


def _side(name: object) -> str:
    return _SIDES.get(_FILLER.sub("", name.lower()), "") if isinstance(name, str) else ""


def by_side(names: list[Any]) -> tuple[str, ...] | None:
    """The four of these names that are sides, from the north round to the west."""
    sides = {_side(name): name for name in sorted(names, key=lambda name: len(str(name)))}
    return tuple(sides[side] for side in "NESW") if sides.keys() >= set("NESW") else None


def shape_of(rooms: list[Any], path: tuple[str, ...] = ()) -> Shape | None:
    """`rooms` are all of a file's rooms, or the same part of each."""
    first = rooms[0]
    if isinstance(first, dict):
        if keys := by_side([key for key, value in first.items() if isinstance(value, int)]):
            return Shape(path, keys, named=True)
        for key in list(first)[: 20 if not path else 0]:
            parts = [room.get(key) for room in rooms if isinstance(room, dict)]
            if not isinstance(first[key], int) and (shape := shape_of(parts, (key,))):
                return shape
    elif isinstance(first, list) and [isinstance(flag, int) for flag in first[:5]] == [True] * 4:
        return Shape(path, (0, 1, 2, 3), named=False)
    elif isinstance(first, list | str) and all(type(room) is type(first) for room in rooms):
        names = {name if isinstance(name, str) else "" for room in rooms for name in room}
        if len(names) == 4 and (keys := by_side(list(names))):
            return Shape(path, keys, named=True, listed=True)
    return None


def position_keys(value: object) -> tuple[str, str] | None:
    """The keys of an object's row and column."""
    if not isinstance(value, dict):
        return None
    keys = {key.lower(): key for key, each in value.items() if type(each) is int}
    row, col = (next((keys[k] for k in usual if k in keys), "") for usual in (ROW_KEYS, COL_KEYS))
    return (row, col) if row and col else None


def first_key(value: dict[str, Any], wanted: Callable[[str, Any], object]) -> str | None:
    """The first key that is wanted, given its letters in lower case and its value."""
    return next((k for k, v in value.items() if wanted(re.sub(r"[\W_]", "", k.lower()), v)), None)
