import io
import zipfile

import pytest

from tests.helpers import CLASSROOM, CLASSROOM_SOLVED, bits
from webapp.core import Recipe, generate

FORM = "application/x-www-form-urlencoded"


def upload(text, name="maze.txt"):
    return io.BytesIO(text.encode()), name


def shared(client, text=CLASSROOM, query=""):
    return client.post(f"/api/share?{query}", data=text).json["url"]


def test_solve_takes_a_raw_body_or_a_multipart_file(client):
    raw = client.post("/api/solve", data=CLASSROOM, content_type=FORM).json
    assert raw == client.post("/api/solve", data={"maze": upload(CLASSROOM)}).json
    assert (raw["status"], raw["moves"], raw["cost"], raw["notes"]) == ("solved", 38, 38.0, [])
    assert (raw["path"][0], raw["path"][-1]) == (raw["start"], raw["goal"]) == ([3, 0], [11, 14])


def test_options(client):
    def solved(query):
        return client.post(f"/api/solve?{query}", data=CLASSROOM).json

    assert solved("algorithm=backtrack&spaced=1")["text"] == CLASSROOM_SOLVED
    assert solved("start=3,1&goal=3,3&mark=star")["text"].split()[3] == "0***10101010001"
    assert {"path", "text"}.isdisjoint(solved("summary=1"))


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("algorithm=magic", "Choose from"),
        ("order=RRLU", "once each"),
        ("start=0,0", "on a wall"),
        ("goal=-1,4", "off the grid"),
        ("start=three", "row,col"),
        ("diagonal=maybe", "1 or 0"),
        ("mark=x", "blank or star"),
        ("algorithm=wall-follower&diagonal=1", "cannot use diagonal"),
    ],
)
def test_a_bad_option_is_explained(client, query, words):
    reply = client.post(f"/api/solve?{query}", data=CLASSROOM)
    assert reply.status_code == 422
    assert words in reply.json["error"]["message"]


def test_an_error_has_its_place(client):
    error = client.post("/api/solve", data="1111\n0000\n111\n1111").json["error"]
    assert error == {"message": "Line 3 has 3 cells, but most have 4.", "line": 3, "column": 4}


def test_missing_ends_name_their_options_but_can_be_shared(client):
    assert "start and goal options" in client.post("/api/solve", data="111\n101\n111").text
    assert 'data-status="needs-ends"' in client.get(shared(client, "111\n101\n111")).text


def test_no_path_is_explained(client):
    result = client.post("/api/solve", data="11111\n00100\n11111").json
    assert (result["status"], result["moves"], result["cost"]) == ("no-path", None, None)
    assert (result["explanation"]["walls"], result["explanation"]["reachable"]) == ([[1, 2]], 2)


def test_a_path_too_long_for_json_is_refused_but_summarised(client, monkeypatch):
    monkeypatch.setattr("webapp.formats.write.results.MAX_JSON_PATH", 20)
    assert client.post("/api/solve", data=CLASSROOM).status_code == 413
    assert client.post("/api/solve?summary=1", data=CLASSROOM).json["moves"] == 38


def test_check(client):
    def checked(*answers):
        files = {"maze": upload(CLASSROOM), "answer": [upload(a, "a.txt") for a in answers]}
        return client.post("/api/check", data=files)

    right = checked(CLASSROOM_SOLVED).json
    assert [right[k] for k in ("valid", "shortest", "moves", "best", "problem")] == [
        True, True, 38, 38, None,
    ]  # fmt: skip
    assert checked("RRRRRR").json["problem"]["cell"] == [3, 4]
    assert checked("?").status_code == 422
    assert [row["valid"] for row in checked("?", CLASSROOM_SOLVED).json] == [None, True]


def test_generate_and_sets(client):
    text = client.get("/api/generate?rows=8&cols=11&generator=prim&seed=0&loops=0.2").text
    assert text == bits(generate(Recipe(8, 11, "prim", 0, 0.2)))
    archive = client.get("/api/set.zip?rows=9&cols=9&count=4").data
    assert len(zipfile.ZipFile(io.BytesIO(archive)).namelist()) == 9
    assert client.get("/api/set.pdf?rows=9&cols=9&count=2").data.startswith(b"%PDF")


def test_a_link_keeps_its_options_and_gives_downloads(client):
    assert shared(client, query="algorithm=dfs&order=ULDR").endswith("?algorithm=dfs&order=ULDR")
    url = shared(client)
    assert client.get(f"{url}/maze.txt").text == CLASSROOM
    assert client.get(f"{url}/solution.txt?spaced=1").text == CLASSROOM_SOLVED
    assert 'data-moves="2"' in client.get(f"{url}?start=3,1&goal=3,3").text
    for file, start in (("png", b"\x89PNG"), ("svg", b"<svg"), ("pdf", b"%PDF"), ("json", b"{")):
        assert client.get(f"{url}/maze.{file}?solution=1&style=thin").data.startswith(start)
