"""A student's link."""

import base64
import json
import zlib
from dataclasses import asdict, replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.grading.classes.course import WRONG, graded, keys_in, set_for
from tests.helpers import CLASSROOM, maze_from
from webapp.core import MazeError
from webapp.grading.classes.links import MAX_LINK, answer_link, pack, unpack
from webapp.grading.verdict import Problem, Verdict

MAZE = maze_from(CLASSROOM)
VERDICT = Verdict(
    "invalid",
    shortest=False,
    moves=2,
    cost=2.5,
    problem=Problem("wall", "The path crosses a wall at (3,4).", (3, 4), (3, 3)),
    order="RLDU",
    reading="Read as “moves”.",
    cells=np.array([[3, 0], [3, 1], [4, 2], [-700, 90_000]], np.int32),
    ordered=True,
    visits=np.array([[3, 0], [3, 1], [9, 9], [3, 1]], np.int32),
)
RELEASED = (
    "eF49TLsKwkAQPAmRnF9xbKVwBE1ic5WFpZVoFYMsyUkCeZHLoxB_we8VQXSjILvMDLMze4UeFGRlj3mWgAQD6oK50R"
    "IKUJ6EmNBdS6gotd9tjxRpRqkxEWjEqfOWq7ioem2-MnEpMIBqm45e1KBCGDDPyTykWtTYpiJuKmO0ESjGi8BWzH0Z"
    "LKgYEkcj-lEkoaRyQMZtxm2HWxv2Ym-aOzuzCWPc5tyaPhk5v3Uef_0B40A6-A1"
)


def plain(verdict):
    return {k: v.tolist() if isinstance(v, np.ndarray) else v for k, v in asdict(verdict).items()}


def test_a_released_link_opens_for_ever():
    assert plain(unpack(RELEASED, MAZE)) == plain(VERDICT)


@given(st.lists(st.tuples(st.integers(-3, 3) | st.integers(-(10**7), 10**7), st.integers(-3, 3))))
def test_any_cells_come_back(cells):
    verdict = replace(VERDICT, cells=np.array(cells, np.int32).reshape(-1, 2), visits=None)
    assert plain(unpack(pack(verdict), MAZE)) == plain(verdict)


def test_a_link_cut_anywhere_says_so():
    for length in range(1, len(RELEASED)):
        with pytest.raises(MazeError, match="cut short"):
            unpack(RELEASED[:length] + "1" * (length < len(RELEASED) - 1), MAZE)


@pytest.mark.parametrize(
    "forged",
    [
        {"v": "excellent"},
        {"m": "38"},
        {"c": float("nan")},
        {"o": "XY"},
        {"p": ["wall", ["x"], None, None]},
        {"p": ["wall", "x", [1], None]},
        {"n": [5, None]},
        {"n": [-1, None]},
        {"n": "ab"},
    ],
)
def test_a_forged_link_is_refused(forged):
    text = json.dumps({"v": "valid", "n": [None, None]} | forged) + "\n"
    with pytest.raises(MazeError):
        unpack(
            base64.urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=") + "1", MAZE
        )


def test_visits_give_way_to_the_path_and_what_cannot_fit_has_no_link():
    many = np.random.default_rng(1).integers(0, 13, (3000, 2), np.int32)
    logged, long = replace(VERDICT, visits=many), replace(VERDICT, cells=many)
    link = answer_link("/m/token", pack(logged), logged, False)
    assert len(link) <= MAX_LINK
    assert plain(unpack(link.partition("=")[2], MAZE)) == plain(replace(VERDICT, visits=None))
    assert answer_link("/m/token", pack(long), long, False) == ""


def test_a_link_holds_nothing_of_anybody_else_nor_a_name():
    alone, in_class = set_for(["Ann Lee"]), set_for(["Ann Lee", "Bob Ray"])
    key = keys_in(alone)[0]
    first = graded(alone, {"leeann_1_2_a.txt": key}, site="https://example.edu")[0].link
    files = {"Bob Ray.txt": WRONG, "Ann Lee/out.txt": b"By Ann Lee\n" + key}
    assert first == graded(in_class, files, site="https://example.edu")[0].link
    assert first.startswith("https://example.edu/m/")
