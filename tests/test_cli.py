import csv
import json
import socket
import subprocess
import sys

import pytest
from click.testing import CliRunner

from tests.helpers import CLASSROOM, CLASSROOM_SOLVED, ROOT, maze_from
from webapp.cli.main import main

MAZE = str(ROOT / "mazes" / "maze.txt")


def maze(*words, typed=None):
    return CliRunner().invoke(main, words, input=typed, catch_exceptions=False)


def test_the_solution_goes_to_stdout_and_the_status_to_stderr():
    run = maze("solve", "--algorithm", "backtrack", "--spaced", MAZE)
    assert (run.exit_code, run.stdout, run.stderr) == (0, CLASSROOM_SOLVED, "Solved in 38 moves.\n")


def test_typed_input():
    run = maze("solve", "-", "--algorithm", "dfs", typed="3 4\n0 0 0 1\n1 0 0 0\n1 0 1 2\n0 0\n")
    assert run.stdout == "* * * 1\n1 0 * *\n1 0 1 2\n"


def test_no_path_exits_1_and_explains():
    run = maze("solve", "-", typed="11111\n00100\n11111")
    assert (run.exit_code, "Opening 1 wall would connect the ends: (1,2)" in run.stderr) == (
        1,
        True,
    )


def test_bad_input_exits_2_and_marks_the_column():
    run = maze("solve", "-", typed="1111\n000\n1111")
    assert (run.exit_code, run.stdout) == (2, "")
    assert run.stderr.endswith("Line 2, column 4:\n  000 \n     ^\n")
    assert (
        "Cannot open"
        in json.loads(maze("solve", "nowhere.txt", "--json").stdout)["error"]["message"]
    )


def test_a_trace():
    steps = maze("solve", MAZE, "--algorithm", "backtrack", "--trace").stdout.splitlines()
    actions = [step.rpartition(": ")[2] for step in steps[:5]]
    assert actions == ["push (3,0)", "push (3,1)", "push (3,2)", "push (3,3)", "pop"]


def test_grading(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in (("right.txt", CLASSROOM_SOLVED), ("=cmd.txt", "RRRRRR"), ("junk", "\0")):
        (tmp_path / name).write_text(text)
    assert maze("check", MAZE, "right.txt").exit_code == 0
    assert maze("check", MAZE, "junk").exit_code == 2
    assert json.loads(maze("check", MAZE, "right.txt", "--json").stdout)["shortest"] is True
    run = maze("check", MAZE, "right.txt", "=cmd.txt", "junk", "--csv")
    rows = list(csv.reader(run.stdout.splitlines()))
    assert run.exit_code == 1
    assert [row[:2] for row in rows[1:]] == [
        ["right.txt", "yes"],
        ["'=cmd.txt", "no"],
        ["junk", "undecided"],
    ]


def test_generate_reports_a_seed_that_makes_the_maze_again():
    run = maze("generate", "--rows", "9", "--cols", "12")
    seed = run.stderr.split()[1].rstrip(":")
    assert maze_from(run.stdout).walls.shape == (9, 12)
    assert maze("generate", "--rows", "9", "--cols", "12", "--seed", seed).stdout == run.stdout


def test_a_busy_port_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = maze("serve", "--port", str(taken.getsockname()[1]), "--no-browser")
    assert (run.exit_code, "already in use" in run.stderr) == (2, True)


@pytest.mark.parametrize("library", ["numba", "flask", "sqlalchemy", "PIL"])
def test_a_small_solve_loads_no_heavy_library(library):
    command = [sys.executable, "-X", "importtime", "-m", "webapp", "solve", "-"]
    run = subprocess.run(command, input=CLASSROOM, capture_output=True, text=True, check=True)
    assert f" {library}\n" not in run.stderr
