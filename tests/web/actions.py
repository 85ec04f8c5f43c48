"""What the page's controls post, so that tests need not know its routes."""

import html
import io
import json
import re

HTMX = {"HX-Request": "true"}


def shared(client, text, query=""):
    """The path of a link to this maze."""
    url = client.post(f"/api/share?{query}", data=text).json["url"]
    return url[url.index("/m/") :]


def upload(client, text):
    return client.post("/open", data={"maze": (io.BytesIO(text.encode()), "m.txt")}, headers=HTMX)


def look(client, link, **view):
    """Pan or zoom."""
    return client.post("/board", data={"link": link, **view}, headers=HTMX)


def paint(client, link, *strokes):
    form = {"link": link, "stroke": [f"paint {cells}" for cells in strokes]}
    return client.post("/draw", data=form, headers=HTMX)


def press(client, link, label):
    """Press a button in the advice under the board, sending what its HTML says."""
    button = re.search(rf"<button([^>]*)>{label}</button>", look(client, link).text)[1]
    values = re.search("hx-vals='(.*?)'", button)
    form = {"link": link, **(json.loads(values[1]) if values else {})}
    return client.post(re.search('hx-post="(.*?)"', button)[1], data=form, headers=HTMX)


def panel(client, link, name):
    return client.post(f"/panel/{name}", data={"link": link}, headers=HTMX)


def attribute(reply, name):
    assert reply.status_code == 200, reply.text
    return html.unescape(re.search(f'data-{name}="([^"]*)"', reply.text)[1])
