"""The mazes of a suite are legal inputs of the sample's kind, whatever their size."""

import json
import re

import networkx as nx
import numpy as np
import pytest

from tests.grading.programs import solver
from tests.helpers import ROOT, graph_of
from webapp.core import MazeError, Search, solve
from webapp.formats import Choices, read_maze
from webapp.grading.programs.sample import Sample
from webapp.grading.programs.shrinking import shrunk
from webapp.grading.programs.suite import Sketcher

MARKED = "######\n#S # #\n#   E#\n######\n"


def sample_of(text, **choices):
    return Sample.of(read_maze(text.encode(), Choices(**choices)).maze, text.encode())


def mazes_like(sample, seed=0):
    """A suite, and the mazes on the way from one of its cases to the smallest of all."""
    sketcher = Sketcher(sample, Search(), seed)
    cases = sketcher.suite()
    cases += shrunk(cases[-2], sample, sketcher, lambda case: True)
    return [(case.maze, sample.text(case.maze)) for case in cases]


def test_the_default_is_written_like_the_classroom_maze():
    classroom = sample_of((ROOT / "mazes" / "maze.txt").read_text())
    assert mazes_like(Sample.classroom()) == mazes_like(classroom)


def test_the_seed_decides_the_suite():
    first, again, other = (mazes_like(Sample.classroom(), seed) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("name", ["maze", "goal-2"])
def test_the_classroom_programs_find_the_ends_that_are_meant(name):
    read = solver.read_two_openings if name == "maze" else solver.read_size_grid_and_start
    for maze, text in mazes_like(sample_of((ROOT / "mazes" / f"{name}.txt").read_text())):
        grid, *ends = read(text)
        assert tuple(ends) == maze.ends
        assert np.array_equal(np.array(grid) == "1", maze.walls)


def test_a_suite_has_every_kind_of_case():
    mazes = [maze for maze, _ in mazes_like(Sample.classroom())]
    paths = [solve(maze).path for maze in mazes]
    steps = {tuple(step) for path in paths for step in np.diff(path, axis=0).tolist()}
    assert len(steps) == 4
    assert {np.sign(maze.rows - maze.cols) for maze in mazes} == {-1, 0, 1}
    assert (min(map(len, paths)), min(maze.size for maze in mazes)) == (0, 9)
    assert max(map(len, paths)) > 2_000
    assert any(nx.cycle_basis(nx.Graph(graph_of(maze))) for maze in mazes)
    for end in (0, 1):
        places = [(*maze.ends[end], maze.rows - 1, maze.cols - 1) for maze in mazes]
        sides = {(row == 0, row == rows, col == 0, col == cols) for row, col, rows, cols in places}
        assert len(sides) == 4


def rows_of(maze, between="", wall="1", floor="0"):
    return [between.join(wall if cell else floor for cell in row) for row in maze.walls]


WRITERS = {
    "ends below": lambda m: "{} {}\n{}\n{} {}\n{} {}\n".format(
        *m.shape, "\n".join(rows_of(m, " ")), *m.start, *m.goals[0]
    ),
    "width first, trailing spaces, CRLF": lambda m: "{} {}\r\n{} \r\nstart {},{} goal {},{}".format(
        m.cols, m.rows, " \r\n".join(rows_of(m, " ")), *m.start, *m.goals[0]
    ),
    "JSON": lambda m: json.dumps(
        {"grid": m.walls.astype(int).tolist(), "start": m.start, "end": m.goals[0]}, indent=2
    ),
    "empty cells": lambda m: "{}\nstart {},{} goal {},{}\n".format(
        "\n".join(rows_of(m, ",", "1", "")), *m.start, *m.goals[0]
    ),
    "title, ends above": lambda m: "Level\nstart = ({}, {})\ngoal = ({}, {})\n\n{}\n".format(
        *m.start, *m.goals[0], "\n".join(rows_of(m, "", "#", "."))
    ),
}


@pytest.mark.parametrize("name", WRITERS)
def test_the_text_round_the_rows_is_kept_and_its_numbers_follow_the_maze(name):
    original = read_maze(b"0001001\n0S01000\n0001E10\n1100001\n").maze
    for maze, text in mazes_like(sample_of(WRITERS[name](original))):
        assert text == WRITERS[name](maze)


def test_a_closed_wall_with_markers_inside_it_stays_so():
    for _, text in mazes_like(sample_of(MARKED)):
        assert re.fullmatch(r"#+\n(#[# SE]+#\n)+#+\n", text)
        assert text.count("S") == text.count("E") == 1


def test_a_stray_space_in_the_sample_changes_nothing():
    assert mazes_like(sample_of(MARKED.replace("E#", "E# "))) == mazes_like(sample_of(MARKED))


def test_markers_in_the_wall_stay_there():
    for maze, text in mazes_like(sample_of("#A###\n#.#.#\n#...B\n#####\n")):
        inside = "".join(line[1:-1] for line in text.split()[1:-1])
        assert set(inside) <= set("#.")
        assert text.count(".") == inside.count(".")
        assert read_maze(text.encode()).maze.ends == maze.ends


def test_ends_in_the_corners_stay_there():
    for maze, text in mazes_like(sample_of("0,0,1,0\n1,0,0,0\n0,0,1,0\n")):
        assert maze.ends == ((0, 0), (maze.rows - 1, maze.cols - 1))
        assert re.fullmatch(r"([01](,[01])+\n)+", text)


def test_one_number_for_the_size_means_square_mazes():
    for maze, text in mazes_like(sample_of("4\n0 0 1 0\n1 0 0 0\n0 0 1 1\n1 0 0 0\n")):
        assert (text.split("\n")[0], maze.cols) == (str(maze.rows), maze.rows)


def test_a_sample_with_costs_gives_mazes_with_costs():
    mazes = mazes_like(sample_of("#####\n#S~G#\n#...#\n#####\n", cost="~:5"))
    assert any("~" in text and maze.costs.max() == 5 for maze, text in mazes)


@pytest.mark.parametrize(
    "text",
    [
        "+  +--+--+\n|     |  |\n+--+  +  +\n|        |\n+--+--+  +\n",
        "o---o---o\n| S | G |\no   o   o\n|       |\no---o---o\n",
        "D397\n96C3\nC556\n\n0,0\n3,0\n",
    ],
)
def test_rooms_give_rooms(text):
    mazes = mazes_like(sample_of(text))
    assert {solve(maze).status for maze, _ in mazes} == {"solved", "no-path"}
    for maze, written in mazes:
        assert set(written) - set(text) <= set("0123456789ABCDEF")
        assert maze.rows * maze.cols < 10 or read_maze(written.encode()).maze.same_puzzle(maze)


def test_ends_that_no_program_could_know_are_refused():
    with pytest.raises(MazeError, match=r"could not tell that the sample's goal is \(1,2\)"):
        sample_of("00000\n01010\n00000\n00010\n", goal=(1, 2))
