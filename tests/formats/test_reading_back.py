"""Everything that we write opens again as the same maze."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from tests.formats.dialects import random_maze
from tests.helpers import CLASSROOM, maze_from
from webapp.core import Maze, Search, Style, edits, solve
from webapp.core.legend import Symbol, two_symbols, without_unused
from webapp.core.maze import SEPARATORS
from webapp.formats import Layout, maze_text, read_maze, solution_text
from webapp.formats.write.exports import EXPORTS
from webapp.formats.write.shapes import Sheet

TERRAIN = [Symbol("~", cost=5), Symbol("k"), Symbol("%", wall=True), Symbol("12", cost=12)]


def read(text):
    return read_maze(text.encode()).maze


def any_maze(seed):
    """Of any shape from one row or column, with terrain and other symbols, and perhaps of rooms."""
    dice = np.random.default_rng(seed)
    shape = tuple(dice.permutation([dice.integers(1, 8), dice.integers(2, 8)]).tolist())
    lattice = None
    legend = two_symbols(*[("1", "0"), ("#", "."), ("#", " "), ("100", "0")][seed % 4])
    if seed % 3 == 0:
        lattice = dice.random((2 * shape[0] + 1, 2 * shape[1] + 1)) < 0.4
        lattice[1::2, 1::2], lattice[::2, ::2], legend = False, True, two_symbols("#", " ")
    legend += tuple(TERRAIN[: seed % 5])
    cells = dice.integers(len(legend), size=shape) * (dice.random(shape) < 0.5)
    start, goal = (divmod(int(place), shape[1]) for place in dice.permutation(cells.size)[:2])
    cells[start] = cells[goal] = 0
    cells, legend = without_unused(cells.astype(np.uint8), legend)
    style = Style(SEPARATORS[seed % 7] * (lattice is None), *["SE", ("", "")][seed % 2])
    return Maze(cells, start, (goal,), style, legend, lattice)


@pytest.mark.parametrize("seed", range(90))
@pytest.mark.parametrize("kind", ["txt", "csv", "json"])
def test_a_download_or_export(kind, seed):
    maze = any_maze(seed)
    for path in (None, solve(maze).path):
        text = EXPORTS[kind].write(Sheet(maze, path), "a4").decode()
        assert read(text).same_puzzle(maze), text


@pytest.mark.parametrize("seed", [seed for seed in range(90) if seed % 3])
def test_a_download_keeps_every_symbol(seed):
    maze = any_maze(seed)
    assert set(read(maze_text(maze)).legend) >= set(maze.legend[2:])


@pytest.mark.parametrize("seed", range(120))
def test_a_solution_with_any_mark(seed):
    dice = Random(seed)
    maze = replace(
        random_maze(dice),
        legend=two_symbols(*dice.choice(["10", "10", "#.", "# ", "* ", ("100", "0")])),
        style=Style(dice.choice(SEPARATORS), *dice.choice(["SE", ("", "")])),
    )
    solution = solve(maze, Search(dice.choice(["shortest", "dfs"])))
    text = solution_text(maze, solution, Layout(dice.choice(["", "blank", "star"]), seed % 5 == 0))
    assert read(text).same_puzzle(maze), text


def test_a_solution_shows_ends_that_were_moved():
    maze = edits.with_start(maze_from(CLASSROOM), (1, 1))
    assert read(solution_text(maze, solve(maze))).same_puzzle(maze)


@pytest.mark.parametrize(
    ("rows", "spaced", "text"),
    [
        ("11111/00001/11101/10000/11111", True, "1 1 1 1 1/        1/1 1 1   1/1 0 0/1 1 1 1 1"),
        ("11111/10001/00000/11111", True, "1 1 1 1 1/1 0 0 0 1//1 1 1 1 1"),
        ("0010/1010/1000", True, "    1 0/1   1 0/1"),
        ("0000/1110/0100", False, "    /111 /010 "),
        ("0100/0101/0000", False, " 100/ 101/    "),
    ],
)
def test_a_blank_path_along_an_edge_stays_blank_and_reads_back(rows, spaced, text):
    maze = maze_from(rows.replace("/", "\n"))
    written = solution_text(maze, solve(maze), Layout(spaced=spaced))
    assert written == text.replace("/", "\n") + "\n"
    assert read(written).same_puzzle(maze)


@pytest.mark.parametrize("seed", range(60))
def test_the_solution_of_an_open_field(seed):
    dice = np.random.default_rng(seed)
    walls = dice.random(dice.integers(4, 12, 2)) < 0.15
    walls[0, 0] = walls[-1, -1] = False
    maze = maze_from("\n".join(SEPARATORS[seed % 7].join(map(str, row)) for row in walls * 1))
    text = solution_text(maze, solve(maze, Search("backtrack")), Layout(spaced=seed % 2 == 0))
    assert read(text).same_puzzle(maze), text


def test_a_blank_path_with_diagonal_moves():
    maze = maze_from("11111\n00001\n10001\n10000\n11111")
    text = solution_text(maze, solve(maze, Search(diagonal=True)), Layout(spaced=True))
    assert read(text).same_puzzle(maze), text


def test_an_empty_line_between_two_walled_grids_is_no_path():
    block = "1 1 1\n1 0 1\n1 1 1\n"
    assert read_maze(f"{block}\n{block}".encode()).grids == 2


def test_a_blank_that_would_not_show_becomes_a_star():
    maze = maze_from("0 0 0\n0 0 0", start=(0, 2), goal=(1, 2))
    assert solution_text(maze, solve(maze), Layout(spaced=True)) == "0 0 *\n0 0 *\n"


def test_the_closing_line_keeps_costs_and_walls():
    text = "#####\n#S~E#\n#%..#\n#####\n"
    maze = maze_from(text, cost="~:5", wall="#%")
    assert maze_text(maze) == text + "start 1,1 goal 1,3 wall # wall % cost ~:5\n"


@pytest.mark.parametrize(
    ("typed", "ends"),
    [
        ("0000\n0110\n", ((0, 1), (1, 3))),
        ("00S0\n0110\n", ((0, 2), (1, 3))),
        ("0000\nE110\n", ((0, 1), (1, 0))),
        ("G00S\n0110\n", ((0, 3), (0, 0))),
    ],
)
def test_a_marker_typed_above_a_closing_line_moves_its_end(typed, ends):
    assert read(typed + "start 0,1 goal 1,3 wall 1\n").ends == ends


def test_a_letter_that_is_no_marker_stays_so():
    maze = maze_from("S..\n#.E", markers=",", start=(0, 1), goal=(1, 1))
    assert read(maze_text(maze)) == maze


def test_a_released_closing_line_with_a_wall_of_spaces():
    maze = read("## #\n####\nstart none goal 0,0 goal 1,3 wall space\n")
    assert (maze.start, maze.goals, maze.walls.sum()) == (None, ((0, 0), (1, 3)), 1)
