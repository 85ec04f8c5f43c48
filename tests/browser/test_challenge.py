import pytest
from playwright.sync_api import expect

from tests.browser.tab import PHONE
from tests.grading.test_answers import MOVES
from tests.helpers import bits
from webapp.core import Recipe, generate

KEYS = {"U": "ArrowUp", "D": "ArrowDown", "L": "ArrowLeft", "R": "ArrowRight"}


def playing(tab):
    tab.page.click("#play-maze")
    tab.expect(status="challenge")
    tab.settle()
    tab.posts.clear()
    return tab


def test_playing_a_shared_challenge_to_the_end(visit, tab):
    tab.share()
    tab.page.click("#share-challenge")
    expect(tab.page.locator("#share-challenge")).to_have_attribute("aria-pressed", "true")
    expect(tab.page.get_by_alt_text("QR code")).to_be_visible()
    player = visit(tab.page.input_value("#share-link"))
    assert player.route() == ""
    player.press(*(KEYS[move] for move in "DRL" + MOVES))
    expect(player.page.locator("#headline")).to_have_text("You made it in 40 moves")
    expect(player.page.locator("#outcome")).to_contain_text("The best is 38 moves")
    player.page.get_by_text("Show solution").click()
    player.expect(status="solved", moves=38)
    expect(player.page.locator("#panel")).to_be_visible()


def test_the_player_moves_before_the_server_answers_and_keys_go_together(tab):
    with playing(tab).stalled():
        tab.press(*(KEYS[move] for move in "RUUURRR"))  # the third U meets a wall
        box = tab.page.locator("#pins .current circle").bounding_box()
        middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        assert middle == pytest.approx(tab.point(1, 4), abs=2)
    tab.expect(walk="RUURRR")
    assert len(tab.posts) == 2


def test_a_walk_survives_reload_back_and_forward(tab):
    playing(tab).press("ArrowRight", "ArrowUp")
    tab.expect(walk="RU")
    with tab.stalled():
        tab.press("ArrowUp")
        tab.page.reload()
    tab.expect(walk="RUU")
    tab.page.go_back()
    tab.expect(status="solved")
    tab.page.go_forward()
    tab.expect(walk="RUU")
    tab.page.get_by_text("Start again").click()
    tab.expect(walk="")


def test_swipes_and_drags(visit):
    tab = playing(visit(**PHONE))
    tab.touch([tab.point(9, 4)], [tab.point(9, 9)])
    tab.expect(walk="R")
    tab.touch(*([tab.point(*cell)] for cell in ((3, 1), (1, 1), (1, 5))))
    tab.expect(walk="RUURRRR")


@pytest.mark.parametrize("side", [9, 61])
def test_a_swipe_that_starts_near_the_player_goes_its_own_way(visit, side):
    tab, rows = visit(**PHONE), [["0"] * side for _ in range(side)]
    rows[4][4], rows[-1][-1] = "S", "E"
    tab.upload("\n".join(map("".join, rows)))
    playing(tab)
    for near in ((0, -1), (-1, 0), (1, -1), (0.4, -0.6)):
        walked = tab.board.get_attribute("data-walk")
        x, y = tab.point(4 + near[0], 4 + len(walked) + near[1])
        tab.touch([(x, y)], [(x + 15, y + 2)], [(x + 30, y + 4)])
        tab.expect(walk=walked + "R")


def test_zooming_keeps_the_player_in_sight(tab):
    maze = generate(Recipe(61, 61))
    tab.upload(bits(maze))
    playing(tab).page.click("#zoom-in")
    tab.page.mouse.move(*tab.point(30, 30))
    tab.page.mouse.wheel(0, -400)
    tab.press("+")
    tab.settle()
    assert tab.window()[3] < 30
    expect(tab.page.locator("#pins .current circle")).to_be_in_viewport()
