import html
import io
import json
import re

import pytest

from tests.pictures import hexagonal, shot

HTMX = {"HX-Request": "true"}
PICTURE = shot(hexagonal(5, 5))


@pytest.fixture
def opened(client):
    """The fields that the page holds once it has opened the picture."""
    file = io.BytesIO(PICTURE.file("JPEG")), "maze.jpg"
    page = client.post("/open", data={"maze": file}, headers=HTMX).text
    return {
        name: html.unescape(re.search(f'data-{name}="([^"]+)"', page)[1])
        for name in ("link", "frame")
    }


def test_the_api_gives_the_path_in_pixels(client):
    assert PICTURE.is_solved_by(client.post("/api/solve", data=PICTURE.file()).json["picture_path"])


def test_a_tap_outside_the_maze_places_nothing(client, opened):
    reply = client.post("/picture/tap", data={**opened, "x": 2, "y": 2}, headers=HTMX)
    assert (reply.status_code, "outside the maze" in reply.text) == (422, True)


def test_a_frame_that_does_not_fit_is_refused(client, opened):
    mesh, ys, xs, size, _ = json.loads(opened["frame"])
    frames = [None, [], [mesh, ys[1:], xs, size, None], [[[1]], ys, xs, size, None]]
    frames += [[mesh, ys, [float("nan")] * len(xs), size, None], [mesh, ys, xs, size, 3]]
    for frame in frames:
        reply = client.post("/picture/overlay", data={**opened, "frame": json.dumps(frame)})
        assert "no longer matches" in reply.json["error"]["message"]


def test_only_the_same_picture_is_drawn_on(client, opened):
    file = io.BytesIO(shot(hexagonal(4, 4)).file()), "other.png"
    reply = client.post("/picture/solved", data={**opened, "maze": file})
    assert "not the picture" in reply.json["error"]["message"]
