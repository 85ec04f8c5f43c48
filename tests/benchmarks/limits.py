"""Requests at and past each limit, to a server whose address space is capped."""

import io
import json
import resource
import time
from contextlib import closing
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlencode

import numpy as np
import psutil
from PIL import Image

from tests.benchmarks.measure import (
    SEED,
    SMOKE,
    Peak,
    as_rooms,
    drawing_of,
    file_of,
    maze_of,
    multipart,
    scaled,
    table,
    terrain_of,
    times,
)
from tests.grading.classes.course import zipped
from tests.pictures import shot, square
from tests.servers import Server
from webapp.core import Maze, edits, solve
from webapp.formats import read_maze, solution_text
from webapp.formats.tokens import whole_token
from webapp.formats.write.png import png_file
from webapp.formats.write.shapes import Sheet
from webapp.web.routes.pictures import frame_text

CAP, PATIENCE = 3 * 2**30, 120  # bytes and seconds
LEFT_BEHIND = 350  # MB; after a higher peak the server is replaced, so that the next is seen alone
FROM_THE_PAGE = {"HX-Request": "true", "Content-Type": "application/x-www-form-urlencoded"}


class Trial(NamedTuple):
    name: str
    path: str
    body: bytes | None = None
    headers: dict = {}  # noqa: RUF012
    status: int = 200
    shared: bytes = b""  # a file to share first; `path` then follows its link


def form(**fields):
    return urlencode(fields, doseq=True).encode(), FROM_THE_PAGE


def encoded(image, kind):
    image.save(out := io.BytesIO(), kind)
    return out.getvalue()


def mazes():
    side, solving = scaled(6323), "/api/solve?summary=1"
    largest = maze_of("perfect", side)
    text, field = file_of(largest), file_of(edits.blank(side, side))
    solid = np.ones(largest.shape, bool)
    solid[0, 0] = solid[-1, -1] = False
    yield Trial(f"Solve {side}², with path and text", "/api/solve", text)
    yield Trial(
        "The same, Dijkstra with diagonals", f"{solving}&algorithm=dijkstra&diagonal=1", text
    )
    yield Trial("The same, comma-separated", solving, file_of(largest, ", "))
    yield Trial("The same, as a PNG", solving, png_file(Sheet(largest)))
    yield Trial(f"Open {side // 2}² rooms", "/open", *multipart(maze=drawing_of(largest)))
    costs, corners = file_of(terrain_of("noise", side)), f"start=0,0&goal={side - 1},{side - 1}"
    yield Trial(f"Solve {side}² of costs", f"{solving}&cost=numbers&{corners}", costs)
    yield Trial(f"Explain {side}² of solid wall", solving, file_of(Maze(solid)))
    yield Trial("A path through all of it, on the page", "?algorithm=backtrack", shared=field)
    studied = file_of(maze_of("loops", side := scaled(4471)))
    yield Trial(f"Replay {side}²", "?algorithm=astar&step=99999999", shared=studied)
    yield Trial("Generate the most cells", f"/api/generate?rows={scaled(9999)}&cols={scaled(3999)}")


def tiny_links():
    side = scaled(2001)
    blank = whole_token(edits.blank(side, side))
    rooms = whole_token(as_rooms(edits.blank(side, side)))
    strokes = [f"terrain {n},5 {n + 2}" for n in range(100)]
    yield Trial(f"Compare on a tiny link to {side}²", "/panel/compare", *form(link=blank))
    yield Trial("100 strokes of terrain on it", "/draw", *form(link=blank, stroke=strokes))
    yield Trial(
        "Its longest challenge", "/board", *form(link=blank, challenge=1, walk="RL" * 50_000)
    )
    yield Trial(
        "60 frames of a replay of rooms",
        "/replay",
        *form(link=rooms, step=0, until=9**9, frames=60),
    )
    yield Trial(f"A preview of those {side // 2}² rooms", f"/m/{rooms}/preview.png")


def pictures():
    size = (2000, 1500) if SMOKE else (12_000, 9000)
    photo = shot(square(12, 16, SEED), pitch=60).photographed(size=(2000, 1500)).image
    data = encoded(photo.resize(size, Image.Resampling.BILINEAR), "JPEG")
    reading = read_maze(data)
    placed = {"link": whole_token(reading.maze), "frame": frame_text(reading.picture)}
    name = f"Open a photograph of {size[0] * size[1] // 10**6} megapixels"
    yield Trial(name, "/open", *multipart(maze=data))
    yield Trial("Its overlay", "/picture/overlay", *form(**placed))
    yield Trial("Its preview", "/picture/preview", *multipart(maze=data))
    yield Trial("Its solved copy", "/picture/solved", *multipart(maze=data, **placed))


def classes():
    side = scaled(223)
    size, names = f"rows={side}&cols={side}", "".join(f"Student {n}x\n" for n in range(1000))
    yield Trial(f"A zip of 200 at {side}²", f"/api/set.zip?{size}&count=200")
    yield Trial("A booklet of those mazes", f"/api/set.pdf?{size}&count=200&only=mazes")
    yield Trial("A set for 1,000 students", "/api/set.zip?rows=31&cols=31", names.encode())
    yield Trial("Their roster, on the page", "/panel/roster", *form(roster=names, rows=31, cols=31))
    maze = maze_of("loops", 51)
    answer, link = solution_text(maze, solve(maze)), whole_token(maze)
    answers = zipped({f"{n}.txt": f"Run {n}\n{answer}" for n in range(times(2000))})
    yield Trial("A zip of the most answers", "/panel/grades", *multipart(link=link, answer=answers))
    lines = b"x\n" * 390_000 + answer.encode()
    yield Trial("An answer after 390,000 lines", "/answer/text", *multipart(link=link, text=lines))


def refusals():
    maze = maze_of("loops", 51)
    text, link = file_of(maze), whole_token(maze)
    for trial in (
        Trial("Past the cell limit", "/api/solve", file_of(edits.blank(7000, 7000, 10**8))),
        Trial("Past the size limit", "/api/solve", bytes(130 * 2**20)),
        Trial("128 MB of line ends", "/api/solve", b"1\n" * 64_000_000),
        Trial(
            "10,200 goals",
            "/api/solve",
            b"S" + b"." * 199 + b"\n" + (b"E" * 200 + b"\n") * 51 + b"#" * 200,
        ),
        Trial("1,001 drawings", "/api/solve", b"+-+-+\n|   |\n+-+-+\n\n" * 1001),
        Trial("A PNG of 42 megapixels", "/api/solve", encoded(Image.new("1", (6500, 6500)), "PNG")),
        Trial("101 strokes", "/draw", *form(link=link, stroke=["paint 1,1"] * 101)),
        Trial("A blank of 7000²", "/open/blank", *form(rows=7000, cols=7000)),
        Trial("Resizing to that", "/edit/resize", *form(link=link, rows=7000, cols=7000)),
        Trial("A long Wilson set", "/api/set.zip?rows=5&cols=10000&count=200&generator=wilson"),
        Trial("1,001 students", "/api/set.zip?rows=9&cols=9", b"Jane Doe\n" * 1001),
        Trial(
            "A zip that unpacks to 140 MB",
            "/api/check",
            *multipart(maze=text, answer=zipped({"a.txt": bytes(140_000_000)})),
        ),
    ):
        yield trial._replace(status=413)


def attempt(server, trial):
    """The status, the seconds taken, and the server's peak memory."""
    psutil.Process(server.process.pid).rlimit(resource.RLIMIT_AS, (CAP, CAP))
    path = trial.path
    if trial.shared:
        link = json.loads(server.fetch("/api/share", trial.shared)[1])["url"]
        path = link.removeprefix(server.url) + path
    began = time.perf_counter()
    with (
        closing(HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)) as connection,
        Peak(server.process.pid) as peak,
    ):
        connection.request("GET" if trial.body is None else "POST", path, trial.body, trial.headers)
        (reply := connection.getresponse()).read()
    return reply.status, time.perf_counter() - began, peak.mb


def run(folder):
    if not hasattr(resource, "prlimit"):
        print("\nOnly Linux can cap another process's memory, so the limits were not tried.")
        return
    row = table(
        "At the limits, in 3 GB of address space", "Request", "Status", "Seconds", "Peak MB"
    )
    surprises = []
    with Server(f"sqlite:///{folder}/store.db", warm_up=0) as server:
        for trials in (refusals, classes, pictures, tiny_links, mazes):
            for trial in trials():
                status, seconds, mb = attempt(server, trial)
                row(trial.name, status, seconds, mb)
                surprises += [trial.name] * (status != trial.status)
                if mb > LEFT_BEHIND:
                    server.restart()
    assert not surprises, surprises
