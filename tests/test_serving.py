"""`maze serve` on a real computer: its network address, and its limit on open files."""

import http.client
import socket
import sys
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from tests.servers import Server
from webapp.cli.main import main
from webapp.settings import Settings
from webapp.web import create_app
from webapp.web.hosting import network, server
from webapp.web.hosting.connections import affordable_connections

LAPTOP = {
    "lo": "127.0.0.1",
    "docker0": "172.17.0.1",
    "utun3": "10.8.0.6",
    "Ethernet 2": "192.168.56.1",
    "en5": "169.254.3.4",
    "unplugged": "10.1.1.7",
    "en0": "192.168.1.23",
}


@pytest.fixture
def interfaces(monkeypatch):
    """The computer's interfaces, which a test fills in."""
    table = {}
    fake = SimpleNamespace(
        net_if_stats=lambda: {name: SimpleNamespace(isup=name != "unplugged") for name in table},
        net_if_addrs=lambda: {
            name: [SimpleNamespace(family=socket.AF_INET, address=address)]
            for name, address in table.items()
        },
    )
    monkeypatch.setattr(network, "psutil", fake)
    network.network_addresses.cache_clear()
    yield table
    network.network_addresses.cache_clear()


@pytest.mark.parametrize(
    ("found", "offered"),
    [
        (LAPTOP, ["192.168.1.23", "192.168.56.1"]),
        ({"lo": "127.0.0.1", "tailscale0": "100.64.0.9"}, ["100.64.0.9"]),
        ({"lo": "127.0.0.1"}, []),
    ],
)
def test_the_likeliest_network_address_comes_first(interfaces, found, offered):
    interfaces.update(found)
    assert network.network_addresses(socket.AF_INET) == offered


@pytest.mark.parametrize(
    ("public_url", "bound", "opened_at", "root"),
    [
        ("", "0.0.0.0", "localhost:8000", "http://192.168.1.23:8000"),
        ("", "0.0.0.0", "0.0.0.0:8000", "http://192.168.1.23:8000"),
        ("", "0.0.0.0", "teacher.local:8000", "http://teacher.local:8000"),
        ("", "127.0.0.1", "localhost:8000", "http://localhost:8000"),
        ("https://example.org/maze/", "0.0.0.0", "localhost:8000", "https://example.org/maze"),
    ],
)
def test_shared_links_use_an_address_that_others_can_open(
    interfaces, public_url, bound, opened_at, root
):
    interfaces.update(LAPTOP)
    app = create_app(Settings(public_url=public_url, warm_up=0), exposed=True)
    app.extensions["maze"].bound = bound, 8000
    reply = app.test_client().post("/api/share", data="S0\n1E", headers={"Host": opened_at})
    assert reply.json["url"].startswith(f"{root}/m/")


def test_serving_on_every_interface_prints_the_network_address(interfaces, monkeypatch):
    def pretend_to_serve(app, listener, **_):
        assert app.extensions["maze"].bound == ("0.0.0.0", 8000)
        return SimpleNamespace(run=lambda: None)

    interfaces.update(en0="192.168.1.23")
    monkeypatch.setattr(server, "_tune_for_mixed_jobs", lambda: None)
    monkeypatch.setattr(server, "_listen", lambda *to: SimpleNamespace(getsockname=lambda: to))
    monkeypatch.setattr(server, "CrowdServer", pretend_to_serve)
    run = CliRunner().invoke(main, ["serve", "--host", "0.0.0.0", "--no-browser"])
    assert run.stdout.splitlines() == [
        "Maze Solver is at http://127.0.0.1:8000/ (Ctrl+C stops it)",
        "Others on your network can open http://192.168.1.23:8000/",
    ]


def test_a_bad_database_url_stops_the_server(monkeypatch):
    monkeypatch.setattr(server, "_tune_for_mixed_jobs", lambda: None)
    monkeypatch.setenv("MAZE_DATABASE_URL", "postgresql://maze:s3cret/maze")
    run = CliRunner().invoke(main, ["serve", "--port", "0", "--no-browser"])
    assert (run.exit_code, run.stdout, "s3cret" in run.stderr) == (2, "", False)
    assert run.stderr.startswith("Error: MAZE_DATABASE_URL cannot be used")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no ulimit")
@pytest.mark.parametrize(("ulimit", "all_kept_alive"), [("-Sn 256", True), ("-n 256", False)])
def test_a_class_of_100_is_served_with_few_open_files(ulimit, all_kept_alive, capfd):
    """Each browser has six connections. The soft limit can be raised, and the hard one cannot."""

    def fetch(connection):
        connection.request("GET", "/healthz")
        return connection.getresponse().read()

    affordable_connections()  # this end needs the files too
    command = ("sh", "-c", f'ulimit {ulimit} && exec "$@"', "sh", sys.executable, "-m", "webapp")
    with Server("", command) as running, ExitStack() as stack:
        address = "127.0.0.1", running.port
        for _ in range(120):  # browsers also open connections that they never use
            stack.enter_context(socket.create_connection(address))
        connections = [
            stack.enter_context(closing(http.client.HTTPConnection(*address, timeout=30)))
            for _ in range(600)
        ]
        assert [fetch(connection) for connection in connections * 2] == [b"ok\n"] * 1200
        assert all(connection.sock for connection in connections) == all_kept_alive
    assert capfd.readouterr().err == ""
