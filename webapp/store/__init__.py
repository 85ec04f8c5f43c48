"""Large mazes by content hash, in SQLite or PostgreSQL.

A maze is a draft until it is shared or its link is opened, and permanent from then on. Only when
the quota is reached do drafts make room, and only those that nobody has used for 30 days.
"""

import threading
import time
from contextlib import suppress

import sqlalchemy as sql
from cachetools import TTLCache
from sqlalchemy.exc import IntegrityError

from webapp.core.errors import UnavailableError
from webapp.store.database import STILL_FINE, Database, StoreFullError, check_at_start
from webapp.store.schema import mazes

__all__ = ["Store", "StoreFullError", "check_at_start"]

DRAFT_LIFE = 30 * 24 * 3600  # seconds from a draft's last use until it may be evicted
USE_INTERVAL = 3600  # seconds; a process writes down a draft's use no more often than this

_is_draft = sql.not_(mazes.c.permanent)
# Built once, because every click on a stored maze asks it.
_permanence = sql.select(mazes.c.permanent).where(mazes.c.key == sql.bindparam("key"))


class Store:
    def __init__(self, url: str, quota: int) -> None:
        self._database, self._quota = Database(url), quota
        self._lately_used: TTLCache[str, bool] = TTLCache(10_000, USE_INTERVAL, time.time)
        self._lock = threading.Lock()

    def is_permanent(self, key: str) -> bool | None:
        """None if the maze is not here."""
        with self._database.transaction() as db:
            found: bool | None = db.scalar(_permanence, {"key": key})
        return found

    def use(self, key: str) -> bool:
        """Protect a maze from eviction for another 30 days; false if it is not here."""
        if (permanent := self.is_permanent(key)) is not False:
            return bool(permanent)
        with self._lock:
            if key in self._lately_used:
                return True
        # A database that can be read but not written must still let the maze be seen.
        with suppress(UnavailableError):
            if not self._update(key, used=time.time()):
                return False
            with self._lock:
                self._lately_used[key] = True
        return True

    def get(self, key: str) -> bytes | None:
        with self._database.transaction() as db:
            found: bytes | None = db.scalar(sql.select(mazes.c.record).where(mazes.c.key == key))
        return found

    def put(self, key: str, record: bytes) -> None:
        """Add a draft, unless the maze is here already."""
        now = time.time()
        row = {"key": key, "permanent": False, "created": now, "used": now, "size": len(record)}
        with suppress(IntegrityError), self._database.transaction() as db:
            db.execute(mazes.insert(), {**row, "record": record})
            self._make_room(db)

    def keep(self, key: str) -> bool:
        """Make a maze permanent; false if it is not here."""
        return self._update(key, permanent=True)

    def delete(self, key: str) -> bool:
        with self._database.transaction() as db:
            return bool(db.execute(mazes.delete().where(mazes.c.key == key)).rowcount)

    def close(self) -> None:
        self._database.close()

    def _update(self, key: str, **values: object) -> bool:
        with self._database.transaction() as db:
            return bool(
                db.execute(mazes.update().where(mazes.c.key == key).values(values)).rowcount
            )

    def _make_room(self, db: sql.Connection) -> None:
        """Evict the longest unused drafts. If that is not enough, raising restores them."""
        excess = (db.scalar(sql.select(sql.func.sum(mazes.c.size))) or 0) - self._quota
        if excess <= 0:
            return
        # The last use may have come up to an interval after the one that was written down.
        is_stale = _is_draft & (mazes.c.used < time.time() - DRAFT_LIFE - USE_INTERVAL)
        stale = sql.select(mazes.c.key, mazes.c.size).where(is_stale).order_by(mazes.c.used)
        for key, size in db.execute(stale).all():
            # Someone may have used or shared it a moment ago, so the condition is checked again.
            excess -= size * db.execute(mazes.delete().where(is_stale, mazes.c.key == key)).rowcount
            if excess <= 0:
                return
        raise StoreFullError(f"This server has no room left for large mazes. {STILL_FINE}")
