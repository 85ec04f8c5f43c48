"""What symbols are taken to mean, and when the reader asks instead."""

import numpy as np
import pytest

from tests.formats.dialects import example, mazes_on_offer
from tests.helpers import CLASSROOM, ROOT, maze_from, reading_of
from webapp.core import GENERATORS, MazeError, Recipe, TooLargeError, generate, solve
from webapp.formats import Choices, NeedsChoiceError, StoredLinkError, read_maze, tokens
from webapp.formats.write.results import error_json

MAZE = maze_from(CLASSROOM)
SWAP = str.maketrans("01", "10")


def lines(text):
    return text.replace("/", "\n") + "\n"


def question(text, **choices):
    with pytest.raises(NeedsChoiceError) as caught:
        maze_from(text, **choices)
    return caught.value


@pytest.mark.parametrize("seed", range(150))
def test_a_maze_in_any_dialect_opens_or_is_on_offer(seed):
    text, maze = example(seed)
    assert any(maze.same_puzzle(offered) for offered in mazes_on_offer(text)), text


@pytest.mark.parametrize(
    ("text", "start", "goal", "moves"),
    [
        ("-------/-@@@@@-/-----@-/-@@@-@-/-@---@-", (0, 0), (4, 6), 10),
        ("5 5 5 5/0 0 5 5/5 0 0 0/5 5 5 5", (1, 0), (2, 3), 4),
        ("0******/00*000*/*0*0*0*/*000*00/******0", (0, 0), (4, 6), 14),
        ("S,100,E/0,0,0", (0, 0), (0, 2), 4),
        ("SFFF/FHFH/FFFH/HFFG", (0, 0), (3, 3), 6),
        ("%%%%%%/%P   %/% %% %/%   .%/%%%%%%", (1, 1), (3, 4), 5),
        ("X X X X X/X * O O X/X X X O X/X O O O #/X X X X X", (1, 1), (3, 4), 5),
        ("0#00Z/0#0#0/A00#0", (2, 0), (0, 4), 6),
        ("#######/......#/#.###.#/#..F#.#/#######", (1, 0), (3, 3), 5),
        ("#######/......#/#.###.#/#..$#.#/#######", (1, 0), (3, 3), 5),
        ("#######/#S.k.~#/#.#D#~#/#$##.E#/#######", (1, 1), (3, 5), 6),
        ("1 1 1 1 1/1 9 0 8 1/1 1 1 1 1", (1, 3), (1, 1), 2),
        ("#########/#@ .    #/# # # # #/# # # # #/#########", (1, 1), (1, 3), 2),
        ("From (1,3) to (1,1)/#####/#...#/#.#.#/#####", (1, 3), (1, 1), 2),
        ("3/0 1/2 1/0 0 0/0 1 0/0 0 0", (0, 1), (2, 1), 4),
        ("#######/>>>v..#/#.#>>>X/#######", (1, 0), (2, 6), 7),
        ("S.#./..#./#..E/-----", (0, 0), (2, 3), 5),
        ("#########/#.......#/#########/start 1 7/goal 1 1", (1, 7), (1, 1), 6),
        ("#E###/#...#/###E#", (0, 1), (2, 3), 4),
        ("Start,1,Finish/0,1,0/0,0,0", (0, 0), (0, 2), 6),
        ("S,x,,/,X,,/,x,E,/,,,", (0, 0), (2, 2), 6),
        ("q - start/k - goal/#####/#k.q#/#####", (1, 3), (1, 1), 2),
        ("11111/1   1/111 1/10  1/11111", (1, 1), (3, 2), 5),
    ],
)
def test_where_a_person_would_be_sure_it_opens(text, start, goal, moves):
    maze = maze_from(lines(text))
    assert (maze.start, maze.goals, solve(maze).moves) == (start, (goal,), moves)


FIELD = "0 0 0 0/1 1 0 1/0 0 0 0"
ARRAY = "m = [[0, 0, 0, 0], [1, 1, 0, 1], [0, 0, 0, 0]]"


@pytest.mark.parametrize(
    "text",
    [
        f"3 4/0 1/2 3/{FIELD}",
        f"3 4 0 1 2 3/{FIELD}",
        f"4 3/1 0/3 2/{FIELD}",
        f"3 4/(0,1)/(2,3)/{FIELD}",
        f"start: 0,1/goal: 2,3/{FIELD}",
        f"{FIELD}/Start 0 1/End 2 3",
        f"{FIELD}/0 1/2 3",
        "3 7/0000000/1101111/0000000/0 1 2 3",
        f"{FIELD}/start: row 0, col 1/end: row 2, col 3",
        f"{ARRAY}/init = [0, 1]/goal = [2, 3]",
        f'{{"m": {ARRAY[4:]}, "playerStart": {{"x": 1, "y": 0}}, "exit": {{"x": 3, "y": 2}}}}',
        f"{FIELD}/1 2/3 4",
        f"{ARRAY}/start, end = (0, 1), (2, 3)",
        f"{ARRAY}/start_row = 0; start_col = 1/end_row = 2; end_col = 3",
        f"Point start = new Point(0, 1);/Point end = new Point(2, 3);/{ARRAY}",
        f"# start = (0, 0)/start = (0, 1)/goal = (2, 3)/{ARRAY}",
        f'{{"m": {ARRAY[4:]}, "start": {{"x": 1, "y": 0}}, "end": {{"x": 3, "y": 2}}}}',
        f'{{"m": {ARRAY[4:]}, "start": {{"col": 1, "row": 0}}, "goals": [[2, 3]]}}',
    ],
)
def test_stated_ends(text):
    assert maze_from(lines(text)).ends == ((0, 1), (2, 3))


@pytest.mark.parametrize(
    ("text", "label", "moves"),
    [
        (CLASSROOM.translate(SWAP), "0 is the wall", 38),
        ("1 1 1 1 0/0 0 0 1 0/1 1 1 1 0/1 0 0 0 0/1 1 1 1 1", "0 is the wall", 14),
        ("0000000/0S11110/0100010/01111E0/0000000", "0 is the wall", 6),
        ("0 1 0 0 0/0 1 1 1 0/0 0 0 1 0/0 2 0 1 0/0 0 0 0 0", "0 is the wall", None),
        ("3 4/1 0 1 2/1 0 1 0/1 1 1 0/0 0", "0 is the wall", 7),
        ("4 6/101111/101010/101011/111011", "0 is the wall", 14),
        (f"{ARRAY}/solve(m, (0, 1), (2, 1))", "From (0,1) to (2,1)", 4),
        ("1173/1481/2136/9521", "Numbers are costs", 6),
        ("#######/#S999G#/#.###.#/#.....#/#######", "Numbers are costs", 8),
        ("#######/#S.%.G#/#.%%..#/#.....#/#######", "“#” and “%” are walls", 8),
        ("######/#S.E.#/#...G#/######", "From S to G", 4),
        ("#####/#S.S#/#.#.#/#..E#/#####", "From (1,3) to E", 2),
    ],
)
def test_where_a_person_would_hesitate_it_asks(text, label, moves):
    text = lines(text.strip())
    labels = [reading.label for reading in question(text).readings]
    assert solve(mazes_on_offer(text)[labels.index(label)]).moves == moves


def test_where_only_the_ones_join_the_corners_that_reading_comes_first():
    assert question("1 0 0 0\n1 1 0 1\n0 1 0 0\n1 1 1 1").readings[0].label == "0 is the wall"


def test_a_grid_of_many_numbers_is_offered_only_as_costs():
    readings = question("1173\n1481\n2136\n9521").readings
    assert [reading.label for reading in readings] == ["Numbers are costs"]


def test_a_grid_that_is_mostly_unknown_symbols_does_not_open_unasked():
    assert question("".join(f"<row>{row}</row>\n" for row in CLASSROOM.split())).readings


def test_a_start_line_on_a_wall_offers_the_other_wall():
    *rows, start = (ROOT / "mazes" / "goal-2.txt").read_text().splitlines()
    asked = question("\n".join([*(row.translate(SWAP) for row in rows), start]))
    assert "(0,0) is on a wall" in asked.message
    assert asked.readings[0].label == "0 is the wall"


def test_the_other_wall_is_a_runner_up_even_if_the_start_would_be_on_it():
    text = (ROOT / "mazes" / "goal-2.txt").read_text().translate(SWAP)
    offered = [other.options for other in reading_of(text).others]
    assert {"wall": "0", "markers": ",2", "start": "0,0", "goal": "6,8"} in offered


def test_a_question_as_json():
    error = error_json(question(CLASSROOM.translate(SWAP)))["error"]
    assert {"label": "0 is the wall", "options": {"wall": "0"}} in error["readings"]


@pytest.mark.parametrize("name", GENERATORS)
@pytest.mark.parametrize("unsolvable", [False, True])
def test_a_plain_maze_never_asks(name, unsolvable):
    for seed in range(12):
        maze = generate(Recipe(5 + seed, 17 - seed, name, seed, unsolvable=unsolvable))
        text = "\n".join("".join(map(str, row)) for row in maze.walls.astype(int).tolist())
        assert maze_from(text).same_puzzle(maze)


def test_a_plain_field_never_asks():
    dice = np.random.default_rng(1)
    for _ in range(300):
        walls = dice.random(dice.integers(2, 14, 2)) < dice.choice([0.1, 0.25, 0.4])
        walls[0, 0] = walls[-1, -1] = False
        text = "\n".join(" ".join(map(str, row)) for row in walls.astype(int).tolist())
        assert np.array_equal(maze_from(text).walls, walls)


def test_runners_up_are_one_option_away():
    (other,) = reading_of(CLASSROOM).others
    assert (other.label, other.maze) == ("0 is the wall", maze_from(CLASSROOM, **other.options))
    assert [other.label for other in reading_of(CLASSROOM, wall="0").others] == ["1 is the wall"]


def test_a_wall_must_be_in_the_file_unless_there_is_none():
    with pytest.raises(MazeError, match="none of the symbols"):
        maze_from("S.#\n..#\n#.E", wall="@")
    assert maze_from("S..\n..E", wall="@").wall_symbol == "@"


def test_the_markers_option():
    assert maze_from("#####\n#S.E#\n#.k.#\n#####", markers="k,S").ends == ((2, 2), (1, 1))
    with pytest.raises(MazeError, match="no open cell"):
        maze_from("S.E", markers="k,S")


def test_too_many_goal_markers_are_refused():
    with pytest.raises(TooLargeError, match="10,100 goals"):
        maze_from("S" + "0" * 100 + "\n" + ("2" * 101 + "\n") * 100 + ("0" * 101 + "\n") * 3)


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("title\n1 2 3\n4 300 6", (3, 3)),
        ("1,2,3\n4,5,2.5", (2, 5)),
        ("m = [[1, 2, 3],\n     [4, 5, 999]]", (2, 13)),
        ('{"m": [[1, 2, 3],\n [700, 5, 6]]}', (2, 3)),
    ],
)
def test_a_bad_cost_is_refused_at_its_place(text, place):
    with pytest.raises(MazeError, match="from 1 to 255") as caught:
        maze_from(text, cost="numbers")
    assert (caught.value.line, caught.value.column) == place


@pytest.mark.parametrize(
    "message", ["{}", "Try this: {}.", "<{}>", "(see {})", "Hello,\n{}\nGood luck!", "[maze]({})"]
)
@pytest.mark.parametrize(("query", "start"), [("", (3, 0)), ("?algorithm=bfs&start=1%2C1", (1, 1))])
def test_a_link_is_a_maze(message, query, start):
    link = f"https://elsewhere.example/mazes/m/{tokens.whole_token(MAZE)}{query}"
    maze = maze_from(message.format(link))
    assert (maze.start, maze.goals, maze.walls.tolist()) == (start, MAZE.goals, MAZE.walls.tolist())


def test_a_link_to_a_stored_maze_hands_over_its_token():
    token = tokens.stored_token(MAZE, tokens.make_record(MAZE)[0], MAZE)
    with pytest.raises(StoredLinkError) as caught:
        read_maze(f"http://host/m/{token}?start=1,1".encode(), Choices(goal=(1, 2)))
    assert (caught.value.token, caught.value.choices) == (token, Choices((1, 1), (1, 2)))
