"""Each classic bug is caught, on a tiny maze. The solver runs in this process, to save time."""

import traceback

import pytest

from tests.grading.programs.solver import answer
from tests.helpers import ROOT
from webapp.core import Search
from webapp.formats import read_maze
from webapp.grading.judge import Checker
from webapp.grading.programs import tester as testers
from webapp.grading.programs.judging import judge_run
from webapp.grading.programs.process import Run
from webapp.grading.programs.sample import Sample


def finished(output="", errors="", status=0, written=""):
    return Run(output.encode(), errors.encode(), written.encode(), status, "", 0.01)


@pytest.fixture(autouse=True)
def in_process(monkeypatch):
    def run(words, text, timeout):
        try:
            return finished(answer(text, *words))
        except (IndexError, RecursionError):
            return finished(errors=traceback.format_exc(), status=1)

    monkeypatch.setattr(testers, "run", run)


def smallest_failure(name, *words, require=""):
    data = (ROOT / "mazes" / f"{name}.txt").read_bytes()
    tester = testers.Tester(words, Sample.of(read_maze(data).maze, data), require=require)
    assert len(list(tester.run_suite())) > 30
    return tester.smallest_failure()


@pytest.mark.parametrize(
    ("name", "method", "require"),
    [("maze", "backtrack", "backtrack"), ("goal-2", "dfs", "dfs"), ("maze", "bfs", "shortest")],
)
def test_correct_solvers_pass(name, method, require):
    assert smallest_failure(name, method, require=require) is None


@pytest.mark.parametrize("name", ["maze", "goal-2"])
@pytest.mark.parametrize("bug", ["stack", "no-up", "no-left", "negative", "swapped"])
def test_a_bug_is_shown_on_at_most_25_cells(name, bug):
    failure = smallest_failure(name, "bfs", bug, require="shortest" * (bug == "stack"))
    assert failure.verdict.outcome == "invalid"
    assert failure.case.maze.size <= 25


def test_recursion_overflows_on_the_deep_maze():
    failure = smallest_failure("maze", "bfs", "recursive")
    assert "RecursionError" in failure.verdict.problem.message
    assert failure.case.maze.size < 99 * 99 / 2


PATH = "Path: (0,0) (0,1) (1,1)"
TRACEBACK = 'Traceback (most recent call last):\n  File "a.py", line 1\nKeyError: 3\n'


@pytest.mark.parametrize(
    ("maze", "run", "outcome"),
    [
        ("S0\n1E", finished(PATH, errors="visiting (1,0)"), "valid"),
        ("S0\n1E", finished(PATH, status=1), "valid"),
        ("S0\n1E", finished("Saved.", written=PATH), "valid"),
        ("S1\n1E", finished(errors="No path found.", status=1), "valid"),
        ("S0\n1E", finished(errors="No path found.", status=1), "invalid"),
        ("S0\n1E", finished(PATH, TRACEBACK, status=1), "invalid"),
        ("S1\n1E", finished(status=-11), "invalid"),
        ("S0\n1E", finished(status=2), "invalid"),
        ("S0\n1E", finished(), "unreadable"),
        ("S0\n1E", finished("Hello"), "unreadable"),
        ("S1\n1E", finished("Zut alors", status=1), "unreadable"),
    ],
)
def test_how_a_program_ends_is_weighed_with_what_it_printed(maze, run, outcome):
    checker = Checker(read_maze(maze.encode()).maze, Search())
    assert judge_run(checker, run, 5).outcome == outcome
