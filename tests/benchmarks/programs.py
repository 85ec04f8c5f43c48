"""`maze test`, beside the time that the program under test takes merely to start."""

import json
import subprocess
import sys
import time

from tests.benchmarks.measure import MAZE, SEED, milliseconds, table
from tests.helpers import ROOT

SOLVER = [sys.executable, str(ROOT / "tests" / "grading" / "programs" / "solver.py")]
BUGS = ("stack", "no-up", "swapped")


def run(_folder):
    start_up = milliseconds(lambda: subprocess.run([sys.executable, "-c", ""], check=True))
    row = table(
        "maze test", "solver", "passed", "smallest failure, cells", "s", "× starting Python"
    )
    for words in (["bfs"], *(["bfs", bug] for bug in BUGS)):
        options = ["--json", "--seed", str(SEED), "--require", "shortest"]
        began = time.perf_counter()
        done = subprocess.run([*MAZE, "test", *options, "--", *SOLVER, *words], capture_output=True)
        seconds, report = time.perf_counter() - began, json.loads(done.stdout)
        cells = len("".join(report["smallest"]["maze"].split())) if report["smallest"] else "none"
        row(" ".join(words), report["passed"], cells, seconds, 1000 * seconds / start_up)
