"""Other people's files, read in place, against their published or networkx answers."""

import csv
from dataclasses import replace

import pytest

from tests.helpers import SHARED
from webapp.core import ALGORITHMS, MazeError, Search, solve
from webapp.formats import Choices, maze_text, read_maze

pytestmark = pytest.mark.shared

MOVES = {
    "classroom/maze.txt": 38,
    "classroom/maze-solved.txt": 38,
    "classroom/crlf.txt": 14,
    "classroom/small.txt": 10,
    "classroom/crlf-unsolvable.txt": None,
    "classroom/corners-unsolvable.txt": None,
    "images/tiny.png": 15,
    "images/normal.png": 308,
    "images/braid200.png": 596,
    "images/perfect2k.png": 24668,
    "pacman/tinyMaze.lay": 8,
    "pacman/mediumMaze.lay": 68,
}


def read(name, choices=None):
    return read_maze((SHARED / name).read_bytes(), choices)


def wild_rows():
    if not SHARED.is_dir():
        return [{"file": "absent"}]
    lines = (SHARED / "wild" / "expected.tsv").read_text("utf-8").splitlines()
    return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


@pytest.mark.parametrize("name", MOVES)
def test_stated_moves(name):
    assert solve(read(name).maze).moves == MOVES[name]


def test_a_maze_with_no_openings_needs_its_ends():
    assert read("classroom/no-openings.txt").maze.missing_ends == ["start", "goal"]


@pytest.mark.parametrize("row", wild_rows(), ids=lambda row: row["file"])
def test_wild_files_meet_their_verdict(row):
    def is_right(maze):
        found = (maze.rows, row["cols"] and maze.cols, solve(maze).moves)
        return [str(value).lower() for value in found] == [row["rows"], row["cols"], row["moves"]]

    name, verdict = f"wild/{row['file']}", row["verdict"]
    try:
        reading, refusal = read(name), ""
        assert read_maze(maze_text(reading.maze).encode()).maze.same_puzzle(reading.maze)
    except MazeError as error:
        reading, refusal = None, error.message
    if verdict == "read":
        assert is_right(reading.maze)
    elif verdict == "told":
        start, goal = (tuple(map(int, row[end].split(","))) for end in ("start", "goal"))
        assert is_right(read(name, Choices(start, goal, row["wall"])).maze)
        assert refusal or reading.maze.missing_ends or reading.notes or is_right(reading.maze)
    elif verdict == "foreign":
        assert "not a grid of cells" in refusal


@pytest.mark.parametrize("name", ["arena", "maze512-1-0", "maze512-32-0"])
@pytest.mark.parametrize(
    "algorithm",
    [n for n, a in ALGORITHMS.items() if not a.no_diagonals and Search(n, diagonal=True).optimal],
)
def test_moving_ai_scenarios_match_their_published_costs(name, algorithm):
    maze = read(f"movingai/{name}.map").maze
    scenarios = (SHARED / "movingai" / f"{name}.map.scen").read_text().splitlines()[1:]
    assert len(scenarios) > 100
    for scenario in scenarios:
        *_, x1, y1, x2, y2, cost = scenario.split()
        ends = replace(maze, start=(int(y1), int(x1)), goals=((int(y2), int(x2)),))
        found = solve(ends, Search(algorithm, diagonal=True)).cost
        assert found == pytest.approx(float(cost), rel=1e-5)
