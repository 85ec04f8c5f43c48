"""The ways in which students' programs print a path, and what else they print.

These share no code with the product. Each printer takes a maze, a path and a `random.Random`.
"""

import json
from itertools import pairwise

import numpy as np

NAMES = {(0, 1): "right", (0, -1): "left", (1, 0): "down", (-1, 0): "up"}
COMPASS = {"right": "east", "left": "west", "down": "south", "up": "north"}
ARROWS = {"right": ">→", "left": "<←", "down": "v↓", "up": "^↑"}


def moves_of(path):
    return [NAMES[b[0] - a[0], b[1] - a[1]] for a, b in pairwise(path)]


def symbols(maze, path=(), mark="*", wall=None, floor=None):
    """Rows of symbols. `mark` is one for the whole path, or a list with one for each cell."""
    grid = [[maze.legend[code].text for code in row] for row in maze.cells.tolist()]
    other = {maze.wall_symbol: wall, maze.floor_symbol: floor}
    grid = [[other.get(text) or text for text in row] for row in grid]
    for number, (row, col) in enumerate(path):
        grid[row][col] = mark if isinstance(mark, str) else mark[number]
    for marker, (row, col) in zip((maze.style.start, maze.style.goal), maze.ends, strict=False):
        grid[row][col] = marker or grid[row][col]
    return grid


def joined(grid, between="", line="{}"):
    return "\n".join(line.format(between.join(row)) for row in grid)


def numbered(grid):
    head = "   " + " ".join(f"{col % 10}" for col in range(len(grid[0])))
    return "\n".join([head, *(f"{n:2} {' '.join(row)}" for n, row in enumerate(grid))])


def ruled(grid):
    rule = "+" + "---+" * len(grid[0])
    return "\n".join([rule, *(f"| {' | '.join(row)} |\n{rule}" for row in grid)])


def framed(grid):
    rule = "+" + "-" * len(grid[0]) + "+"
    return "\n".join([rule, joined(grid, line="|{}|"), rule])


def with_numbers(grid):
    return [[int(text) if text.isdecimal() else text for text in row] for row in grid]


LAYOUTS = [
    joined,
    lambda grid: joined(grid, " "),
    lambda grid: joined(grid, " ", "{} "),
    lambda grid: joined(grid, "  ", "  {}"),
    lambda grid: joined(grid, "\t"),
    lambda grid: joined(grid, ","),
    lambda grid: joined(grid, ", ", "[{}]"),  # Java's Arrays.toString
    lambda grid: joined(grid, " ", "[{}]"),  # Go
    lambda grid: joined(grid, " ", "{}\n"),
    lambda grid: joined([[text * 2 for text in row] for row in grid]),
    lambda grid: "\n".join(f"Row {n}: {' '.join(row)}" for n, row in enumerate(grid)),
    lambda grid: "\n".join(map(str, with_numbers(grid))),
    lambda grid: str(with_numbers(grid)),
    lambda grid: json.dumps(["".join(row) for row in grid], ensure_ascii=False, indent=2),
    lambda grid: json.dumps(with_numbers(grid), ensure_ascii=False, indent=2),
    lambda grid: str(np.array(grid)),
    numbered,
    ruled,
    framed,
]


def marked_grid(maze, path, dice):
    wall, floor = dice.choice([(None, None)] * 4 + [("#", " "), ("#", "."), ("█", " "), ("X", "_")])
    taken = {wall or maze.wall_symbol, floor or maze.floor_symbol, maze.style.goal}
    mark = dice.choice([mark for mark in "***.ox+@P2•" if mark not in taken])
    return dice.choice(LAYOUTS)(symbols(maze, path, mark, wall, floor))


def arrow_grid(maze, path, dice):
    kind = dice.randrange(2)
    steps = [NAMES.get((b[0] - a[0], b[1] - a[1]), "right") for a, b in pairwise(path)]
    marks = [ARROWS[step][kind] for step in (*steps, "down")]
    return dice.choice(LAYOUTS[:4])(symbols(maze, path, marks))


def step_grid(maze, path, dice):
    grid = symbols(maze, path, [str(n) for n in range(len(path))], "#", ".")
    return joined([[text.rjust(3) for text in row] for row in grid], " ")


def coloured_grid(maze, path, dice):
    grid, on = symbols(maze), dice.choice(["\x1b[32m", "\x1b[1;31m", "\x1b[42m", "\x1b[38;5;46m"])
    mark = dice.choice(["", "*"])
    for row, col in path:
        grid[row][col] = f"{on}{mark or grid[row][col]}\x1b[0m"
    return joined(grid, dice.choice(["", " "]))


def path_matrix(maze, path, dice):
    on, off = dice.choice([("1", "0"), ("*", "."), ("True", "False")])
    grid = [[on if (r, c) in path else off for c in range(maze.cols)] for r in range(maze.rows)]
    return joined(grid, dice.choice([" ", ", "]))


CELLS = [
    "({r}, {c})",
    "({r},{c})",
    "[{r}, {c}]",
    "[ {r}, {c} ]",
    "[{r}][{c}]",
    "<{r},{c}>",
    "{{{r} {c}}}",
    "{r},{c}",
    "({r1}, {c1})",
    "(x={c}, y={r})",
    "{{ x: {r}, y: {c} }}",
    "{{'row': {r}, 'col': {c}}}",
    "Cell(row={r}, col={c}, cost=1)",
    "java.awt.Point[x={c},y={r}]",
    "(np.int64({r}), np.int64({c}))",
    "r{r}c{c}",
    "Row {r} Col {c}",
]


def written(path, form):
    return [form.format(r=r, c=c, r1=r + 1, c1=c + 1) for r, c in path]


def cells_along_a_line(maze, path, dice):
    cells = written(path[:: dice.choice([1, 1, 1, -1])], dice.choice(CELLS))
    between = dice.choice([", ", " -> ", " ", "; ", " → ", " => "])
    if dice.random() < 0.2:
        lines = (between.join(cells[first : first + 6]) for first in range(0, len(cells), 6))
        return f"{between}\n".join(lines)
    return dice.choice(["{}", "[{}]", "{} -> END"]).format(between.join(cells))


def a_cell_to_a_line(maze, path, dice):
    cells = written(path, dice.choice([*CELLS, "{r} {c}", "{r}\t{c}"]))
    line = dice.choice(["{cell}", "  {cell}", "Step {n}: {cell}", "{n}. {cell}", "-> {cell}"])
    return "\n".join(line.format(n=n, cell=cell) for n, cell in enumerate(cells, 1))


def as_json(maze, path, dice):
    return json.dumps({"start": maze.start, "path": path, "ms": 3}, indent=dice.choice([None, 2]))


def move_list(maze, path, dice):
    spell = dice.choice([str, str.upper, str.title, lambda w: w[0], lambda w: w[0].upper()])
    names = dice.choice([COMPASS, {}])
    moves = [spell(names.get(move, move)) for move in moves_of(path)]
    forms = [" ".join, ", ".join, " -> ".join, "\n".join, str, json.dumps]
    forms.append(lambda moves: "\n".join(f"Step {n}: {m}" for n, m in enumerate(moves, 1)))
    forms.append(lambda moves: "\n".join(f"Move {move}" for move in moves))
    return dice.choice(forms + ["".join] * 3 * (len(moves[0]) == 1))(moves)


GRIDS = [marked_grid] * 5 + [arrow_grid, step_grid, coloured_grid, path_matrix]
LISTS = [cells_along_a_line] * 3 + [a_cell_to_a_line] * 2 + [as_json]

HEADINGS = ["", "", "Path:", "Solution:", "Path found!", "Shortest path from {start} to {goal}:"]
HEADINGS += ["=== RESULT ===", "Here is the way out", "Solving...", "Found it in {moves} steps"]
BEFORE = [
    "Maze Solver v1.2 (c) 2024",
    "$ python solver.py maze.txt",
    "Reading maze.txt ... done",
    "{rows} {cols}",
    "Size: {rows} x {cols}",
    "Start: {start}\nGoal: {goal}",
    "Entrance at {start}, exit at {goal}",
    "Searching for a path from {start} to {goal}...",
    "Directions tried: up, down, left, right",
    "Legend: S = start, E = end, * = path",
    "No way right, backtracking",
    "No path from {start}, trying another way",
    "Warning: no config file, using defaults",
    "Original maze:\n{maze}",
    "{maze}\n",
    "{log}",
    "{log}",
    "--------------------",
    "",
]
AFTER = [
    "Time: 0.002 s",
    "Elapsed 1,204 ms",
    "Nodes explored: 1,024",
    "Visited 37 cells",
    "No errors.",
    "Done. Press any key to continue . . .",
    "Process finished with exit code 0",
    "real\t0m0.031s\nuser\t0m0.020s",
    "Visited: {visits}",
    "",
]
AFTER_A_PATH = [
    "Path length: {moves}",
    "No shorter path exists.",
    "Reached the goal {goal}!",
    "None",
]
LOG_LINES = ["Visiting {}", "Exploring {} ...", "[DEBUG] pop {}", "Checking cell {}", "Besuche {}"]
DENIALS = [
    "No path found.",
    "No solution",
    "NO PATH",
    "There is no path from {start} to {goal}.",
    "The maze cannot be solved :(",
    "Sorry, this maze is unsolvable!",
    "Unable to find a path",
    "Couldn't reach the exit.",
    "Solution doesn't exist",
    "Path not found",
    "Goal {goal} is unreachable",
    "Error: no route to the exit",
    "Path: None",
    "Path found: false",
    "Shortest path length: -1",
    '{{"solvable": false, "path": []}}',
    "IMPOSSIBLE",
    "-1",
    "[]",
]


def amid_chatter(answer, maze, visits, dice, moves=None):
    """An answer among what else a program prints. With `moves`, the answer is a path."""
    line = dice.choice(LOG_LINES)
    facts = {
        "start": maze.start,
        "goal": maze.goals[0],
        "rows": maze.rows,
        "cols": maze.cols,
        "moves": moves,
        "maze": joined(symbols(maze), dice.choice(["", " "])),
        "visits": visits,
        "log": "\n".join(line.format(cell) for cell in visits),
    }
    before = [text.format(**facts) for text in dice.sample(BEFORE, dice.randrange(4))]
    after = dice.sample(AFTER + AFTER_A_PATH * bool(moves), dice.randrange(3))
    if not moves:
        answer = answer.format(**facts)
    elif heading := dice.choice(HEADINGS).format(**facts):
        on_one_line = "\n" not in answer and heading.endswith(":") and dice.random() < 0.5
        answer = heading + (" " if on_one_line else "\n") + answer
    prompt = dice.choice(["", "", "", "Enter the maze's file name: "])
    text = prompt + "\n".join([*before, answer, *(text.format(**facts) for text in after)]) + "\n"
    return text.replace("\n", dice.choice(["\n", "\n", "\r\n"]))
