from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers import (
    CLASSROOM,
    any_mazes,
    assert_legal,
    best_cost,
    cells,
    maze_from,
    mazes,
    price_of,
    recursive_search,
)
from webapp.core import ALGORITHMS, Maze, MazeError, Recipe, Search, generate, solve
from webapp.core.jit import compiled
from webapp.core.search.algorithms import two_stack_astar
from webapp.core.search.compare import compare
from webapp.core.search.workspace import Workspace

orders = st.permutations("RDLU").map("".join)
SEARCHES = [
    Search(name, diagonal=diagonal)
    for name, algorithm in ALGORITHMS.items()
    for diagonal in (False, True)
    if not (diagonal and algorithm.no_diagonals)
]


@pytest.mark.parametrize("search", SEARCHES, ids=lambda s: s.algorithm + "-8" * s.diagonal)
@given(maze=any_mazes(12), order=orders)
def test_every_algorithm_agrees_with_networkx(search, maze, order):
    search = Search(search.algorithm, order, search.diagonal)
    with compiled(False):
        solution = solve(maze, search)
    with compiled(True):
        fast = solve(maze, search)
    assert (cells(fast.path), fast.explored) == (cells(solution.path), solution.explored)
    best = best_cost(maze, search.diagonal)
    assert (solution.status == "no-path") == (best is None)
    if solution.status == "gave-up":
        assert search.algorithm == "wall-follower"
    elif best is not None:
        assert_legal(maze, cells(solution.path), search.diagonal)
        paid = sum(price_of(maze, *move) for move in pairwise(cells(solution.path)))
        assert solution.cost == pytest.approx(paid)
        assert paid == pytest.approx(best) or not search.is_exact_for(maze)


@given(mazes(20, most_goals=1))
def test_the_open_field_method_is_exact(maze):
    space = Workspace(maze.walls, maze.goals)
    path = cells(space.cells(two_stack_astar(space, space.index(maze.start))[0]))
    assert (len(path) - 1 if path else None) == best_cost(maze)
    if path:
        assert_legal(maze, path)


@given(any_mazes(12), orders)
def test_depth_first_paths_match_a_recursive_search(maze, order):
    for search, tried in (
        (Search("backtrack"), "RLDU"),
        (Search("dfs"), "RDLU"),
        (Search("dfs", order), order),
    ):
        assert cells(solve(maze, search).path) == recursive_search(maze, lambda t=tried: t)


@pytest.mark.parametrize("generator", ["obstacles", "kruskal"])
def test_shortest_is_exact_whichever_method_it_picks(generator):
    maze = generate(Recipe(111, 121, generator, 5, 0.05))
    assert solve(maze).moves == best_cost(maze)


def test_a_heap_that_fills_up_is_given_more_room():
    goals = tuple((row, col) for row in range(2, 60, 4) for col in range(2, 60, 4))
    maze = Maze(np.zeros((120, 60), bool), (119, 0), goals)
    assert solve(maze, Search("bidirectional", diagonal=True)).cost == pytest.approx(
        best_cost(maze, True)
    )


def test_solving_twice_gives_the_same_path_and_leaves_the_maze_alone():
    maze = maze_from(CLASSROOM)
    assert cells(solve(maze).path) == cells(solve(maze).path)
    assert maze == maze_from(CLASSROOM)
    assert not maze.walls.flags.writeable


@pytest.mark.parametrize("name", ALGORITHMS)
def test_nothing_recurses_or_hangs_on_a_large_unsolvable_room(name):
    walls = np.zeros((300, 300), bool)
    walls[:, 290] = True
    assert solve(Maze(walls, (5, 5), ((299, 299),)), Search(name)).status == "no-path"


def test_the_wall_follower_gives_up_on_an_island_and_says_why():
    maze = maze_from("""
        #######
        S.....#
        #.....#
        #..G..#
        #.....#
        #.....#
        #######
    """)
    solution = solve(maze, Search("wall-follower"))
    assert solution.status == "gave-up"
    assert "island" in solution.reason


@pytest.mark.parametrize("name", ["wall-follower", "dead-end-fill"])
def test_diagonal_is_refused_where_it_means_nothing(name):
    with pytest.raises(MazeError, match="cannot use diagonal"):
        Search(name, diagonal=True)


def test_comparing_runs_every_algorithm():
    trials = list(compare(maze_from(CLASSROOM), Search()))
    assert [trial.search.algorithm for trial in trials] == list(ALGORITHMS)
    assert {trial.solution.moves for trial in trials} == {38}
    assert all(trial.seen[3, 0] and trial.seen[11, 14] for trial in trials)
