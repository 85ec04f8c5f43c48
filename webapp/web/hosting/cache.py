"""Recent results, within a budget of bytes."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from cachetools import LRUCache

from webapp.core import Maze

Value = TypeVar("Value")

_OVERHEAD = 20_000  # bytes charged for an entry's key and objects, which also bounds their number


class Cache:
    def __init__(self, budget: int) -> None:
        self.budget = budget
        self._entries: LRUCache[Hashable, tuple[Any, int]] = LRUCache(budget, lambda e: e[1])
        self._lock = threading.Lock()

    def get(self, key: Hashable, make: Callable[[], Value], size: Callable[[Value], int]) -> Value:
        value: Value | None = self.find(key)
        if value is None:
            value = make()
            self.put(key, value, size(value))
        return value

    def find(self, key: Hashable) -> Any:
        """None if it is not here."""
        with self._lock:
            return self._entries.get(key, (None, 0))[0]

    def put(self, key: Hashable, value: object, size: int) -> None:
        if size + _OVERHEAD <= self.budget:
            with self._lock:
                self._entries[key] = value, size + _OVERHEAD

    def drop(self, key: Hashable) -> None:
        with self._lock:
            self._entries.pop(key, None)


def maze_bytes(maze: Maze) -> int:
    """What a maze holds once it has derived its `walls`, `costs` and `blocks`, as use will do."""
    has_own_walls = len(maze.legend) > 2  # otherwise they are a view of the cells
    has_costs = any(symbol.cost > 1 for symbol in maze.legend)
    lattices = 0 if maze.lattice is None else 2 * maze.lattice.size
    objects = 120 * len(maze.goals) + 200 * len(maze.legend)
    return maze.cells.size * (1 + has_own_walls + has_costs) + lattices + objects
