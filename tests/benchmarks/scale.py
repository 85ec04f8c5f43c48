"""How time grows with size, and peak memory on the largest maze."""

import json
import time
from functools import partial
from statistics import mean

from tests.benchmarks.measure import (
    MAZE,
    as_rooms,
    command,
    file_of,
    maze_of,
    milliseconds,
    race,
    scaled,
    table,
    terrain_of,
)
from webapp.core import solve
from webapp.formats import read_maze
from webapp.formats.write.png import png_file
from webapp.formats.write.shapes import Sheet

SIDES, LARGEST = (scaled(1001), scaled(3165)), scaled(6001)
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
    row = table("Ten times the cells, ms", "Work", *(f"{side}²" for side in SIDES), "Growth")

    def report(name, small, large):
        row(name, small, large, f"{large / small:.1f}x")

    def solving(mazes):
        return mean(race({"": partial(solve, maze)}, 3)[""] for maze in mazes)

    for name, make in SOLVED.items():
        # Seeds differ in how much must be explored, so each size is the mean of several.
        report(f"solve, {name}", *(solving(make(side, n) for n in range(4)) for side in SIDES))
    report("solve, costs", *(solving([terrain_of("noise", side)]) for side in SIDES))
    mazes = [maze_of("loops", side) for side in SIDES]
    for name, write in DIALECTS.items():
        report(f"read, {name}", *(milliseconds(partial(read_maze, write(m)), 1) for m in mazes))


def largest(folder):
    row = table(f"maze solve on {LARGEST}²", "Maze", "Seconds", "Peak MB")

    def report(name, *options):
        began = time.perf_counter()
        peak = command(*MAZE, "solve", folder / "maze.txt", *options)
        row(name, time.perf_counter() - began, peak)

    for kind in ("perfect", "loops"):
        (folder / "maze.txt").write_bytes(file_of(maze_of(kind, LARGEST)))
        report(kind)
    (folder / "maze.txt").write_bytes(file_of(terrain_of("noise", LARGEST)))
    report("costs", "--cost", "numbers")
    report("costs, diagonal", "--cost", "numbers", "--diagonal")


def run(folder):
    growth()
    largest(folder)
