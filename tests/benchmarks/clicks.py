"""The page in a browser: from a click to the server's new path, and keeping up on a slow link."""

import random
import time
from statistics import median

import numpy as np
from playwright.sync_api import sync_playwright

from tests.benchmarks import table_page
from tests.benchmarks.measure import SEED, link_on, maze_of, ready_server, scaled, table, times
from tests.browser.chromium import launch
from tests.browser.tab import Tab
from webapp.core import Recipe, edits, generate, solve

SCREEN = {"viewport": {"width": 1440, "height": 900}}
# The first frame in which the new board's pictures are loaded; a task posted from it runs once
# it is painted.
STOPWATCH = """() => {
    const before = document.querySelector("#board").dataset.link;
    let released;
    const release = (event) => { released = event.timeStamp; };
    addEventListener("pointerup", release, { capture: true, once: true });
    window.lap = new Promise((resolve) => new MutationObserver(async (_, observer) => {
        const board = document.querySelector("#board");
        if (board.dataset.link === before) return;
        observer.disconnect();
        do await new Promise(requestAnimationFrame);
        while (![...board.querySelectorAll("img")].every((img) => img.complete));
        const channel = new MessageChannel();
        const { moves } = board.dataset;
        channel.port1.onmessage = () => resolve([performance.now() - released, moves]);
        channel.port2.postMessage(0);
    }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["data-link"] }));
}"""
SCRUB = """async () => {
    const scrubber = document.querySelector("#scrubber");
    let frames = 0;
    document.addEventListener("maze:board", () => { frames += 1; });
    const began = performance.now();
    for (let now = began; now < began + 3000; now = await new Promise(requestAnimationFrame)) {
        scrubber.value = Math.round(scrubber.max * (now - began) / 3000);
        scrubber.dispatchEvent(new Event("input", { bubbles: true }));
    }
    return frames / 3;
}"""

LATENCY = 200  # milliseconds
# Notes when the last input and the last board came, and counts the boards.
RECORDER = """() => {
    window.seen = { boards: 0 };
    const input = (event) => { seen.input = event.timeStamp; };
    for (const type of ["pointerup", "keydown"]) addEventListener(type, input, true);
    document.addEventListener("maze:board", () => {
        seen.first ??= performance.now();
        seen.board = performance.now();
        seen.boards += 1;
    });
}"""
APPROACH = """async (cell) => {
    const main = document.querySelector("script[type=module]").src;
    const { cellSize, centreOn, zoom } = await import(new URL("viewport.js", main));
    zoom(14 / cellSize());
    centreOn(cell);
}"""


def detours(maze, count):
    """Cells to block, each on the path that the last one left, with the moves that then result."""
    dice, found = np.random.default_rng(SEED), []
    for _ in range(20 * count):
        path = solve(maze).path
        cell = path[dice.integers(len(path) // 8 + 1, len(path) * 7 // 8)]
        blocked = edits.painted(maze, cell[np.newaxis])
        if moves := solve(blocked).moves:
            maze = blocked
            found.append((tuple(cell.tolist()), moves))
        if len(found) == count:
            break
    return found


def median_click(page, point, clicks):
    laps = []
    for cell, moves in clicks:
        page.mouse.move(*point(*cell))
        page.mouse.down()
        page.evaluate(STOPWATCH)
        time.sleep(random.uniform(0.08, 0.13))  # a held button, out of step with the frames
        page.mouse.up()
        time.sleep(0.1)  # the browser's driver keeps off the cores meanwhile
        elapsed, shown = page.evaluate("lap")
        assert int(shown) == moves
        laps.append(float(elapsed))
    return median(laps[1:])


def opened(browser, server, maze):
    tab = Tab(browser.new_page(**SCREEN), server.url + link_on(server, maze), watched=False)
    tab.settle()
    return tab


def zoomed_point(tab):
    """Cells that are too small to click are zoomed in on first."""

    def point(row, col):
        tab.page.evaluate(APPROACH, [row, col])
        tab.settle()
        return tab.point(row, col)

    return point


def on_a_slow_link(browser, server):
    def recorded(act, button=None):
        tab = opened(browser, server, maze_of("loops", 51))
        if button:
            tab.page.click(button)
            tab.settle()
        points = [tab.point(25, col) for col in range(5, 45, 2)]
        tab.slow_down(LATENCY)
        tab.page.evaluate(RECORDER)
        act(tab, points)
        tab.settle()
        seen = tab.page.evaluate("seen")
        tab.page.close()
        return seen

    def clicks(tab, points):
        for point in points:
            tab.page.mouse.click(*point)

    def edits_by_key(tab, _):
        tab.page.focus("#grid")
        tab.press(*["ArrowDown", "Space", "ArrowRight", "Space", "Control+z"] * 6)

    def moves(tab, _):
        tab.press(*["ArrowRight", "ArrowLeft"] * 15)

    def play(tab, _):
        tab.page.click("#play")
        time.sleep(4)
        tab.page.click("#play")

    title = f"At {LATENCY} ms of latency, on 51²"
    row = table(title, "Input", "Requests", "Round trips from the last input until settled")
    for name, act, button in (
        ("20 clicks", clicks, None),
        ("30 keys, editing", edits_by_key, None),
        ("30 keys, in a challenge", moves, "#play-maze"),
    ):
        seen = recorded(act, button)
        row(name, seen["boards"], (seen["board"] - seen["input"]) / LATENCY)
    seen = recorded(play, "#watch")
    row = table(title, "Replay", "Frames a second")
    row("Play", 1000 * (seen["boards"] - 1) / (seen["board"] - seen["first"]))


def run(folder):
    row = table("Click to painted path, ms", "Maze", "Ours", "A td per cell", "Ratio", "Elements")
    with sync_playwright() as playwright, ready_server(folder) as server:
        browser = launch(playwright)
        for side in (15, 101, 301, 1001, scaled(4001)):
            maze = generate(Recipe(side, side, seed=SEED, loops=0.6 if side == 15 else 0.1))
            clicks, tab = detours(maze, times(15) + 1), opened(browser, server, maze)
            ours = median_click(tab.page, tab.point if side <= 301 else zoomed_point(tab), clicks)
            elements = tab.page.locator("*").count()
            tab.page.close()
            theirs = table_click(browser, maze, clicks) if side <= 101 else None
            row(f"{side}²", ours, theirs or "", f"{theirs / ours:.1f}x" if theirs else "", elements)
        row = table("Scrubbing a replay", "Maze", "Frames a second")
        for side in (301, 1001):
            tab = opened(browser, server, maze_of("loops", side))
            tab.page.click("#watch")
            tab.settle()
            row(f"{side}²", float(tab.page.evaluate(SCRUB)))
            tab.page.close()
        on_a_slow_link(browser, server)


def table_click(browser, maze, clicks):
    page = browser.new_page(**SCREEN)
    page.goto(table_page.serve(maze))

    def point(row, col):
        box = page.locator("#board").bounding_box()
        return box["x"] + (col + 0.5) * box["width"] / maze.cols, box["y"] + (row + 0.5) * box[
            "height"
        ] / maze.rows

    elapsed = median_click(page, point, clicks)
    page.close()
    return elapsed
