"""Random mazes, saved in the ways that people save them."""

import json
from dataclasses import replace
from random import Random

from webapp.core import GENERATORS, Recipe, generate
from webapp.formats import Choices, NeedsChoiceError, read_maze

WALLS_AND_FLOORS = [
    *("10", "10", "10", "01", "# ", "# ", "#.", "X ", "XO", "* ", "*.", "% ", "█ ", "@-", "@."),
    *("W.", "WP", "x_", "50", "⬛⬜", "+ ", "1 "),
    *(("-1", "0"), ("100", "0"), ("wall", "path")),
]
MARKERS = [None, None, "SE", "SG", "se", "AB", "SF", ("Start", "Finish")]
TITLES = ["My maze", "Level 3", "# Maze for week 4", "// generated, do not edit", "Maze 1\n======"]
FOOTERS = ["Good luck!", "\nMade by Sam, 2024", "# end of file", "\n\n"]


def random_maze(dice):
    name = dice.choice(list(GENERATORS))
    return generate(Recipe(dice.randint(7, 17), dice.randint(7, 21), name, dice.randrange(10**6)))


def spelt(maze, dice):
    """The maze's cells in random symbols, and the maze with the ends that those show."""
    wall, floor = dice.choice(WALLS_AND_FLOORS)
    cells = [[wall if cell else floor for cell in row] for row in maze.walls.tolist()]
    if markers := dice.choice(MARKERS):
        opens = [(r, c) for r, row in enumerate(cells) for c, s in enumerate(row) if s == floor]
        start, goal = dice.sample(opens, 2) if dice.random() < 0.5 else maze.ends
        maze = replace(maze, start=start, goals=(goal,))
        for (row, col), marker in zip(maze.ends, markers, strict=True):
            cells[row][col] = marker
    return cells, maze


def as_lines(cells, dice):
    symbols = {cell for row in cells for cell in row}
    separators = [",", ", ", ";", "\t"]
    if max(map(len, symbols)) == 1:
        separators += ["", "", "", " ", " "]
    elif " " not in symbols:
        separators += [" ", "  "]
    separator = dice.choice(separators)
    if separator in (",", ";", "\t"):  # a spreadsheet leaves its corridors empty
        cells = [[cell.strip() for cell in row] for row in cells]
    lines = [separator.join(row) for row in cells]
    if separator in ("", " ") and dice.random() < 0.3:
        lines = [line.rstrip() for line in lines]
    if dice.random() < 0.15 and separator != "\t":
        lines = ["    " + line for line in lines]
    return lines


def as_code(cells, dice):
    numeric = all(cell.lstrip("-").isdecimal() for row in cells for cell in row)
    quote = "" if numeric else dice.choice("'\"")
    rows = [", ".join(quote + cell + quote for cell in row) for row in cells]
    forms = [
        ("maze = [", "    [{}],", "]"),
        ("import sys\nSTEPS = [(0, 1), (1, 0)]\nmaze = (", "  ({}),  # a row", ")\nprint(maze)"),
        ("class Main {\n  static int[][] m = {", "    {{{}}},", "  };\n}"),
        ("let maze = vec![", "    vec![{}],", "];"),
        ("maze = []", "maze.append([{}])", "solve(maze)"),
    ]
    if all(len(cell) == 1 for row in cells for cell in row) and dice.random() < 0.4:
        rows = ["".join(row) for row in cells]
        forms = [("const maze = [", '  "{}",', "];"), ('MAZE = """', "{}", '"""')]
    before, row, after = dice.choice(forms)
    return [*before.split("\n"), *map(row.format, rows), *after.split("\n")]


def saved(cells, dice):
    """A file in any dialect, with any decorations."""
    kind = dice.random()
    if kind < 0.08:
        return json.dumps({"name": "Maze", "maze": cells}, indent=dice.choice([None, 2]))
    lines = as_code(cells, dice) if kind < 0.3 else as_lines(cells, dice)
    if kind >= 0.3:
        size = dice.choice(["{0} {1}", "{1} {0}", "{0}\n{1}", "{0}x{1}", "{0},{1}"])
        lines = [size.format(len(cells), len(cells[0]))] * (dice.random() < 0.3) + lines
        lines = [dice.choice(TITLES) + dice.choice(["", "\n"])] * (dice.random() < 0.3) + lines
        lines += [dice.choice(FOOTERS)] * (dice.random() < 0.2)
    text = "\n".join(lines) + dice.choice(["\n", ""])
    return dice.choice(["", "\ufeff"]) + text.replace("\n", dice.choice(["\n", "\r\n"]))


def example(seed):
    dice = Random(seed)
    cells, maze = spelt(random_maze(dice), dice)
    return saved(cells, dice), maze


def mazes_on_offer(text):
    """The maze that opens; or each reading of the question, checked against its own options."""
    try:
        return [read_maze(text.encode()).maze]
    except NeedsChoiceError as question:
        for reading in question.readings:
            assert read_maze(text.encode(), Choices.parse(reading.options)).maze == reading.maze
        return [reading.maze for reading in question.readings]
