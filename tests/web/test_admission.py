"""Which requests wait in the heavy queue, and which the cache spares from working twice."""

import numpy as np
import pytest

from tests.helpers import bits
from tests.web.actions import attribute, look, paint, panel, shared, upload
from webapp.core import Maze, Recipe, edits, generate
from webapp.core.legend import Symbol
from webapp.formats import tokens
from webapp.web.hosting.cache import Cache, maze_bytes


def large(seed=0):
    return bits(generate(Recipe(301, 301, seed=seed)))


@pytest.mark.parametrize(
    "study",
    [
        pytest.param(lambda client, link: panel(client, link, "compare"), id="compare"),
        pytest.param(lambda client, link: client.get(f"{link}?step=5"), id="replay"),
        pytest.param(lambda client, link: paint(client, link, *["1,1"] * 50), id="strokes"),
        pytest.param(lambda client, link: client.get(f"{link}/maze.png"), id="export"),
        pytest.param(lambda client, link: client.get(f"{link}/preview.png"), id="preview"),
    ],
)
def test_studying_a_maze_is_heavy_where_solving_it_is_not(client_with, study):
    client = client_with(heavy_queue=0)
    small, middling = (f"/m/{tokens.whole_token(edits.blank(n, n))}" for n in (9, 700))
    client.application.extensions["maze"].gate.enter()
    assert (client.get(middling).status_code, study(client, small).status_code) == (200, 200)
    assert study(client, middling).status_code == 503


def test_a_small_file_of_very_many_lines_is_heavy(client_with):
    client = client_with(heavy_queue=0)
    client.application.extensions["maze"].gate.enter()
    files = (b"S..\n" + b".#.\n" * lines + b"..E" for lines in (2_000, 60_000))
    assert [client.post("/api/solve", data=file).status_code for file in files] == [200, 503]


def test_a_cached_maze_still_waits_its_turn(client_with):
    client = client_with(heavy_queue=0)
    huge = f"/m/{tokens.whole_token(edits.blank(1100, 1100))}"
    assert client.get(huge).status_code == 200
    client.application.extensions["maze"].gate.enter()
    assert client.get(huge).status_code == 503


def forbid(monkeypatch, *names):
    for name in names:
        monkeypatch.setattr(name, lambda *_, name=name: pytest.fail(f"{name} ran again"))


def test_panning_and_stepping_do_not_search_again(client, monkeypatch):
    link = shared(client, large())
    moves = attribute(client.get(link), "moves")
    client.get(f"{link}?step=1")
    forbid(monkeypatch, "webapp.web.state.solve", "webapp.web.state.Replay")
    assert attribute(look(client, link, window="9,9,20,20"), "moves") == moves
    assert attribute(client.get(f"{link}?step=7"), "step") == "7"


def test_a_click_builds_on_the_last_without_decoding_its_link(client, client_with, monkeypatch):
    text = large()
    link = first = attribute(paint(client, shared(client, text), "2,2"), "link")
    with monkeypatch.context() as patch:
        forbid(patch, "webapp.formats.tokens.read_token", "webapp.formats.tokens.read_record")
        for cell in ("4,4", "6,6"):
            link = attribute(paint(client, link, cell), "link")
    for path, opened in ((link, 3), (first, 1)):  # the first is where Undo leads
        here, elsewhere = (c.get(f"{path}/maze.txt").text for c in (client, client_with()))
        assert here == elsewhere
        assert here.count("1") == text.count("1") - opened


def test_editing_a_draft_counts_as_using_it(client, monkeypatch):
    link = attribute(paint(client, attribute(upload(client, large()), "link"), "2,2"), "link")
    store, used = client.application.extensions["maze"].links.store, []
    monkeypatch.setattr(store, "use", lambda key: used.append(key) or True)
    paint(client, link, "4,4")
    client.get(f"{link}/maze.txt")
    upload(client, large())
    assert used == [tokens.read_token(tokens.token_in(link)).key] * 3


def test_the_cache_keeps_to_its_budget():
    cache = Cache(1_000_000)
    for key in "abc":
        cache.put(key, key, 400_000)
    cache.put("vast", "vast", 1_000_000)
    assert [cache.find(key) for key in ("a", "b", "c", "vast")] == [None, "b", "c", None]


@pytest.mark.parametrize("rooms", [False, True])
@pytest.mark.parametrize("others", [(), (Symbol("x"),), (Symbol("~", cost=5),)])
def test_a_maze_is_charged_for_all_that_it_comes_to_hold(rooms, others):
    legend = (Symbol("0"), Symbol("1", wall=True), *others)
    lattice = np.zeros((401, 401), bool) if rooms else None
    maze = Maze(np.zeros((200, 200), np.uint8), legend=legend, lattice=lattice)
    charged = maze_bytes(maze)
    for name in dir(maze):
        getattr(maze, name)
    arrays = {a.ctypes.data: a.nbytes for a in vars(maze).values() if isinstance(a, np.ndarray)}
    assert 0 <= charged - sum(arrays.values()) < 1_000
