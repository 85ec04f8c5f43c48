import json
import random
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tests.helpers import (
    CLASSROOM,
    CLASSROOM_SOLVED,
    WAYS,
    any_mazes,
    best_cost,
    cells,
    graph_of,
    maze_from,
    price_of,
    recursive_search,
)
from webapp.core import Maze, MazeError, Recipe, Search, generate, solve
from webapp.core.legend import Symbol
from webapp.formats import solution_text
from webapp.grading.answers import check_answer, grade_answer
from webapp.grading.judge import ORDERS, Checker

MAZE = maze_from(CLASSROOM)
PATH = cells(solve(MAZE).path)
MOVES = "".join(
    next(k for k, step in WAYS.items() if step == (b[0] - a[0], b[1] - a[1]))
    for a, b in pairwise(PATH)
)


def check(text, maze=MAZE, diagonal=False):
    return check_answer(Checker(maze, Search(diagonal=diagonal)), text.encode())


def printed(maze, marked, mark="*", separator="", wall="1", floor="0"):
    grid = np.where(maze.walls, wall, floor).astype(object)
    for cell in marked:
        grid[cell] = mark
    return "".join(separator.join(row) + "\n" for row in grid)


def listed(pattern, path=PATH, glue=" "):
    return glue.join(pattern.format(r=r, c=c, r1=r + 1, c1=c + 1) for r, c in path)


RIGHT_ANSWERS = {
    "published": CLASSROOM_SOLVED,
    "after the maze": f"Maze:\n{CLASSROOM}\nSolved!\n{CLASSROOM_SOLVED}Took 38 moves (0.1 s)\n",
    "before the maze": CLASSROOM_SOLVED + printed(MAZE, [], separator=" "),
    "colours": printed(MAZE, PATH, "\x1b[1;32m*\x1b[0m", " ").replace("\n", " \r\n"),
    "twos": printed(MAZE, PATH, "2", ", "),
    "indented": "".join(f"    {line}\n" for line in CLASSROOM_SOLVED.splitlines()),
    "double-spaced": CLASSROOM_SOLVED.replace("\n", "\n\n"),
    "other symbols": printed(MAZE, PATH, ".", wall="#", floor=" "),
    "emoji": printed(MAZE, PATH, "🐭", "\t"),
    "python rows": "".join(
        f"{row.split()}\n" for row in printed(MAZE, PATH, "x", " ").splitlines()
    ),
    "dead ends marked apart": printed(MAZE, PATH).replace("**00", "**xx"),
    "tuples": f"Start: (3, 0)\nEnd: (11, 14)\nPath: {PATH}\nLength: 39",
    "json": json.dumps({"start": [3, 0], "goal": [11, 14], "path": PATH}),
    "arrows backwards": listed("({r},{c})", PATH[::-1], " -> "),
    "x,y from 1": listed("{c1},{r1}"),
    "a pair to a line": "39\n" + listed("{r} {c}", glue="\n"),
    "labelled": listed("Step: row={r}, col={c}", glue="\n"),
    "pairs after a spaced maze": printed(MAZE, [], separator=",") + listed("{r},{c}", glue="\n"),
    "moves": f"Here is the news: the route is\n{MOVES}\n",
    "compass": " ".join(MOVES.translate(str.maketrans("UDLR", "nswe"))),
    "words": ", ".join({"U": "up", "D": "down", "L": "left", "R": "right"}[m] for m in MOVES),
}


@pytest.mark.parametrize("form", RIGHT_ANSWERS)
def test_a_right_answer_as_programs_print_it(form):
    verdict = check(RIGHT_ANSWERS[form])
    assert (verdict.valid, verdict.shortest, verdict.moves) == (True, True, 38), verdict.problem


def test_it_says_which_reading_of_coordinates_fitted():
    assert check(RIGHT_ANSWERS["x,y from 1"]).reading == "Read as x,y coordinates, counted from 1."


@pytest.mark.parametrize("seed", range(20))
def test_a_random_depth_first_path_through_an_open_room_is_valid(seed):
    room, dice = Maze(np.zeros((16, 16), bool), (0, 0), ((15, 15),)), random.Random(seed)
    path = recursive_search(room, lambda: dice.sample("RDLU", 4))
    verdict = check(printed(room, path), room)
    assert (verdict.valid, verdict.moves) == (True, len(path) - 1)


@given(st.sets(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=8))
def test_marks_are_valid_just_when_brute_force_can_walk_them(marked):
    room = Maze(np.zeros((4, 4), bool), (0, 0), ((2, 3),))
    marked |= set(room.ends)
    paths = nx.all_simple_paths(graph_of(room.walls).subgraph(marked), *room.ends)
    assert check(printed(room, marked), room).valid == any(len(p) == len(marked) for p in paths)


def test_it_says_undecided_rather_than_guess(monkeypatch):
    monkeypatch.setattr("webapp.grading.paths.one_path.MAX_THREADED_CELLS", 10)
    room, dice = Maze(np.zeros((9, 9), bool), (0, 0), ((8, 8),)), random.Random(3)
    path = recursive_search(room, lambda: dice.sample("RDLU", 4))
    assert check(printed(room, path), room).valid is None


@given(
    st.integers(0, 10**6), st.sampled_from(["*", " "]), st.sampled_from(["", " ", ","]), st.data()
)
def test_each_planted_fault_is_found_at_its_cell(seed, mark, separator, data):
    maze = generate(Recipe(13, 15, "kruskal", seed))
    path, graph = cells(solve(maze).path), graph_of(maze.walls)
    threes = list(zip(path, path[1:], path[2:], strict=False))
    straight = data.draw(st.sampled_from([b for a, b, c in threes if a[0] == c[0] or a[1] == c[1]]))
    corner = data.draw(st.sampled_from([b for a, b, c in threes if a[0] != c[0] and a[1] != c[1]]))
    spur = data.draw(st.sampled_from([n for cell in path for n in graph[cell] if n not in path]))
    wall = data.draw(st.sampled_from(cells(np.argwhere(maze.walls))))
    changed = maze.walls.copy()
    changed[spur] = True

    def fault(marked, on=maze):
        problem = check(printed(maze, []) + printed(on, marked, mark, separator), maze).problem
        return problem.kind, problem.cell

    assert fault(set(path) - {straight}) == ("gap", straight)
    assert fault(set(path) - {corner}) == ("diagonal", corner)
    assert fault([*path, spur]) == ("dead-end", spur)
    assert fault([*path, wall]) == ("wall", wall)
    assert fault(path[1:]) == ("end", path[0])
    assert fault(path[:-1]) == ("end", path[-1])
    assert fault(path, Maze(changed)) == ("altered", spur)


@pytest.mark.parametrize(
    ("answer", "kind", "cell"),
    [
        (listed("({r},{c})", PATH[:6] + PATH[7:]), "gap", PATH[6]),
        (listed("({r},{c})", PATH[:3] + PATH[4:]), "diagonal", PATH[3]),
        (listed("({r},{c})", [*PATH[:2], (3, 2), *PATH[1:]]), "dead-end", (3, 2)),
        (listed("({r},{c})", PATH[1:]), "end", (3, 0)),
        (listed("({r},{c})", PATH[:-1]), "end", (11, 14)),
        ("RRRRRRRR", "wall", (3, 4)),
        (CLASSROOM + "No solution found.", "claim", None),
        ("The maze can't be solved", "claim", None),
    ],
)
def test_faults_in_lists_and_claims(answer, kind, cell):
    problem = check(answer).problem
    assert (problem.kind, problem.cell) == (kind, cell)


def test_no_solution_is_right_only_when_it_is_true():
    maze = generate(Recipe(13, 15, unsolvable=True))
    assert check("There is no path.", maze).valid
    assert not check(printed(maze, []) + printed(maze, [(1, 0), (1, 1)]), maze).valid


def test_it_names_the_order_that_backtracking_would_need():
    maze = generate(Recipe(15, 15, "prim", 4, 0.4))
    answer = solve(maze, Search("backtrack", "DLUR"))
    order = check(solution_text(maze, answer), maze).order
    assert cells(solve(maze, Search("backtrack", order)).path) == cells(answer.path)


@pytest.mark.parametrize("text", ["", "Hello, use led news"])
def test_no_answer_is_an_error(text):
    with pytest.raises(MazeError, match="No answer was found"):
        check(text)


def test_an_answer_out_of_all_proportion_is_refused():
    with pytest.raises(MazeError, match="at most"):
        check("RL" * 1_500_000)


@given(st.text("01* \n,()-2#[]", max_size=300))
def test_text_with_no_goal_marker_moves_or_far_cell_is_never_a_path(text):
    maze = maze_from("S000\n0110\n0110\n0110\n0110\n0110\n000E")
    verdict = grade_answer(Checker(maze, Search()), text.encode())
    assert verdict.outcome in ("invalid", "unreadable")
    assert verdict.problem.message


def test_a_fault_before_a_wall_comes_first():
    problem = check("S0*10\n11*10\n00*00\n01**E", maze_from("S0010\n11010\n00000\n0111E")).problem
    assert (problem.kind, problem.cell) == ("gap", (0, 1))


@given(any_mazes(6, most_goals=2), st.booleans(), st.randoms(use_true_random=False))
def test_any_simple_path_gets_the_cost_and_order_that_oracles_give(maze, diagonal, dice):
    graph = graph_of(maze, diagonal)
    assume(nx.has_path(graph, maze.start, maze.goals[0]))
    nx.set_edge_attributes(graph, {edge: dice.random() ** 4 for edge in graph.edges}, "whim")
    path = nx.shortest_path(graph, maze.start, maze.goals[0], weight="whim")
    cost = sum(price_of(maze, *move) for move in pairwise(path))
    verdict = check(f"Path (row, col): {path}", maze, diagonal)
    assert (verdict.valid, verdict.cost) == (True, pytest.approx(cost))
    assert verdict.shortest == (cost < best_cost(maze, diagonal) + 1e-6)
    if not diagonal:
        giving = (order for order in ORDERS if recursive_search(maze, lambda o=order: o) == path)
        assert verdict.order == next(giving, "")


RING = maze_from("S00\n010\n01E\n000")
THE_LONG_WAY = ["DDDRRU", "S00\n*10\n*1E\n***"]


@pytest.mark.parametrize("answer", THE_LONG_WAY)
@pytest.mark.parametrize(
    ("require", "order", "kind", "words"),
    [
        ("shortest", "", "longer", "leaves the best one at (0,0), by going down"),
        ("backtrack", "", "different", "At (0,0) the path goes down, but stack backtracking"),
        ("dfs", "URDL", "different", "with the order URDL goes right"),
    ],
)
def test_a_true_path_can_fail_a_requirement(answer, require, order, kind, words):
    verdict = check_answer(Checker(RING, Search(order=order), require), answer.encode())
    assert (verdict.outcome, verdict.moves, verdict.problem.kind) == ("invalid", 6, kind)
    assert verdict.problem.cell == (1, 0)
    assert words in verdict.problem.message


@pytest.mark.parametrize("answer", THE_LONG_WAY)
def test_a_requirement_follows_the_order(answer):
    assert check_answer(Checker(RING, Search(order="DRUL"), "dfs"), answer.encode()).valid


def test_an_unknown_requirement_is_refused():
    with pytest.raises(MazeError, match="shortest, backtrack, dfs"):
        Checker(RING, Search(), "prettiest")


def test_with_costs_shortest_means_cheapest():
    legend = (Symbol("."), Symbol("#", wall=True), Symbol("~", cost=5))
    marsh = Maze(np.array([[0, 2, 0], [0, 0, 0]]), (0, 0), ((0, 2),), legend=legend)
    assert check("***\n...", marsh).headline == "Valid, not shortest: 2 moves, cost 6"
    assert check("*~*\n***", marsh).headline == "Valid and shortest: 4 moves"


def test_a_wrong_denial_names_the_first_move_never_tried():
    maze = maze_from("000\n010\nS1E")
    verdict = check("Visiting (2, 0)\nVisiting (1, 0)\nVisiting (0, 0)\nNo path found", maze)
    assert cells(verdict.visits) == [(2, 0), (1, 0), (0, 0)]
    assert (verdict.problem.kind, verdict.problem.cell) == ("claim", (0, 1))
    assert "never tried going right from (0,0) to (0,1)" in verdict.problem.message
    assert check("x00\nx10\nS1E\nNo path found", maze).problem == verdict.problem
