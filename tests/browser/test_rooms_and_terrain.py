"""A maze of rooms, and one with terrain, from upload to a friend's browser."""

from playwright.sync_api import expect

MICROMOUSE = """\
o---o---o---o---o
|               |
o   o---o---o   o
|   | G   G |   |
o   o   o   o   o
|   | G   G     |
o   o---o---o---o
| S |           |
o---o---o---o---o
"""


def downloaded(tab):
    return tab.page.request.get(f"{tab.page.url}/maze.txt").text()


def test_a_micromouse_maze_is_uploaded_edited_and_reopened(tab, visit):
    tab.upload(MICROMOUSE)
    tab.expect(status="solved", moves=9)
    tab.click(2, 0.45)
    tab.expect(moves=2)

    friend = visit(tab.share())
    friend.expect(status="solved", moves=2)
    assert friend.window() == [0, 0, 4, 4]
    assert friend.route() == tab.route()
    assert downloaded(friend) == MICROMOUSE.replace("|   | G   G     |", "|     G   G     |")


def test_painted_terrain_is_reopened(tab, visit):
    tab.upload("#######\n#S...E#\n#.###.#\n#.....#\n#######\n")
    tab.page.fill("#terrain-cost", "7")
    tab.page.click("[data-tool=terrain]")
    tab.drag((1, 2), (1, 4))
    tab.expect(moves=8)
    tab.click(3, 3)
    expect(tab.page.locator("#headline")).to_have_text("Solved in 8 moves, cost 14")

    friend = visit(tab.share())
    expect(friend.page.locator("#headline")).to_have_text("Solved in 8 moves, cost 14")
    assert friend.route() == tab.route()
    assert downloaded(friend).startswith("#######\n#S777E#\n#.###.#\n#..7..#\n#######\n")
