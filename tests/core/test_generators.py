import hashlib
from contextvars import copy_context
from itertools import islice

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers import any_mazes, best_cost, bits, graph_of, maze_from
from webapp.core import GENERATORS, MazeError, Recipe, TooLargeError, generate
from webapp.core.generators.recipes import generate_set
from webapp.core.jit import compiled
from webapp.core.limits import work_listener
from webapp.core.search.difficulty import difficulty
from webapp.formats import maze_text

sides, seeds = st.integers(3, 20), st.integers(0, 2**64)
PERFECT = [name for name in GENERATORS if name != "obstacles"]
FROZEN = {
    "backtracker": "da69bdce8425de68",
    "prim": "bcbb9440c8c85858",
    "kruskal": "9c1aa4b8fdeeb738",
    "wilson": "7ce7a5406fb955c0",
    "division": "74ab4465abda3236",
    "binary-tree": "6ee5408f107edfd3",
    "obstacles": "ec15fa281193dafb",
}


@given(st.sampled_from(PERFECT), sides, sides, seeds)
def test_perfect_mazes_are_spanning_trees(name, rows, cols, seed):
    maze = generate(Recipe(rows, cols, name, seed))
    assert nx.is_tree(graph_of(maze.walls))
    assert not maze.walls[1 : rows - 1 : 2, 1 : cols - 1 : 2].any()


@given(st.sampled_from(list(GENERATORS)), sides, sides, seeds, st.floats(0, 1), st.booleans())
def test_any_recipe_has_its_size_and_two_openings(name, rows, cols, seed, loops, unsolvable):
    maze = generate(Recipe(rows, cols, name, seed, loops, unsolvable))
    assert maze.walls.shape == (rows, cols)
    assert (~maze.walls).sum() - (~maze.walls[1:-1, 1:-1]).sum() == 2
    assert (best_cost(maze) is None) == unsolvable
    assert maze_text(maze) == bits(maze)
    assert maze_from(bits(maze)) == maze


@pytest.mark.parametrize("fast", [False, True])
@pytest.mark.parametrize("name", GENERATORS)
def test_a_seed_always_gives_the_same_maze(name, fast):
    with compiled(fast):
        maze = generate(Recipe(31, 40, name, 2027, 0.05))
    assert hashlib.sha256(bits(maze).encode()).hexdigest()[:16] == FROZEN[name]


def test_wilson_gives_each_small_maze_about_equally_often():
    made = [bits(generate(Recipe(5, 7, "wilson", seed))) for seed in range(1500)]
    assert len(set(made)) == 15  # the spanning trees of a 2 × 3 grid
    assert all(65 < made.count(maze) < 135 for maze in set(made))


def test_loops_make_cycles():
    assert len(nx.cycle_basis(graph_of(generate(Recipe(21, 21, loops=0.1)).walls))) == 9


def test_a_set_never_repeats_a_maze():
    assert len({maze for _, maze in generate_set(Recipe(7, 7), 20)}) == 20
    with pytest.raises(MazeError, match="only 1 different"):
        list(generate_set(Recipe(3, 3), 2))


def test_wilson_announces_what_a_thin_maze_costs_and_a_set_of_them_is_bounded():
    heard = []
    context = copy_context()
    context.run(work_listener.set, heard.append)
    context.run(generate, Recipe(5, 2001, "wilson"))
    assert max(heard) > 2_000_000
    with pytest.raises(TooLargeError, match="holds up to 10"):
        next(generate_set(Recipe(5, 10_000, "wilson"), 11))
    assert next(generate_set(Recipe(5, 10_000, "prim"), 200))


@given(any_mazes(5, most_goals=1))
def test_difficulty_agrees_with_networkx(maze):
    graph, facts = graph_of(maze), difficulty(maze)
    routes = len(list(islice(nx.all_simple_paths(graph, maze.start, maze.goals[0]), 2)))
    assert facts.unique == (None, True, False)[routes]
    assert facts.junctions == sum(degree > 2 for _, degree in graph.degree)
    assert facts.dead_ends == sum(d == 1 and cell not in maze.ends for cell, d in graph.degree)
