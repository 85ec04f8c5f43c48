import json

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tests.helpers import CLASSROOM, CLASSROOM_SOLVED, bits, maze_from, reading_of
from webapp.core import GENERATORS, MazeError, Recipe, TooLargeError, generate
from webapp.formats import read_maze

MAZE = maze_from(CLASSROOM)
ROWS = CLASSROOM.split()
GRID = [[int(cell) for cell in row] for row in ROWS]


def saved(separator="", cell="{}", row="{}", end="\n"):
    return "".join(row.format(separator.join(map(cell.format, line))) + end for line in GRID)


def symbols(wall, floor, text=CLASSROOM):
    return text.translate({ord("1"): wall, ord("0"): floor})


def indexed(separator, header):
    rows = saved(separator).splitlines()
    return header + "\n" + "".join(f"{n}{separator}{row}\n" for n, row in enumerate(rows))


COLUMNS = [str(number) for number in range(15)]
DIALECTS = {
    **{f"separator {s!r}": saved(s) for s in (" ", "  ", "   ", ",", ", ", ";", "\t", "\xa0")},
    **{f"trailing {s!r}": saved(s, row="{}" + s) for s in (" ", ",", ";", "\t")},
    **{f"line end {e!r}": saved(end=e) for e in ("\r\n", "\r", "\r\r\n", "\n\n", " \n")},
    "quoted": saved(",", '"{}"'),
    "one quoted column": saved(row='"{}",'),
    "floats": saved(",", "{:.1f}"),
    "full-width digits": saved(",").translate({48: "０", 49: "１"}),
    "decimal commas": saved(";", "{},0"),
    "savetxt": saved(" ", "{:.18e}"),
    "aligned": saved("", "{:3}"),
    "indented": saved(" ", row="    {}"),
    "first row lost its indent": saved(row="    {}").lstrip(),
    "title": "My maze 1\n=========\n\n" + CLASSROOM + "\n1 = wall, 0 = open\n",
    "title as wide as a row": "Classroom maze!\n" + CLASSROOM,
    "far down the file": "\n" * 100 + CLASSROOM,
    "date": "2011-01-10\n" + CLASSROOM,
    "comments": "# from 2024\n" + CLASSROOM.replace("\n", "  // the top row\n", 1),
    "spreadsheet title": "Maze,,,,\n,,,,\n" + saved(",", row=",{},,") + ",,,,\n",
    "an empty row inside": "\n".join([*ROWS[:5], "", *ROWS[5:]]),
    "size": "13 15\n" + CLASSROOM,
    "size, columns first": "15,13\n" + saved(","),
    "size on two lines": "13\n15\n" + saved(" "),
    "count and size": "1\n13 15\n" + saved(" "),
    "pandas": indexed(",", "," + ",".join(COLUMNS)),
    "printed pandas": indexed("  ", "   " + "  ".join(COLUMNS)),
    "column numbers": ",".join(COLUMNS) + "\n" + saved(","),
    "column letters": "\t".join("ABCDEFGHIJKLMNO") + "\n" + saved("\t"),
    "column names": ",".join(f"col{n}" for n in COLUMNS) + "\n" + saved(","),
    "markdown": "```\n" + CLASSROOM + "```\n",
    "markdown table": saved(" | ", row="| {} |"),
    "json": json.dumps({"name": "maze", "maze": GRID}),
    "indented json": json.dumps(GRID, indent=2),
    "python": "import sys\nSTEPS = [(0, 1), (1, 0)]\nmaze = [\n"
    + saved(", ", row="    [{}],  # a row")
    + "]\nprint(solve(maze))\n",
    "tuples": str(tuple(map(tuple, GRID))),
    "c": "int m[13][15] = {\n" + saved(",", row="  {{{}}},") + "};\n",
    "java chars": "char[][] m = {\n" + symbols("#", " ", saved(", ", "'{}'", "{{{}}},")) + "};",
    "strings": "maze = " + json.dumps(symbols("#", " ").splitlines()),
    "booleans": str(np.array(GRID, bool).tolist()),
    "numpy": str(np.array(GRID)),
    "numpy floats": repr(np.array(GRID, float)),
    "matlab": "m = [" + saved(" ", end="; ") + "];",
    **{
        f"{w} and {f!r}": symbols(w, f)
        for w, f in ("# ", "#.", "X ", "* ", "% ", "█ ", "@.", "⬛⬜")
    },
    "spaced hashes": symbols("#", ".", saved(" ")),
    "a sheet with empty cells": symbols("X", "", saved(",")),
    "trailing spaces lost": "\n".join(row.rstrip() for row in symbols("#", " ").splitlines()),
    "minus one": symbols("-1", "0", saved(" ")),
    "solved": CLASSROOM_SOLVED,
    "words": symbols("wall", "path", saved(" ")),
    "an occupancy grid": symbols("100", "0", saved(",")),
    "bars for walls": symbols("|", " "),
    "a legend": "o - wall\nx - open\n\n" + symbols("o", "x"),
    "a legend for 0": "0 = wall, 1 = path\n" + symbols("0", "1"),
    "a legend in a comment": "# 0 is a wall\nmaze = " + symbols("0", "1", str(GRID)),
    "a constant": "WALL = 0\nmaze = " + symbols("0", "1", str(GRID)),
    "a size with symbols": "13x15* o12\n" + symbols("*", " "),
    "a path listed below": CLASSROOM + "Path: " + str([(3, n) for n in range(60)]),
    "rust": "let m = vec![\n" + saved(", ", row="  vec![{}],") + "];",
    "appended rows": "m = []\n" + saved(", ", row="m.append([{}])"),
    "a row commented out": "m = [\n" + saved(",", row="[{}],").replace("\n", "\n# [1,0],\n") + "]",
    "beside other arrays": f"dx = [1, 0, -1, 0]\ndy = [0, 1, 0, -1]\nm = {GRID}\n"
    "colours = [(255, 9, 9), (7, 128, 64)]",
    "joined strings": "String m = " + saved(row='"{}\\n" +') + '"";',
    "a long string": f'm = """{CLASSROOM}"""',
    "yaml": "maze:\n" + saved(row='  - "{}"'),
    "a flat array": "int m[] = {\n" + saved(",", row="{},") + "};",
    "flat json": json.dumps({"width": 15, "data": [cell for row in GRID for cell in row]}),
    "json objects": json.dumps([[{"isWall": bool(cell)} for cell in row] for row in GRID]),
    "strings with a method": "char[][] m = {\n" + saved(row='"{}".toCharArray(),') + "};",
    "strings that are split": "m = [\n" + saved(row='"{}".split(""),') + "]",
    "a verbatim string": f'var m = @"\n{CLASSROOM.strip()}";',
    "prolog": "".join(f"row({n},{row}).\n" for n, row in enumerate(GRID)),
    "matlab continued": "m = [ ...\n" + saved(" ", end="; ...\n") + "];",
    "matlab rows alone": saved(" ", end=";\n"),
    "markdown with a legend": f"# Maze\n```\n{symbols('#', ' ')}```\n- `#` wall\n- `S` start\n",
    "a legend in a sentence": "// 0 means the cell is blocked\n" + symbols("0", "1"),
    "a count with symbols": "13.ox\n" + symbols("o", "."),
    "escaped json": json.dumps({"rows": symbols("█", " ").splitlines()}),
}


@pytest.mark.parametrize("dialect", DIALECTS)
def test_the_classroom_maze_however_it_is_saved(dialect):
    assert read_maze(DIALECTS[dialect].encode()).maze.same_puzzle(MAZE)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_any_byte_order_mark(encoding):
    reading = read_maze(("\ufeff" + saved(" ", end="\r\n")).encode(encoding))
    assert reading.maze.same_puzzle(MAZE)
    assert reading.notes == []


@pytest.mark.parametrize("separator", ["", " ", ",", "\t"])
@pytest.mark.parametrize("row", [0, 6, 12])
@pytest.mark.parametrize("length", [3, 14, 16])
def test_a_short_or_long_row_is_reported_wherever_it_is(separator, row, length):
    rows = [*ROWS[:row], (ROWS[row] + "1")[:length], *ROWS[row + 1 :]]
    with pytest.raises(MazeError, match=f"Line {row + 1} has {length} cells.* 15") as caught:
        maze_from("\n".join(map(separator.join, rows)))
    assert caught.value.line == row + 1
    assert caught.value.excerpt


@pytest.mark.parametrize("separator", ["", " ", ","])
@pytest.mark.parametrize("row", [1, 6, 11])
def test_a_row_with_a_typo_is_noted_and_never_dropped(separator, row):
    rows = [*ROWS[:row], "1l" + ROWS[row][2:], *ROWS[row + 1 :]]
    reading = reading_of("\n".join(map(separator.join, rows)))
    assert reading.maze.rows == 13
    assert f"l (1 cell, first at ({row},1))" in reading.notes[0]


def test_a_lone_run_of_ones_is_a_header_only_if_it_is_a_dimension():
    assert maze_from("11\n" + "\n".join(ROWS[:11])).rows == 11
    with pytest.raises(MazeError, match="Line 1 has 2 cells"):
        maze_from("11\n" + CLASSROOM)


@pytest.mark.parametrize(
    ("text", "shape", "start", "goal"),
    [
        ("3 4\n0 0 0 1\n1 0 0 0\n1 0 1 2\n0 0", (3, 4), (0, 0), (2, 3)),
        ("3 3\n0 0 0\n0 0 0\n0 0 2\n1 1", (3, 3), (1, 1), (2, 2)),
        ("0 0 0\n0 0 0\n0 0 2\n1 1", (3, 3), (1, 1), (2, 2)),
        ("2 2\n0 0\n0 2\n0 1", (2, 2), (0, 1), (1, 1)),
        ("1 4\n0 0 0 2\n0 0", (1, 4), (0, 0), (0, 3)),
        ("2 1\n0\n2\n0 0", (2, 1), (0, 0), (1, 0)),
        ("4 1\n0\n0\n0\n2\n1 0", (4, 1), (1, 0), (3, 0)),
        ("3 3\n000\n010\n002\n0 1", (3, 3), (0, 1), (2, 2)),
        ("3 4\n0 0 0 0\n0 0 0 0\n0 0 0 2\n\n0\n1\n", (3, 4), (0, 1), (2, 3)),
    ],
)
def test_the_second_programs_typed_input(text, shape, start, goal):
    maze = maze_from(text)
    assert (maze.walls.shape, maze.start, maze.goals) == (shape, start, (goal,))


def test_a_wide_door_is_one_opening():
    maze = maze_from("""
        1001111
        1000001
        1111101
    """)
    assert (maze.start, maze.goals) == ((0, 1), ((2, 5),))


def test_a_third_opening_gets_a_note():
    reading = reading_of("1011101\n1000001\n1011111")
    assert (reading.maze.start, reading.maze.goals) == ((0, 1), ((2, 1),))
    assert "3 openings" in reading.notes[0]


@pytest.mark.parametrize("pair", ["SE", "SG", "AB", "se", "23", "PG"])
def test_known_markers_need_no_note(pair):
    reading = reading_of("#####\n#{1}.{0}#\n#...#\n#####".format(*pair))
    assert (reading.maze.start, reading.maze.goals, reading.notes) == ((1, 3), ((1, 1),), [])


def test_options_override_the_file():
    maze = maze_from("S.#\n..G", start=(1, 0), goal=(0, 1))
    assert (maze.start, maze.goals) == ((1, 0), ((0, 1),))


@pytest.mark.parametrize(
    "drawing",
    [
        "+--+--+\n   |  |\n+  +  +\n|      \n+--+--+",
        "┌──┬──┐\n   │  │\n│  ╵  ╵\n│      \n└─────┘",
        "o--o--o\n   |  |\no  o  o\n|      \no--o--o",
    ],
)
def test_with_the_wall_option_a_drawing_is_a_cell_to_each_character(drawing):
    maze = maze_from(drawing, wall="".join(set(drawing) - set(" \n")))
    assert bits(maze) == "1111111\n0001001\n1001001\n1000000\n1111111\n"


def test_ends_named_beside_an_array_are_used_if_they_are_open():
    code = "maze = [[0, 0, 0], [1, 1, 0]]\nstart = (0, 1)\nend = ({})"
    assert maze_from(code.format("0, 2")).ends == ((0, 1), (0, 2))
    assert "not used" in reading_of(code.format("2, 1")).notes[0]


@pytest.mark.parametrize("between", ["\n", "Maze 2\n", "\n3 3\n", "\n-----\n"])
def test_several_grids_give_the_first_and_offer_the_rest(between):
    text = CLASSROOM + between + "101\n101\n101\n"
    reading = reading_of(text)
    assert (reading.maze, reading.grids) == (MAZE, 2)
    assert maze_from(text, grid=2).rows == 3
    assert reading_of(CLASSROOM + between + CLASSROOM).grids == 2


def test_each_of_several_typed_grids_has_its_own_start():
    text = "2 5\n0 0 0 0 0\n0 1 1 1 2\n0 1\n2 5\n2 0 0 0 0\n0 1 1 1 0\n0 3\n"
    assert [maze_from(text, grid=grid).start for grid in (1, 2)] == [(0, 1), (0, 3)]


def test_each_level_in_json_has_its_own_ends():
    levels = [{"start": [0, col], "map": [[0, 0, 0], [1, 1, 0]]} for col in (1, 2)]
    assert maze_from(json.dumps({"levels": levels}), grid=2).start == (0, 2)


def test_long_corridors_do_not_make_spaces_separators():
    assert maze_from("X XXX\nX X X\nX X X\nX X X\nX X X\nX X X\nX   X\nXXX X").shape == (8, 5)


def test_a_header_as_wide_as_the_rows():
    assert maze_from("2 4 0 0\n0 0 1 0\n1 0 0 0").rows == 2


def test_a_size_line_as_wide_as_the_rows_parts_two_grids():
    assert reading_of("2\n3 3\nS..\n.#.\n..E\n2 2\nS#\n.E").grids == 2


def test_a_row_with_one_hash_is_not_a_comment():
    rows = "#####\n    #\n# # #\n#\n#####\n"
    assert maze_from(rows).rows == maze_from("#\n# A small maze\n#\n" + rows).rows == 5


def test_a_line_that_could_have_been_a_row_is_noted():
    assert "as wide as a row" in reading_of("abcde\n#S..#\n#...#\n###E#").notes[0]
    assert "not a short row" in reading_of(saved(" ") + "1 1").notes[0]


def test_a_line_skipped_inside_the_grid_is_noted():
    assert "Line 3" in reading_of("#S###\n#...#\n# the middle\n#...#\n###E#").notes[0]


@given(
    st.sampled_from(list(GENERATORS)), st.integers(5, 12), st.integers(5, 12), st.integers(0, 999)
)
def test_generated_mazes_read_back_in_common_forms(name, rows, cols, seed):
    maze = generate(Recipe(rows, cols, name, seed))
    hashes = symbols("#", " ", bits(maze))
    assume(all(row.strip() for row in hashes.splitlines()))
    for text in (
        f"{rows}\n{cols}\n{bits(maze)}",
        f"Maze {rows}x{cols}\n\n{bits(maze, ' ')}\nGood luck!",
        f"{cols} {rows}\n{hashes}",
        "\n".join(row.rstrip() for row in hashes.splitlines()),
        symbols("#", " ", bits(maze, " ")),
        str(maze.walls.astype(float)),
    ):
        assert read_maze(text.encode()).maze.same_puzzle(maze)


def test_a_row_of_nothing_but_spaces_is_a_corridor():
    assert bits(read_maze(b"####\n    \n####").maze) == "1111\n0000\n1111\n"


def test_the_zeros_that_end_a_contests_input_are_no_start():
    assert maze_from("2 5\n..S..\n.###E\n0 0").start == (0, 2)


@pytest.mark.parametrize("layout", ["9 13\n1 1\n7 11\n{}", "7 8\n1 1\n5 4\n{}", "{}1 0\n7 12"])
def test_a_size_and_ends_are_not_codes_for_rooms(layout):
    rows, cols = (7, 8) if layout.startswith("7") else (9, 13)
    maze = maze_from(layout.format(("." * cols + "\n") * (rows - 1) + "#" * cols + "\n"))
    assert (maze.shape, maze.start[0]) == ((rows, cols), 1)


def test_a_sheet_with_no_outer_wall_is_not_cut_short():
    assert maze_from(",#,,,\n,S,,#,#\n#,,,#,\n,#,,E,#\n,,,,\nstart 1 1").shape == (5, 5)


def test_padded_numbers_are_a_cell_each():
    assert maze_from("17 02 00 01\n17 01 01 01\n00 01 02 01", cost="numbers").shape == (3, 4)


def test_quotes_in_a_map_are_cells():
    rows = ["#########", '#S"..#".#', '#."..#".#', "#...#...#", "#.#....E#", "#########"]
    assert maze_from("\n".join(rows), cost='":4').shape == (6, 9)


def test_a_start_line_beside_a_marker_is_never_silent():
    assert "in place of its marker" in reading_of("..S\n#.E\n0 0").notes[0]
    assert reading_of("#.S\n#.E\n0 0").maze.start == (0, 2)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (b" \r\n", "empty"),
        (b"\x7fELF\0\0\1", "binary"),
        (b"PK\x03\x04", "Word, Excel"),
        (b"{\\rtf1 1001}", "RTF"),
        (b"%PDF-1.7", "PDF"),
        (b"1001 1010 0011\n0101 1100 0110\n1101 0001 0111\n1100 0110 1110", "code for each cell"),
        (b"(0, 1)\n(4, 2)\n(3, 7)\n(5, 5)\n(2, 6)", "list of"),
        (b"1,1\n1,2\n2,2\n3,2\n3,3", "list of"),
        (b'#include <stdio.h>\nint main()\n{\n  printf("maze");\n  return 0;\n}\n}', "No grid"),
        (b"Dear class,\nplease find the maze attached.\nRegards", "No grid"),
        (str(np.zeros((50, 50), int)).encode(), "savetxt"),
        (b"\xdb\xdb\xdb\n\xdb  \n\xdb\xdb\xdb", "UTF-8"),
        (CLASSROOM.encode() + b"0 0", r"Line 14 .*\(0,0\) is on a wall"),
        (saved(",").replace("1", "NaN", 1).encode(), "Line 1 has “NaN”"),
        (saved(";").replace("0", "#REF!", 1).encode(), "Line 2 has “#REF!”"),
        (CLASSROOM.encode() + b"40 2", "off the grid"),
    ],
)
def test_what_cannot_be_read_says_why(data, words):
    with pytest.raises(MazeError, match=words):
        read_maze(data)


def test_limits_are_checked_before_padding_spends_memory():
    with pytest.raises(TooLargeError, match="40,000,000 cells"):
        read_maze(b"#" * 9_000 + b"\n" + b"# #\n" * 9_000)
    with pytest.raises(TooLargeError, match="lines"):
        read_maze(b"1\n" * 500_000)
    with pytest.raises(TooLargeError, match="rows"):
        read_maze(b"[" + b"1 0;" * 500_000 + b"]")
    with pytest.raises(TooLargeError, match="characters"):
        read_maze(b"1.0," * 1_000_000)


PIECES = [*"0011  \n\n\n,;\t#.SE23[]{}()\"'|+-*_x█", "\r", "1.0", "10", "start 0,0 goal 1,1", "\0"]
PREFIXES = [
    b"",
    b"\xff\xfe",
    b"\x89PNG\r\n\x1a\n",
    b"GIF89a",
    b"type octile\nheight 2\nwidth 2\nmap\n",
]


@given(
    st.one_of(
        st.tuples(st.sampled_from(PREFIXES), st.binary()).map(b"".join),
        st.lists(st.sampled_from(PIECES), max_size=60).map(lambda p: "".join(p).encode()),
        st.tuples(
            st.sampled_from(list(DIALECTS.values())), st.integers(0, 400), st.sampled_from(PIECES)
        ).map(lambda t: (t[0][: t[1]] + t[2] + t[0][t[1] + 1 :]).encode()),
        st.text().map(str.encode),
    )
)
def test_arbitrary_bytes_give_a_maze_or_our_own_error(data):
    try:
        assert read_maze(data).maze.walls.size
    except MazeError as error:
        assert error.message  # noqa: PT017


@pytest.mark.parametrize("brackets", ["[]", "{}"])
def test_the_limits_count_an_arrays_cells_and_not_its_characters(brackets):
    text = json.dumps([[0, 1] * 100] * 200).translate(str.maketrans("[]", brackets))
    assert read_maze(text.encode(), max_cells=40_000).maze.shape == (200, 200)


@pytest.mark.parametrize("brackets", ["[]", "{}", "()"])
def test_an_array_on_one_line_may_be_longer_than_any_row(brackets):
    maze = generate(Recipe(1001, 1001))
    text = json.dumps(maze.walls.astype(int).tolist()).translate(str.maketrans("[]", brackets))
    assert read_maze(text.encode()).maze.same_puzzle(maze)
