"""Requests at and past each limit, each to a new server whose address space is capped."""

import json
import resource
import time
from urllib.parse import urlencode

import numpy as np
import psutil

from tests.benchmarks.measure import Peak, file_of, maze_of, table
from tests.servers import Server
from webapp.core import Maze, edits
from webapp.formats.tokens import whole_token
from webapp.formats.write.png import png_file
from webapp.formats.write.shapes import Sheet

CAP = 3 * 2**30


def requests():
    largest, studied = maze_of("perfect", 6323), maze_of("loops", 4471)
    text, blank = file_of(largest), whole_token(edits.blank(3000, 3000))
    solid = np.ones(largest.walls.shape, bool)
    solid[0, 0] = solid[-1, -1] = False
    yield "Solve 6323², with path and text", "/api/solve", text
    yield (
        "Solve 6323², Dijkstra with diagonals",
        "/api/solve?algorithm=dijkstra&diagonal=1&summary=1",
        text,
    )
    yield "Solve 6323², comma-separated", "/api/solve?summary=1", file_of(largest, ", ")
    yield "Solve a 6323² PNG", "/api/solve?summary=1", png_file(Sheet(largest))
    yield "Explain 6323² of solid wall", "/api/solve?summary=1", file_of(Maze(solid))
    field = file_of(edits.blank(6323, 6323))
    yield "A path of 40 million cells", "/api/solve?algorithm=backtrack", field
    yield "The same, on the page", "share:?algorithm=backtrack", field
    yield "Replay 4471²", "share:?algorithm=astar&step=99999999", file_of(studied)
    yield "Compare on a tiny link to 3000²", "/panel/compare", urlencode({"link": blank}).encode()
    yield "Generate 10001 × 3999", "/api/generate?rows=10001&cols=3999&generator=wilson", None
    yield "A zip of 200 at 223²", "/api/set.zip?rows=223&cols=223&count=200", None
    yield "A booklet of 200 at 223²", "/api/set.pdf?rows=223&cols=223&count=200", None
    yield "Past the cell limit", "/api/solve", file_of(edits.blank(7000, 7000, 10**8))
    yield "Past the size limit", "/api/solve", bytes(130 * 2**20)
    yield "128 MB of line ends", "/api/solve", b"1\n" * 64_000_000


def run(folder):
    if not hasattr(resource, "prlimit"):
        print("\nOnly Linux can cap another process's memory, so the limits were not tried.")
        return
    row = table(
        "At the limits, in 3 GB of address space", "Request", "Status", "Seconds", "Peak MB"
    )
    for name, path, data in requests():
        with Server(f"sqlite:///{folder}/store.db", warm_up=0) as server:
            psutil.Process(server.process.pid).rlimit(resource.RLIMIT_AS, (CAP, CAP))
            if path.startswith("share:"):
                link = json.loads(server.fetch("/api/share", data)[1])["url"]
                path, data = link.removeprefix(server.url) + path.removeprefix("share:"), None
            began = time.perf_counter()
            with Peak(server.process.pid) as peak:
                status, _ = server.fetch(path, data)
            row(name, status, time.perf_counter() - began, peak.mb)
