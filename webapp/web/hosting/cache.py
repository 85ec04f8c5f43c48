"""Recent results, within a budget of bytes."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from cachetools import LRUCache

Value = TypeVar("Value")

_OVERHEAD = 20_000  # bytes charged for an entry's key and objects, which also bounds their number


class Cache:
    def __init__(self, budget: int) -> None:
        self._entries: LRUCache[Hashable, tuple[Any, int]] = LRUCache(budget, lambda e: e[1])
        self._lock = threading.Lock()

    def get(self, key: Hashable, make: Callable[[], Value], size: Callable[[Value], int]) -> Value:
        with self._lock:
            entry = self._entries.get(key)
        if entry is None:
            made = make()
            entry = (made, size(made) + _OVERHEAD)
            if entry[1] <= self._entries.maxsize:
                with self._lock:
                    self._entries[key] = entry
        value: Value = entry[0]
        return value
