"""The connection to the store's database, which outlasts the database's failures."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import sqlalchemy as sql
from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from webapp.core.errors import UnavailableError
from webapp.store.address import BadAddressError, cause_of, engine_for, is_hopeless
from webapp.store.schema import prepare

STILL_FINE = "Mazes small enough to travel in their link still work."
START_PATIENCE = 1.0  # seconds that a starting server waits to hear from its database

_log = logging.getLogger(__name__)


class StoreFullError(UnavailableError):
    status = 507


class Database:
    """Connects on first use, and afresh after a failure or once its SQLite file is replaced."""

    def __init__(self, url: str) -> None:
        self._url = url
        self._engine: sql.Engine | None = None
        self._file: int | None = None
        self._swapping = threading.Lock()

    @contextmanager
    def transaction(self) -> Iterator[sql.Connection]:
        engine = None
        try:
            engine = self._engine
            if engine is None or _file_of(engine) != self._file:
                engine = engine_for(self._url)
                self._adopt(engine)
            with engine.begin() as db:
                yield db
        except IntegrityError:
            raise
        except (SQLAlchemyError, OSError, BadAddressError) as error:
            self.close()
            cause = cause_of(error, engine.url if engine else None)
            _log.error("The store failed: %s", cause)
            if any(words in cause for words in ("disk is full", "No space left")):
                raise StoreFullError(
                    f"The server's disk is full, so large mazes cannot be stored. {STILL_FINE}"
                ) from error
            raise UnavailableError(
                f"The database for large mazes cannot be reached or written. {STILL_FINE}"
            ) from error

    def close(self) -> None:
        self._swap(None)

    def _adopt(self, engine: sql.Engine) -> None:
        try:
            prepare(engine)  # outside the lock, or requests would queue up behind a silent database
        except BaseException:
            engine.dispose()
            raise
        self._swap(engine)

    def _swap(self, engine: sql.Engine | None) -> None:
        with self._swapping:
            old, self._engine = self._engine, engine
            self._file = _file_of(engine) if engine else None
        if old:
            old.dispose()


def _file_of(engine: sql.Engine) -> int | None:
    """Which file SQLite's path names now. Open connections would go on reading a deleted one."""
    with suppress(OSError):
        if engine.name == "sqlite":
            return Path(engine.url.database or "").stat().st_ino
    return None


def check_at_start(url: str) -> None:
    """Raise if this URL can never work. A database that is only out of reach is logged."""
    engine = engine_for(url)
    refusals: list[str] = []

    def connect() -> None:
        try:
            prepare(engine)
        except (SQLAlchemyError, OSError, ValueError) as error:
            cause = cause_of(error, engine.url)
            if is_hopeless(cause):
                refusals.append(cause)
            if not refusals or gave_up.is_set():
                _log.warning("The store cannot be reached for now: %s. %s", cause, STILL_FINE)
        finally:
            engine.dispose()

    gave_up, attempt = threading.Event(), threading.Thread(target=connect, daemon=True)
    attempt.start()
    attempt.join(START_PATIENCE)
    gave_up.set()
    if refusals:
        raise BadAddressError(refusals[0])
