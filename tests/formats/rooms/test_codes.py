"""Wall codes, JSON flags, pyamaze's CSV and two tables of walls."""

import json
import random

import pytest

from tests.formats.rooms import printers
from tests.formats.rooms.printers import Plan
from tests.formats.rooms.reading import found_in, rooms_in
from webapp.core.errors import MazeError
from webapp.core.search.solve import solve
from webapp.formats.write.rooms import rooms_text

HEX = "D397\n96C3\nC556\n"
PLAN = Plan(random.Random(1), 5, 7)


def test_the_ends_below_hex_codes_are_x_and_y():
    text = HEX + "\n0,0\n3,0\nESWSEEENWNE\n"
    maze = rooms_in(text)
    assert (maze.ends, solve(maze).moves) == (((0, 0), (0, 3)), 11)
    assert rooms_text(maze) == text


@pytest.mark.parametrize(
    "below",
    [
        "1,0\n2,1\n",
        "\n(1, 0)\n(2, 1)\n",
        "\nENTRY=1,0\nEXIT=2,1\n",
        "\nStart: (1, 0)\nEnd: (2, 1)\nPath: SWSEEENW\n",
        "\n1,0  # entry\n2,1  # exit\n",
        "\n1 0\n2 1\nSWSEEENW\n",
    ],
)
def test_ways_to_write_the_ends_below_hex_codes(below):
    assert rooms_in(HEX + below).ends == ((0, 1), (1, 2))


def test_ends_as_long_as_a_row_are_not_taken_for_one():
    assert rooms_in("913\nc46\n\n0,1\n2,1\nEE\n").ends == ((1, 0), (1, 2))


def test_a_solution_line_can_show_that_the_ends_are_row_and_column():
    assert rooms_in(HEX + "\n0,0\n2,0\nESWS\n").goals == ((2, 0),)
    assert rooms_in(HEX + "\n0,0\n2,0\n").goals == ((0, 2),)


@pytest.mark.parametrize(
    "text",
    [
        "5 7\n" + printers.codes(PLAN, "{}", " "),
        "7\n5\n" + printers.codes(PLAN, "{}", "\t"),
        "# seed 42\nwidth=7\n\n" + printers.codes(PLAN, "{:04b}", " ") + "\ncost=12\n",
        "int maze[5][7] = " + printers.array(PLAN).replace("[", "{").replace("]", "}") + ";",
        json.dumps({"name": "a", "grid": json.loads(printers.array(PLAN))}, indent=1),
        printers.codes(PLAN) + "\n" + printers.lines(PLAN),
        printers.pyamaze(PLAN).replace("\n", "\n\n"),
        f"const maze = {printers.CODES['compass'](PLAN).strip()};\n",
    ],
)
def test_codes_among_other_text(text):
    assert PLAN.is_drawn_by(found_in(text).grid.lattice)


def test_two_tables_are_the_walls_to_the_right_and_below():
    text = "2 3\n0 1 1\n0 0 1\n\n1 0 0\n1 1 1\n"
    assert rooms_in(text).blocks.tolist() == rooms_in("D3B\nD46\n").blocks.tolist()
    assert rooms_text(rooms_in(text)) == text


def test_pyamaze_runs_from_the_bottom_right_to_the_top_left():
    assert rooms_in(printers.pyamaze(PLAN)).ends == ((4, 6), (0, 0))


def test_a_micromouse_list_runs_from_the_bottom_left_to_the_centre():
    plan = Plan(random.Random(2), 6, 6)
    maze = rooms_in(text := printers.mouse_list(plan))
    assert plan.is_drawn_by(maze.lattice)
    assert maze.ends == ((5, 0), (2, 2), (2, 3), (3, 2), (3, 3))
    assert rooms_text(maze) == text


def compass(row, col, **more):
    return {side: PLAN.wall(row, col, side) for side in "NESW"} | more


ROWS, COLS = range(PLAN.rows), range(PLAN.cols)
GRID = [[compass(row, col) for col in COLS] for row in ROWS]


@pytest.mark.parametrize(
    "document",
    [
        {"start": [1, 2], "end": [4, 0], "grid": GRID},
        {"width": 7, "height": 5, "entry": [2, 1], "exit": [0, 4], "cells": printers.flat(GRID)},
        {"startPos": {"x": 2, "y": 1}, "goal": {"row": 4, "col": 0}, "grid": GRID},
        {
            "start": {"x": 2, "y": 1},
            "goal": {"x": 0, "y": 4},
            "grid": list(zip(*GRID, strict=True)),
        },
        {
            "start": {"x": 2, "y": 3},
            "goal": {"x": 0, "y": 0},
            "cells": [compass(row, col, x=col, y=4 - row) for row in ROWS for col in COLS],
        },
        [
            [compass(r, c, isStart=(r, c) == (1, 2), is_end=(r, c) == (4, 0)) for c in COLS]
            for r in ROWS
        ],
        {
            "start": [2, 3],
            "goal": [5, 1],
            "map": {f"({row + 1}, {col + 1})": compass(row, col) for row in ROWS for col in COLS},
        },
    ],
    ids=["pairs", "x first", "objects", "by column", "y upwards", "flagged", "keyed from 1"],
)
def test_ends_and_orders_in_json(document):
    maze = rooms_in(json.dumps(document))
    assert PLAN.is_drawn_by(maze.lattice)
    assert maze.ends == ((1, 2), (4, 0))


@pytest.mark.parametrize(
    "place",
    [lambda row, col: {"i": col, "j": row}, lambda row, col: {"x": col, "y": 4 - row}],
    ids=["i across", "y upwards"],
)
def test_a_download_counts_positions_as_its_file_did(place):
    cells = [compass(row, col, **place(row, col)) for row in ROWS for col in COLS]
    maze = rooms_in(json.dumps({"start": place(1, 2), "goal": place(4, 0), "cells": cells}))
    written = json.loads(rooms_text(maze))
    assert maze.ends == ((1, 2), (4, 0))
    assert (written["start"], written["goal"]) == (place(1, 2), place(4, 0))
    assert sorted(map(str, written["cells"])) == sorted(map(str, cells))


def test_flags_as_python_prints_them():
    keyed = {(row + 1, col + 1): compass(row, col) for row in ROWS for col in COLS}
    tuples = [[tuple(map(int, room.values())) for room in row] for row in GRID]
    for rooms in (GRID, keyed, tuples):
        assert PLAN.is_drawn_by(rooms_in(str(rooms)).lattice)


def test_codes_that_omit_the_outer_wall_are_not_turned_inside_out():
    unwalled = Plan(random.Random(1), 5, 7, doors=24)
    assert unwalled.is_drawn_by(rooms_in(printers.codes(unwalled)).lattice)


@pytest.mark.parametrize(
    ("name", "line"),
    [("hex", 3), ("bits", 3), ("decimal", 3), ("array", 4), ("pyamaze", 19), ("walls object", 196)],
)
def test_rooms_that_disagree_are_named(name, line):
    class Slipped(Plan):
        def wall(self, *place):
            return super().wall(*place) != (place == (2, 3, "E"))

    with pytest.raises(MazeError, match=r"Rooms \(2,3\) and \(2,4\) disagree") as error:
        found_in(printers.CODES[name](Slipped(random.Random(1), 5, 7)))
    assert error.value.line == line


def with_line(text, number, change):
    lines = text.splitlines()
    lines[number - 1] = change(lines[number - 1])
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (with_line(printers.codes(PLAN), 4, lambda row: row[1:]), "Line 4 has 6 wall codes"),
        (with_line(printers.codes(PLAN), 5, lambda row: "O" + row[1:]), "line 4 have no outer"),
        (with_line(printers.codes(PLAN), 5, lambda row: ""), "line 4 have no outer wall below"),
        (with_line(printers.pyamaze(PLAN), 3, lambda row: ""), "row 2, column 1 is missing"),
        (with_line(printers.pyamaze(PLAN), 3, lambda row: f"{row}\n{row}"), "listed twice"),
        (with_line(printers.pyamaze(PLAN), 3, lambda row: row[:-2]), "Line 3 should be a room"),
        (printers.CODES["walls object"](PLAN)[:-20], "broken or cut short"),
        (json.dumps(GRID).replace('"W"', '"x"').replace('"x"', '"W"', 1), "lack a true or false"),
    ],
    ids=lambda value: value[:24],
)
def test_broken_files_are_refused_with_the_cause(text, message):
    with pytest.raises(MazeError, match=message):
        found_in(text)


@pytest.mark.parametrize("separator", ["", " ", ","])
@pytest.mark.parametrize(
    "symbols",
    ["01", "0001", "00001123", "0" * 30 + "123456789", "123456789", "0123456789ABCDEF", "FFFE0"],
)
def test_other_grids_of_numbers_are_declined(symbols, separator):
    rng = random.Random(symbols)
    for _ in range(40):
        rows, cols = rng.randint(3, 12), rng.randint(3, 12)
        lines = (separator.join(rng.choices(symbols, k=cols)) for _ in range(rows))
        assert found_in(text := "\n".join(lines)) is None, text


@pytest.mark.parametrize(
    "text",
    [
        "1111 1111\n1000 0001\n1011 1101\n1111 1111\n",
        "FFFFF\nWWWWF\nFFFFF\nFWWWW\nFFFFE\n",
        "[[1,1,1,1],[1,0,0,1],[1,0,1,1],[1,1,1,1]]",
        '{"top": 3, "left": 2, "grid": [[0,1],[0,0]]}',
        "3 3\n1 1 1\n0 0 1\n1 1 1\n\n1 1 1\n1 0 1\n1 1 1\n",
    ],
)
def test_look_alikes_are_declined(text):
    assert found_in(text) is None
