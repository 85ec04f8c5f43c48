"""What the page's routes make of answers and rosters."""

import html
import io
import random
import re

import pytest

from tests.grading.classes.course import WRONG, keys_in, set_for, zipped
from tests.helpers import CLASSROOM
from tests.web.conftest import client, client_with  # noqa: F401
from webapp.core import Recipe, generate, solve
from webapp.core.errors import UnavailableError
from webapp.formats import maze_text
from webapp.web.hosting.throttle import Gate

HTMX = {"HX-Request": "true"}
HOSTILE = '<img src=x onerror="alert(1)">'


@pytest.fixture
def post(client):  # noqa: F811
    def posted(path, maze=CLASSROOM, **fields):
        link = client.post("/api/share", data=maze).json["url"]
        return client.post(path, data={"link": link} | fields, headers=HTMX).text

    return posted


def attribute(page, name):
    return html.unescape(re.search(f'{name}="([^"]*)"', page)[1])


def test_a_thin_wall_that_was_crossed_is_marked_between_its_rooms(post):
    rooms = "+--+--+\n|S | G|\n+  +  +\n|     |\n+--+--+\n"
    board = post("/answer/text", rooms, text="Path: (0,0) (0,1)")
    assert "crosses the wall between (0,0) and (0,1)" in board
    assert [float(number) for number in attribute(board, "data-cross").split(",")] == [0, 0.5]


def test_a_log_too_long_for_a_link_stays_out_of_the_address_and_still_replays(post):
    maze = generate(Recipe(101, 101, seed=2))
    cells, text = solve(maze).path.tolist()[:-5], maze_text(maze)
    cells = cells + random.Random(1).choices(cells, k=2000)
    log = "".join(f"Visiting ({row}, {col})\n" for row, col in cells)
    board = post("/answer/text", text, text=f"{log}No path found.")
    replayed = post("/answer", text, answer=re.search(r'"answer": "([\w-]+)"', board)[1], step=7)
    assert attribute(replayed, "data-current") == "{},{}".format(*cells[7])
    assert "answer=" not in attribute(board, "data-link") + attribute(replayed, "data-link")


def test_leaving_an_answer(post, client):  # noqa: F811
    link = attribute(post("/answer/text", text=WRONG), "data-link")
    assert "answer=" in link
    for path, scene in (("/board", "answer"), ("/search", "plain"), ("/replay", "replay")):
        board = client.post(path, data={"link": link}, headers=HTMX).text
        assert attribute(board, "data-scene") == scene


def test_a_row_of_a_set_too_large_for_links_still_opens(post):
    set_zip = set_for(["Ann Lee"], side=151)
    files = {"set": (io.BytesIO(set_zip), "s.zip")}
    table = post("/panel/grades", answer=(io.BytesIO(keys_in(set_zip)[0]), "Ann Lee.txt"), **files)
    row = {"link": f"/m/{attribute(table, 'data-maze')}", "answer": attribute(table, "data-answer")}
    board = post("/answer", **row)
    assert "Valid and shortest" in board


def test_names_stay_text(post):
    answers = zipped({f"{HOSTILE}_1_assignsubmission_file_/a.txt": WRONG, HOSTILE: WRONG})
    files = {"set": (io.BytesIO(set_for([HOSTILE])), "s.zip"), "answer": (io.BytesIO(answers), "a")}
    roster = post("/panel/roster", roster=f"{HOSTILE}\n{HOSTILE}", rows=9, cols=9)
    for reply in (post("/panel/grades", **files), roster):
        assert "&lt;img" in reply
        assert "<img" not in reply


@pytest.mark.parametrize(
    ("path", "field", "data"),
    [
        ("/api/set.zip?rows=9&cols=9", "roster", b"Ann Lee"),
        ("/panel/roster", "roster", "\n".join(f"Ann Lee{'e' * n}" for n in range(20)).encode()),
        ("/panel/grades", "answer", zipped({"a.txt": bytes(2_000_000)})),
        ("/panel/grades", "answer", zipped({f"{n}.txt": WRONG for n in range(200)})),
    ],
    ids=["a set", "a roster", "a large file", "many files"],
)
def test_a_small_upload_that_is_much_work_waits_its_turn(post, monkeypatch, path, field, data):
    def busy(_):
        raise UnavailableError("The queue is full.")

    monkeypatch.setattr(Gate, "enter", busy)
    assert "The queue is full." in post(
        path, rows=101, cols=101, **{field: (io.BytesIO(data), "a")}
    )
