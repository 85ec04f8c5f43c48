"""The store's one table, and bringing an older database up to it."""

import logging
import time

import sqlalchemy as sql
from sqlalchemy.exc import DBAPIError

_schema = sql.MetaData()
mazes = sql.Table(
    "mazes",
    _schema,
    sql.Column("key", sql.String(32), primary_key=True),
    sql.Column("permanent", sql.Boolean, nullable=False),
    sql.Column("created", sql.Double, nullable=False),
    sql.Column("size", sql.BigInteger, nullable=False),
    sql.Column("record", sql.LargeBinary, nullable=False),
    sql.Column("used", sql.Double, nullable=False),
)
_by_use = sql.Index("mazes_by_use", mazes.c.permanent, mazes.c.used, mazes.c.size)


def prepare(engine: sql.Engine) -> None:
    """Create or migrate the table. One that is up to date is only read."""
    with engine.connect() as db:
        columns = _columns(db)
    if "used" in columns:
        return
    try:
        _create_or_migrate(engine)
    except DBAPIError as error:
        if not columns:
            raise
        # Reading needs no new column, so links go on opening. The next connection tries again.
        logging.getLogger(__name__).error("The store cannot be upgraded: %s", error.orig)


def _create_or_migrate(engine: sql.Engine) -> None:
    with engine.begin() as db:
        # Several servers may start together, so they take turns, and each looks again.
        if engine.name == "sqlite":
            db.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            db.exec_driver_sql("SELECT pg_advisory_xact_lock(1835104869)")
        _schema.create_all(db)
        if "used" not in _columns(db):
            _record_use(db)


def _columns(db: sql.Connection) -> list[str]:
    inspector = sql.inspect(db)
    found = inspector.get_columns(mazes.name) if inspector.has_table(mazes.name) else []
    return [column["name"] for column in found]


def _record_use(db: sql.Connection) -> None:
    """Version 1.0 did not record use, so any of its drafts may have been used today.

    A constant default says so without rewriting a single row.
    """
    db.exec_driver_sql(
        f"ALTER TABLE mazes ADD COLUMN used DOUBLE PRECISION NOT NULL DEFAULT {time.time():.0f}"
    )
    db.exec_driver_sql("DROP INDEX IF EXISTS mazes_by_age")
    _by_use.create(db)
