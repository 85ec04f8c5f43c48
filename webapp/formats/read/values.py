"""Options as they are typed, to numbers and positions."""

import re
from collections.abc import Mapping

from webapp.core.errors import MazeError, quoted
from webapp.core.maze import Cell

Values = Mapping[str, str]


def whole(values: Values, name: str, default: int | None = None) -> int:
    text = values.get(name, "").strip()
    if not text and default is not None:
        return default
    if not re.fullmatch(r"[0-9]{1,20}", text):
        found = f", not {quoted(text)}" if text else ""
        raise MazeError(f"Give {name} as a whole number{found}.")
    return int(text)


def cell(values: Values, name: str) -> Cell | None:
    if not (text := values.get(name, "").strip()):
        return None
    if not (pair := re.fullmatch(r"\(?(-?[0-9]{1,9})[, ] *(-?[0-9]{1,9})\)?", text)):
        raise MazeError(f"Give {name} as row,col, such as 3,0, not {quoted(text)}.")
    return int(pair[1]), int(pair[2])


def box(values: Values, name: str) -> tuple[int, int, int, int] | None:
    if not (text := values.get(name, "").strip()):
        return None
    if sides := re.fullmatch(", *".join(["([0-9]{1,9})"] * 4), text):
        left, top, right, bottom = map(int, sides.groups())
        if left < right and top < bottom:
            return left, top, right, bottom
    raise MazeError(
        f"Give {name} as left,top,right,bottom in pixels, such as 10,10,400,300, "
        f"not {quoted(text)}."
    )
