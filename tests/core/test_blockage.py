from itertools import combinations, product

import networkx as nx
import numpy as np
from hypothesis import assume, given

from tests.helpers import any_mazes, best_cost, cells, graph_of, maze_from, rooms_from
from webapp.core.edits import painted
from webapp.core.search.blockage import explain


def opened(maze, walls):
    return painted(maze, np.array(walls), wall=False) if walls else maze


@given(any_mazes(4, most_goals=2, densities=(0.5, 0.7)))
def test_the_walls_to_remove_are_the_fewest_by_brute_force(maze):
    assume(best_cost(maze) is None)
    blockage = explain(maze)
    assert best_cost(opened(maze, cells(blockage.walls))) is not None
    walls = cells(np.argwhere(maze.blocks))
    if maze.lattice is not None:
        inside = product(range(1, 2 * maze.rows), range(1, 2 * maze.cols))
        walls = [(row, col) for row, col in inside if maze.blocks[row, col] and (row | col) & 1]
    for fewer in combinations(walls, min(len(blockage.walls) - 1, 2)):
        assert best_cost(opened(maze, fewer)) is None
    reachable = nx.node_connected_component(graph_of(maze), maze.start)
    assert set(cells(np.argwhere(blockage.reachable))) == reachable


def test_it_says_when_slipping_past_corners_would_do():
    assert "diagonal" in explain(maze_from("S#.\n#..\n..G")).hints
    assert "diagonal" not in explain(maze_from("S#.\n##.\n..G")).hints


def test_it_says_when_inverting_would_do():
    assert explain(maze_from("S110\n0010\n011G\n0001")).inverted
    assert not explain(maze_from("11111\n00100\n11111\n11111")).inverted


def test_it_names_two_other_openings_that_connect():
    blockage = explain(
        maze_from("""
            1011101
            1011101
            1111101
            1011101
        """)
    )
    assert blockage.other_ends == ((0, 5), (3, 5))


def test_a_thin_wall_is_named_by_the_rooms_that_it_parts():
    blockage = explain(rooms_from("#######", "#   # #", "#######"))
    assert blockage.summary == (
        "The start reaches 2 rooms. Opening 1 wall would connect the ends: between (0,1) and (0,2)."
    )
    assert cells(blockage.walls) == [(1, 4)]
    assert blockage.listed_walls.tolist() == [[[0, 1], [0, 2]]]
    assert blockage.hints == {}


def test_other_openings_among_rooms_are_the_rooms_behind_them():
    maze = rooms_from("### ###", "# # # #", "### ###", "# # # #", "### ###")
    assert explain(maze).other_ends == ((0, 1), (1, 1))
