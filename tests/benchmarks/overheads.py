"""What a small job costs: a click, and starting up.

If BENCH_AGAINST names another checkout's folder, that takes turns with this one, for a ratio.
"""

import gzip
import http.client
import os
import re
import subprocess
import sys
import time
from contextlib import ExitStack
from functools import partial
from statistics import median
from urllib.parse import urlencode

import numpy as np

from tests.benchmarks.measure import (
    MAZE,
    SEED,
    cpu_seconds,
    link_on,
    maze_of,
    ready_server,
    table,
    times,
)
from tests.helpers import ROOT
from tests.servers import Server
from webapp.core import edits, solve

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

CHECKOUTS = [ROOT, *filter(None, [os.environ.get("BENCH_AGAINST")])]
COLUMNS = ("Ours", "The other checkout", "Our lead")[: 2 * len(CHECKOUTS) - 1]
BROWSER = {
    "Accept-Encoding": "gzip, deflate, br, zstd",
    "Content-Type": "application/x-www-form-urlencoded",
    "HX-Request": "true",
}
UNPACK = {"gzip": gzip.decompress, "zstd": zstd.decompress, None: bytes}
CLICKS, ROUNDS = 200, times(5)


class Editor:
    """One browser, which clicks on a maze over a connection that it keeps open."""

    def __init__(self, server, maze):
        self.server, self.link = server, link_on(server, maze)
        self.route = "/solve" if server.fetch("/draw", b"")[0] == 404 else "/draw"  # as in 1.0
        self.connection = http.client.HTTPConnection("127.0.0.1", server.port)

    def click(self, cell):
        place = f"{cell[0]},{cell[1]}"
        edit = {"stroke": f"paint {place}"}
        if self.route == "/solve":
            edit = {"edit": "paint", "cells": place}
        self.connection.request("POST", self.route, urlencode({"link": self.link, **edit}), BROWSER)
        reply = self.connection.getresponse()
        board = UNPACK[reply.getheader("Content-Encoding")](reply.read()).decode()
        self.link = re.search(r'data-link="(.*?)"', board)[1]
        return re.search(r'data-moves="(\d*)"', board)[1]

    def rate(self, clicks):
        before = cpu_seconds(self.server.process.pid)
        for cell, moves in clicks:
            assert self.click(cell) == str(moves or "")
        return len(clicks) / (cpu_seconds(self.server.process.pid) - before)


def clicks_on(maze, solvable, dice):
    """Cells to toggle in turn, each leaving a new maze that is solvable, or else blocked."""
    clicks = []
    for cell in dice.permutation(np.argwhere(np.ones((maze.rows - 2, maze.cols - 2))) + 1):
        edited = edits.painted(maze, cell[np.newaxis])
        if bool(moves := solve(edited).moves) == solvable:
            maze = edited
            clicks.append((cell.tolist(), moves))
        if len(clicks) == CLICKS:
            break
    return clicks


def editing(folder):
    row = table("Edits of a 51² maze for each second of the server's CPU", "Leaving", *COLUMNS)
    dice = np.random.default_rng(SEED)
    with ExitStack() as stack:
        servers = [stack.enter_context(ready_server(folder, cwd=root)) for root in CHECKOUTS]
        for name, kind in (("a path", "loops"), ("no path", "perfect")):
            rounds = []
            for number in range(ROUNDS + 1):
                maze = maze_of(kind, 51, number)
                clicks = clicks_on(maze, kind == "loops", dice)
                rounds.append([Editor(server, maze).rate(clicks) for server in servers])
            rates = np.median(rounds[1:], axis=0).tolist()
            row(name, *rates, *(f"{rates[0] / other:.2f}x" for other in rates[1:]))


def start_up(folder):
    def command(words, root):
        began = time.perf_counter()
        subprocess.run(words, cwd=root, capture_output=True, check=True)
        return time.perf_counter() - began

    def first_page(root):
        began = time.perf_counter()
        with Server(f"sqlite:///{folder}/store.db", cwd=root, warm_up=1) as server:
            assert server.fetch("/")[0] == 200
            return time.perf_counter() - began

    row = table("Start-up, ms", "Command", *COLUMNS)
    solving = [*MAZE, "solve", ROOT / "mazes/maze.txt"]
    for name, seconds, rounds in (
        ("`maze solve` on the classroom maze", partial(command, solving), 11),
        ("`maze serve`, to its first page", first_page, 3),
    ):
        laps = [[seconds(root) for root in CHECKOUTS] for _ in range(times(rounds) + 1)]
        took = [1000 * median(column) for column in zip(*laps[1:], strict=True)]
        row(name, *took, *(f"{other / took[0]:.2f}x" for other in took[1:]))


def run(folder):
    editing(folder)
    start_up(folder)
