"""Right and broken answers, printed in random styles amid random chatter."""

import random
from collections import Counter
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

from tests.grading import printers
from tests.helpers import graph_of, recursive_search
from webapp.core import Maze, Recipe, Search, Style, generate
from webapp.core.legend import two_symbols
from webapp.grading.answers import grade_answer
from webapp.grading.judge import Checker
from webapp.grading.paths.ground import fewest_moves

FILES = [("10", Style()), ("10", Style(start="S", goal="E")), ("#.", Style(start="S", goal="G"))]


def a_maze(dice, solvable):
    """Corridors or scattered walls, with ends that are at least four moves apart."""
    while True:
        rows, cols = dice.sample(range(5, 16), 2)
        if dice.random() < 0.5:
            recipe = Recipe(rows, cols, "prim", dice.randrange(999), 0.1, unsolvable=not solvable)
            maze = generate(recipe)
        else:
            walls = np.random.default_rng(dice.randrange(10**6)).random((rows - 2, cols - 2)) < 0.3
            walls[0, 0] = walls[-1, -1] = False
            maze = Maze(walls, (0, 0), ((rows - 3, cols - 3),))
        if nx.has_path(graph_of(maze), *maze.ends) == solvable:
            return maze


def a_small_maze(dice, solvable):
    """With so few walls that a list may look like its grid, and a grid like a list."""
    while True:
        rows, cols = dice.randint(2, 5), dice.randint(2, 5)
        share = dice.choice([0, 0.1, 0.2, 0.3])
        walls = np.random.default_rng(dice.randrange(10**6)).random((rows, cols)) < share
        walls[0, 0] = walls[-1, -1] = False
        maze = Maze(walls, (0, 0), ((rows - 1, cols - 1),))
        if nx.has_path(graph_of(maze), *maze.ends) == solvable:
            return maze


def visits_in(maze):
    return [maze.start, *(cell for _, cell in nx.bfs_edges(graph_of(maze), maze.start))]


def through_walls(maze):
    (top, left), (bottom, right) = maze.ends
    return nx.shortest_path(nx.grid_2d_graph(*maze.shape), (top, left), (bottom, right))


def broken(maze, dice):
    """A path with one fault, and whether it can still be written as moves; or None."""
    graph = graph_of(maze)
    path = nx.shortest_path(graph, *maze.ends)
    at = dice.randrange(1, len(path) - 1)
    fault = dice.choice(["gap", "short", "wall", "dead end"])
    if fault == "gap":
        return path[:at] + path[at + 1 :], False
    if fault == "short":
        return (path[:-2], True) if len(path) > 5 else None
    if fault == "wall":
        path = through_walls(maze)
        return (path, True) if any(maze.walls[cell] for cell in path) else None
    spurs = [cell for cell in graph[path[at]] if set(graph[cell]) & set(path) == {path[at]}]
    spurs = [cell for cell in spurs if cell not in path]
    return ([*path[: at + 1], spurs[0], *path[at:]], True) if spurs else None


def is_a_path(maze, cells):
    return (cells[0], cells[-1]) == maze.ends and nx.is_simple_path(graph_of(maze), cells)


def an_answer(seed, draw):
    """A maze, an output, and whether it is right."""
    dice = random.Random(seed)
    kind = dice.choice(["right"] * 4 + ["broken"] * 4 + ["denied", "true denial", "tunnel"])
    maze = draw(dice, solvable=kind not in ("true denial", "tunnel"))
    symbols, style = dice.choice(FILES)
    maze = replace(maze, legend=two_symbols(*symbols), style=style)
    if kind in ("denied", "true denial"):
        denial = dice.choice(printers.DENIALS)
        return maze, printers.amid_chatter(denial, maze, visits_in(maze), dice), kind != "denied"
    path, walkable = through_walls(maze), True
    if kind == "right":
        order = dice.sample("RDLU", 4)
        shortest = nx.shortest_path(graph_of(maze), *maze.ends)
        path = dice.choice([shortest, recursive_search(maze, lambda: order)])
    elif kind == "broken":
        if not (faulty := broken(maze, dice)):
            return an_answer(dice.random(), draw)
        path, walkable = faulty
    # It is not surely wrong if it is a path with the axes swapped, or if its log of visits is one.
    others = [cell[::-1] for cell in path], visits_in(maze)
    if kind != "right" and any(is_a_path(maze, cells) for cells in others):
        return an_answer(dice.random(), draw)
    printer = dice.choice(printers.GRIDS + printers.LISTS + [printers.move_list] * 3 * walkable)
    printed = printer(maze, path, dice)
    output = printers.amid_chatter(printed, maze, visits_in(maze), dice, len(path) - 1)
    return maze, output, kind == "right"


@pytest.mark.parametrize("draw", [a_maze, a_small_maze])
def test_no_verdict_is_wrong_and_few_are_withheld(draw):
    verdicts = Counter()
    for seed in range(600):
        maze, output, is_right = an_answer(seed, draw)
        verdict = grade_answer(Checker(maze, Search()), output.encode())
        assert verdict.valid in (is_right, None), f"{seed}: {verdict.problem}\n{output}"
        verdicts[verdict.valid] += 1
    assert verdicts[None] <= 0.02 * verdicts.total()
    assert min(verdicts[True], verdicts[False]) > 100


@pytest.mark.parametrize("solvable", [True, False])
def test_the_quick_count_of_moves_agrees_with_networkx(solvable):
    for seed in range(40):
        maze = a_maze(random.Random(seed), solvable)
        lengths = nx.shortest_path_length(graph_of(maze), maze.start)
        assert fewest_moves(maze) == lengths.get(maze.goals[0])
