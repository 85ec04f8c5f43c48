"""No failure of the command line may pass for a verdict, and no word is expanded but a file's."""

import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import click
import pytest
from click.testing import CliRunner

from tests.helpers import CLASSROOM, ROOT
from webapp.cli.main import main

SOLVE = [sys.executable, "-m", "webapp", "solve", str(ROOT / "mazes" / "maze.txt")]


@pytest.mark.parametrize(
    ("failure", "status", "words"),
    [
        (EOFError("Ran out of input"), 4, "EOFError: Ran out of input"),
        (ZeroDivisionError(), 4, "not in your input"),
        (MemoryError(), 4, "too little free memory"),
        (OSError(27, "File too large"), 4, "File too large"),
        (KeyboardInterrupt(), 130, "Interrupted"),
    ],
)
def test_a_failure_has_its_own_status_and_says_what_happened(monkeypatch, failure, status, words):
    def fail(*_):
        raise failure

    monkeypatch.setattr("webapp.cli.solve.solve", fail)
    run = CliRunner().invoke(main, ["solve", "-"], input=CLASSROOM)
    assert (run.exit_code, words in run.stderr, run.stdout) == (status, True, "")


def test_help_and_a_mistyped_option_are_not_failures():
    assert [CliRunner().invoke(main, ["solve", w]).exit_code for w in ("--help", "--hlep")] == [
        0,
        2,
    ]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a closed pipe as any failure")
@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_closed_pipe_ends_quietly(options):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        run = subprocess.run([*SOLVE, *options], stdout=pipe, stderr=subprocess.PIPE)
    assert (run.returncode, run.stderr) == (141, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="only Linux has /dev/full")
def test_a_full_disk_is_named():
    with Path("/dev/full").open("wb") as full:
        run = subprocess.run([*SOLVE, "--json"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (run.returncode, run.stderr) == (4, "Failed: [Errno 28] No space left on device\n")


def test_a_broken_installation_is_a_failure(tmp_path):
    (tmp_path / "numpy.py").write_text("raise ImportError('numpy is damaged')")
    environment = {**os.environ, "PYTHONPATH": str(tmp_path)}
    run = subprocess.run(SOLVE, env=environment, capture_output=True, text=True)
    assert (run.returncode, "numpy is damaged" in run.stderr) == (4, True)


@pytest.fixture
def on_windows(monkeypatch, tmp_path, capsys):
    """Runs a command as Windows would: click reads the words itself, and nothing expanded them."""

    def run(*words):
        monkeypatch.setattr(sys, "argv", ["maze", *words])
        with pytest.raises(SystemExit) as ending:
            main(prog_name="maze")
        return ending.value.code, "".join(capsys.readouterr())

    monkeypatch.setattr(click.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr("webapp.cli.file_names.SHELL_EXPANDS", False)
    monkeypatch.chdir(tmp_path)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    return run


@pytest.mark.parametrize("wall", ["*", "~", "?"])
def test_on_windows_a_wall_is_not_expanded(on_windows, wall):
    for name in ("a", "b", "maze.txt"):
        Path(name).write_text(f"S{wall}E\n...\n")
    assert on_windows("solve", "maze.txt", "--wall", wall, "--summary") == (
        0,
        "Solved in 4 moves.\n",
    )


def test_on_windows_file_names_are_expanded(on_windows):
    files = {"maze[1].txt": "S0\n1E", "maze1.txt": "S1\n1E", "ann.out": "RD", "bob.out": "RD"}
    for name, text in files.items():
        Path(name).write_text(text)
    assert on_windows("solve", "~/maze[1].txt")[0] == 0
    status, output = on_windows("check", "maze[1].txt", "*.out")
    assert (status, "ann.out" in output, "bob.out" in output) == (0, True, True)
    status, output = on_windows("solve", "maze*")
    assert (status, "matches 2 files" in output) == (2, True)


@pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")
def test_a_closed_standard_output_is_named():
    run = subprocess.run(["sh", "-c", '"$@" >&-', "sh", *SOLVE], capture_output=True, cwd=ROOT)
    assert (run.returncode, run.stderr) == (4, b"Failed: standard output is closed.\n")
