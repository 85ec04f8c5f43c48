"""Timing, peak memory, fresh mazes and Markdown tables."""

import os
import secrets
import subprocess
import sys
import threading
import time
from contextlib import suppress
from statistics import median

import numpy as np
import psutil

from webapp.core import Maze, Recipe, generate, solve
from webapp.core.meaning import symbols_of
from webapp.formats.write.text import grid_text

SEED = int(os.environ.get("BENCH_SEED") or secrets.randbelow(10**6))
MAZE = [sys.executable, "-m", "webapp"]


def milliseconds(work, repeats=5):
    """The median, after one run to warm up."""
    times = []
    for _ in range(repeats + 1):
        began = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - began))
    return median(times[1:])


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


def file_of(maze, separator=""):
    return grid_text(symbols_of(maze), separator).encode()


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
