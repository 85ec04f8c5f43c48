"""How large a maze may be, and a way for a server to hear of large work before it is done."""

from collections.abc import Callable
from contextvars import ContextVar

from webapp.core.errors import MazeError, TooLargeError

MAX_CELLS = 40_000_000
MAX_SIDE = 100_000
MAX_GOALS = 10_000

# A file or a link shows its size only once it is being read, so that is when the server is told.
work_listener: ContextVar[Callable[[int], None] | None] = ContextVar("work_listener", default=None)


def expect_work(cells: int) -> None:
    """Announce work like that of solving so many cells. A busy server may make it wait, or fail."""
    if listener := work_listener.get():
        listener(cells)


def check_size(rows: int, cols: int, max_cells: int = MAX_CELLS, rooms: bool = False) -> None:
    """Refuse a size before any memory is spent on it. A room, with its walls, is four cells."""
    if rows < 1 or cols < 1:
        raise MazeError("A maze needs at least one row and one column.")
    size, weight = f"This maze is {rows:,} × {cols:,}", 4 if rooms else 1
    if rows * cols * weight > max_cells:
        unit = "rooms" if rooms else "cells"
        raise TooLargeError(f"{size}, past the limit of {max_cells // weight:,} {unit}.")
    if max(rows, cols) > MAX_SIDE:
        raise TooLargeError(f"{size}, past the limit of {MAX_SIDE:,} rows or columns.")
    expect_work(rows * cols * weight)


def check_goals(count: int) -> None:
    if count > MAX_GOALS:
        raise TooLargeError(f"This maze has {count:,} goals, past the limit of {MAX_GOALS:,}.")
