"""200 users each edit a 51×51 maze once a second, alone and then beside a stream of huge uploads.

Everything runs on loopback and stops by itself. Every answer is checked afterwards.
"""

import asyncio
import random
import re
import subprocess
import sys
import time
import zlib
from urllib.parse import urlencode

import numpy as np
import psutil

from tests.benchmarks.measure import (
    SEED,
    SMOKE,
    file_of,
    link_on,
    maze_of,
    ready_server,
    scaled,
    table,
    times,
)
from tests.helpers import best_cost
from webapp.core import edits, solve

USERS, SECONDS, HUGE_MAZES = 200, 3 if SMOKE else 21, times(8)
HUGE = scaled(4001)
UPLOADER = """
import json, sys, time, urllib.request
url, until, files = sys.argv[1], time.time() + float(sys.argv[2]), sys.argv[3:]
for number in range(10_000):
    if time.time() > until:
        break
    with open(files[number % len(files)], "rb") as file:
        reply = urllib.request.urlopen(url + "/api/solve?summary=1", file.read())
    print(json.load(reply)["moves"])
"""


async def editor(server, number, link, log):
    """Each edit is timed from when it was due, so a slow reply cannot hide the next one's wait."""
    dice = random.Random(SEED + number)
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    began = time.perf_counter() + dice.random()
    for second in range(SECONDS):
        await asyncio.sleep(began + second - time.perf_counter())
        cell = dice.randrange(1, 50), dice.randrange(1, 50)
        body = urlencode({"link": link, "stroke": f"paint {cell[0]},{cell[1]}"})
        writer.write(
            b"POST /draw HTTP/1.1\r\nHost: localhost\r\nHX-Request: true\r\n"
            b"Accept-Encoding: gzip\r\nContent-Type: application/x-www-form-urlencoded\r\n"
            + f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head = await reader.readuntil(b"\r\n\r\n")
        page = await reader.readexactly(int(re.search(rb"Content-Length: (\d+)", head)[1]))
        elapsed = 1000 * (time.perf_counter() - began - second)
        assert head.startswith(b"HTTP/1.1 200"), head
        moves, link = re.search(
            r'data-moves="(\d*)".*?data-link="(.*?)"', zlib.decompress(page, 31).decode(), re.S
        ).groups()
        log.append((elapsed, cell, int(moves) if moves else None))
    writer.close()


async def editors(server, links):
    logs, memory = [[] for _ in links], []

    async def watch():
        for _ in range(SECONDS * 10):
            memory.append(psutil.Process(server.process.pid).memory_info().rss / 2**20)
            await asyncio.sleep(0.1)

    await asyncio.gather(watch(), *(editor(server, n, links[n], logs[n]) for n in range(USERS)))
    return logs, memory


def wrong_answers(mazes, logs):
    """Each against the same edits in Python, and each user's last against networkx too."""
    wrong = 0
    for maze, log in zip(mazes, logs, strict=True):
        for _, cell, moves in log:
            maze = edits.painted(maze, np.array([cell]))
            wrong += moves != solve(maze).moves
        wrong += log[-1][2] != best_cost(maze)
    return wrong


def run(folder):
    files, expected = [folder / f"{n}.txt" for n in range(HUGE_MAZES)], []
    for number, file in enumerate(files):
        file.write_bytes(file_of(maze := maze_of("loops", HUGE, number)))
        expected.append(solve(maze).moves)
    columns = ("Edits", "Wrong", "Median ms", "95th ms", "Uploads right", "Peak MB, by thirds")
    row = table(f"{USERS} editors for {SECONDS} s", "Beside them", *columns)
    with ready_server(folder) as server:
        for uploading in (False, True):
            mazes = [maze_of("loops", 51, USERS * uploading + n) for n in range(USERS)]
            links = [link_on(server, maze) for maze in mazes]
            words = [sys.executable, "-c", UPLOADER, server.url, str(SECONDS if uploading else -1)]
            with subprocess.Popen([*words, *files], stdout=subprocess.PIPE) as uploader:
                logs, memory = asyncio.run(editors(server, links))
                answers = [int(moves) for moves in uploader.stdout]
            assert uploader.returncode == 0
            laps = [elapsed for log in logs for elapsed, _, _ in log]
            right = sum(moves == expected[n % HUGE_MAZES] for n, moves in enumerate(answers))
            row(
                f"{HUGE}² uploads" if uploading else "nothing",
                len(laps),
                wrong_answers(mazes, logs),
                *np.percentile(laps, [50, 95]).tolist(),
                f"{right} of {len(answers)}",
                ", ".join(f"{part.max():.0f}" for part in np.array_split(np.array(memory), 3)),
            )
