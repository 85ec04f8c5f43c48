"""Each command imports only what it needs."""

import gc
import subprocess
import sys

from click.testing import CliRunner

from tests.helpers import ROOT
from webapp.cli.main import main


def test_solving_text_imports_nothing_slow():
    words = [sys.executable, "-X", "importtime", "-m", "webapp", "solve", "mazes/maze.txt"]
    log = subprocess.run(words, cwd=ROOT, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    slow = {"webapp.grading", "webapp.web", "webapp.formats.read.rooms"}
    slow |= {"PIL", "cv2", "numba", "psutil", "sqlalchemy"}
    assert "numpy" in imported
    assert not imported & slow


def test_help_lists_every_command_and_leaves_the_collector_on():
    listed = CliRunner().invoke(main, ["--help"]).stdout.partition("Commands:\n")[2]
    names = [line.split()[0] for line in listed.splitlines()]
    assert names == ["check", "delete", "generate", "serve", "set", "solve", "test"]
    assert gc.isenabled()
