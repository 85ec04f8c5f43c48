"""The store, on SQLite and, where TEST_POSTGRES_URL names a server, on PostgreSQL too."""

import http.client
import json
import os
import shutil
import socket
import sqlite3
import threading
import time
import traceback
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from types import SimpleNamespace

import pytest
import sqlalchemy as sql

from tests.helpers import ROOT, bits
from tests.servers import Server
from webapp.core import Recipe, generate
from webapp.core.errors import UnavailableError
from webapp.settings import Settings
from webapp.store import Store, StoreFullError, check_at_start, schema
from webapp.store.address import BadAddressError, engine_for
from webapp.web import create_app

# Written by version 1.0, with the links that it gave out. Add to these files; never edit them.
FROZEN = ROOT / "tests" / "frozen_store"
DRAFT, PERMANENT = "8b951a2bae46a09d1fd0d4dfab25d6e7", "ea9060d5ed5412646e6286ae39185e02"
RELEASED_ON_POSTGRESQL = """
    CREATE TABLE mazes (
        key VARCHAR(32) PRIMARY KEY, permanent BOOLEAN NOT NULL, created DOUBLE PRECISION NOT NULL,
        size BIGINT NOT NULL, record BYTEA NOT NULL);
    CREATE INDEX mazes_by_age ON mazes (permanent, created, size)
"""


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request, tmp_path):
    if request.param == "sqlite":
        yield f"sqlite:///{tmp_path}/store.db"
        return
    if not (server := os.environ.get("TEST_POSTGRES_URL")):
        pytest.skip("TEST_POSTGRES_URL is not set; .ci/run sets it")
    name, address = f"maze_{uuid.uuid4().hex}", sql.make_url(server)
    admin = sql.create_engine(
        address.set(drivername="postgresql+psycopg"), isolation_level="AUTOCOMMIT"
    )
    with admin.connect() as db:
        db.exec_driver_sql(f"CREATE DATABASE {name}")
        yield address.set(database=name).render_as_string(hide_password=False)
        db.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    admin.dispose()


def test_put_get_keep_and_delete(url):
    with closing(Store(url, 100)) as store:
        store.put("a", b"\0maze")
        assert (store.get("a"), store.is_permanent("a")) == (b"\0maze", False)
        assert (store.keep("a"), store.keep("b")) == (True, False)
        store.put("a", b"\0maze")
        assert store.is_permanent("a")
        assert (store.delete("a"), store.get("a"), store.is_permanent("a")) == (True, None, None)


@pytest.fixture
def wait(monkeypatch):
    """Moves the store's clock on by some days."""
    clock = SimpleNamespace(now=time.time())
    monkeypatch.setattr("webapp.store.time", SimpleNamespace(time=lambda: clock.now))
    return lambda days: setattr(clock, "now", clock.now + days * 24 * 3600)


def held(store, keys):
    return "".join(key for key in keys if store.get(key))


def test_only_the_longest_unused_drafts_make_room(url, wait):
    with closing(Store(url, 40)) as store:
        for key in "abcd":
            store.put(key, bytes(10))
            wait(days=1)
        store.keep("a")
        store.use("b")
        wait(days=31)
        store.put("e", bytes(10))
        assert held(store, "abcde") == "abde"
        with pytest.raises(StoreFullError, match="no room"):
            store.put("f", bytes(25))
        assert held(store, "abcdef") == "abde"


def test_a_draft_used_in_the_last_30_days_is_never_evicted(url, wait):
    with closing(Store(url, 10)) as store:
        store.put("a", bytes(10))
        wait(days=100)
        store.use("a")
        wait(days=0.04)
        store.use("a")  # too soon after the last to be written down
        wait(days=29.99)
        with pytest.raises(StoreFullError):
            store.put("b", bytes(10))
        wait(days=1)
        store.put("b", bytes(10))
        assert (held(store, "ab"), store.use("a")) == ("b", False)


def test_a_run_of_clicks_writes_once(url):
    statements = []

    def record(connection, cursor, statement, *_):
        statements.append(statement.split()[0])

    with closing(Store(url, 10)) as store:
        store.put("a", b"maze")
        sql.event.listen(sql.Engine, "before_cursor_execute", record)
        try:
            assert all(store.use("a") for _ in range(20))
        finally:
            sql.event.remove(sql.Engine, "before_cursor_execute", record)
    assert [word for word in statements if word != "SELECT"] == ["UPDATE"]


@pytest.fixture
def released(url):
    """A store as version 1.0 left it, last written long ago."""
    engine = engine_for(url)
    if engine.name == "sqlite":
        shutil.copy(FROZEN / "released.sqlite3", engine.url.database)
    with engine.begin() as db:
        if engine.name == "postgresql":
            db.exec_driver_sql(RELEASED_ON_POSTGRESQL)
            with closing(sqlite3.connect(FROZEN / "released.sqlite3")) as frozen:
                rows = frozen.execute("SELECT * FROM mazes").fetchall()
            db.exec_driver_sql("INSERT INTO mazes VALUES (%s, %s = 1, %s, %s, %s)", rows)
        db.exec_driver_sql("UPDATE mazes SET created = 0")
    engine.dispose()
    return url


def test_every_link_to_the_released_store_opens(released):
    app = create_app(Settings(released, warm_up=0))
    with closing(app.extensions["maze"].links.store):
        for frozen in json.loads((FROZEN / "links.json").read_text()):
            cells = [list(row) for row in (FROZEN / f"{frozen['maze']}.txt").read_text().split()]
            for row, col in frozen["flipped"]:
                cells[row][col] = {"1": "0", "#": "."}[cells[row][col]]
            text = app.test_client().get(f"{frozen['link']}/maze.txt").text
            assert [list(row) for row in text.split()] == cells
            assert f'data-moves="{frozen["moves"]}"' in app.test_client().get(frozen["link"]).text


def test_the_released_stores_drafts_count_as_used_on_the_day_of_the_upgrade(released, wait):
    with closing(Store(released, 4000)) as store:
        assert (store.is_permanent(DRAFT), store.is_permanent(PERMANENT)) == (False, True)
        wait(days=29)
        with pytest.raises(StoreFullError):
            store.put("new", bytes(1000))
        wait(days=2)
        store.put("new", bytes(1000))
        assert (store.is_permanent(DRAFT), store.is_permanent(PERMANENT)) == (None, True)


def test_servers_that_start_together_migrate_once(released, caplog, monkeypatch):
    together, migrate = threading.Barrier(6), schema._record_use

    def slowly(db):
        time.sleep(0.2)  # so that the others are sure to arrive meanwhile
        migrate(db)

    monkeypatch.setattr(schema, "_record_use", slowly)

    def first_use(_):
        with closing(Store(released, 4000)) as store:
            together.wait()
            return store.use(DRAFT), len(store.get(DRAFT))

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(first_use, range(6))) == [(True, 1747)] * 6
    assert caplog.messages == []


def test_a_released_store_that_cannot_be_written_is_still_read():
    url = f"sqlite:///{(FROZEN / 'released.sqlite3').as_uri()}?mode=ro&uri=true"
    with closing(Store(url, 4000)) as store:
        assert (store.use(DRAFT), len(store.get(DRAFT))) == (True, 1747)
        with pytest.raises(UnavailableError, match="written"):
            store.put("new", b"maze")


def test_servers_that_start_together_share_an_empty_database(url):
    def first_write(number):
        with closing(Store(url, 1000)) as store:
            store.put(str(number % 3), b"maze")
            return store.get(str(number % 3))

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(first_write, range(6))) == [b"maze"] * 6


def share(server, seed):
    text = bits(generate(Recipe(201, 201, seed=seed))).encode()
    link = json.loads(server.fetch("/api/share", text)[1])["url"]
    return link.removeprefix(server.url) + "/maze.txt", text


def test_two_servers_open_each_others_links(url):
    with Server(url) as first, Server(url) as second:
        for maker, opener, seed in ((first, second, 1), (second, first, 2)):
            path, text = share(maker, seed)
            assert opener.fetch(path) == (200, text)


def test_links_handed_out_survive_a_kill_during_other_writes(url):
    handed_out, enough = [], threading.Event()

    def keep_sharing(first_seed):
        with suppress(OSError, http.client.HTTPException):
            for seed in range(first_seed, first_seed + 1000):
                handed_out.append(share(server, seed))
                if len(handed_out) >= 20:
                    enough.set()

    with Server(url) as server:
        with ThreadPoolExecutor(4) as pool:
            writers = [pool.submit(keep_sharing, 1000 * number) for number in range(4)]
            assert enough.wait(60)
            server.kill()
        assert [writer.result() for writer in writers] == [None] * 4
        server.start()
        for path, text in handed_out:
            assert server.fetch(path) == (200, text)


def test_a_full_disk_is_named(tmp_path):
    def shrink_the_disk(connection, _):
        connection.execute("PRAGMA max_page_count = 10")

    sql.event.listen(sql.Engine, "connect", shrink_the_disk)
    try:
        with closing(Store(f"sqlite:///{tmp_path}/store.db", 10**9)) as store:
            store.put("small", b"maze")
            with pytest.raises(StoreFullError, match="disk is full"):
                store.put("large", bytes(10**6))
            assert store.get("small") == b"maze"
    finally:
        sql.event.remove(sql.Engine, "connect", shrink_the_disk)


def test_an_unreachable_database_is_named(tmp_path):
    with pytest.raises(UnavailableError, match="cannot be reached"):
        Store(f"postgresql:///mazes?host={tmp_path}", 100).get("a")


@pytest.mark.skipif(os.name == "nt", reason="Windows does not let an open file be deleted")
def test_a_deleted_file_is_made_again_and_a_restored_one_is_read(tmp_path):
    file = tmp_path / "store.db"
    with closing(Store(f"sqlite:///{file}", 10_000)) as store:
        store.put("a", b"maze")
        file.unlink()
        store.put("b", b"maze")
        assert (held(store, "ab"), file.exists()) == ("b", True)
        file.unlink()
        shutil.copy(FROZEN / "released.sqlite3", file)
        assert (store.use(DRAFT), store.use("b")) == (True, False)


def test_a_dropped_table_costs_one_request(url):
    with closing(Store(url, 100)) as store:
        store.put("a", b"maze")
        engine = engine_for(url)
        with engine.begin() as db:
            db.exec_driver_sql("DROP TABLE mazes")
        engine.dispose()
        with pytest.raises(UnavailableError):
            store.get("a")
        store.put("b", b"maze")
        assert held(store, "ab") == "b"


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("mazes.db", "not a URL"),
        ("postgresql//maze:s3cret@localhost/maze", "not a URL"),
        ("postgresql://maze:s3cret/maze", "port"),
        ("postgresql://maze:s3cret@localhost:port/maze", "port"),
        ("postgresql://maze:s3cret@localhost:99999/maze", "port"),
        ("postgresql://maze:my@s3cret@localhost/maze", "%40"),
        ("postgresql+pg9000://maze:s3cret@localhost/maze", "pg9000"),
        ("postgresql+pg8000://maze:s3cret@localhost/maze", "not installed"),
        ("postgresql://maze:s3cret@/maze?host=FOLDER&colour=red", "colour"),
        ("mysql://maze:s3cret@localhost/maze", "not mysql"),
        ("sqlite://", "name a file"),
        ("sqlite://mazes.db", "three slashes"),
        ("sqlite:///FOLDER", "is a folder"),
        ("sqlite:///FOLDER/notes.txt", "not a database"),
        ("sqlite:///FOLDER/store.db?timeout=long", "long"),
    ],
)
def test_a_bad_url_is_refused_at_start_without_its_password(bad, cause, tmp_path, monkeypatch):
    monkeypatch.setattr("webapp.store.database.START_PATIENCE", 60)
    (tmp_path / "notes.txt").write_text("This is not a database, but it is long enough. " * 9)
    with pytest.raises(BadAddressError, match=cause) as refusal:
        create_app(Settings(bad.replace("FOLDER", str(tmp_path)), warm_up=0))
    assert "s3cret" not in "".join(traceback.format_exception(refusal.value))


@pytest.mark.parametrize("url", ["postgresql"], indirect=True)
def test_a_database_that_postgresql_does_not_have_is_refused_at_start(url, monkeypatch):
    monkeypatch.setattr("webapp.store.database.START_PATIENCE", 60)
    check_at_start(url)
    with pytest.raises(BadAddressError, match="does not exist"):
        check_at_start(url.replace("/maze_", "/misspelt_"))


def test_a_server_starts_while_its_database_is_silent():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"postgresql://maze@127.0.0.1:{silent.getsockname()[1]}/maze"
        client = create_app(Settings(url, warm_up=0)).test_client()
        link = client.post("/api/share", data="S0\n1E").json["url"]
        assert client.get(link).status_code == 200
