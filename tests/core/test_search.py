from dataclasses import replace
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
from webapp.core.edits import blank, with_terrain
from webapp.core.jit import compiled
from webapp.core.legend import Symbol
from webapp.core.search import methods
from webapp.core.search.compare import compare
from webapp.core.search.methods import from_both_ends, ring_of_buckets, two_stack_astar
from webapp.core.search.solve import has_terrain
from webapp.core.search.workspace import Workspace

orders = st.permutations("RDLU").map("".join)
SEARCHES = [
    Search(name, diagonal=diagonal)
    for name, algorithm in ALGORITHMS.items()
    for diagonal in (False, True)
    if not (diagonal and algorithm.no_diagonals)
]


def paid_for(maze, path):
    return sum(price_of(maze, *move) for move in pairwise(path))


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
        paid = paid_for(maze, cells(solution.path))
        assert solution.cost == pytest.approx(paid)
        assert paid == pytest.approx(best) or not search.is_exact_for(maze)


@pytest.mark.parametrize(
    ("method", "kind"),
    [
        (two_stack_astar, mazes(20, most_goals=1)),
        (from_both_ends, mazes(16, most_goals=1, rooms=None)),
        (ring_of_buckets, mazes(14, costs=True, rooms=None).filter(has_terrain)),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
@given(data=st.data())
def test_the_methods_kept_for_large_mazes_are_exact(method, kind, data):
    maze, results = data.draw(kind), []
    for fast in (False, True):
        space = Workspace.of(maze, maze.goals)
        with compiled(fast):
            indices, explored = method(space, space.index(maze.start))
        results.append((cells(space.cells(indices)), explored))
    assert results[0] == results[1]
    path, explored = results[0]
    assert (paid_for(maze, path) if path else None) == best_cost(maze)
    if path:
        assert_legal(maze, path)
    if method is from_both_ends:
        assert explored == np.count_nonzero(space.seen())


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("density", [0, 0.002, 0.03, 0.3])
def test_jumps_are_exact_also_where_they_are_cut_short(density, diagonal):
    dice = np.random.default_rng(5)
    for _ in range(12):
        walls = dice.random((150, 200)) < density
        start, goal = cells(dice.permutation(np.argwhere(~walls))[:2])
        maze = Maze(walls, start, (goal,))
        jumped, stepped = (solve(maze, Search(n, "", diagonal)) for n in ("jump-point", "dijkstra"))
        assert jumped.cost == pytest.approx(stepped.cost)
        assert all(maze.can_step(*move) for move in pairwise(cells(jumped.path)))
        assert jumped.explored < stepped.explored


@given(any_mazes(12), orders)
def test_depth_first_paths_match_a_recursive_search(maze, order):
    for search, tried in (
        (Search("backtrack"), "RLDU"),
        (Search("dfs"), "RDLU"),
        (Search("dfs", order), order),
    ):
        assert cells(solve(maze, search).path) == recursive_search(maze, lambda t=tried: t)


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("price", [1, 7, 255])
@pytest.mark.parametrize("generator", ["obstacles", "kruskal"])
def test_shortest_is_exact_whichever_method_it_picks(generator, price, diagonal):
    maze = generate(Recipe(101, 103, generator, 5, 0.05))
    patches = np.argwhere(np.random.default_rng(1).random(maze.shape) < 0.3)
    maze = with_terrain(maze, patches, price)
    assert solve(maze, Search(diagonal=diagonal)).cost == pytest.approx(best_cost(maze, diagonal))


def test_a_large_maze_whose_start_is_its_goal_takes_no_moves():
    assert solve(replace(generate(Recipe(111, 111)), goals=((1, 0),))).moves == 0


@pytest.mark.parametrize("ends", [((0, 0), (120, 120)), ((120, 120), (0, 0))])
def test_a_pocket_at_either_end_does_not_flood_the_field(ends):
    walls = np.zeros((121, 121), bool)
    pocket = (".#...", ".#.#.", "...#.", "####.")
    walls[:4, :5] = [[symbol == "#" for symbol in row] for row in pocket]
    maze = Maze(walls, ends[0], ends[1:])
    solution = solve(maze)
    assert_legal(maze, cells(solution.path))
    assert solution.moves == best_cost(maze) > 240
    assert solution.explored < 1000


def test_buckets_that_fill_up_give_way_to_the_heap(monkeypatch):
    monkeypatch.setattr(methods, "isqrt", lambda _: 1)
    maze = with_terrain(blank(101, 101), np.argwhere(np.eye(101))[1:], 3)
    solution = solve(maze)
    assert solution.cost == best_cost(maze)
    assert solution.explored == solve(maze, Search("astar")).explored


@pytest.mark.parametrize(
    ("name", "headline", "caveat"),
    [
        ("dijkstra", "Solved in 5 moves", ""),
        ("bfs", "Solved in 3 moves, cost 19", "Breadth-first ignores costs"),
        ("dead-end-fill", "Solved in 3 moves, cost 19", "Dead-end filling ignores costs"),
        ("jump-point", "Solved in 5 moves", "ran as A*"),
    ],
)
def test_a_solution_says_what_it_paid_and_whether_it_weighed_costs(name, headline, caveat):
    maze = with_terrain(replace(blank(2, 4), goals=((0, 3),)), np.array([(0, 1), (0, 2)]), 9)
    solution = solve(maze, Search(name))
    assert solution.headline == headline
    assert caveat in solution.caveat if caveat else not solution.caveat
    assert Search(name).is_exact_for(maze) == ("cost" not in headline)


def test_one_price_everywhere_is_no_terrain():
    maze = replace(blank(3, 3), legend=(Symbol("5", cost=5), Symbol("0", wall=True)))
    solution = solve(maze, Search("bfs"))
    assert (solution.headline, solution.caveat) == ("Solved in 4 moves, cost 20", "")
    assert Search("bfs").is_exact_for(maze)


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
