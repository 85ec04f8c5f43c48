"""Timing, peak memory, fresh mazes and Markdown tables."""

import io
import json
import os
import secrets
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import replace
from statistics import median

import numpy as np
import psutil
from scipy.ndimage import zoom
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from tests.servers import Server
from webapp.core import Maze, Recipe, generate, solve
from webapp.core.edits import blank
from webapp.core.legend import FLOOR, WALL, Symbol
from webapp.core.meaning import symbols_of
from webapp.formats.write.text import grid_text

SEED = int(os.environ.get("BENCH_SEED") or secrets.randbelow(10**6))
MAZE = [sys.executable, "-m", "webapp"]
SMOKE = bool(os.environ.get("BENCH_SMOKE"))  # small and once: this shows only that it all runs


def times(count):
    return 1 if SMOKE else count


def scaled(side):
    """The odd side to use for a large maze."""
    return (side // 20 + 101) | 1 if SMOKE else side


def milliseconds(work, repeats=3):
    """The median, after one run to warm up."""
    laps = []
    for _ in range(times(repeats) + 1):
        began = time.perf_counter()
        work()
        laps.append(1000 * (time.perf_counter() - began))
    return median(laps[1:])


def race(works, rounds):
    """Each one's least CPU time in ms. They take turns, so that a busy spell hits all alike."""
    best = dict.fromkeys(works, float("inf"))
    for _ in range(times(rounds)):
        for name, work in works.items():
            began = time.process_time()
            work()
            best[name] = min(best[name], 1000 * (time.process_time() - began))
    return best


class Peak:
    """The most resident memory, in MB, that a process has while this is open."""

    def __init__(self, pid=None):
        self._process, self._done, self.mb = psutil.Process(pid), threading.Event(), 0

    def _watch(self):
        with suppress(psutil.Error):
            while True:
                self.mb = max(self.mb, self._process.memory_info().rss / 2**20)
                if self._done.wait(0.005):
                    return

    def __enter__(self):
        self._thread = threading.Thread(target=self._watch)
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._done.set()
        self._thread.join()


def command(*words):
    """Run a command to its end, and give its peak memory in MB."""
    process = subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    with Peak(process.pid) as peak:
        assert process.wait() in (0, 1), words
    return peak.mb


def cpu_seconds(pid):
    return sum(psutil.Process(pid).cpu_times()[:2])


@contextmanager
def ready_server(folder, **options):
    """A server that has finished loading its kernels."""
    with Server(f"sqlite:///{folder}/store.db", warm_up=1, **options) as server:
        spent = -1
        while (now := cpu_seconds(server.process.pid)) > spent + 0.02:
            spent = now
            time.sleep(0.8)
        yield server


def link_on(server, maze):
    """The path of a maze's link."""
    reply = server.fetch("/api/share", file_of(maze))[1]
    return json.loads(reply)["url"].removeprefix(server.url)


def maze_of(kind, side, offset=0):
    """A perfect maze, one with loops, or a solvable open field with 25% walls."""
    if kind != "field":
        return generate(Recipe(side, side, seed=SEED + offset, loops=0.1 * (kind == "loops")))
    dice = np.random.default_rng(SEED + offset)
    while True:
        walls = dice.random((side, side), np.float32) < 0.25
        walls[0, 0] = walls[-1, -1] = False
        if solve(maze := Maze(walls, (0, 0), ((side - 1, side - 1),))).moves:
            return maze


def terrain_of(kind, side):
    """Costs from 1 to 9: as noise, as smooth hills, or as noise in a maze with loops."""
    dice = np.random.default_rng(SEED)
    if kind == "hills":
        peaks = dice.random((side // 50, side // 50), np.float32)
        costs = (1 + 8.99 * zoom(peaks, side / len(peaks), order=1)).astype(np.uint8)
    else:
        costs = dice.integers(1, 10, (side, side), np.uint8)
    base = maze_of("loops", side) if kind == "loops" else blank(side, side)
    legend = (Symbol("1"), Symbol("0", wall=True), *(Symbol(str(n), cost=n) for n in range(2, 10)))
    costs[costs == 1] = FLOOR
    costs[base.walls] = WALL
    return replace(base, cells=costs, legend=legend)


def as_rooms(maze):
    """A generated maze of odd size, with its walls between the cells."""
    return replace(blank(maze.rows // 2, maze.cols // 2), lattice=maze.walls)


def file_of(maze, separator=""):
    return grid_text(symbols_of(maze), separator).encode()


def drawing_of(maze):
    """A generated maze of odd size, as a file of rooms drawn with +, - and |."""
    marks = np.full((maze.rows, maze.cols + 1), ord(" "), np.uint8)
    marks[::2, ::2], marks[::2, 1::2], marks[1::2, ::2] = b"+-|"
    marks[:, :-1][~maze.walls] = ord(" ")
    marks[:, -1] = ord("\n")
    return marks.tobytes()


def multipart(**parts):
    """A body and its headers, as the page would send them. Parts that are bytes go as files."""
    for name, part in parts.items():
        if isinstance(part, bytes):
            parts[name] = FileStorage(
                io.BytesIO(part), f"{name}.{'zip' if part[:2] == b'PK' else 'txt'}"
            )
    boundary, body = encode_multipart(parts)
    return body, {"Content-Type": f"multipart/form-data; boundary={boundary}", "HX-Request": "true"}


def table(title, *columns):
    """Print a table's head, and give the function that prints its rows."""

    def row(*values):
        shown = (
            f"{v:,.{0 if v >= 100 else 1}f}" if isinstance(v, float) else str(v) for v in values
        )
        print("|", " | ".join(shown), "|", flush=True)

    print(f"\n### {title}\n")
    row(*columns)
    row(*["---"] * len(columns))
    return row
