"""Large mazes by content hash, in SQLite or PostgreSQL.

A maze is a draft until it is shared or its link is opened, and permanent from then on. Only when
the quota is reached do the oldest drafts make room.
"""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import platformdirs
import sqlalchemy as sql
from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from webapp.core.errors import UnavailableError

_schema = sql.MetaData()
_mazes = sql.Table(
    "mazes",
    _schema,
    sql.Column("key", sql.String(32), primary_key=True),
    sql.Column("permanent", sql.Boolean, nullable=False),
    sql.Column("created", sql.Double, nullable=False),
    sql.Column("size", sql.BigInteger, nullable=False),
    sql.Column("record", sql.LargeBinary, nullable=False),
    sql.Index("mazes_by_age", "permanent", "created", "size"),
)
_STILL_FINE = "Mazes small enough to travel in their link still work."


class StoreFullError(UnavailableError):
    status = 507


class Store:
    """Connects on first use, and again after any failure."""

    def __init__(self, url: str, quota: int) -> None:
        self._url, self._quota = url, quota
        self._engine: sql.Engine | None = None
        self._opening = threading.Lock()

    def is_permanent(self, key: str) -> bool | None:
        """None if the maze is not here."""
        with self._transaction() as db:
            found: bool | None = db.scalar(
                sql.select(_mazes.c.permanent).where(_mazes.c.key == key)
            )
        return found

    def get(self, key: str) -> bytes | None:
        with self._transaction() as db:
            found: bytes | None = db.scalar(sql.select(_mazes.c.record).where(_mazes.c.key == key))
        return found

    def put(self, key: str, record: bytes) -> None:
        """Add a draft, unless the maze is here already."""
        row = {"key": key, "permanent": False, "created": time.time(), "size": len(record)}
        with suppress(IntegrityError), self._transaction() as db:
            db.execute(_mazes.insert(), {**row, "record": record})
            self._make_room(db, key)

    def keep(self, key: str) -> bool:
        """Make a maze permanent; false if it is not here."""
        with self._transaction() as db:
            update = _mazes.update().where(_mazes.c.key == key).values(permanent=True)
            return bool(db.execute(update).rowcount)

    def delete(self, key: str) -> bool:
        with self._transaction() as db:
            return bool(db.execute(_mazes.delete().where(_mazes.c.key == key)).rowcount)

    def close(self) -> None:
        if self._engine:
            self._engine.dispose()

    def _make_room(self, db: sql.Connection, newcomer: str) -> None:
        excess = (db.scalar(sql.select(sql.func.sum(_mazes.c.size))) or 0) - self._quota
        if excess <= 0:
            return
        is_draft = sql.not_(_mazes.c.permanent) & (_mazes.c.key != newcomer)
        drafts = sql.select(_mazes.c.key, _mazes.c.size).where(is_draft).order_by(_mazes.c.created)
        for key, size in db.execute(drafts).all():
            # Someone may have shared it a moment ago, so the condition is checked again.
            excess -= (
                size * db.execute(_mazes.delete().where(is_draft, _mazes.c.key == key)).rowcount
            )
            if excess <= 0:
                return
        raise StoreFullError(f"This server has no room left for large mazes. {_STILL_FINE}")

    @contextmanager
    def _transaction(self) -> Iterator[sql.Connection]:
        try:
            with self._connected().begin() as db:
                yield db
        except IntegrityError:
            raise
        except (SQLAlchemyError, OSError, ImportError) as error:
            cause = getattr(error, "orig", error)
            logging.getLogger(__name__).error("The store failed: %s", cause)
            if any(words in str(cause) for words in ("disk is full", "No space left")):
                raise StoreFullError(
                    f"The server's disk is full, so large mazes cannot be stored. {_STILL_FINE}"
                ) from error
            raise UnavailableError(
                f"The database for large mazes cannot be reached or written. {_STILL_FINE}"
            ) from error

    def _connected(self) -> sql.Engine:
        if self._engine is None:
            engine = _engine_for(self._url)
            try:
                _create_tables(engine)
            except BaseException:
                engine.dispose()
                raise
            with self._opening:
                if self._engine is None:
                    self._engine = engine
                else:
                    engine.dispose()
        return self._engine


def _engine_for(text: str) -> sql.Engine:
    if not text:
        folder = platformdirs.user_data_path("maze-solver", appauthor=False, ensure_exists=True)
        text = f"sqlite:///{folder / 'mazes.sqlite3'}"
    url = sql.make_url(text)
    if url.get_backend_name() == "sqlite":
        return sql.create_engine(url, connect_args={"timeout": 15})
    if url.drivername in ("postgres", "postgresql"):
        url = url.set(drivername="postgresql+psycopg")
    return sql.create_engine(url, pool_pre_ping=True, connect_args={"connect_timeout": 3})


def _create_tables(engine: sql.Engine) -> None:
    with engine.begin() as db:
        # Several servers may start together on an empty database, so they take turns.
        if engine.name == "sqlite":
            db.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            db.exec_driver_sql("SELECT pg_advisory_xact_lock(1835104869)")
        _schema.create_all(db)
