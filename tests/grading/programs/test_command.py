"""`maze test`, with real processes."""

import json
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from click.testing import CliRunner

from tests.helpers import ROOT
from webapp.cli.main import main
from webapp.formats import read_maze
from webapp.grading.programs import process
from webapp.grading.programs.command import Command
from webapp.grading.programs.suite import Sketcher

PYTHON = [sys.executable, "-S"]  # without site packages, it starts sooner


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """The user's folder, with their solver in it."""
    shutil.copy(Path(__file__).with_name("solver.py"), tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def few_mazes(monkeypatch):
    """Two that are tiny and two that are unsolvable."""
    whole = Sketcher.suite

    def suite(sketcher):
        cases = whole(sketcher)
        return cases[1:3] + [case for case in cases if case.name == "unsolvable"][:2]

    monkeypatch.setattr(Sketcher, "suite", suite)


def maze_test(*words):
    return CliRunner().invoke(main, ["test", *words], catch_exceptions=False)


def run(*words, timeout=30):
    return process.run(Command.of([*PYTHON, *words]), "S0\n1E\n", timeout)


def test_a_correct_solver_passes_with_progress_on_standard_error():
    result = maze_test("--require", "backtrack", "--", *PYTHON, "solver.py", "backtrack", "{}")
    assert (result.exit_code, result.stdout) == (0, "Passed 34 of 34 mazes (seed 0).\n")
    assert " 1/34  ok    tiny, 3 × 3\n" in result.stderr


def test_a_failure_is_printed_with_its_maze_fault_and_link(few_mazes):
    result = maze_test("--like", str(ROOT / "mazes/goal-2.txt"), *PYTHON, "-c", "print('No path')")
    assert result.exit_code == 1
    _, _, maze, printed, fault = result.stdout.split("\n\n")
    assert maze.startswith("2 2\n")
    assert printed == "The program printed:\n  No path"
    assert "says there is no solution" in fault
    assert read_maze(fault.split()[-1].encode()).maze.shape == (2, 2)


def test_a_missing_visited_set_is_a_hang_on_a_tiny_maze(few_mazes):
    words = "--json", "--timeout", "1", "--", *PYTHON, "solver.py", "bfs", "no-visited"
    report = json.loads(maze_test(*words).stdout)
    assert report["failed"] >= 1
    assert report["smallest"]["problem"]["kind"] == "timeout"
    assert len("".join(report["smallest"]["maze"].split())) <= 25


def test_output_that_cannot_be_read_is_not_called_wrong(few_mazes):
    result = maze_test("--json", "--", *PYTHON, "-c", "print('Hello')")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["failed"], report["undecided"]) == (1, 0, 4)
    assert report["smallest"]["verdict"] == "unreadable"


def test_gradescope_gets_a_point_for_each_maze(few_mazes, home):
    maze_test("--gradescope", "--", *PYTHON, "-c", "print('No path')")
    tests = json.loads((home / "results.json").read_text())["tests"]
    assert [(test["score"], test["max_score"]) for test in tests] == [(0, 1)] * 2 + [(1, 1)] * 2


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--", "no-such-program"], "no such program"),
        (["--", "python solver.py {}"], "No shell is used"),
        (["--", "solver.py"], "Name its interpreter"),
        (["--", sys.executable, "solvr.py"], "Cannot find “solvr.py”"),
        (["--timeout", "0", "--", *PYTHON], "above 0"),
        (["--require", "best", "--", *PYTHON], "no requirement"),
        (["--like", "lost.txt", "--", *PYTHON], "Cannot open lost.txt"),
    ],
)
def test_bad_input_exits_2_and_tells_gradescope(words, message, home):
    result = maze_test("--gradescope", *words)
    assert (result.exit_code, message in result.stderr) == (2, True)
    assert message in json.loads((home / "results.json").read_text())["output"]


def test_the_maze_comes_three_ways_and_no_shell_reads_the_words():
    code = "import sys; seen = {}; a = sys.argv; print({open(a[1]).read(), sys.stdin.read(), "
    code += "open('maze.txt').read()}, a[2])"
    assert run("-c", code, "{}", "$HOME;*").output.strip() == rb"{'S0\n1E\n'} $HOME;*"


@pytest.mark.parametrize("start", [["lib/main.py"], ["-m", "lib.main"]])
def test_the_users_code_is_found_and_their_files_are_never_touched(start, home):
    (home / "lib").mkdir()
    (home / "lib/main.py").write_text(
        "import sys, solver\n"
        "for name in sys.argv[1:]:\n"
        "    print(open(name).read().split()[0]); open(name, 'w').write('spoilt')\n"
    )
    for name in ("maze.txt", "out.txt"):
        (home / name).write_text("mine")
    before = {path: path.is_file() and path.read_bytes() for path in home.rglob("*")}
    assert run(*start, "maze.txt", "out.txt").output.split() == [b"S0", b"mine"]
    assert {path: path.is_file() and path.read_bytes() for path in home.rglob("*")} == before


def test_a_flood_of_output_is_stopped():
    result = run("-c", "while True: print('x' * 10_000)")
    assert (result.stopped, len(result.output)) == ("flood", process.MAX_OUTPUT)


def test_a_greedy_program_is_stopped(monkeypatch):
    monkeypatch.setattr(process, "MAX_MEMORY", 50_000_000)
    assert run("-c", "import time; a = b'x' * 10**8; time.sleep(20)").stopped == "memory"


def has_ended(pid):
    for _ in range(200):
        with suppress(psutil.NoSuchProcess):
            if psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.05)
                continue
        return True
    return False


@pytest.mark.parametrize("own_session", [False, True])
@pytest.mark.parametrize("then", ["pass", "time.sleep(60)"])
def test_children_are_ended_whether_the_program_exits_or_hangs(own_session, then):
    child = f"{[*PYTHON, '-c', 'import time; time.sleep(60)']}, start_new_session={own_session}"
    code = f"import subprocess, time; print(subprocess.Popen({child}).pid, flush=True); {then}"
    result = run("-c", code, timeout=30 if then == "pass" else 1.5)
    assert result.stopped == ("" if then == "pass" else "timeout")
    assert has_ended(int(result.output))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ends a process without telling it")
def test_ending_the_command_ends_the_program(home):
    note = home / "pid"
    code = f"import os, time; open({str(note)!r}, 'w').write(str(os.getpid())); time.sleep(60)"
    words = [sys.executable, "-m", "webapp", "test", "--timeout", "50", "--", *PYTHON, "-c", code]
    with subprocess.Popen(words, cwd=ROOT, stderr=subprocess.DEVNULL) as command:
        while not (note.exists() and note.read_text()) and command.poll() is None:
            time.sleep(0.05)
        command.send_signal(signal.SIGTERM)
    assert has_ended(int(note.read_text()))
