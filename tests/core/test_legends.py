"""Edits and new meanings on mazes with several symbols, costs or rooms."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given

from tests.helpers import any_mazes, maze_from, mazes
from webapp.core import Maze, MazeError, edits, roles, solve
from webapp.core.meaning import Meaning, meaning_of, symbols_of
from webapp.core.meaning import maze_from as maze_of_grid
from webapp.formats import Choices
from webapp.formats.read.choices import overridden

DUNGEON = "#######\n#S.k.~#\n#.#D#~#\n#$##.E#\n#######\n"


def shown(maze):
    grid = symbols_of(maze)
    return "".join("".join(map(grid.texts.get, row)) + "\n" for row in grid.codes.tolist())


def stroke(*cells):
    return np.array(cells)


def open_rooms(rows, cols):
    lattice = np.pad(np.zeros((2 * rows - 1, 2 * cols - 1), bool), 1, constant_values=True)
    return replace(edits.blank(rows, cols), lattice=lattice)


def test_drawing_writes_the_main_symbols_and_leaves_the_rest():
    maze = edits.painted(maze_from(DUNGEON), stroke((1, 3)))
    assert shown(maze) == DUNGEON.replace("k", "#")
    erased = edits.painted(maze, stroke((1, 3), (2, 3), (2, 4)))
    assert shown(erased) == "#######\n#S...~#\n#.#D.~#\n#$##.E#\n#######\n"


def test_the_terrain_brush_skips_walls_and_erases_its_own_cost():
    plain = edits.painted(edits.blank(2, 4), stroke((0, 2)))
    muddy = edits.with_terrain(plain, stroke((0, 1), (0, 2), (1, 2)), 5)
    assert shown(muddy) == "0510\n0050\n"
    assert solve(muddy).cost == 8
    assert edits.with_terrain(muddy, stroke((0, 1), (1, 2)), 5) == plain


def test_the_brush_reuses_the_files_symbol_for_a_cost():
    maze = edits.with_terrain(maze_from(DUNGEON, cost="~:12"), stroke((1, 2)), 12)
    assert shown(maze) == DUNGEON.replace("S.", "S~")
    assert shown(edits.with_terrain(maze, stroke((1, 4)), 30)).split()[1] == "#S~k^~#"


@pytest.mark.parametrize("cost", [0, 256])
def test_the_brush_has_a_cost_from_1_to_255(cost):
    with pytest.raises(MazeError, match="1 to 255"):
        edits.with_terrain(edits.blank(2, 2), stroke((0, 1)), cost)


def test_an_end_on_terrain_keeps_the_terrain():
    maze = edits.with_goal(maze_from(DUNGEON, cost="~:5"), (1, 5))
    assert solve(maze).cost == 8
    assert shown(edits.with_goal(maze, (3, 5))) == DUNGEON


def test_a_stroke_on_rooms_toggles_the_walls_between_them():
    walled = edits.painted(open_rooms(2, 2), stroke((1, 2), (2, 2), (3, 2)))
    assert (walled.shape, solve(walled).status) == ((2, 2), "no-path")
    assert solve(edits.painted(walled, stroke((3, 2)))).path.tolist() == [[0, 0], [1, 0], [1, 1]]


@given(mazes(rooms=True))
def test_resized_rooms_keep_their_outer_wall_and_their_inner_ones(maze):
    grown = edits.resized(maze, maze.rows + 2, maze.cols + 1)
    assert grown.blocks[[0, -1]].all()
    assert grown.blocks[:, [0, -1]].all()
    assert edits.resized(grown, *maze.shape).same_puzzle(maze)


@given(any_mazes())
def test_a_cleared_maze_is_crossed_by_the_straightest_way(maze):
    distance = min(abs(np.subtract(goal, maze.start)).sum() for goal in maze.goals)
    solution = solve(edits.cleared(maze))
    assert (solution.moves, solution.cost) == (distance, distance)


@given(any_mazes())
def test_a_maze_given_its_own_meaning_is_the_same_puzzle(maze):
    again = roles.reread(maze, meaning_of(maze))
    assert again.same_puzzle(maze)
    assert shown(again) == shown(maze)


def test_a_new_role_keeps_markers_and_drawn_walls():
    drawn = edits.painted(maze_from(DUNGEON), stroke((3, 4)))
    locked = roles.reread(drawn, replace(meaning_of(drawn), walls=("#", "k")))
    assert (shown(locked), locked.ends) == (shown(drawn), drawn.ends)
    assert solve(locked).status == "no-path"


def test_a_symbol_can_become_an_end_and_a_marker_a_symbol():
    maze = maze_from(DUNGEON)
    moved = roles.reread(maze, replace(meaning_of(maze), start="$"))
    assert (shown(moved), moved.start) == (DUNGEON, (3, 1))


def test_a_start_symbol_must_stand_alone():
    with pytest.raises(MazeError, match="one start, but “~” is in 2 cells"):
        maze_of_grid(symbols_of(maze_from(DUNGEON)), Meaning(("#",), start="~"))


def test_options_on_a_link_give_new_walls_and_costs():
    maze = maze_from(DUNGEON)
    assert solve(overridden(maze, Choices(cost="~:5,k:2"))).cost == 15
    assert solve(overridden(maze, Choices(wall="#k"))).status == "no-path"
    with pytest.raises(MazeError, match="“~” is 256"):
        overridden(maze, Choices(cost="~:256"))


def test_mazes_that_differ_only_in_a_cost_are_different_puzzles():
    assert not maze_from(DUNGEON, cost="~:5").same_puzzle(maze_from(DUNGEON, cost="~:6"))
    assert not open_rooms(2, 2).same_puzzle(Maze(np.zeros((2, 2), bool), (0, 0), ((1, 1),)))
