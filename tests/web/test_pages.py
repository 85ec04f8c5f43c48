import html
import io
import re

import numpy as np
import pytest
from PIL import Image

from tests.helpers import CLASSROOM, bits, maze_from
from tests.web.test_api import shared, upload
from webapp.core import Recipe, generate
from webapp.web.assets import EXAMPLES

HTMX = {"HX-Request": "true"}


def attribute(reply, name):
    return html.unescape(re.search(f'data-{name}="([^"]*)"', reply.text)[1])


def symbols(reply):
    return re.search(r'<pre id="symbols"[^>]*>(.*?)</pre>', reply.text, re.DOTALL)[1]


def test_the_first_page_is_solved_in_its_html(client):
    reply = client.get("/")
    assert "Solved in 38 moves" in reply.text
    assert re.sub("</?mark>", "", symbols(reply)) == CLASSROOM
    assert len("".join(re.findall("<mark>(.*?)</mark>", symbols(reply)))) == 39


def test_an_edit_answers_with_a_partial(client):
    form = {"link": shared(client), "stroke": "paint 5,7"}
    reply = client.post("/draw", data=form, headers=HTMX)
    assert (attribute(reply, "status"), "<html" in reply.text) == ("no-path", False)


def test_forms_work_without_javascript(client):
    reply = client.post("/open", data={"maze": upload("000\n010\n000")}, follow_redirects=True)
    assert (reply.request.path[:3], attribute(reply, "moves")) == ("/m/", "4")


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_example_opens(client, name):
    reply = client.post("/open/example", data={"example": name}, headers=HTMX)
    assert attribute(reply, "status") == ("no-path" if name == "unsolvable" else "solved")


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("/edit/ends", {"goal": "99,99"}),
        ("/edit/resize", {"rows": "0", "cols": "5"}),
        ("/board", {"window": "a,b"}),
        ("/replay", {"step": "-1"}),
        ("/board", {"link": "/m/cut"}),
        ("/board", {"challenge": "1", "walk": "X"}),
        ("/draw", {"stroke": "return 3"}),
    ],
)
def test_a_bad_request_leaves_the_board_alone(client, path, form):
    reply = client.post(path, data={"link": shared(client), **form}, headers=HTMX)
    assert (reply.status_code, reply.headers["HX-Retarget"]) == (422, "#notice")


def test_a_cut_link_says_so_on_a_working_page(client):
    reply = client.get(shared(client)[:-6])
    assert reply.status_code == 422
    assert "cut short or damaged" in reply.text
    assert 'id="upload"' in reply.text
    assert "Solved in" not in reply.text


@pytest.mark.parametrize("ending", [".", ")", ").", "?algorithm=bfs).", "?challenge=1,"])
def test_a_link_opens_with_a_chats_punctuation_after_it(client, ending):
    link = shared(client)
    opened = attribute(client.get(link + ending), "link")
    assert link.endswith(opened.partition("?")[0])
    assert opened.endswith(ending.rstrip(".),"))


def test_a_batch_gives_a_link_for_each_stroke_and_can_return_to_one(client):
    strokes = ["paint 1,1", "paint 1,2", "return 0", "terrain 1,3 9"]
    form = {"link": shared(client, "S000\n0000\n000E"), "stroke": strokes}
    links = attribute(client.post("/draw", data=form, headers=HTMX), "links").split()
    rows = [client.get(f"{link}/maze.txt").text.split()[1] for link in links]
    assert rows == ["0100", "0110", "0100", "0109"]


@pytest.mark.parametrize("bad", ["paint 1,", "paint 99,99", "goal", "explode 1,1", "terrain 1,1 0"])
def test_a_refused_stroke_costs_none_of_the_others(client, bad):
    form = {"link": shared(client, "S000\n0000\n000E"), "stroke": ["paint 1,0", bad, "paint 1,3"]}
    reply = client.post("/draw", data=form, headers=HTMX)
    assert client.get(f"{attribute(reply, 'link')}/maze.txt").text.split()[1] == "1001"
    assert 'hx-target="#notice"' in reply.text


def test_a_challenge_on_terrain_is_scored_by_cost(client):
    form = {"link": shared(client, "S0E\n000"), "stroke": "terrain 0,1 9"}
    link = attribute(client.post("/draw", data=form, headers=HTMX), "link") + "?challenge=1"
    straight, around = (
        client.post("/board", data={"link": link, "walk": walk}, headers=HTMX).text
        for walk in ("RR", "DRRU")
    )
    assert "The best is <b>cost 4</b>, 6 less than yours" in straight
    assert "Perfect!" in around


def test_frames_fetched_ahead_are_the_boards_of_their_steps(client):
    form = {"link": shared(client), "step": 4}
    frames = client.post("/replay", data={**form, "until": 9999, "frames": 5}, headers=HTMX).json
    for step, frame in frames:
        assert frame == client.post("/replay", data={**form, "step": step}, headers=HTMX).text
    assert (frames[0][0], "Solved in 38 moves." in frames[-1][1]) == (4, True)


def test_a_puzzle_and_its_key_download_under_different_names(client):
    form = {"link": shared(client), "file": "maze.pdf"}
    puzzle, key = (
        client.post("/download", data=form | more, follow_redirects=True)
        for more in ({}, {"solution": "1"})
    )
    assert puzzle.headers["Content-Disposition"].endswith('"maze.pdf"')
    assert key.headers["Content-Disposition"].endswith('"maze-solution.pdf"')


@pytest.mark.parametrize("path", ["/panel/compare", "/download", "/play", "/replay"])
def test_the_page_never_speaks_of_command_line_flags(client, path):
    opened = client.post("/open", data={"text": "11111\n10001\n11111"}, headers=HTMX)
    form = {"link": attribute(opened, "link"), "file": "solution.txt"}
    reply = client.post(path, data=form, headers=HTMX, follow_redirects=True)
    assert ("start" in reply.text, "--start" in reply.text) == (True, False)


def test_users_text_stays_text(client):
    reply = client.post("/open", data={"text": "<<<\n&&&\n<<<", "wall": "<"}, headers=HTMX)
    assert symbols(reply).startswith("&lt;&lt;&lt;\n<mark>&amp;")
    answers = [upload("no path", "<b>x</b>.txt"), upload("\0", "=1+1")]
    reply = client.post("/panel/grades", data={"link": shared(client), "answer": answers})
    assert "&lt;b&gt;x" in reply.text
    assert "<b>" not in reply.text


def test_a_challenge_hides_the_path_even_in_its_preview(client):
    url, challenge = shared(client), shared(client, query="challenge=1")
    page = client.get(challenge)
    assert (attribute(page, "moves"), 'id="route" d=""' in page.text) == ("", True)
    previews = [
        client.get(html.unescape(re.search('og:image" content="(.*?)"', client.get(link).text)[1]))
        for link in (url, challenge)
    ]
    blue = [(np.asarray(Image.open(io.BytesIO(p.data))) == (37, 99, 235)).all(2) for p in previews]
    assert (blue[0].any(), blue[1].any()) == (True, False)


def test_links_stay_short_through_thousands_of_edits(client):
    maze = generate(Recipe(301, 301))
    link, expected = shared(client, bits(maze)), maze.walls.copy()
    for stroke in np.random.default_rng(0).integers(2, 299, (150, 25, 2)):
        form = {"link": link, "stroke": "paint " + ",".join(map(str, stroke.ravel()))}
        link = attribute(client.post("/draw", data=form, headers=HTMX), "link")
        expected[stroke[:, 0], stroke[:, 1]] = not expected[tuple(stroke[0])]
        assert len(link) < 1_850
    assert (maze_from(client.get(f"{link}/maze.txt").text).walls == expected).all()
