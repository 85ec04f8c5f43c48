"""Compiling the kernels in the background, so that neither the first page nor a later one waits."""

import gc
import threading
import time
from functools import cache

import numpy as np

from webapp.core import ALGORITHMS, GENERATORS, Recipe, Search, generate, solve
from webapp.core.jit import compiled
from webapp.core.search.blockage import explain
from webapp.core.search.difficulty import difficulty
from webapp.core.search.methods import from_both_ends, ring_of_buckets, two_stack_astar
from webapp.core.search.workspace import Workspace

HEAD_START = 0.5  # seconds left to the first page


@cache
def warm_up_soon() -> None:
    threading.Thread(target=_after_head_start, name="warm-up", daemon=True).start()


def _after_head_start() -> None:
    time.sleep(HEAD_START)
    warm_up()
    gc.collect()
    gc.freeze()  # numba's objects are so many that each full collection would stall every request


def warm_up() -> None:
    """Run every kernel once, the most used first."""
    maze, blocked = generate(Recipe(7, 7)), generate(Recipe(7, 7, unsolvable=True))
    with compiled(True):
        solve(maze)
        # `shortest` keeps these for large mazes.
        for method in (from_both_ends, two_stack_astar, ring_of_buckets):
            space = Workspace(maze.walls, maze.goals, costs=np.ones(maze.shape, np.uint8))
            method(space, space.index(maze.require_start()))
        explain(blocked)
        for diagonal in (False, True):
            for name, algorithm in ALGORITHMS.items():
                if not (diagonal and algorithm.no_diagonals):
                    solve(maze, Search(name, diagonal=diagonal))
        difficulty(maze)
        for name in GENERATORS:
            generate(Recipe(7, 7, name, loops=0.5))
