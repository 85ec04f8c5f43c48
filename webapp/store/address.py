"""From MAZE_DATABASE_URL to an engine. No message here ever repeats the URL's password."""

import re
from pathlib import Path

import platformdirs
import sqlalchemy as sql
from sqlalchemy.exc import SQLAlchemyError

from webapp.core.errors import MazeError

_EXAMPLES = "Write it as sqlite:///mazes.sqlite3 or postgresql://user:password@host:5432/database."
# What SQLite and PostgreSQL say when waiting will not help. Neither gives a code while connecting.
_HOPELESS = re.compile(
    r"not a database|authentication failed|no password supplied|no pg_hba.conf entry"
    r'|(database|role) ".*" does not exist|invalid .*(option|value)'
)


class BadAddressError(MazeError):
    status = 503

    def __init__(self, cause: str) -> None:
        super().__init__(f"MAZE_DATABASE_URL cannot be used: {cause}")


def engine_for(text: str) -> sql.Engine:
    """This does not connect yet. An empty URL means SQLite in the user's data folder."""
    url = _parsed(text) if text else _default()
    try:
        if url.get_backend_name() == "sqlite":
            engine = sql.create_engine(url, connect_args={"timeout": 15})
        else:
            engine = sql.create_engine(url, pool_pre_ping=True, connect_args={"connect_timeout": 3})
    except ImportError:
        raise BadAddressError(
            f"the driver for {url.drivername} is not installed. "
            'For postgresql://, run pip install ".[postgres]" in the clone.'
        ) from None
    except (SQLAlchemyError, ValueError, TypeError) as error:
        raise BadAddressError(cause_of(error, url)) from None
    if engine.dialect.is_async:
        raise BadAddressError(f"{url.drivername} is an asynchronous driver. {_EXAMPLES}")
    return engine


def cause_of(error: Exception, url: sql.URL | None) -> str:
    """The driver's own words, on one line."""
    cause = str(getattr(error, "orig", error))
    passwords = (url.password, *url.normalized_query.get("password", ())) if url else ()
    for password in filter(None, passwords):
        cause = re.sub(rf"(?<!\w){re.escape(password)}(?!\w)", "***", cause)
    return " ".join(cause.split())


def is_hopeless(cause: str) -> bool:
    return bool(_HOPELESS.search(cause))


def _default() -> sql.URL:
    folder = platformdirs.user_data_path("maze-solver", appauthor=False, ensure_exists=True)
    return sql.URL.create("sqlite", database=str(folder / "mazes.sqlite3"))


def _parsed(text: str) -> sql.URL:
    try:
        url = sql.make_url(text)
    except (SQLAlchemyError, ValueError):  # their messages may quote the password
        raise BadAddressError(f"it is not a URL, or its port is no number. {_EXAMPLES}") from None
    backend = url.get_backend_name()
    if backend not in ("sqlite", "postgres", "postgresql"):
        raise BadAddressError(f"the store needs SQLite or PostgreSQL, not {backend}. {_EXAMPLES}")
    if backend == "sqlite":
        if url.host or url.username or url.database in (None, "", ":memory:"):
            raise BadAddressError(f"it must name a file, after three slashes. {_EXAMPLES}")
        if Path(url.database or "").is_dir():
            raise BadAddressError(f"{url.database} is a folder. Name a file in it.")
        return url
    if url.password and "@" in f"{url.host}{url.database}":
        raise BadAddressError("its password holds an @, which a URL must write as %40.")
    if not 0 < (5432 if url.port is None else url.port) < 65536:
        raise BadAddressError("its port must be from 1 to 65535.")
    return url if "+" in url.drivername else url.set(drivername="postgresql+psycopg")
