"""Mazes for tests, and oracles that share no code with the product."""

from itertools import pairwise
from math import dist, sqrt
from pathlib import Path
from textwrap import dedent

import networkx as nx
import numpy as np
from hypothesis import strategies as st

from webapp.core import Maze
from webapp.core.legend import ONES_AND_ZEROS, Symbol, without_unused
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


def rooms_from(*lines):
    """Rooms from their lattice, drawn with # for walls and posts, from corner to corner."""
    lattice = np.array([[symbol == "#" for symbol in line] for line in lines])
    solid = lattice[1::2, 1::2].copy()
    lattice[1::2, 1::2] = False
    return Maze(solid, (0, 0), ((len(solid) - 1, solid.shape[1] - 1),), lattice=lattice)


def bits(maze, separator=""):
    return "".join(separator.join(map(str, row)) + "\n" for row in maze.walls.astype(int).tolist())


def cells(path):
    return [tuple(cell) for cell in path.tolist()]


@st.composite
def mazes(draw, largest=9, most_goals=3, densities=(0, 0.15, 0.3, 0.45), costs=False, rooms=False):
    """Any grid: loops, open rooms and unsolvable ones, with its ends anywhere.

    `costs` and `rooms` are each True, False, or None for either.
    """
    rows, cols = draw(st.integers(1, largest)), draw(st.integers(2, largest))
    dice = np.random.default_rng(draw(st.integers(0, 2**32)))
    density = draw(st.sampled_from(densities))
    costs, rooms = (draw(st.booleans()) if wish is None else wish for wish in (costs, rooms))
    lattice = None
    if rooms:
        lattice = dice.random((2 * rows + 1, 2 * cols + 1)) < density
        lattice[1::2, 1::2], lattice[::2, ::2] = False, True
        lattice[[0, -1]] = lattice[:, [0, -1]] = True
        density = draw(st.sampled_from((0, 0, 0.1)))  # now and then, some rooms are solid
    walls = dice.random((rows, cols)) < density
    count = min(1 + draw(st.integers(1, most_goals)), walls.size)
    ends = [divmod(int(index), cols) for index in dice.permutation(walls.size)[:count]]
    for end in ends:
        walls[end] = False
    codes, legend = walls.astype(np.uint8), ONES_AND_ZEROS
    if costs:
        prices = draw(st.sampled_from(((2,), (2, 3, 4), (5, 9), (3, 100, 255))))
        legend += tuple(
            Symbol(text, cost=price) for text, price in zip("~^:", prices, strict=False)
        )
        terrain = dice.choice([0, *range(2, len(legend))], walls.shape)
        codes, legend = without_unused(np.where(walls, 1, terrain).astype(np.uint8), legend)
    return Maze(codes, ends[0], tuple(ends[1:]), legend=legend, lattice=lattice)


def any_mazes(*args, **options):
    """Grids and rooms, with costs and without."""
    return mazes(*args, costs=None, rooms=None, **options)


def graph_of(maze, diagonal=False):
    """The legal moves of a maze, or of a mask of walls. Each edge's weight is its length."""
    walls, lattice = (maze.walls, maze.lattice) if isinstance(maze, Maze) else (maze, None)
    graph = nx.grid_2d_graph(*walls.shape)
    graph.remove_nodes_from(cells(np.argwhere(walls)))
    if lattice is not None:
        graph.remove_edges_from(
            [(a, b) for a, b in graph.edges if lattice[a[0] + b[0] + 1, a[1] + b[1] + 1]]
        )
    for row, col in list(graph) if diagonal else ():
        for side in (-1, 1):
            square = [(row, col), (row + 1, col), (row + 1, col + side), (row, col + side)]
            if all(graph.has_edge(*edge) for edge in pairwise([*square, square[0]])):
                graph.add_edge(square[0], square[2], weight=sqrt(2))
    return graph


def price_of(maze, cell, near):
    return maze.legend[maze.cells[near]].cost * dist(cell, near)


def best_cost(maze, diagonal=False):
    costs = nx.single_source_dijkstra_path_length(
        graph_of(maze, diagonal), maze.start, weight=lambda a, b, _: price_of(maze, a, b)
    )
    return min((costs[goal] for goal in maze.goals if goal in costs), default=None)


def assert_legal(maze, path, diagonal=False):
    graph = graph_of(maze, diagonal)
    assert path[0] == maze.start
    assert path[-1] in maze.goals
    assert len(set(path)) == len(path)
    assert all(graph.has_edge(*move) for move in pairwise(path))


def recursive_search(maze, order_at, log=None):
    """The classroom programs, written the obvious way. `order_at()` gives each cell's order."""
    graph, seen, log = graph_of(maze), set(), [] if log is None else log

    def visit(cell):
        seen.add(cell)
        log.append(("push", cell))
        if cell in maze.goals:
            return [cell]
        for letter in order_at():
            near = (cell[0] + WAYS[letter][0], cell[1] + WAYS[letter][1])
            if graph.has_edge(cell, near) and near not in seen and (rest := visit(near)):
                return [cell, *rest]
        log.append(("pop", cell))
        return []

    return visit(maze.start)
