"""The page as a user handles it."""

from contextlib import contextmanager
from urllib.parse import urlsplit

import numpy as np
from playwright.sync_api import expect

from tests.helpers import maze_from

BLANK = ("0" * 12 + "\n") * 12
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


class Tab:
    def __init__(self, page, url, watched=True):
        self.page, self.faults, self.console, self.posts = page, [], [], []
        self._host = urlsplit(url).netloc
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda message: self.console.append(message.text))
        if watched:
            page.on("request", self._watch)
        page.goto(url)
        self.board = page.locator("#board")

    def _watch(self, request):
        if request.url.startswith("http") and urlsplit(request.url).netloc != self._host:
            self.faults.append(f"an outside request: {request.url}")
        if request.method == "POST":
            self.posts.append(request)

    def settle(self):
        """Wait until everything asked of the server is on the board."""
        self.page.evaluate("""async () => {
            const main = document.querySelector("script[type=module]").src;
            const { queue, settled } = await import(new URL("requests.js", main));
            do {
                await settled();
                await new Promise(requestAnimationFrame);
                await new Promise(requestAnimationFrame);
            } while (queue.length);
        }""")

    def slow_down(self, milliseconds):
        """Make every round trip take at least this long."""
        speeds = {"downloadThroughput": -1, "uploadThroughput": -1, "offline": False}
        session = self.page.context.new_cdp_session(self.page)
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", {"latency": milliseconds, **speeds})

    @contextmanager
    def stalled(self):
        """Hold every request that the page makes, until the block ends."""
        self.page.evaluate("""() => {
            const fetch = window.fetch;
            const held = new Promise((resolve) => { window.release = resolve; });
            window.fetch = (...request) => held.then(() => fetch(...request));
        }""")
        yield
        self.page.evaluate("window.release?.()")

    def go(self, distance):
        """Back or Forward. Playwright's own would take a rewritten address for the arrival."""
        before = self.page.evaluate(f"history.go({distance}), history.state.entry")
        arrived = f"() => document.readyState === 'complete' && history.state.entry !== {before}"
        self.page.wait_for_function(arrived)

    def new(self, rows, cols):
        self.page.get_by_role("button", name="New", exact=True).click()
        self.page.fill("#blank-form [name=rows]", str(rows))
        self.page.fill("#blank-form [name=cols]", str(cols))
        self.press("Enter")

    def upload(self, text, name="maze.txt"):
        file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
        with self.page.expect_response("**/open"):
            self.page.set_input_files("#upload", file)
        self.settle()

    def example(self, name):
        self.page.click("#examples")
        self.page.click(f"#examples-card [value='{name}']")

    def window(self):
        grid = self.page.locator("#grid")
        return [int(grid.get_attribute(f"data-{name}")) for name in ("top", "left", "rows", "cols")]

    def point(self, row, col):
        top, left, rows, cols = self.window()
        box = self.page.locator("#grid").bounding_box()
        return (
            box["x"] + (col - left + 0.5) * box["width"] / cols,
            box["y"] + (row - top + 0.5) * box["height"] / rows,
        )

    def click(self, row, col):
        self.page.mouse.click(*self.point(row, col))

    def drag(self, first, *rest):
        self.page.mouse.move(*self.point(*first))
        self.page.mouse.down()
        for cell in rest:
            self.page.mouse.move(*self.point(*cell))
        self.page.mouse.up()

    def touch(self, *moments):
        """Each moment lists where the fingers are."""
        session = self.page.context.new_cdp_session(self.page)
        for number, fingers in enumerate([*moments, []]):
            kind = "touchEnd" if not fingers else "touchMove" if number else "touchStart"
            points = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(fingers)]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def expect(self, **data):
        for name, value in data.items():
            expect(self.board).to_have_attribute(f"data-{name}", str(value))

    def maze(self):
        """The maze that the address bar holds."""
        self.settle()
        return maze_from(self.page.request.get(f"{self.page.url.split('?')[0]}/maze.txt").text())

    def walls(self):
        return {(row, col) for row, col in np.argwhere(self.maze().walls).tolist()}

    def share(self):
        self.page.click("#share")
        expect(self.page.locator("#copied")).to_have_text("Link copied")
        return self.page.evaluate("navigator.clipboard.readText()")

    def route(self):
        return self.page.get_attribute("#route", "d")

    def download(self, selector):
        with self.page.expect_download() as download:
            self.page.click(selector)
        return download.value.path().read_bytes()
