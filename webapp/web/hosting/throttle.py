"""Fair shares: a bounded queue for heavy jobs, and an allowance of storage for each client."""

import ipaddress
import threading
import time
from contextlib import suppress
from typing import NamedTuple

from cachetools import TTLCache

from webapp.core.errors import UnavailableError

HOUR = 3600
CROWD = 50  # light requests a second
LONGEST_REST = 1.0  # seconds


class Turn(NamedTuple):
    began: float
    passers_by: int


class BusyError(UnavailableError):
    retry_after = 2


class AllowanceError(UnavailableError):
    status = 429
    retry_after = 600


class Gate:
    """Lets a few heavy jobs run and a few more wait, and turns the rest away.

    After a job that held up a crowd of other requests, the next one waits for them to catch up.
    """

    def __init__(self, running: int, waiting: int) -> None:
        self._places = threading.BoundedSemaphore(running + waiting)
        self._turns = threading.BoundedSemaphore(running)
        self._passers_by = 0
        self._rest_until = 0.0

    def pass_by(self) -> None:
        self._passers_by += 1

    def enter(self) -> Turn:
        if not self._places.acquire(blocking=False):
            raise BusyError("The server is busy with other large jobs. Try again in a moment.")
        self._turns.acquire()
        time.sleep(max(0, self._rest_until - time.monotonic()))
        return Turn(time.monotonic(), self._passers_by)

    def leave(self, turn: Turn) -> None:
        now = time.monotonic()
        if self._passers_by - turn.passers_by > CROWD * max(now - turn.began, 0.2):
            self._rest_until = now + min(3 * (now - turn.began), LONGEST_REST)
        self._turns.release()
        self._places.release()


class Allowance:
    """What each address has spent, draining at its hourly rate."""

    def __init__(self, per_hour: int) -> None:
        self._per_hour = per_hour
        self._spent: TTLCache[str, tuple[float, float]] = TTLCache(100_000, HOUR)
        self._lock = threading.Lock()

    def spend(self, address: str, amount: int) -> None:
        with suppress(ValueError):
            parsed = ipaddress.IPv6Address(address)  # one household has a whole /64
            address = str(parsed.ipv4_mapped or int(parsed) >> 64)
        with self._lock:
            now = time.monotonic()
            spent, then = self._spent.get(address, (0, now))
            spent = max(0, spent - (now - then) * self._per_hour / HOUR) + amount
            if spent > self._per_hour:
                raise AllowanceError(
                    "You have stored as many large mazes as this server allows in an hour. "
                    "Try again later; smaller mazes still work."
                )
            self._spent[address] = (spent, now)
