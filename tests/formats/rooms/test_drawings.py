"""Drawings as people type, paste and label them."""

import pytest

from tests.formats.rooms.reading import found_in, rooms_in, typed
from webapp.core.errors import MazeError, TooLargeError
from webapp.core.search.solve import solve
from webapp.formats import Choices, read_maze
from webapp.formats.write.rooms import rooms_solution, rooms_text

PLAIN = typed("""
    +   +---+---+
    |       |   |
    +---+   +   +
    |           |
    +---+---+   +
""")
FLOORS = " _ _ _\n|_  | |\n|_ _ _|\n"


def indented(text, margin):
    return "".join(margin + line for line in text.splitlines(keepends=True))


def has_walls_of(text, clean):
    return rooms_in(text).blocks.tolist() == rooms_in(clean).blocks.tolist()


@pytest.mark.parametrize("clean", [PLAIN, FLOORS], ids=["lines", "floors"])
@pytest.mark.parametrize(
    "wrap",
    [
        lambda text: f"My maze - level 1\n{text}Good luck!\n",
        lambda text: f"Maze\n-------------\n{text}-------------\nSolved in 3 ms\n",
        lambda text: f"=== MAZE ===\n\n{text}\n=============\n",
        lambda text: f"+--------+\n|  MAZE  |\n+--------+\n\n{text}",
        lambda text: f"$ python make_maze.py --rows 2\n{text}$ ",
        lambda text: f"```\n{text}```\n\n| key | meaning |\n|---|---|\n| S | start |\n",
        lambda text: f"{text}Legend: | and - are walls\n",
        lambda text: indented(text, "    "),
        lambda text: indented(text, "\t"),
        lambda text: indented(text, "// "),
        lambda text: indented(text, "    ").strip(),
        lambda text: text.strip(),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: "".join(f'    "{line:13}",\n' for line in text.splitlines()),
    ],
)
def test_what_surrounds_a_drawing_changes_nothing(clean, wrap):
    assert has_walls_of(wrap(clean), clean)
    assert found_in(wrap(clean)).grids == 1


def test_rows_and_columns_may_be_labelled():
    labelled = """
            A   B   C
          +   +---+---+
        1 |       |   |
          +---+   +   +
        2 |           |
          +---+---+   +
    """
    assert has_walls_of(typed(labelled), PLAIN)
    assert rooms_in(typed(labelled)).ends == ()


def with_doors(top="", bottom="", above="", below=""):
    lines = PLAIN.splitlines()
    lines[0], lines[-1] = top or lines[0], bottom or lines[-1]
    return "\n".join([above, *lines, below])


@pytest.mark.parametrize(
    "text",
    [
        with_doors(top="+ G +---+---+", bottom="+---+---+ S +"),
        with_doors(top="+-G-+---+---+", bottom="+---+---+-S-+"),
        with_doors(top="+out+---+---+", bottom="+---+---+ in+"),
        with_doors(top="+ ^ +---+---+", bottom="+---+---+ ^ +"),
        with_doors(above="  G", below="          S"),
        with_doors(above="Exit", below="      Entrance"),
        with_doors(above=" END\n  ↑", below="          ↑\n        START"),
    ],
)
def test_a_label_at_a_door_marks_the_room_behind_it(text):
    assert has_walls_of(text, PLAIN)
    assert rooms_in(text).ends == ((1, 2), (0, 0))


@pytest.mark.parametrize(
    ("left", "right"), [("G", "S"), ("G  ", "  S"), ("<--  ", "  <--"), ("exit  ", " <- start")]
)
def test_labels_at_side_doors(left, right):
    margin = " " * (len(left) - 1)
    lines = ["+--+--+", "   |  |", "+  +  +", "|      ", "+--+--+"]
    lines = [margin + line for line in lines]
    lines[1], lines[3] = left + lines[1][len(left) :], lines[3][:-1] + right
    assert rooms_in("\n".join(lines)).ends == ((1, 1), (0, 0))


def test_markers_in_doorways_are_written_back_there():
    text = with_doors(top="+ S +---+---+", bottom="+---+---+ G +").removeprefix("\n")
    assert rooms_text(rooms_in(text)) == text


@pytest.mark.parametrize(
    "text",
    [
        "+---+---+\n| S |###|\n+   +---+\n| k   G |\n+---+---+\n",
        "+---+---+\n|.S.|...|\n+...+...+\n|.....G.|\n+---+---+\n",
        "+----+----+\n| 10   7  |\n+    +----+\n| 11   3  |\n+----+----+\n",
        "+----+----+\n| 🐭 |    |\n+    +    +\n|      🧀 |\n+----+----+\n",
        "╔═══╤═══╗\n║ S │ G ║\n║   ╵   ║\n║       ║\n╚═══════╝\n",
        "+===+===+\n| S | G |\n+   +   +\n|       |\n+===+===+\n",
        "2 2\n+-+-+\n|S|G|\n+ + +\n|   |\n+-+-+\n",
        "+,-,+,-,+\n|,S,|,G,|\n+, ,+, ,+\n|, , , ,|\n+,-,+,-,+\n",
        " ___ ___\n|_S_  G |\n|___|___|\n",
        "  +--+--+\n  |S    |\n  +--+  +\n  |G\n  +--+--+\n",
    ],
)
def test_a_regular_drawing_is_written_as_it_was(text):
    maze = rooms_in(text)
    assert maze.shape == (2, 2)
    assert rooms_text(maze) == text


def test_symbols_in_rooms():
    grid = found_in("+----+----+\n| 11 |####|\n+    +----+\n| S*** (G)|\n+----+----+\n").grid
    assert [[grid.texts[code] for code in row] for row in grid.codes] == [["11", "#"], ["S", "G"]]


@pytest.mark.parametrize(
    "text",
    [
        "+ # +---+---+\n| ##### |   |\n+---+ # +   +\n|     ##### |\n+---+---+ # +\n",
        "+  +--+--+\n|xx xx|  |\n+--+  +  +\n|   xx xx|\n+--+--+  +\n",
    ],
)
def test_an_old_path_of_wall_symbols_blocks_nothing(text):
    assert solve(read_maze(text.encode()).maze).moves == 3


def test_numbers_in_rooms_can_be_their_costs():
    text = "+---+---+---+\n| S   9   G |\n+   +---+   +\n| 1   2   1 |\n+---+---+---+\n"
    solution = solve(read_maze(text.encode(), Choices(cost="numbers")).maze)
    assert (solution.moves, solution.cost) == (4, 5)


def test_a_teletype_drawing_with_two_kinds_of_post():
    text = ".  .--.--.\nI     I  I\n:--:  :  .\nI        I\n:--:--:  .\n"
    assert has_walls_of(text, PLAIN)


def test_a_row_that_is_open_from_door_to_door_is_kept_without_its_spaces():
    for text in (
        "+--+--+--+\n\n+  +--+  +\n|  |     |\n+--+--+--+\n",
        "+--+--+--+\n|  |     |\n+  +  +--+\n\n+--+--+--+\n",
        " _ _ _\n   _ _\n|_ _|_|\n",
    ):
        assert rooms_in(text).shape == (2, 3)


@pytest.mark.parametrize("between", ["", "\n", "\nSolution:\n"])
def test_the_grid_option_chooses_among_drawings(between):
    text = PLAIN + between + "+--+--+\n|  |  |\n+  +  +\n|     |\n+--+--+\n"
    assert found_in(text).grids == 2
    assert [rooms_in(text, grid=grid).shape for grid in (1, 2)] == [(2, 3), (2, 2)]


def test_a_solution_is_the_drawing_with_its_path():
    maze = rooms_in(with_doors(above="  S", below="          G"))
    assert rooms_solution(maze, solve(maze).path, "*") == typed("""
        +   +---+---+
        | S * * |   |
        +---+ * +   +
        |     * * G |
        +---+---+   +
    """)


def test_floors_are_widened_so_that_a_path_hides_none():
    maze = rooms_in(" _ _ _\n|_  |G|\n|S _ _|\n")
    assert rooms_solution(maze, solve(maze).path, "*") == (
        " ___ ___ ___\n|___    | G |\n|_S_ _*_ _*_|\n"
    )


def test_a_marker_that_hides_a_floor_is_reported():
    assert "(0,2)" in found_in(" _ _ _\n|_  |G|\n|S _ _|\n").notes[0]


@pytest.mark.parametrize(
    "text",
    [
        "+-------+\n|S #   #|\n|  # #  |\n|    # G|\n+-------+\n",
        "+-----+\n|S * *|\n| ** *|\n|    G|\n+-----+\n",
        "+-------+\n|S      |\n|       |\n|      G|\n+-------+\n",
        "+-+-+-+\n|S#...|\n|.#.#.|\n|...#E|\n+-+-+-+\n",
        "+---+---+\n|S  #   |\n| # # # |\n|      E|\n+---+---+\n",
        "+++++++\n+S+   +\n+ + + +\n+   +G+\n+++++++\n",
        "-------\n-S-   -\n- - - -\n-   -G-\n-------\n",
        "|||||||\n|S|___|\n|_|_|_|\n|___|G|\n|||||||\n",
        "--------\n|S|    |\n| --- ||\n|  |  G|\n--------\n",
        "+-----+\n|S|   |\n+--- -+\n||   G|\n+-----+\n",
        "+---+---+---+\n| 1 | 0 | 1 |\n+---+---+---+\n| 0 | 0 | 1 |\n+---+---+---+\n",
        "+---+---+---+\n| S | X |   |\n+---+---+---+\n|   |   | G |\n+---+---+---+\n",
        "| a | b |\n|---|---|\n| 1 | 0 |\n| 0 | 0 |\n",
        "_______\n|S|X|_|\n|_|_|_|\n|X|_|G|\n",
        "1--1\n--11\n11--\n-111\n1-11\n--11\n",
        "#---#\nS-#-#\n#---#\n#-#-G\n#---#\n",
        "-1 -1 -1\n 0  0 -1\n-1  0 -1\n",
        "+------+\n| MAZE |\n+------+\n1 0 1\n1 0 1\n",
    ],
)
def test_grids_of_cells_that_use_the_same_characters_are_declined(text):
    assert found_in(text) is None


@pytest.mark.parametrize("line", ["|      |   |", "|        |   |", "|       |    |"])
def test_a_line_that_has_slipped_is_named(line):
    with pytest.raises(MazeError, match="line 3 do not line up") as error:
        found_in("Title\n" + PLAIN.replace("|       |   |", line))
    assert error.value.line == 3


def test_a_drawing_that_is_cut_short_is_refused():
    with pytest.raises(MazeError, match="no wall below line 4"):
        found_in(PLAIN.rsplit("+---+---+", 1)[0])


def test_the_number_of_drawings_is_limited():
    with pytest.raises(TooLargeError, match="1,000 drawings"):
        found_in((PLAIN + "\n") * 1_001)
