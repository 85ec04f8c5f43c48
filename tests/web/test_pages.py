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
