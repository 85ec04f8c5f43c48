"""Links to mazes with several symbols, costs or rooms."""

import base64
import json
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.formats.test_writing import forged
from tests.helpers import any_mazes
from webapp.core import MazeError, Recipe, Style, edits, generate
from webapp.formats import maze_text, read_maze, tokens


def kind_of(token):
    return base64.urlsafe_b64decode(token[:4])[0]


@given(any_mazes(), st.sampled_from([Style(), Style(", ", "Start", "Finish", "R C", True)]))
def test_a_link_keeps_every_symbol_cost_and_wall(maze, style):
    maze = replace(maze, style=style)
    assert tokens.read_token(tokens.whole_token(maze)) == maze
    assert tokens.read_record(tokens.make_record(maze)[1]) == maze


@given(any_mazes(), st.integers(0, 2**32))
def test_a_stored_link_carries_walls_terrain_and_ends(base, seed):
    dice = np.random.default_rng(seed)
    edited = edits.painted(base, dice.integers(0, base.blocks.shape, (3, 2)))
    edited = edits.with_terrain(edited, dice.integers(0, base.shape, (3, 2)), 7)
    edited = edits.with_start(edited, (0, 0))
    key, record = tokens.make_record(base)
    reference = tokens.read_token(tokens.stored_token(edited, key, base))
    assert reference.applied_to(tokens.read_record(record)) == edited


FROZEN = json.loads(Path(__file__).with_name("frozen_rich_links.json").read_text("utf-8"))


@pytest.mark.parametrize("example", FROZEN, ids=lambda example: example["name"])
def test_released_links_and_records_still_open(example):
    """Examples may be added to the file, but never changed: people hold such links."""
    assert kind_of(example["token"]) == (4 if "record" in example else 3)
    maze = tokens.read_token(example["token"])
    if "record" in example:
        assert maze.key == example["key"]
        maze = maze.applied_to(tokens.read_record(base64.b64decode(example["record"])))
    assert digits(maze.cells) == example["cells"]
    assert [[each.text, each.wall, each.cost] for each in maze.legend] == example["legend"]
    assert (None if maze.lattice is None else digits(maze.lattice)) == example["lattice"]
    assert json.loads(json.dumps([maze.start, maze.goals])) == example["ends"]
    download = maze_text(maze)
    assert re.sub(r"(?m)^start .*\n", "", download) == example["download"]  # less a closing line
    assert read_maze(download.encode()).maze.same_puzzle(maze)


def digits(array):
    return ["".join(map(str, row)) for row in array.astype(int).tolist()]


def test_a_maze_is_plain_again_once_its_terrain_is_erased():
    plain, cell = generate(Recipe(9, 9)), np.array([(1, 1)])
    muddy = edits.with_terrain(plain, cell, 4)
    assert [kind_of(tokens.whole_token(maze)) for maze in (plain, muddy)] == [1, 3]
    assert tokens.whole_token(edits.with_terrain(muddy, cell, 4)) == tokens.whole_token(plain)


def test_no_token_ends_in_what_markdown_drops():
    mazes = [generate(Recipe(7 + seed % 8, 9, seed=seed)) for seed in range(600)]
    made = [tokens.whole_token(maze) for maze in mazes]
    assert [token for token in made if token.endswith("_")] == []
    assert [tokens.read_token(token) for token in made] == mazes


@pytest.mark.parametrize(
    "contents",
    [
        b'[1,2,null,[],["","","","",false,"",[]],[["0",0,1],["1",1,1],["~",0,5]],0]\n\0\3',
        b'[1,1,null,[],["","","","",false,"",[]],[["0",0,1],["1",1,1],["~",0,0]],0]\n\0',
        b'[1,1,null,[],["","","","",false,"",[]],[["0",0,1],["\\n",1,1]],0]\n\0',
        b'[1,1,null,[],["","","","",false,"",[]],[["0",0,1]],0]\n\0',
        b'[1,1,null,[],["","","","",false,"",[7]],[["0",0,1],["1",1,1]],0]\n\0',
        b'[1,1,null,[],["","","","",false,"",[]],[["0",0,1],["1",1,1]],1]\n\0',
        b'[1,1,null,[],["","","","",false,"",[]],[[["0"],0,1],["1",1,1]],0]\n\0',
    ],
)
def test_a_forged_link_is_called_damaged(contents):
    with pytest.raises(MazeError, match="damaged"):
        tokens.read_token(forged(contents, b"\3"))
