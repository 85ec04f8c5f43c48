"""A file that is cut short or damaged gives an error with its line, and never another maze."""

from random import Random

import pytest

from tests.formats.dialects import as_code, as_lines, random_maze
from tests.helpers import CLASSROOM, maze_from
from webapp.core import MazeError
from webapp.formats import NeedsChoiceError

ROWS = CLASSROOM.split()


def error_for(text):
    with pytest.raises(MazeError) as caught:
        maze_from(text)
    return caught.value


def cells_of(maze, dice):
    """With a floor that shows: a row that loses a blank may seem to have a door at its end."""
    wall, floor = dice.choice(["10", "#.", "XO", "@-", ("-1", "0")])
    return [[wall if cell else floor for cell in row] for row in maze.walls.tolist()]


@pytest.mark.parametrize("seed", range(80))
def test_a_row_that_lost_or_gained_a_cell(seed):
    dice = Random(seed)
    cells = cells_of(random_maze(dice), dice)
    row = dice.choice(cells)
    place = dice.randrange(len(row))
    row[place : place + 1] = dice.choice([[], [row[place]] * 2])
    lines = dice.choice([as_code, as_lines])(cells, dice)
    assert error_for("\n".join(lines)).line


@pytest.mark.parametrize("seed", range(80))
def test_a_file_cut_short_in_a_row(seed):
    dice = Random(seed)
    cells = cells_of(random_maze(dice), dice)
    write = dice.choice([as_code, as_lines])
    lines = write(cells, dice)
    last = dice.randrange(6, len(cells)) if write is as_code else dice.randrange(3, len(cells))
    kept = lines[last][: len(lines[last]) * dice.randint(55, 80) // 100]
    assert error_for("\n".join([*lines[:last], kept])).line


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("m = [\n[1,1,1],\n[0,0,0],\n[1,1,1],\n", 1, "never closed"),
        ("m = [\n[1,1,1],\n[0,0,0,\n[1,1,1],\n[1,1,1]\n]", 1, "never closed"),
        ("m = [\n[1,1,1],\n[0,0,0],\n0,0,1],\n[1,1,1]\n]", 4, "bracket"),
        ("m = [\n[1,1,1],\n[0,0,0],\n0,0,1,\n[1,1,1]\n]", 4, "outside any row"),
        ("m = [1 1 1; 0 0 0; 1 1", 1, "never closed"),
        ('{"m": [[1,1,1],\n[0,0],\n[1,1,1]]}', 2, "2 cells"),
        ('{"m": [[1,1,1],[0,0,0],[1,1,1]],\n"start": [1,', 2, "never closed"),
        ('m = """\n###\nS.E\n###', 1, "never closed"),
        ("\n".join(["My maze", *ROWS[:6], "oops, deleted this", *ROWS[7:]]), 8, "not a row"),
        ("\n".join(["My maze", ROWS[0], "oops, deleted this", *ROWS[2:]]), 2, "cuts it off"),
        ("13 15\n" + "\n".join(ROWS[:9]), 10, "cut short"),
        ("#######\nS  #  #\n## # ##\n#  #  E\n# ### #\n#    #\n#######", 6, "6 cells"),
        ("#######\nS  #  #\n## # ##\n#  #  #\n# #", 5, "3 cells|cut short"),
        ("%%%%%%%\n%    P%\n% %%% %\n% ", 4, "cut short"),
        ("%%%%%%%\n%    P%\n% %%% %  %  %\n%%   %%\n%. %%%%\n%%%%%%%", 3, "13 cells"),
        ("#######\n......#\n#.#.#.#", 3, "no bottom wall"),
        ("1\n5 4\nS...\n.#..\n...E", 5, "cut short"),
        ("S..#.\n.#.\n...#.\n.#..E", 2, "3 cells"),
        ("1 1 1 1 1\n0 0 0 0 1\n1 1 1\n1 0 0 0 0\n1 1 1 1 1", 3, "3 cells"),
        ("1,1,1\n0,,0\n1,1,1", 2, "empty cell"),
        ("approx 1,1,1,1\n0,0,0,0\n1,1,1,1", 1, "approx"),
        ("X,X,X,notes\nS,,E,\nX,X,X,", 1, "remark"),
        ("X,X,X,X,X\nS,,,,X\nX,,X,\nX,,,,E\nX,X,X,X,X", 3, "4 cells"),
    ],
)
def test_damage_is_reported_with_its_line(text, line, words):
    with pytest.raises(MazeError, match=words) as caught:
        maze_from(text)
    assert caught.value.line == line


def test_a_ragged_maze_can_be_opened_as_it_stands():
    text = "#####\n#S.#\n#..E#\n#####"
    with pytest.raises(NeedsChoiceError) as caught:
        maze_from(text)
    (reading,) = caught.value.readings
    assert maze_from(text, **reading.options).walls[1].tolist() == [True, False, False, True, True]
