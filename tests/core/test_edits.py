import numpy as np
import pytest

from tests.helpers import CLASSROOM, bits, maze_from
from webapp.core import MazeError, TooLargeError, edits
from webapp.core.walk import Walk


def test_the_first_cell_decides_and_strokes_skip_the_ends():
    maze = edits.painted(edits.blank(2, 3), np.array([(0, 1), (0, 0), (1, 1), (1, 2)]))
    assert bits(maze) == "010\n010\n"
    assert bits(edits.painted(maze, np.array([(0, 1), (0, 2)]))) == "000\n010\n"


def test_a_stroke_off_the_grid_is_refused():
    with pytest.raises(MazeError, match="off the grid"):
        edits.painted(edits.blank(2, 3), np.array([(2, 0)]))


def test_an_end_placed_on_a_wall_opens_it():
    maze = edits.with_start(maze_from(CLASSROOM), (0, 1))
    assert maze.start == (0, 1)
    assert not maze.walls[0, 1]


def test_an_end_moved_onto_the_other_trades_places():
    maze = edits.blank(3, 3)
    assert edits.with_start(maze, (2, 2)) == edits.with_goal(maze, (0, 0)) == edits.swapped(maze)


def test_dragging_one_goal_leaves_the_others():
    maze = maze_from("S.G\n.#.\n..G")
    assert set(edits.with_goal(maze, (2, 0), moved=(0, 2)).goals) == {(2, 0), (2, 2)}
    assert edits.with_goal(maze, (2, 0)).goals == ((2, 0),)


def test_resizing_keeps_the_drawing_and_the_ends():
    maze = maze_from(CLASSROOM)
    assert edits.resized(edits.resized(maze, 20, 30), 13, 15) == maze
    assert edits.resized(maze, 6, 6).goals == ((5, 5),)
    with pytest.raises(TooLargeError):
        edits.resized(maze, 9_000, 9_000)


def test_invert_clear_and_border():
    maze = maze_from(CLASSROOM)
    assert edits.inverted(edits.inverted(maze)) == maze
    assert not edits.cleared(maze).walls.any()
    assert bits(edits.bordered(edits.blank(1, 2))) == "1111\n1001\n1111\n"


def test_a_walk_obeys_the_walls():
    walk = Walk(maze_from(CLASSROOM), "ULRD")
    assert (walk.moves, walk.at) == ("R", (3, 1))
