import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.core.test_search import SEARCHES
from tests.helpers import CLASSROOM, any_mazes, cells, maze_from, recursive_search
from webapp.core import Recipe, Search, generate, solve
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


@pytest.mark.parametrize(
    "name", ["shortest", "bfs", "astar", "dijkstra", "greedy", "bidirectional"]
)
def test_the_head_of_the_queue_is_the_next_cell_taken(name):
    replay = Replay(generate(Recipe(111, 111, "obstacles", 2)), Search(name))
    for step in range(0, len(replay) - 1, len(replay) // 40):
        assert replay.frame(step).next_up[0].startswith(named(replay.frame(step + 1).current))
    taken = np.count_nonzero(replay.frame(len(replay)).last_events == TAKE)
    assert taken == replay.solution.explored
