"""Random rooms, in every notation, through text and links."""

import random
from contextlib import suppress
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

from tests.formats.rooms.printers import CODES, DRAWINGS, WITH_ROOM_FOR_SYMBOLS, Plan
from tests.formats.rooms.reading import found_in, rooms_in
from webapp.core import edits
from webapp.core.errors import MazeError
from webapp.core.search.solve import solve
from webapp.formats import Choices, maze_text, read_maze
from webapp.formats.tokens import read_token, whole_token
from webapp.formats.write.rooms import rooms_solution, rooms_text

EVERY = DRAWINGS | CODES
every_notation = pytest.mark.parametrize("name", EVERY)


def samples(name, count):
    """Plans and their texts: some with doors, some with markers, some without trailing spaces."""
    rng = random.Random(name)
    for number in range(count):
        plan = Plan(rng, rng.randint(3, 8), rng.randint(3, 8), doors=rng.choice([0, 2]))
        markers = {(0, 1): "S", (plan.rows - 1, 2): "G"}
        marked = name in WITH_ROOM_FOR_SYMBOLS and number % 3 == 0
        text = EVERY[name](plan, symbols=markers) if marked else EVERY[name](plan)
        if number % 2:
            text = "".join(line.rstrip() + "\n" for line in text.splitlines())
        yield rng, plan, text


def with_corner_ends(maze):
    return replace(maze, start=(0, 0), goals=((maze.rows - 1, maze.cols - 1),))


@every_notation
def test_a_file_comes_back_from_its_link_byte_for_byte(name):
    for _, plan, text in samples(name, 6):
        maze = rooms_in(text)
        assert plan.is_drawn_by(maze.lattice), text
        assert rooms_text(read_token(whole_token(maze))) == text


@every_notation
def test_a_solution_shows_the_same_walls_and_every_room_of_its_path(name):
    for _, plan, text in samples(name, 2):
        maze = with_corner_ends(rooms_in(text))
        path = solve(maze).path
        grid = found_in(rooms_solution(maze, path, "*")).grid
        assert plan.is_drawn_by(grid.lattice), text
        assert set(grid.cells_of("*", ".", "S", "G")) == set(map(tuple, path.tolist()))


@every_notation
def test_edited_walls_are_written_in_the_same_notation(name):
    for rng, _, text in samples(name, 2):
        maze = rooms_in(text)
        for _ in range(3):
            place = 2 * rng.randrange(1, maze.rows), 2 * rng.randrange(maze.cols) + 1
            maze = edits.painted(maze, np.array([place], np.int32))
        maze = edits.resized(maze, maze.rows + rng.randint(0, 2), maze.cols + rng.randint(0, 2))
        again = rooms_in(rooms_text(maze))
        assert np.array_equal(again.blocks, maze.blocks), rooms_text(maze)
        assert again.style.notation == maze.style.notation


@every_notation
def test_a_forged_pen_still_writes(name):
    rng, _, text = next(samples(name, 1))
    maze = with_corner_ends(rooms_in(text))
    path = solve(maze).path
    forgeries = ["", "0", "99", "1 99", "{0}{}", "[", "null", "🧀", '"$rooms"', "x" * 24]
    for _ in range(12):
        pen = list(maze.style.pen) or [""]
        at = rng.randrange(len(pen))
        cut = rng.randint(0, len(pen[at]))
        pen[at] = rng.choice([rng.choice(forgeries), pen[at][:cut] + "7" + pen[at][cut + 1 :]])[:24]
        forged = replace(maze, style=replace(maze.style, pen=tuple(pen)))
        assert rooms_text(forged)
        assert rooms_solution(forged, path, "*")


@every_notation
def test_a_damaged_file_is_read_declined_or_refused(name):
    for rng, plan, text in samples(name, 12):
        at = rng.randrange(len(text))
        slip = rng.choice(["", " ", "\n", "|", "7", "_", '"', "é"])
        damaged = text[:at] + slip + text[at + 1 :]
        with suppress(MazeError):
            if found := found_in(damaged):
                rows, cols = found.grid.codes.shape
                assert (rows - ("\n" in slip and rows > plan.rows), cols) == (
                    plan.rows,
                    plan.cols,
                ), damaged


EDITS = [
    lambda maze: maze,
    edits.cleared,
    edits.inverted,
    edits.swapped,
    lambda maze: edits.resized(maze, 1, 2),
    lambda maze: edits.resized(maze, 9, 1),
    lambda maze: edits.with_start(maze, (1, 1)),
    lambda maze: edits.painted(maze, np.argwhere(maze.lattice).astype(np.int32), wall=False),
]


@every_notation
def test_any_download_opens_as_the_same_puzzle(name):
    for edit, (_, plan, text) in zip(
        random.Random(name).sample(EDITS, 3), samples(name, 3), strict=True
    ):
        maze = read_maze(text.encode(), Choices(start=(0, 1), goal=(plan.rows - 1, 2))).maze
        assert solve(maze).moves == nx.shortest_path_length(plan.graph, *maze.ends)
        maze = edit(maze)
        assert read_maze(maze_text(maze).encode()).maze.same_puzzle(maze), maze_text(maze)
