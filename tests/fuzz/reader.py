"""Fuzz the text readers for crashes, slow inputs and mazes that do not read back.

    pip install atheris
    python -m tests.fuzz.reader -max_total_time=120

It takes libFuzzer's options, and is not part of the test suite.
"""

import sys
import tempfile
import time
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["webapp.formats"], exclude=["webapp.core"]):
    from webapp.core import MazeError
    from webapp.formats import Choices, NeedsChoiceError, maze_text, read_maze

from tests.formats.dialects import example
from webapp.core.jit import compiled

MAX_CELLS = 100_000
SLOW = 2  # seconds of CPU, for at most 2,000 bytes of instrumented reading


def opened(data, choices):
    try:
        reading = read_maze(data, choices, MAX_CELLS)
    except NeedsChoiceError as question:
        return None, question.readings
    except MazeError:
        return None, ()
    return reading.maze, reading.others


def try_one(data):
    began = time.process_time()
    maze, offered = opened(data, Choices())
    assert time.process_time() - began < SLOW, "slow"
    for reading in offered:
        assert read_maze(data, Choices.parse(reading.options)).maze == reading.maze, reading
    if maze:
        assert read_maze(maze_text(maze).encode()).maze.same_puzzle(maze)
    opened(data, Choices(cost="numbers") if len(data) % 2 else Choices(wall="#1"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as corpus, compiled(False):
        for seed in range(150):
            Path(corpus, str(seed)).write_bytes(example(seed)[0].encode())
        atheris.Setup([*sys.argv, "-max_len=2000", corpus], try_one)
        atheris.Fuzz()
