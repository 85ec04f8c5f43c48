import base64
import json
import zlib
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers import CLASSROOM, CLASSROOM_SOLVED, ROOT, bits, maze_from, mazes
from webapp.core import MazeError, Recipe, Search, Style, TooLargeError, edits, generate, solve
from webapp.core.legend import two_symbols
from webapp.core.maze import SEPARATORS
from webapp.formats import Layout, maze_text, read_maze, solution_text, tokens

styles = st.builds(
    lambda pair, ends, separator, *framing: {
        "legend": two_symbols(*pair),
        "style": Style(separator, *ends, *framing),
    },
    st.sampled_from(["10", "01", "# ", "#.", "█ ", "*.", "xo", " #", "<&", '",']),
    st.sampled_from([("", ""), ("S", "E"), ("", "2"), ("2", "3"), ("m", "q")]),
    st.sampled_from(SEPARATORS),
    st.sampled_from(["", "R C", "C,R", "R", "RxC", "R\nC"]),
    st.booleans(),
)


@st.composite
def styled_mazes(draw):
    maze = replace(draw(mazes(densities=(0, 0.3, 0.6, 1))), **draw(styles))
    return replace(maze, **draw(st.sampled_from([{}, {}, {}, {"start": None}, {"goals": ()}])))


@given(styled_mazes())
def test_every_style_we_write_reads_back_the_same(maze):
    assert read_maze(maze_text(maze).encode()).maze.same_puzzle(maze)


@given(styled_mazes())
def test_a_link_is_lossless(maze):
    assert tokens.read_token(tokens.whole_token(maze)) == maze


def test_the_first_programs_output():
    maze = maze_from(CLASSROOM)
    text = solution_text(maze, solve(maze, Search("backtrack")), Layout(spaced=True))
    assert text == CLASSROOM_SOLVED


@pytest.mark.parametrize(
    ("typed", "output"),
    [
        ("3 4\n0 0 0 1\n1 0 0 0\n1 0 1 2\n0 0\n", "* * * 1\n1 0 * *\n1 0 1 2\n"),
        ("2 3\n0 0 0\n2 0 0\n0 0\n", "* * *\n2 * *\n"),
    ],
)
def test_the_second_programs_output(typed, output):
    maze = maze_from(typed)
    assert solution_text(maze, solve(maze, Search("dfs"))) == output
    assert maze_text(maze) == typed


@pytest.mark.parametrize(
    ("text", "solved"),
    [
        ("#.#\n#.#\n#.#\n", "# #\n# #\n# #\n"),
        ("### #\n#   #\n# ###\n", "###*#\n#***#\n#*###\n"),
        ("*** *\n*   *\n* ***\n", "***o*\n*ooo*\n*o***\n"),
        ("S;0;1\n1;0;E\n", "S;*;1\n1;*;E\n"),
    ],
)
def test_a_solution_keeps_the_files_symbols(text, solved):
    maze = maze_from(text)
    assert (maze_text(maze), solution_text(maze, solve(maze))) == (text, solved)


@pytest.mark.parametrize("separator", SEPARATORS)
@pytest.mark.parametrize("ends", [((0, 0), (4, 5)), ((4, 5), (0, 0)), ((2, 0), (2, 5))])
def test_a_solution_whose_path_blanks_a_whole_row_opens_whole(separator, ends):
    field = replace(
        edits.blank(5, 6), start=ends[0], goals=ends[1:], style=Style(separator=separator)
    )
    reading = read_maze(solution_text(field, solve(field)).encode())
    assert (reading.maze.walls.shape, "old path" in reading.notes[0]) == ((5, 6), True)


def test_a_closing_line_is_added_only_when_needed():
    maze = maze_from(CLASSROOM)
    assert maze_text(maze) == CLASSROOM
    assert maze_text(edits.with_start(maze, (1, 1))) == CLASSROOM + "start 1,1 goal 11,14 wall 1\n"


def test_a_download_updates_its_header_and_start_line():
    maze = edits.with_start(edits.resized(maze_from("2 3\n0 0 0\n0 1 2\n0 0"), 2, 4), (0, 1))
    assert maze_text(maze) == "2 4\n0 0 0 0\n0 1 2 0\n0 1\n"


def test_every_cut_or_changed_link_says_so():
    token = tokens.whole_token(maze_from(CLASSROOM))
    for place in range(len(token) - 1):
        other = "A" if token[place] != "A" else "B"
        for broken in (token[:place], token[:place] + other + token[place + 1 :]):
            with pytest.raises(MazeError, match="cut short or damaged"):
                tokens.read_token(broken)


def forged(contents, kind=b"\1"):
    message = kind + zlib.compress(contents, 9, -15)
    return base64.urlsafe_b64encode(message + zlib.crc32(message).to_bytes(4)).decode().rstrip("=")


def test_a_link_is_checked_before_it_is_unpacked():
    with pytest.raises(TooLargeError):
        tokens.read_token(forged(b"[90000,90000,null,[],[]]\n"))
    with pytest.raises(MazeError, match="newer"):
        tokens.read_token(forged(b"", b"\77"))


@pytest.mark.parametrize(
    "description",
    ["[1,8]", '[1,"8",null,[],[]]', "[1,8,[5,5],[],[]]", "[1,8,null,[],[1,2]]", "[" * 5000, "{}"],
)
def test_a_forged_link_gives_our_own_error(description):
    with pytest.raises(MazeError):
        tokens.read_token(forged(description.encode() + b"\n\0"))


def test_a_stored_link_carries_edits_until_they_no_longer_fit():
    base = generate(Recipe(301, 301))
    key, record = tokens.make_record(base)
    strokes = np.random.default_rng(1).integers(0, 301, (3000, 2))
    edited = edits.with_goal(edits.painted(base, strokes[:50]), (7, 7))
    reference = tokens.read_token(tokens.stored_token(edited, key, base))
    assert (reference.key, reference.applied_to(tokens.read_record(record))) == (key, edited)
    assert tokens.whole_token(base) is None
    assert tokens.stored_token(edits.painted(base, strokes), key, base) is None


FROZEN = json.loads((ROOT / "tests" / "formats" / "frozen_links.json").read_text("utf-8"))


@pytest.mark.parametrize("example", FROZEN, ids=lambda example: example["name"])
def test_released_links_and_records_still_open(example):
    maze = tokens.read_token(example["token"])
    if "record" in example:
        assert maze.key == example["key"]
        maze = maze.applied_to(tokens.read_record(base64.b64decode(example["record"])))
    assert bits(maze).split() == example["cells"]
    assert json.loads(json.dumps([maze.start, maze.goals])) == example["ends"]
    style = dict(example["style"])
    assert maze.legend == two_symbols(style.pop("wall"), style.pop("open"))
    assert maze.style == Style(**style)
