"""The store, on SQLite and, where TEST_POSTGRES_URL names a server, on PostgreSQL too."""

import http.client
import json
import os
import threading
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest
import sqlalchemy as sql

from tests.helpers import bits
from tests.servers import Server
from webapp.core import Recipe, generate
from webapp.core.errors import UnavailableError
from webapp.store import Store, StoreFullError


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


def test_only_the_oldest_drafts_make_room(url):
    with closing(Store(url, 30)) as store:
        for key in "abc":
            store.put(key, bytes(10))
        store.keep("a")
        store.put("d", bytes(10))
        assert [key for key in "abcd" if store.get(key)] == ["a", "c", "d"]
        with pytest.raises(StoreFullError, match="no room"):
            store.put("e", bytes(25))
        assert [key for key in "abcde" if store.get(key)] == ["a", "c", "d"]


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
