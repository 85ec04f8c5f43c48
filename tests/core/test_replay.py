import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.core.test_search import SEARCHES
from tests.helpers import CLASSROOM, any_mazes, cells, maze_from, recursive_search, rooms_from
from webapp.core import Maze, Recipe, Search, generate, solve
from webapp.core.edits import with_terrain
from webapp.core.legend import Symbol
from webapp.core.maze import named
from webapp.core.search.kernels import TAKE
from webapp.core.search.replay import Replay


def test_the_classroom_trace():
    steps = list(Replay(maze_from(CLASSROOM), Search("backtrack")).sentences())
    assert steps[:5] == [
        "Start: push (3,0)",
        "(3,0): right is open: push (3,1)",
        "(3,1): right is open: push (3,2)",
        "(3,2): right is open: push (3,3)",
        "(3,3): right is a wall, left is visited, down is a wall, up is a wall: pop",
    ]
    assert steps[-1].endswith("push (11,14). Solved in 38 moves.")


@given(any_mazes(6))
def test_each_frame_holds_the_stack_of_a_recursive_search(maze):
    log, stack = [], []
    recursive_search(maze, lambda: "RLDU", log)
    replay = Replay(maze, Search("backtrack"))
    assert len(replay) == len(log)
    for step, (action, cell) in enumerate(log):
        stack = [*stack, cell] if action == "push" else stack[:-1]
        frame = replay.frame(step)
        assert cells(frame.trail) == stack
        assert frame.next_up == [named(cell) for cell in stack[::-1][:12]]
        assert action in frame.sentence


@given(any_mazes(6), st.sampled_from(SEARCHES))
def test_a_replay_is_of_the_search_that_solved_it(maze, search):
    replay = Replay(maze, search)
    assert cells(replay.solution.path) == cells(solve(maze, search).path)
    assert list(replay.sentences()) == [replay.frame(step).sentence for step in range(len(replay))]
    assert replay.solution.headline in replay.frame(10**9).sentence


FIELD, CORRIDORS = (generate(Recipe(111, 111, name, 2, 0.1)) for name in ("obstacles", "prim"))
SWAMP = with_terrain(FIELD, np.argwhere(np.random.default_rng(0).random(FIELD.shape) < 0.5), 4)
QUEUED = ["shortest", "bfs", "astar", "dijkstra", "greedy", "bidirectional", "jump-point"]


@pytest.mark.parametrize(
    ("name", "maze"),
    [*((name, FIELD) for name in QUEUED), ("shortest", CORRIDORS), ("shortest", SWAMP)],
)
def test_the_head_of_the_queue_is_the_next_cell_taken(name, maze):
    replay = Replay(maze, Search(name))
    assert cells(replay.solution.path) == cells(solve(maze, Search(name)).path)
    for step in range(0, len(replay) - 1, len(replay) // 40):
        assert replay.frame(step).next_up[0].startswith(named(replay.frame(step + 1).current))
    taken = np.count_nonzero(replay.frame(len(replay)).last_events == TAKE)
    assert taken == replay.solution.explored


def test_a_trace_of_rooms_names_rooms_and_thin_walls():
    steps = list(
        Replay(rooms_from("#####", "# # #", "# # #", "#   #", "#####"), Search("dfs")).sentences()
    )
    assert steps[1:] == [
        "(0,0): right is a wall, down is open: push (1,0)",
        "(1,0): right is open: push (1,1). Solved in 2 moves.",
    ]


def test_a_trace_of_jumps():
    maze = maze_from("S...#\n##..#\n##..G")
    assert list(Replay(maze, Search("jump-point", diagonal=True)).sentences()) == [
        "Start: add (0,0) at 4.8",
        "(0,0): jump right to (0,2) at 4.8",
        "(0,2): jump down-right to (1,3) at 4.8",
        "(1,3): jump down to (2,3) at 5.4",
        "(2,3): jump right to (2,4) at 5.4",
        "(2,4): take it. Solved in 5 moves, cost 5.41.",
    ]


def test_a_priority_of_hundreds_of_millions_is_shown_whole():
    walls = np.zeros((1901, 1000), bool)  # one long snake
    walls[1::4, :-1] = walls[3::4, 1:] = True
    maze = Maze(walls, (0, 0), ((1900, 0),), legend=(Symbol("~", cost=255), Symbol("#", True)))
    replay = Replay(maze, Search("dijkstra"))
    assert replay.frame(len(replay) - 2).next_up[0] == f"(1900,0) at {255 * replay.solution.moves}"
