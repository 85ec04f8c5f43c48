"""What the page's controls post, so that tests need not know its routes."""

import html
import io
import re

HTMX = {"HX-Request": "true"}


def shared(client, text, query=""):
    """The path of a link to this maze."""
    url = client.post(f"/api/share?{query}", data=text).json["url"]
    return url[url.index("/m/") :]


def upload(client, text):
    return client.post("/open", data={"maze": (io.BytesIO(text.encode()), "m.txt")}, headers=HTMX)


def look(client, link, **view):
    """Pan, zoom or step."""
    return client.post("/solve", data={"link": link, **view}, headers=HTMX)


def edit(client, link, name, **fields):
    return client.post("/solve", data={"link": link, "edit": name, **fields}, headers=HTMX)


def paint(client, link, cells):
    return edit(client, link, "paint", cells=cells)


def press(client, link, label):
    """Press a button in the advice under the board, sending what its HTML says."""
    button = re.search(rf"<button([^>]*)>{label}</button>", client.get(link).text)[1]
    fields = dict(re.findall(r'data-(\w+)="([^"]*)"', button))
    return edit(client, link, fields.pop("edit"), **fields)


def panel(client, link, name):
    return client.post(f"/panel/{name}", data={"link": link}, headers=HTMX)


def attribute(reply, name):
    assert reply.status_code == 200, reply.text
    return html.unescape(re.search(f'data-{name}="([^"]*)"', reply.text)[1])
