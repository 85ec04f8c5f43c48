"""The less travelled actions, each from the user's request to its result."""

from contextlib import closing

from click.testing import CliRunner

from tests.helpers import CLASSROOM, bits
from tests.web.actions import attribute, press, shared
from webapp.cli.main import main
from webapp.core import Recipe, generate
from webapp.web import create_app


def test_maze_delete_breaks_the_link_of_a_running_server():
    def delete(link):
        run = CliRunner().invoke(main, ["delete", f"https://example.org{link}"])
        return run.exit_code, run.stderr

    app = create_app()
    with closing(app.extensions["maze"].links.store):
        client = app.test_client()
        doomed, spared = (shared(client, bits(generate(Recipe(201, 201, seed=n)))) for n in (1, 2))
        assert client.get(doomed).status_code == 200
        assert delete(doomed) == (0, "Deleted.\n")
        assert (client.get(doomed).status_code, client.get(spared).status_code) == (404, 200)
        for link, cause in ((doomed, "not on this server"), (shared(client, CLASSROOM), "whole")):
            status, message = delete(link)
            assert (status, cause in message) == (2, True)


def test_a_link_may_name_another_wall(client):
    link = shared(client, "S00\n110\n11E", "wall=1")
    as_shared, swapped = (client.get(f"{link}/solution.txt?mark=star{q}") for q in ("", "&wall=0"))
    assert (as_shared.text.count("0"), as_shared.text.count("1")) == (0, 4)
    assert (swapped.text.count("0"), swapped.text.count("1")) == (3, 1)
    assert "0 is wall" in client.get(f"{link}?wall=0").text


def test_use_them_moves_the_ends_to_the_openings_that_connect(client):
    link = shared(client, "1011111\n1010000\n1110111\n1010111\n1010111", "start=0,1&goal=4,1")
    reply = press(client, link, "Use them")
    assert {attribute(reply, "start"), attribute(reply, "goal")} == {"1,6", "4,3"}
    assert attribute(reply, "moves") == "6"


def test_invert_finds_the_ends_that_were_missing(client):
    link = shared(client, "11111\n10001\n11111")
    assert attribute(client.get(link), "status") == "needs-ends"
    reply = press(client, link, "Invert")
    assert [attribute(reply, name) for name in ("start", "goal", "moves")] == ["0,0", "2,4", "6"]


def test_the_wall_followers_replay_walks_into_a_dead_end_and_out(client):
    link = shared(client, "#####\n#S.E#\n#.###\n#####", "algorithm=wall-follower")
    last = int(attribute(client.get(f"{link}&step=0"), "last-step"))
    places = [attribute(client.get(f"{link}&step={n}"), "current") for n in range(last + 1)]
    assert places == ["1,1", "2,1", "1,1", "1,2", "1,3"]
