"""Every feature through each interface that offers it. Each cell is ms, then peak MB."""

import io
import itertools
import json
import urllib.request
from urllib.parse import urlencode

import numpy as np
from playwright.sync_api import sync_playwright
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from tests.benchmarks.clicks import opened
from tests.benchmarks.measure import (
    MAZE,
    SEED,
    Peak,
    command,
    file_of,
    maze_of,
    milliseconds,
    table,
)
from tests.browser.chromium import launch
from tests.servers import Server
from webapp.core import ALGORITHMS, Recipe, Search, edits, generate, solve
from webapp.core.search.compare import compare
from webapp.core.search.replay import Replay
from webapp.formats import read_maze, solution_text, tokens
from webapp.formats.write.exports import EXPORTS
from webapp.formats.write.shapes import Sheet
from webapp.grading.answers import check_answer
from webapp.grading.judge import Checker
from webapp.web.hosting.warmup import warm_up

INTERFACES = ("Python", "HTTP", "CLI", "Page")


class Features:
    """Each method gives, by interface, the work to time; for the CLI, the words of a command."""

    def __init__(self, side, folder, server, tab):
        self.side, self.server, self.tab, self.page = side, server, tab, tab.page
        self.maze = maze_of("loops", side)
        self.data = file_of(self.maze)
        self.answer = solution_text(self.maze, solve(self.maze)).encode()
        self.file, self.answer_file = folder / "maze.txt", folder / "answer.txt"
        self.file.write_bytes(self.data)
        self.answer_file.write_bytes(self.answer)
        self.link = json.loads(server.fetch("/api/share", self.data)[1])["url"].removeprefix(
            server.url
        )
        self.fresh = itertools.count(2)  # so that no repeat is answered from the server's cache

    def http(self, path, data=None, **headers):
        request = urllib.request.Request(
            self.server.url + path, data, {"HX-Request": "1", **headers}
        )
        with urllib.request.urlopen(request) as reply:
            return reply.read()

    def form(self, path, **fields):
        return self.http(path, urlencode({"link": self.link, **fields}).encode())

    def on_page(self, act, tab="maze"):
        def work():
            self.page.evaluate(f"document.querySelector('#tab-{tab}').click()")
            with self.page.expect_response(lambda reply: "difficulty" not in reply.url) as reply:
                act()
            reply.value.finished()
            self.tab.settle()

        return work

    def pressing(self, selector, tab="maze"):
        return self.on_page(lambda: self.page.dispatch_event(selector, "click"), tab)

    def read(self):
        return {
            "Python": lambda: read_maze(self.data),
            "HTTP": lambda: self.http("/api/solve", self.data),
            "CLI": ["solve", self.file],
            "Page": self.on_page(lambda: self.page.set_input_files("#upload", self.file)),
        }

    def search(self, name):
        def choose():
            self.page.evaluate(
                "name => { algorithm.value = name; "
                "algorithm.dispatchEvent(new Event('change', {bubbles: true})) }",
                name,
            )

        return {
            "Python": lambda: solve(self.maze, Search(name)),
            "HTTP": lambda: self.http(f"/api/solve?summary=1&algorithm={name}", self.data),
            "CLI": ["solve", self.file, "--summary", "--algorithm", name],
            "Page": self.on_page(choose),
        }

    def edit(self):
        return {
            "Python": lambda: solve(edits.painted(self.maze, np.array([(2, 2)]))),
            "HTTP": lambda: self.form("/solve", edit="paint", cells=f"{next(self.fresh)},2"),
            "Page": self.on_page(lambda: self.tab.click(self.side // 2, next(self.fresh))),
        }

    def replay(self):
        return {
            "Python": lambda: Replay(self.maze, Search()).frame(self.side**2 // 4),
            "HTTP": lambda: self.form("/solve", step=self.side**2 // 4),
            "CLI": ["solve", self.file, "--trace"],
            "Page": self.pressing("#search-panel [data-replay]"),
        }

    def compare(self):
        return {
            "Python": lambda: list(compare(self.maze, Search())),
            "HTTP": lambda: self.form("/panel/compare"),
            "Page": self.pressing("#compare"),
        }

    def check(self, count=1):
        files = [FileStorage(io.BytesIO(self.answer), "a.txt") for _ in range(count)]
        boundary, body = encode_multipart(
            {"maze": FileStorage(io.BytesIO(self.data), "m"), "answer": files}
        )
        kind = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
        chosen = [{"name": "a.txt", "mimeType": "text/plain", "buffer": self.answer}] * count

        def in_python():
            checker = Checker(self.maze, Search())
            return [check_answer(checker, self.answer) for _ in range(count)]

        return {
            "Python": in_python,
            "HTTP": lambda: self.http("/api/check", body, **kind),
            "CLI": ["check", self.file, *[self.answer_file] * count],
            "Page": self.on_page(lambda: self.page.set_input_files("#answers", chosen)),
        }

    def export(self, kind):
        return {
            "Python": lambda: EXPORTS[kind].write(Sheet(self.maze), "a4"),
            "HTTP": lambda: self.http(f"{self.link}/maze.{kind}"),
            "Page": self.pressing(f"[data-export={kind}]"),
        }

    def share(self):
        return {
            "Python": lambda: tokens.whole_token(self.maze) or tokens.make_record(self.maze),
            "HTTP": lambda: self.http("/api/share", self.data),
            "Page": self.pressing("#share"),
        }

    def generate(self):
        side = str(self.side)
        self.page.eval_on_selector_all(
            "#make-form :is([name=rows], [name=cols])", f"all => all.forEach(f => f.value = {side})"
        )
        return {
            "Python": lambda: generate(Recipe(self.side, self.side, seed=SEED)),
            "HTTP": lambda: self.http(f"/api/generate?rows={side}&cols={side}"),
            "CLI": ["generate", "--rows", side, "--cols", side],
            "Page": self.pressing("#make-form button:not([type])"),
        }

    def all(self):
        yield "read (and solve, but for Python)", self.read()
        yield from ((name, self.search(name)) for name in reversed(ALGORITHMS))
        yield from (("replay", self.replay()), ("compare", self.compare()), ("check", self.check()))
        if self.side <= 101:
            yield from (("grade 200", self.check(200)), ("export PDF", self.export("pdf")))
        yield from (("export PNG", self.export("png")), ("export SVG", self.export("svg")))
        yield from (("edit", self.edit()), ("share", self.share()), ("generate", self.generate()))


def measured(interface, work, server):
    if work is None:
        return ""
    if interface == "CLI":
        peaks = []
        elapsed = milliseconds(lambda: peaks.append(command(*MAZE, *work)), 1)
        return f"{elapsed:,.0f} ({peaks[-1]:.0f})"
    with Peak(None if interface == "Python" else server.process.pid) as peak:
        elapsed = milliseconds(work, 3)
    return f"{elapsed:,.{int(elapsed < 10)}f} ({peak.mb:.0f})"


def run(folder):
    warm_up()
    with sync_playwright() as playwright, Server(f"sqlite:///{folder}/store.db") as server:
        browser = launch(playwright)
        for side in (101, 1001):
            features = Features(
                side, folder, server, opened(browser, server, maze_of("loops", side))
            )
            row = table(f"Features at {side}², ms (peak MB)", "Feature", *INTERFACES)
            for name, ways in features.all():
                row(name, *(measured(way, ways.get(way), server) for way in INTERFACES))
