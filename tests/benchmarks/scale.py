"""How time grows with size, peak memory on the largest maze, and start-up."""

import json
import sys
import time
from functools import partial
from statistics import mean, median

from tests.benchmarks.measure import (
    MAZE,
    as_rooms,
    command,
    file_of,
    maze_of,
    milliseconds,
    race,
    table,
    terrain_of,
)
from tests.helpers import ROOT
from tests.servers import Server
from webapp.core import solve
from webapp.formats import read_maze
from webapp.formats.write.png import png_file
from webapp.formats.write.shapes import Sheet

SIDES = (1001, 3165)
SOLVED = {
    "perfect": partial(maze_of, "perfect"),
    "loops": partial(maze_of, "loops"),
    "rooms with loops": lambda side, offset: as_rooms(maze_of("loops", side, offset)),
}
DIALECTS = {
    "packed": file_of,
    "spaced": lambda maze: file_of(maze, " "),
    "quoted CSV": lambda maze: file_of(maze, ",").replace(b"1", b'"1"').replace(b"0", b'"0"'),
    "floats": lambda maze: file_of(maze, ",").replace(b"0", b"0.0").replace(b"1", b"1.0"),
    "blocks and spaces": lambda maze: file_of(maze).replace(b"0", b" ").replace(b"1", "█".encode()),
    "JSON": lambda maze: json.dumps(maze.walls.astype(int).tolist()).encode(),
    "PNG": lambda maze: png_file(Sheet(maze)),
}


def growth():
    row = table("Ten times the cells, ms", "Work", "1001²", "3165²", "Growth")

    def report(name, small, large):
        row(name, small, large, f"{large / small:.1f}x")

    def solving(mazes):
        return mean(race({"": partial(solve, maze)}, 3)[""] for maze in mazes)

    for name, make in SOLVED.items():
        # Seeds differ in how much must be explored, so each size is the mean of several.
        report(f"solve, {name}", *(solving(make(side, n) for n in range(6)) for side in SIDES))
    report("solve, costs", *(solving([terrain_of("noise", side)]) for side in SIDES))
    mazes = [maze_of("loops", side) for side in SIDES]
    for name, write in DIALECTS.items():
        report(f"read, {name}", *(milliseconds(partial(read_maze, write(m)), 2) for m in mazes))


def largest(folder):
    row = table("maze solve on 6001²", "Maze", "Seconds", "Peak MB")

    def report(name, *options):
        began = time.perf_counter()
        peak = command(*MAZE, "solve", folder / "maze.txt", *options)
        row(name, time.perf_counter() - began, peak)

    for kind in ("perfect", "loops"):
        (folder / "maze.txt").write_bytes(file_of(maze_of(kind, 6001)))
        report(kind)
    (folder / "maze.txt").write_bytes(file_of(terrain_of("noise", 6001)))
    report("costs", "--cost", "numbers")
    report("costs, diagonal", "--cost", "numbers", "--diagonal")


def start_up(folder):
    def first_page():
        began = time.perf_counter()
        with Server(f"sqlite:///{folder}/store.db", warm_up=1) as server:
            assert server.fetch("/")[0] == 200
            return 1000 * (time.perf_counter() - began)

    row = table("Start-up", "Command", "ms")
    row(
        "`maze solve` on the classroom maze",
        milliseconds(lambda: command(*MAZE, "solve", ROOT / "mazes/maze.txt")),
    )
    row(
        '`python -c "import numba"`',
        milliseconds(lambda: command(sys.executable, "-c", "import numba")),
    )
    row("`maze serve`, to its first page", median(first_page() for _ in range(5)))


def run(folder):
    growth()
    largest(folder)
    start_up(folder)
