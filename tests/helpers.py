"""Mazes for tests, and oracles that share no code with the product."""

from itertools import pairwise
from math import sqrt
from pathlib import Path
from textwrap import dedent

import networkx as nx
import numpy as np
from hypothesis import strategies as st

from webapp.core import Maze
from webapp.formats import Choices, read_maze

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared" / "data"
CLASSROOM = (ROOT / "mazes" / "maze.txt").read_text()
CLASSROOM_SOLVED = (ROOT / "tests" / "maze-solved.txt").read_text()
WAYS = {"R": (0, 1), "L": (0, -1), "D": (1, 0), "U": (-1, 0)}


def reading_of(text, **choices):
    return read_maze(dedent(text).lstrip("\n").encode(), Choices(**choices))


def maze_from(text, **choices):
    return reading_of(text, **choices).maze


def bits(maze, separator=""):
    return "".join(separator.join(map(str, row)) + "\n" for row in maze.walls.astype(int).tolist())


def cells(path):
    return [tuple(cell) for cell in path.tolist()]


@st.composite
def mazes(draw, largest=9, most_goals=3, densities=(0, 0.15, 0.3, 0.45)):
    """Any grid: loops, open rooms and unsolvable ones, with its ends anywhere."""
    rows, cols = draw(st.integers(1, largest)), draw(st.integers(2, largest))
    dice = np.random.default_rng(draw(st.integers(0, 2**32)))
    walls = dice.random((rows, cols)) < draw(st.sampled_from(densities))
    count = min(1 + draw(st.integers(1, most_goals)), walls.size)
    ends = [divmod(int(index), cols) for index in dice.permutation(walls.size)[:count]]
    for end in ends:
        walls[end] = False
    return Maze(walls, ends[0], tuple(ends[1:]))


def graph_of(walls, diagonal=False):
    graph = nx.grid_2d_graph(*walls.shape)
    graph.remove_nodes_from(cells(np.argwhere(walls)))
    for row, col in list(graph) if diagonal else ():
        for side in (-1, 1):
            if all(c in graph for c in ((row + 1, col), (row, col + side), (row + 1, col + side))):
                graph.add_edge((row, col), (row + 1, col + side), weight=sqrt(2))
    return graph


def best_cost(maze, diagonal=False):
    costs = nx.single_source_dijkstra_path_length(graph_of(maze.walls, diagonal), maze.start)
    return min((costs[goal] for goal in maze.goals if goal in costs), default=None)


def assert_legal(maze, path, diagonal=False):
    graph = graph_of(maze.walls, diagonal)
    assert path[0] == maze.start
    assert path[-1] in maze.goals
    assert len(set(path)) == len(path)
    assert all(graph.has_edge(*move) for move in pairwise(path))


def recursive_search(maze, order_at, log=None):
    """The classroom programs, written the obvious way. `order_at()` gives each cell's order."""
    seen, log = set(), [] if log is None else log

    def visit(cell):
        seen.add(cell)
        log.append(("push", cell))
        if cell in maze.goals:
            return [cell]
        for letter in order_at():
            row, col = near = (cell[0] + WAYS[letter][0], cell[1] + WAYS[letter][1])
            free = 0 <= row < maze.rows and 0 <= col < maze.cols and not maze.walls[near]
            if free and near not in seen and (rest := visit(near)):
                return [cell, *rest]
        log.append(("pop", cell))
        return []

    return visit(maze.start)
