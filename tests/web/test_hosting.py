import gzip
import re
import threading
from types import SimpleNamespace

import pytest

from tests.helpers import CLASSROOM, bits
from tests.web.actions import attribute, paint, panel, shared, upload
from webapp.core import MazeError, Recipe, edits, generate
from webapp.formats.tokens import whole_token
from webapp.settings import Settings
from webapp.web.hosting.throttle import Allowance, AllowanceError, BusyError, Gate


def large(seed=0):
    return bits(generate(Recipe(301, 301, seed=seed)))


def test_security_headers_compression_and_cached_static_files(client):
    reply = client.get("/", headers={"Accept-Encoding": "gzip"})
    assert "unsafe" not in reply.headers["Content-Security-Policy"]
    assert reply.headers["Referrer-Policy"] == "no-referrer"
    script = re.search(r"/static/\w+/js/main.js", gzip.decompress(reply.data).decode())[0]
    with client.get(script) as file:
        assert "immutable" in file.headers["Cache-Control"]


def test_a_local_server_answers_only_to_local_names(client):
    for host, status in (("localhost:8000", 200), ("[::1]:8000", 200), ("example.org", 400)):
        assert client.get("/healthz", headers={"Host": host}).status_code == status


@pytest.mark.parametrize("arrives_as", ["/tools/maze/", "/"])
def test_a_public_url_with_a_prefix(client_with, arrives_as):
    client = client_with(public_url="https://example.org/tools/maze/")
    page = client.get(arrives_as, headers={"Host": "example.org"})
    assert all(
        url.startswith("/tools/maze/")
        for url in re.findall(r'(?:src|href|action)="(/.*?)"', page.text)
    )
    url = client.post(f"{arrives_as}api/share", data=CLASSROOM).json["url"]
    assert url.startswith("https://example.org/tools/maze/m/")
    assert "Only this computer" not in panel(client, url, "share").text


@pytest.mark.parametrize(
    "path",
    [
        "/api/generate?rows=9000&cols=9000",
        "/api/generate?rows=3&cols=99999",
        "/api/set.zip?rows=9&cols=9&count=100000",
        "/api/set.pdf?rows=3001&cols=3001&count=20",
    ],
)
def test_counts_and_sizes_have_limits(client, path):
    assert client.get(path).status_code == 413


def test_limits_are_settings_and_hold_inside_links(client, client_with):
    strict = client_with(max_cells=100, max_upload_mb=1)
    assert strict.post("/api/solve", data=CLASSROOM).status_code == 413
    assert strict.get(shared(client, CLASSROOM)).status_code == 413
    assert "1 MB" in strict.post("/api/solve", data=b" " * 2**21).json["error"]["message"]
    with pytest.raises(MazeError, match="MAZE_MAX_CELLS"):
        Settings.from_environment({"MAZE_MAX_CELLS": "many"})


def test_heavy_jobs_are_turned_away_while_small_edits_flow(client_with):
    client = client_with(heavy_queue=0)
    small, huge = shared(client, CLASSROOM), f"/m/{whole_token(edits.blank(2000, 2000))}"
    gate = client.application.extensions["maze"].gate
    turn = gate.enter()
    for reply in (
        client.get(huge),
        client.post("/api/solve", data=b"0" * 2**20),
        client.get("/api/generate?rows=2001&cols=2001"),
        client.get("/api/set.zip?rows=9&cols=9&count=2"),
    ):
        assert (reply.status_code, reply.headers["Retry-After"]) == (503, "2")
    assert paint(client, small, "1,1").status_code == 200
    gate.leave(turn)
    assert [client.get(path).status_code for path in (huge, f"{huge}?start=x", huge)] == [
        200,
        422,
        200,
    ]


def test_the_gate_lets_a_waiting_job_in_when_one_leaves():
    gate = Gate(running=1, waiting=1)
    turn = gate.enter()
    waiter = threading.Thread(target=gate.enter)
    waiter.start()
    waiter.join(0.2)
    assert waiter.is_alive()
    with pytest.raises(BusyError):
        gate.enter()
    gate.leave(turn)
    waiter.join()


@pytest.mark.parametrize(("others", "rest"), [(3, 0), (100, 0.75)])
def test_the_gate_rests_only_after_holding_up_a_crowd(monkeypatch, others, rest):
    clock = SimpleNamespace(now=0, slept=[])
    fake = SimpleNamespace(monotonic=lambda: clock.now, sleep=clock.slept.append)
    monkeypatch.setattr("webapp.web.hosting.throttle.time", fake)
    gate = Gate(running=1, waiting=0)
    turn = gate.enter()
    for _ in range(others):
        gate.pass_by()
    clock.now = 0.25
    gate.leave(turn)
    gate.enter()
    assert clock.slept == [0, rest]


def test_one_client_cannot_quickly_fill_the_store(client_with):
    client = client_with(client_mb_per_hour=1, proxies=1)

    def share(seed, address):
        text = bits(generate(Recipe(2001, 2001, "kruskal", seed)))
        return client.post("/api/share", data=text, headers={"X-Forwarded-For": address})

    assert [share(seed, "192.0.2.1").status_code for seed in range(4)][::3] == [200, 429]
    assert share(9, "192.0.2.2").status_code == 200


def test_an_ipv6_household_has_one_allowance():
    allowance = Allowance(10)
    allowance.spend("2001:db8::1", 8)
    with pytest.raises(AllowanceError):
        allowance.spend("2001:db8::2", 8)


def test_drafts_become_permanent_when_shared_or_opened(client):
    links = client.application.extensions["maze"].links

    def permanent(link):
        return links.store.is_permanent(links.open(link.rpartition("/")[2], 10**6).stored[0])

    first, second = (attribute(upload(client, large(n)), "link") for n in (1, 2))
    assert (permanent(first), permanent(second)) == (False, False)
    client.get(first)
    panel(client, second, "share")
    assert (permanent(first), permanent(second)) == (True, True)
    links.delete(f"http://localhost{first}?algorithm=bfs")
    assert client.get(first).status_code == 404


def test_without_its_database_small_mazes_keep_working(client_with, tmp_path):
    client = client_with(database_url=f"sqlite:///{tmp_path}/missing/store.db")
    reply = client.post("/api/share", data=large())
    assert (reply.status_code, "cannot be reached" in reply.text) == (503, True)
    assert client.post("/api/solve", data=large()).json["status"] == "solved"
    assert client.get(shared(client, CLASSROOM)).status_code == 200
    (tmp_path / "missing").mkdir()
    assert client.post("/api/share", data=large()).status_code == 200


def test_a_crash_is_logged_without_its_link(client, monkeypatch, caplog):
    link = shared(client, CLASSROOM)
    monkeypatch.setattr("webapp.web.state.solve", lambda *_: 1 / 0)
    assert client.get(f"{link}/solution.txt").status_code == 500
    assert ("ZeroDivisionError" in caplog.text, link in caplog.text) == (True, False)
