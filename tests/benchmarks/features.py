"""Every feature through each interface that offers it, on grids, rooms and costs.

Each cell is ms, then peak MB. The command and the page are timed once, since the server would
answer a repeat from its cache.
"""

import itertools
import json
import time
import urllib.request
from urllib.parse import urlencode

import numpy as np
from playwright.sync_api import sync_playwright

from tests.benchmarks.clicks import SCREEN
from tests.benchmarks.measure import (
    MAZE,
    SEED,
    Peak,
    command,
    drawing_of,
    file_of,
    maze_of,
    milliseconds,
    multipart,
    ready_server,
    scaled,
    table,
    terrain_of,
)
from tests.browser.chromium import launch
from tests.browser.tab import Tab
from webapp.core import ALGORITHMS, Recipe, Search, edits, generate, solve
from webapp.core.search.compare import compare
from webapp.core.search.replay import Replay
from webapp.formats import Choices, read_maze, solution_text, tokens
from webapp.formats.write.exports import EXPORTS
from webapp.formats.write.shapes import Sheet
from webapp.grading.answers import check_answer
from webapp.grading.judge import Checker
from webapp.web.hosting.warmup import warm_up

INTERFACES = ("Python", "HTTP", "CLI", "Page")
MAX_PRINTED = 450  # cells a side, on one page of a PDF


class Features:
    """Each method gives, by interface, the work to time; for the CLI, the words of a command."""

    def __init__(self, data, options, folder, server, browser):
        self.data, self.server, self.choices = data, server, Choices.parse(options)
        self.query = urlencode(options)
        self.maze = read_maze(data, self.choices).maze
        self.answer = solution_text(self.maze, solve(self.maze)).encode()
        self.file, self.answer_file = folder / "maze.txt", folder / "answer.txt"
        self.file.write_bytes(data)
        self.answer_file.write_bytes(self.answer)
        self.words = [self.file, *(f"--{name}={value}" for name, value in options.items())]
        url = json.loads(self.post("/api/share"))["url"]
        self.link = url.removeprefix(server.url)
        self.tab = Tab(browser.new_page(**SCREEN), url, watched=False)
        self.page = self.tab.page
        self.tab.settle()

    def http(self, path, data=None, headers=()):
        request = urllib.request.Request(self.server.url + path, data, dict(headers))
        with urllib.request.urlopen(request) as reply:
            return reply.read()

    def post(self, path, **values):
        return self.http(f"{path}?{urlencode(values)}&{self.query}", self.data)

    def form(self, path, **fields):
        body = urlencode({"link": self.link, **fields}).encode()
        return self.http(path, body, {"HX-Request": "true"})

    def on_page(self, route, act):
        def work():
            with self.page.expect_response(f"**{route}") as reply:
                act()
            assert reply.value.ok, route
            self.tab.settle()

        return work

    def pressing(self, route, selector):
        return self.on_page(route, lambda: self.page.dispatch_event(selector, "click"))

    def read(self):
        ways = {
            "Python": lambda: solve(read_maze(self.data, self.choices).maze),
            "HTTP": lambda: self.post("/api/solve"),
            "CLI": ["solve", *self.words],
        }
        if not self.query:  # the page would ask for the options
            ways["Page"] = self.on_page(
                "/open", lambda: self.page.set_input_files("#upload", self.file)
            )
        return ways

    def search(self, name):
        return {
            "Python": lambda: solve(self.maze, Search(name)),
            "HTTP": lambda: self.post("/api/solve", summary=1, algorithm=name),
            "CLI": ["solve", *self.words, "--summary", "--algorithm", name],
            "Page": self.on_page("/search", lambda: self.page.select_option("#algorithm", name)),
        }

    def edit(self):
        columns = itertools.count(3, 2)

        def by_key():
            self.page.focus("#grid")
            self.tab.press(*["ArrowRight", "ArrowDown"] * 2, "Space", "ArrowRight")

        return {
            "Python": lambda: solve(edits.painted(self.maze, np.array([(20, 3)]))),
            "HTTP": lambda: self.form("/draw", stroke=f"paint 20,{next(columns)}"),
            "Page": self.on_page("/draw", by_key),
        }

    def replay(self):
        step, orders = self.maze.size // 4, map("".join, itertools.permutations("RDLU"))
        return {
            "Python": lambda: Replay(self.maze, Search()).frame(step),
            "HTTP": lambda: self.form("/replay", step=step, order=next(orders)),
            "CLI": ["solve", *self.words, "--trace"],
            "Page": self.pressing("/replay", "#replay"),
        }

    def compare(self):
        return {
            "Python": lambda: list(compare(self.maze, Search())),
            "HTTP": lambda: self.form("/panel/compare"),
            "Page": self.pressing("/panel/compare", "#compare"),
        }

    def check(self):
        body, headers = multipart(maze=self.data, answer=self.answer)
        return {
            "Python": lambda: check_answer(Checker(self.maze, Search()), self.answer),
            "HTTP": lambda: self.http(f"/api/check?{self.query}", body, headers),
            "CLI": ["check", *self.words, self.answer_file],
            "Page": self.on_page(
                "/panel/grades", lambda: self.page.set_input_files("#answers", self.answer_file)
            ),
        }

    def export(self, kind):
        def download():
            with self.page.expect_download() as started:
                self.page.dispatch_event(f"button[value='maze.{kind}']", "click")
            started.value.path()

        return {
            "Python": lambda: EXPORTS[kind].write(Sheet(self.maze), "a4"),
            "HTTP": lambda: self.http(f"{self.link}/maze.{kind}"),
            "Page": download,
        }

    def share(self):
        return {
            "Python": lambda: tokens.whole_token(self.maze) or tokens.make_record(self.maze),
            "HTTP": lambda: self.post("/api/share"),
            "Page": self.pressing("/panel/share", "#share"),
        }

    def generate(self):
        side = str(self.maze.rows)
        self.page.eval_on_selector_all(
            "#generate-form :is([name=rows], [name=cols])",
            f"fields => fields.forEach(field => field.value = {side})",
        )
        return {
            "Python": lambda: generate(Recipe(*self.maze.shape, seed=SEED)),
            "HTTP": lambda: self.http(f"/api/generate?rows={side}&cols={side}"),
            "CLI": ["generate", "--rows", side, "--cols", side],
            "Page": self.pressing("/open/generated", "#generate-form button"),
        }

    def all(self):
        is_plain = self.maze.lattice is None and self.maze.costs is None
        yield "read and solve", self.read()
        for name in reversed(ALGORITHMS) if is_plain else ("astar", "shortest"):
            yield name, self.search(name)
        yield from (("edit", self.edit()), ("compare", self.compare()))
        for kind in ("png", "svg", "pdf")[: 2 + (self.maze.rows <= MAX_PRINTED)]:
            yield f"export {kind.upper()}", self.export(kind)
        yield from (("share", self.share()), ("check", self.check()), ("replay", self.replay()))
        if is_plain:
            yield "generate", self.generate()


def measured(interface, work, server):
    if work is None:
        return ""
    began = time.perf_counter()
    if interface == "CLI":
        mb = command(*MAZE, *work)
        return f"{1000 * (time.perf_counter() - began):,.0f} ({mb:.0f})"
    with Peak(None if interface == "Python" else server.process.pid) as peak:
        if interface == "Page":
            work()
            elapsed = 1000 * (time.perf_counter() - began)
        else:
            elapsed = milliseconds(work, 1)
    return f"{elapsed:,.{int(elapsed < 10)}f} ({peak.mb:.0f})"


def files():
    large, middling = scaled(1001), scaled(401)
    yield "101²", file_of(maze_of("loops", 101)), {}
    yield f"{large}²", file_of(maze_of("loops", large)), {}
    yield f"{middling // 2}² rooms", drawing_of(maze_of("loops", middling)), {}
    yield (
        f"{middling}² with costs",
        file_of(terrain_of("loops", middling), " "),
        {"cost": "numbers"},
    )


def run(folder):
    warm_up()
    with sync_playwright() as playwright, ready_server(folder) as server:
        browser = launch(playwright)
        for title, data, options in files():
            features = Features(data, options, folder, server, browser)
            row = table(f"Features at {title}, ms (peak MB)", "Feature", *INTERFACES)
            for name, ways in features.all():
                row(name, *(measured(way, ways.get(way), server) for way in INTERFACES))
            features.page.close()
