"""Whole outputs as programs print them, and what each is worth."""

import tomllib

import numpy as np
import pytest

from tests.helpers import SHARED, maze_from
from webapp.core import Maze, Search
from webapp.core.legend import two_symbols
from webapp.formats import read_maze
from webapp.grading.answers import grade_answer
from webapp.grading.judge import Checker
from webapp.options import Options

PLAIN = "S0010\n11010\n00000\n0111E\n"
SOLVED = "S**10\n11*10\n00***\n0111E\n"
PATH = "(0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 3), (2, 4), (3, 4)"
MAZE, SHUT = maze_from(PLAIN), maze_from("S010\n0010\n111E")
LOG = "".join(f"Visiting {cell}\n" for cell in [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1)])
TRACEBACK = 'Traceback (most recent call last):\n  File "s.py", line 9, in walk\n    return g[r]\n'


def grade(output, maze=MAZE):
    data = output if isinstance(output, bytes) else output.encode()
    return grade_answer(Checker(maze, Search()), data)


def finding(output, maze=MAZE):
    verdict = grade(output, maze)
    return verdict.problem.kind if verdict.problem else verdict.outcome


@pytest.mark.parametrize(
    "output",
    [
        "R2 D2 R2 D1",
        "2R 2D 2R 1D",
        "Go right 2 steps\nGo down 2 steps\nGo right 2 steps\nGo down 1 step",
        "1 right\n2 right\n3 down\n4 down\n5 right\n6 right\n7 down",
        "[RIGHT, RIGHT, DOWN, DOWN, RIGHT, RIGHT, DOWN]",
        ", ".join(f"Direction.{way}" for way in ["EAST", "EAST", "SOUTH", "SOUTH"] * 2)[:-17],
        "→→↓↓→→↓",
        "Path: > > v v > > v",
        "RRDD\nRRD",
        f"{SOLVED}Moves: 7 (right 4, down 3)",
        "Start -> (0,1) -> (0,2) -> (1,2) -> (2,2) -> (2,3) -> (2,4) -> End",
        "The path is RRDDRRD and has 7 moves.",
        "[(0, 1), (0, 1), (1, 0), (1, 0), (0, 1), (0, 1), (1, 0)]",
        "0 -> 1 -> 2 -> 7 -> 12 -> 13 -> 14 -> 19",
        "0 0, 0 1, 0 2, 1 2, 2 2, 2 3, 2 4, 3 4",
        "0,0 0,1 0,2 1,2 2,2 2,3 2,4 3,4",
        "4 5\n0 0\n0 1\n0 2\n1 2\n2 2\n2 3\n2 4\n3 4",
        "row,col\n0,0\n0,1\n0,2\n1,2\n2,2\n2,3\n2,4\n3,4",
        "Path:\n(3,4) <- (2,4) <- (2,3) <- (2,2) <- (1,2) <- (0,2) <- (0,1) <- (0,0)",
        str(np.array([[0, 0], [0, 1], [0, 2], [1, 2], [2, 2], [2, 3], [2, 4], [3, 4]], float)),
        f"deque([{PATH}])",
        f"Path: [{PATH.replace(')', ', 0)')}]",
        f"Path: {PATH.replace(', (', chr(10) + '(')}",
        "(0,0) -> (0,1)\n(0,1) -> (0,2)\n(0,2) -> (1,2)\n(1,2) -> (2,2)\n(2,2) -> (2,3)\n"
        "(2,3) -> (2,4)\n(2,4) -> (3,4)",
        "Move to (0,1)\nMove to (0,2)\nMove to (1,2)\nMove to (2,2)\nMove to (2,3)\nMove to (2,4)\n"
        "Reached the exit at (3,4)!",
        f"{LOG}Dead end at (2, 1), no path from here\nStack: {PATH}",
        f"[(0, 0)]\n[(0, 0), (0, 1)]\n[(0, 0), (0, 1), (0, 2)]\n[{PATH}]",
        f"Current path: (0, 0), (0, 1), (1, 1)\nFinal path: {PATH}\nWalls: (0, 3), (1, 3), (1, 0)",
        f"Path: [{PATH}]\nExplored:\nS..10\n11.10\n.....\n.111E",
        f"[{PATH}]\nS..10\n11.10\n.....\n.111E",
        f"{SOLVED}Path: {PATH[8:]}",
        f"2024-03-01 12:00:05,123 - INFO - Solved\n2024-03-01 12:00:05,124 - INFO - [{PATH}]",
        f"Enter a file name: {SOLVED}",
        "".join(f"[INFO] {row}\n" for row in SOLVED.split()),
        f"\x1b[2J\x1b[HS*010\n11010\n00000\n0111E\n\x1b[2J\x1b[H{SOLVED}",
        "#######\n#S..# #\n###.# #\n#  ...#\n# ###E#\n#######",
        "S**10\n11*10\nxx***\nx111E",
        "🐭🟩🟩⬛  \n⬛⬛🟩⬛  \n    🟩🟩🟩\n  ⬛⬛⬛🧀",
        "S * * -1 0\n-1 -1 * -1 0\n0 0 * * *\n0 -1 -1 -1 E",
        f"{SOLVED}Segmentation fault (core dumped)",
        "['RRDDRRD', 'RRDDRRD']",
        "1 2 3 1 0\n1 1 4 1 0\n0 0 5 6 7\n0 1 1 1 8",
        f"{SOLVED}Caminho encontrado no labirinto",
        "Enter a file name: " + "".join(f"Step {n}: {m}\n" for n, m in enumerate("RRDDRRD")),
        "Case #1: 7 RRDDRRD",
        str([f"<Way.{w}: 2>" for w in ["EAST", "EAST", "SOUTH", "SOUTH"] * 2][:7]).replace("'", ""),
        PATH.replace("(", "(\n    ").replace(", ", ",\n    ").replace(")", ",\n)"),
        "".join(f"│ {n} │ {cell[1]} │ {cell[4]} │\n" for n, cell in enumerate(PATH.split("), "))),
        "[S] [0] [0]  1   0\n 1   1  [0]  1   0\n 0   0  [0] [0] [0]\n 0   1   1   1  [E]",
        "S ()()██  \n████()██  \n    ()()()\n  ██████E ",
        "a b c 1 0\n1 1 d 1 0\n0 0 e f g\n0 1 1 1 h",
        SOLVED.encode("utf-16"),
        f"Lösung:\n{SOLVED}".encode("cp1252"),
    ],
)
def test_right_answers(output):
    verdict = grade(output)
    assert (verdict.valid, verdict.moves) == (True, 7), verdict.problem


@pytest.mark.parametrize(
    ("output", "found"),
    [
        (f"{PLAIN}Path: {PATH.replace('(1, 2), ', '')}", "gap"),
        (f"{LOG}Path: {PATH[:-8]}", "end"),
        (f"Attempt 1: {PATH}\nFinal path: RRRRDDD", "wall"),
        ("Path: (0,0) (0,1) (0,2) (1,2) (2,2) (2,1) (2,3) (2,4) (3,4)", "dead-end"),
        ("S>v10\n11v10\n0<>>v\n0111E", "dead-end"),
        (PLAIN, "claim"),
        (f"{PLAIN}None", "claim"),
        (f"{PLAIN}Path: a1 b1 c1 c2 c3 d3 e3 e4", "unreadable"),
        (f"{PLAIN}Path found!", "unreadable"),
        ("forward, forward, right, forward, left, forward, right", "unreadable"),
        (LOG, "unreadable"),
        (f"{PLAIN}7\n", "unreadable"),
        ("[ [ 0, 0 ], [ 0, 1 ], [ 0, 2 ], [ 1, 2 ],\n  ... 4 more items ]", "unreadable"),
        (f"First 4 steps: {PATH[:30]}", "unreadable"),
        ("Path: (0, 0) (0, 2) (2, 2) (2, 4) (3, 4)", "unreadable"),
        ("D D D B B D D B", "unreadable"),
        ("Path: (0, 0), (0, 1), (0, 2), ..., (2, 4), (3, 4)", "unreadable"),
        ("Hello, world!\nEnter the size (e.g. 4 5): ", "unreadable"),
        ("0\n" * 1000, "unreadable"),
        (f"[{PATH}]\nNo path found.", "undecided"),
        (f"{SOLVED}\nRRRRDDD", "undecided"),
    ],
)
def test_other_answers_to_a_maze_with_a_path(output, found):
    assert finding(output) == found


@pytest.mark.parametrize(
    ("output", "found"),
    [
        ("Backtracking found no solution", "valid"),
        ("This maze has no valid path from S to E.", "valid"),
        ("A path does not exist", "valid"),
        ("Path exists? False", "valid"),
        ("Sx10\nxx10\n111E\nNo way out!", "valid"),
        ("No path found.\nExplored: [(0, 0), (0, 1), (1, 1), (1, 0)]", "valid"),
        ("Error: cannot move up\nError: cannot move left\nNo path", "valid"),
        ("S010\n0010\n111E\nTime: 0.1 s", "valid"),
        ("No se encontró camino", "valid"),
        ("Путь не найден", "valid"),
        ("没有找到路径", "valid"),
        ("", "unreadable"),
        ("TODO: implement solve()", "unreadable"),
        ("The system cannot find the path specified.", "unreadable"),
        ("No se encontró el archivo en la ruta indicada", "unreadable"),
        ("* # # # #\n* * * * *\nNone", "unreadable"),
        ("No such path: maze.txt", "unreadable"),
        ("S010\n0010\n111E\nSolving...", "unreadable"),
        ("No path from (0, 1), backtracking", "unreadable"),
        ("Checking if there is no path...", "unreadable"),
        ("S010\n0010\n111E\nError: bad character", "unreadable"),
        ('#include <stdio.h>\nint main() {\n  puts("No path");\n}', "unreadable"),
        ("Could not open maze.txt\nNo path found", "crash"),
        ("Path found!", "claim"),
        ("Path found!\nNo path found!", "undecided"),
        (f"{TRACEBACK}ValueError: no path", "undecided"),
    ],
)
def test_answers_to_a_maze_with_none(output, found):
    assert finding(output, SHUT) == found


@pytest.mark.parametrize(
    ("before", "last_line", "after"),
    [
        (TRACEBACK, "IndexError: list index out of range", ""),
        (
            "",
            'Exception in thread "main" java.lang.StackOverflowError',
            "\tat Maze.solve(Maze.java:31)\n" * 900,
        ),
        (
            "/app/s.js:4\n  if (grid[r][c]) {\n      ^\n\n",
            "TypeError: Cannot read properties of undefined (reading '0')",
            "    at walk (/app/s.js:4:14)\n\nNode.js v20.11.0",
        ),
        (
            "terminate called after throwing an instance of 'std::out_of_range'\n",
            "Aborted (core dumped)",
            "",
        ),
        (LOG, "Segmentation fault: 11", ""),
        ("", "panic: runtime error: index out of range [-1]", "\ngoroutine 1 [running]:"),
        ("", "bash: python: command not found", ""),
    ],
)
def test_a_crash_is_named_with_its_last_line(before, last_line, after):
    verdict = grade(f"{PLAIN}{before}{last_line}\n{after}")
    assert (verdict.valid, verdict.problem.kind) == (False, "crash")
    assert verdict.problem.message.endswith(last_line)


def test_symbols_in_another_encoding_are_unreadable_and_not_a_dead_end():
    verdict = grade("S··10\n11·10\n°°···\n°111E".encode("cp1252"))
    assert (verdict.valid, verdict.outcome) == (None, "unreadable")
    assert "UTF-8" in verdict.problem.message


def test_x_y_needs_evidence_where_row_col_meets_the_ends_too():
    maze, path = maze_from("S00\n110\n00E"), [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2)]
    assert finding(str(path), maze) == "undecided"
    assert finding(" ".join(f"(x={x}, y={y})" for x, y in path), maze) == "valid"
    assert finding(" ".join(f"(row={r}, col={c})" for r, c in path), maze) == "wall"


def rooms():
    drawing = ["#######", "#   # #", "### # #", "#     #", "#######"]
    lattice = np.array([[symbol == "#" for symbol in line] for line in drawing])
    legend = two_symbols("#", " ")
    return Maze(np.zeros((2, 3), bool), (0, 0), ((0, 2),), legend=legend, lattice=lattice)


@pytest.mark.parametrize(
    ("output", "found"),
    [
        ("RDRU", "valid"),
        ("(0,0) (0,1) (1,1) (1,2) (0,2)", "valid"),
        ("(1,1) (1,2) (1,3) (2,3) (3,3) (3,4) (3,5) (2,5) (1,5)", "valid"),
        ("+--+--+--+\n|S  . |E |\n+--+  +  +\n|   .  . |\n+--+--+--+", "valid"),
        ("┌───────┬───┐\n│ o───┐ │ o │\n├───╴ │ ╵ │ │\n│     └───┘ │\n└───────────┘", "valid"),
        (" _ _ _\n|* *|*|\n|_ * *|", "valid"),
        ("#######\n#***#*#\n###*#*#\n#  ***#\n#######", "valid"),
        ("* * *\n. * *", "valid"),
        ("RR", "wall"),
        ("+---+---+---+\n| *   * | * |\n+---+   +   +\n|           |\n+---+---+---+", "wall"),
        ("+---+---+---+\n| * * * * * |\n+---+   +   +\n|           |\n+---+---+---+", "wall"),
        ("#######\n#*****#\n### # #\n#     #\n#######", "wall"),
        ("+---+---+---+\n| *   * | * |\n+---+   +   +\n| *   *   * |\n+---+---+---+", "dead-end"),
        ("+---+---+---+\n| *   * | * |\n+---+   +   +\n|         * |\n+---+---+---+", "diagonal"),
        ("+---+---+---+\n|       |   |\n+---+   +   +\n|           |\n+---+---+---+", "claim"),
    ],
)
def test_answers_in_rooms(output, found):
    assert finding(output, rooms()) == found


@pytest.mark.shared
def test_the_shared_cases():
    cases = tomllib.loads((SHARED / "cases" / "answers.toml").read_text("utf-8"))["case"]
    assert cases
    for case in cases:
        options = Options.parse(case.get("options", {}))
        maze = read_maze(case["maze"].encode(), options.choices).maze
        verdict = grade_answer(Checker(maze, options.search), case["answer"].encode())
        assert verdict.outcome in case["accept"], case["name"]
        got = {"moves": verdict.moves, "shortest": verdict.shortest}
        if problem := verdict.problem:
            got |= {"kind": problem.kind, "cell": list(problem.cell or ())}
        assert all(got[name] == case[name] for name in got.keys() & case.keys()), case["name"]
