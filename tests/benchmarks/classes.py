"""Grading 200 answers at 101², to one maze and to a set, through each interface."""

import subprocess
import time
from statistics import median
from urllib.request import Request, urlopen

from playwright.sync_api import sync_playwright

from tests.benchmarks.measure import MAZE, SEED, milliseconds, multipart, ready_server, table, times
from tests.browser.chromium import launch
from tests.browser.tab import Tab
from tests.grading.classes.course import (
    canvas_gradebook,
    canvas_name,
    graded,
    people,
    set_for,
    table_in,
    unzipped,
    zipped,
)
from webapp.core import Recipe, Search, generate, solve
from webapp.formats import maze_text, read_maze, solution_text
from webapp.grading.classes.files import File

SIDE, LOOPS, STUDENTS = 101, 0.05, people(200)
UNTIL_TABLE = """async () => {
    while (document.querySelectorAll(".grades tr").length <= 200) {
        if (document.querySelector("#notice").textContent.trim()) throw new Error("refused");
        await new Promise(requestAnimationFrame);
    }
}"""


def answer(maze, number):
    """In turn: a shortest path, a longer one, one with a gap, and a list of cells."""
    solution = solve(maze, Search("dfs" if number % 4 == 1 else "shortest"))
    text = solution_text(maze, solution)
    if number % 4 == 2:
        text = text.replace(" ", "0", 1)
    if number % 4 == 3:
        text = " -> ".join(f"({row}, {col})" for row, col in solution.path.tolist())
    return f"Solved in {number + 1} ms\n{text}"  # so that no two files are the same


def hand_in(mazes):
    return zipped({canvas_name(n, *STUDENTS[n]): answer(maze, n) for n, maze in enumerate(mazes)})


def over_http(url, subject, answers):
    body, headers = multipart(maze=subject.read_bytes(), answer=answers.read_bytes())
    return milliseconds(lambda: urlopen(Request(f"{url}/api/check", body, headers)).read())


def on_the_page(browser, url, subject, answers):
    """From choosing the zip to a table of every row."""
    laps = []
    for _ in range(times(2) + 1):
        with browser.new_context() as context:
            tab = Tab(context.new_page(), url, watched=False)
            if subject.suffix == ".txt":
                tab.upload(subject.read_text())
            tab.page.click("#tab-check")
            chosen = [answers] if subject.suffix == ".txt" else [subject, answers]
            began = time.perf_counter()
            tab.page.set_input_files("#answers", chosen)
            tab.page.evaluate(UNTIL_TABLE)
            laps.append(1000 * (time.perf_counter() - began))
    return median(laps[1:])


def from_the_command_line(subject, answers):
    def check():
        run = subprocess.run([*MAZE, "check", subject, answers, "--csv"], capture_output=True)
        verdicts = [row["verdict"] for row in table_in(run.stdout)]
        assert verdicts == ["valid", "valid", "invalid", "valid"] * 50, run.stderr

    return milliseconds(check, 1)


def in_python(subject, answers):
    data, upload = subject.read_bytes(), File(answers.name, answers.read_bytes())
    against = read_maze(data).maze if subject.suffix == ".txt" else data
    return milliseconds(lambda: graded(against, upload, site="http://localhost"))


def jobs():
    maze = generate(Recipe(SIDE, SIDE, seed=SEED, loops=LOOPS))
    yield "One maze", "maze.txt", maze_text(maze).encode(), hand_in([maze] * len(STUDENTS))
    set_zip = set_for(canvas_gradebook(STUDENTS), SIDE, SEED, LOOPS)
    files = unzipped(set_zip)
    mazes = [read_maze(files[row["file"]]).maze for row in table_in(files["index.csv"])]
    yield "A set", "set.zip", set_zip, hand_in(mazes)


def run(folder):
    row = table(
        "200 answers at 101², in ms", "Against", "Python", "HTTP", "Page", "CLI", "CLI / page"
    )
    with ready_server(folder) as server, sync_playwright() as playwright:
        browser = launch(playwright)
        for title, name, data, handed_in in jobs():
            files = folder / name, folder / "submissions.zip"
            files[0].write_bytes(data)
            files[1].write_bytes(handed_in)
            inside, http = in_python(*files), over_http(server.url.rstrip("/"), *files)
            page, cli = on_the_page(browser, server.url, *files), from_the_command_line(*files)
            row(title, inside, http, page, cli, cli / page)
