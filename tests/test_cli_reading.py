"""What `maze solve` opens besides a plain file, and how it asks."""

import json
import re
import shlex

import pytest

from tests.helpers import CLASSROOM, maze_from
from tests.test_cli import MAZE, maze
from webapp.core import Recipe, generate, solve
from webapp.formats import tokens
from webapp.settings import Settings
from webapp.web.links import Links

TOKEN = tokens.whole_token(maze_from(CLASSROOM))
SWAMP = "#######\n#S~~~G#\n#.###.#\n#.....#\n#######\n"


@pytest.mark.parametrize(
    "link", [f"https://mazes.invalid/class/m/{TOKEN}", f"http://mazes.invalid/m/{TOKEN}?step=4)."]
)
def test_a_link_from_anywhere_is_a_maze(link):
    assert maze("solve", link, "--summary").stderr == "Solved in 38 moves.\n"
    assert maze("check", link, "-", typed=maze("solve", MAZE).stdout).exit_code == 0


def test_a_link_to_a_stored_maze_opens_where_the_store_is():
    large, links = generate(Recipe(301, 301)), Links(Settings.from_environment())
    link = f"https://mazes.invalid/m/{links.link(large, '').token}"
    assert json.loads(maze("solve", link, "--json").stdout)["moves"] == solve(large).moves
    links.delete(link)
    links.store.close()
    assert "not on this server" in maze("solve", link).stderr


def test_an_address_that_holds_no_maze_is_not_fetched():
    run = maze("solve", "https://mazes.invalid/maze.txt")
    assert (run.exit_code, "never fetched" in run.stderr) == (2, True)


def test_a_question_lists_options_that_can_be_pasted():
    typed = "S&&\n$$&\n$&&\n$&$\n$E$\n"
    asked = maze("solve", "-", typed=typed)
    offers = re.findall(r"^  (--.*?)   +\S", asked.stderr, re.MULTILINE)
    runs = [maze("solve", "-", *shlex.split(offer), typed=typed) for offer in offers]
    assert asked.exit_code == 2
    assert any("Solved in 5 moves" in run.stderr for run in runs)


def test_a_search_that_ignores_costs_says_so():
    run = maze("solve", "-", "--cost", "~:5", "--algorithm", "bfs", typed=SWAMP)
    assert run.stderr.startswith("Solved in 4 moves, cost 16")
    assert "ignores" in run.stderr


def test_a_trace_in_json_has_the_same_steps():
    steps = maze("solve", MAZE, "--trace").stdout.splitlines()
    result = json.loads(maze("solve", MAZE, "--trace", "--json").stdout)
    assert (result["trace"], result["moves"]) == (steps, 38)
