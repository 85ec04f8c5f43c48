"""The command line and the API give the same sets and the same grades."""

import io
import json
import re

import pytest
from click.testing import CliRunner

from tests.grading.classes.course import (
    WRONG,
    canvas_gradebook,
    canvas_name,
    keys_in,
    people,
    set_for,
    table_in,
    unzipped,
    zipped,
)
from tests.helpers import CLASSROOM, CLASSROOM_SOLVED
from tests.web.conftest import client, client_with  # noqa: F401
from webapp.cli.main import main
from webapp.core import Recipe, Search, generate, solve
from webapp.formats import maze_text, solution_text

STUDENTS = people(4)
ROSTER = canvas_gradebook(STUDENTS)
SET = set_for(ROSTER)
HANDED_IN = {
    canvas_name(0, *STUDENTS[0], late=True): keys_in(SET)[0],
    canvas_name(1, *STUDENTS[1]): WRONG,
    canvas_name(2, *STUDENTS[2]): "\0",
    "=stray.txt": WRONG,
}


@pytest.fixture
def maze(tmp_path, monkeypatch):
    """Run the command in a folder that has these files."""
    monkeypatch.chdir(tmp_path)

    def run(*words, files=()):
        for name, data in dict(files).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
        return CliRunner().invoke(main, words, catch_exceptions=False)

    return run


@pytest.fixture
def post(client):  # noqa: F811
    def posted(path, **files):
        data = {field: (io.BytesIO(data), f"{field}.bin") for field, data in files.items()}
        return client.post(path, data=data)

    return posted


def test_a_set_is_the_same_from_each(maze, post, client, tmp_path):  # noqa: F811
    size = ["--rows", "11", "--cols", "11", "--seed", "5"]
    run = maze("set", *size, "--roster", "r.csv", "--output", "s.zip", files={"r.csv": ROSTER})
    assert (run.exit_code, run.stderr) == (0, "Seed 5: 4 mazes in s.zip.\n")
    path = "/api/set.zip?rows=11&cols=11&seed=5"
    as_curl_sends = {"data": ROSTER, "content_type": "application/x-www-form-urlencoded"}
    replies = [post(path, roster=ROSTER), client.post(path, **as_curl_sends)]
    for made in ((tmp_path / "s.zip").read_bytes(), *(reply.data for reply in replies)):
        assert unzipped(made) == unzipped(SET)


def test_a_random_seed_is_reported(client):  # noqa: F811
    reply = client.get("/api/set.zip?rows=9&cols=9&count=2")
    again = client.get(f"/api/set.zip?rows=9&cols=9&count=2&seed={reply.headers['Maze-Seed']}")
    assert unzipped(again.data) == unzipped(reply.data)


@pytest.mark.parametrize(
    "words",
    [
        "--output s.zip",
        "--count 2 --roster r.csv --output s.zip",
        "--count 2 --output s.txt",
        "--count 2 --output nowhere/s.pdf",
        "--roster nobody.csv --output s.zip",
    ],
)
def test_a_set_that_cannot_be_made(maze, tmp_path, words):
    assert maze("set", "--rows", "9", "--cols", "9", *words.split()).exit_code == 2
    assert not list(tmp_path.glob("s.*"))


def test_the_csv(maze, post, monkeypatch):
    monkeypatch.setenv("MAZE_PUBLIC_URL", "http://localhost")
    run = maze("check", "s.zip", "a.zip", "--csv", files={"s.zip": SET, "a.zip": zipped(HANDED_IN)})
    assert run.stdout_bytes.startswith(
        b"\xef\xbb\xbffile,valid,shortest,moves,first fault,student,verdict,reading,link,"
    )
    rows = table_in(run.stdout_bytes)
    assert [(row["student"], row["verdict"], row["valid"], row["late"]) for row in rows] == [
        ("Lee, Ann", "valid", "yes", "yes"),
        ("Lee, José", "invalid", "no", ""),
        ("Lee, Wei", "unreadable", "undecided", ""),
        ("Lee, Zoë", "missing", "", ""),
        ("", "undecided", "undecided", ""),
    ]
    assert rows[4]["file"] == "'=stray.txt"
    assert run.stderr == "1 valid, 1 not valid, 1 could not be read, 1 missing, 1 unmatched.\n"
    assert (
        post("/api/check?format=csv", maze=SET, answer=zipped(HANDED_IN)).data == run.stdout_bytes
    )


def test_a_zip_a_folder_and_loose_files_give_the_same_json(maze, post, monkeypatch):
    monkeypatch.setenv("MAZE_PUBLIC_URL", "http://localhost")
    files = {f"in/{name}": data for name, data in sorted(HANDED_IN.items())}
    expected = post("/api/check", maze=SET, answer=zipped(files)).json
    unzipped_set = {f"set/{name}": data for name, data in unzipped(SET).items()}
    by_folder = maze("check", "set", "in", "--json", files=files | unzipped_set | {"in/.git/x": ""})
    assert json.loads(by_folder.stdout) == expected
    assert json.loads(maze("check", "set", *files, "--json").stdout) == expected
    assert [item["valid"] for item in expected] == [True, False, None, None, None]


def test_each_link_shows_its_answer(post, client):  # noqa: F811
    right, wrong, *_ = post("/api/check", maze=SET, answer=zipped(HANDED_IN)).json
    assert f"Valid and shortest: {right['moves']} moves" in client.get(right["link"] + ").").text
    assert wrong["problem"]["message"] in client.get(wrong["link"]).text


@pytest.mark.parametrize(
    ("answers", "status"),
    [
        ([CLASSROOM_SOLVED, CLASSROOM_SOLVED], 0),
        ([CLASSROOM_SOLVED, "\0"], 3),
        (["\0", WRONG], 1),
        (["\0"], 2),
    ],
)
def test_only_a_wrong_answer_exits_as_wrong(maze, answers, status):
    files = {f"{number}.txt": text for number, text in enumerate(answers)}
    assert maze("check", "m.txt", *files, files=files | {"m.txt": CLASSROOM}).exit_code == status


def test_missing_work_and_a_file_that_will_not_open_are_not_wrong(maze):
    files = {"s.zip": SET, "Ann Lee.txt": keys_in(SET)[0]}
    run = maze("check", "s.zip", "Ann Lee.txt", "Wei Lee.txt", files=files)
    assert run.exit_code == 3
    assert re.search(r"Lee, Wei +Wei Lee.txt +could not be read +Cannot open", run.stdout)
    assert maze("check", "s.zip", "s.zip").exit_code == 0


def test_require(maze, post):
    loopy = generate(Recipe(15, 15, seed=1, loops=0.4))
    text, answer = maze_text(loopy), solution_text(loopy, solve(loopy, Search("backtrack", "ULDR")))
    files = {"m.txt": text, "a.txt": answer}
    for options, valid in (
        ("", True),
        ("require=shortest", False),
        ("require=backtrack", False),
        ("require=backtrack&order=ULDR", True),
    ):
        reply = post(f"/api/check?{options}", maze=text.encode(), answer=answer.encode())
        assert reply.json["valid"] is valid
        words = [f"--{option}" for option in options.split("&") if option]
        assert maze("check", *files, *words, files=files).exit_code == (not valid)
    assert maze("check", *files, "--require", "best").exit_code == 2


def test_a_bomb_is_refused_and_nothing_is_stored(client_with, tmp_path):  # noqa: F811
    small = client_with(max_upload_mb=1)
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}

    def check(answer):
        files = {"maze": (io.BytesIO(SET), "s.zip"), "answer": (io.BytesIO(answer), "a.zip")}
        return small.post("/api/check", data=files).status_code

    assert check(zipped({"a.txt": bytes(2 << 20)})) == 413
    assert check(zipped(HANDED_IN)) == 200
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before
