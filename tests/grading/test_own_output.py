"""Whatever we print as a solution is a valid answer."""

import random
from dataclasses import replace

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tests.core.test_search import SEARCHES, orders
from tests.formats.rooms import printers
from tests.helpers import any_mazes, best_cost, maze_from
from webapp.core import Search, Style, solve
from webapp.core.maze import SEPARATORS
from webapp.formats import Layout, solution_text
from webapp.formats.write.results import json_text, solution_json
from webapp.grading.answers import check_answer
from webapp.grading.judge import Checker

STYLES = [
    (("0", "1"), Style()),
    (("0", "1"), Style(goal="2")),
    ((" ", "#"), Style(start="S", goal="E")),
    ((".", "*"), Style()),
    (("1", "100"), Style()),
    (("⬜", "⬛"), Style(start="🐭", goal="🧀")),
]
layouts = st.builds(Layout, st.sampled_from(["", "blank", "star"]), st.booleans())


@st.composite
def styled_mazes(draw):
    maze = draw(any_mazes(10))
    texts, style = draw(st.sampled_from(STYLES))
    if maze.lattice is None:
        style = replace(style, separator=draw(st.sampled_from(SEPARATORS)))
    else:
        texts = " ", "#"
    plain = (symbol._replace(text=text) for symbol, text in zip(maze.legend, texts, strict=False))
    return replace(maze, legend=(*plain, *maze.legend[2:]), style=style)


@given(styled_mazes(), st.sampled_from(SEARCHES), orders, layouts, st.booleans())
def test_every_solution_that_we_print(maze, search, order, layout, as_json):
    solution = solve(maze, replace(search, order=order))
    assume(solution.status != "gave-up")
    text = solution_text(maze, solution, layout)
    if as_json:
        text = json_text(solution_json(maze, search, solution, [], layout))
    verdict = check_answer(Checker(maze, Search(diagonal=search.diagonal)), text.encode())
    assert verdict.valid, f"{verdict.problem}\n{text}"
    # Marks do not say at which of several goals they end, or in which order they touch.
    if solution.moves and (as_json or len(maze.goals) == 1):
        assert verdict.moves == solution.moves
        if as_json or not search.diagonal:
            assert verdict.cost == pytest.approx(solution.cost)
        if solution.cost < best_cost(maze, search.diagonal) + 1e-6:
            assert verdict.shortest


@pytest.mark.parametrize("notation", [*printers.DRAWINGS, "hex", "pyamaze", "compass"])
@pytest.mark.parametrize(
    "layout", [Layout(), Layout("blank"), Layout("star", spaced=True)], ids=str
)
def test_rooms_in_every_notation(notation, layout):
    plan = printers.Plan(random.Random(notation), 5, 7, doors=2)
    text = (printers.DRAWINGS | printers.CODES)[notation](plan)
    maze = maze_from(text, start=(0, 0), goal=(4, 6))
    solution = solve(maze)
    verdict = check_answer(Checker(maze, Search()), solution_text(maze, solution, layout).encode())
    assert (verdict.valid, verdict.moves) == (True, solution.moves), verdict.problem
