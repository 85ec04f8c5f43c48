"""Questions, "Read as" and the Text tab."""

import pytest
from playwright.sync_api import expect

from tests.browser.tab import PHONE
from tests.helpers import CLASSROOM, ROOT, maze_from
from webapp.formats.tokens import whole_token

SWAP = {48: 49, 49: 48}
DUNGEON = "#######\n#S~~~G#\n#.###.#\n#.....#\n#######\n"
EITHER_WAY = "11110\n00010\n11110\n10000\n11111\n"


def role_of(tab, symbol):
    return tab.page.get_by_label(f"Role of {symbol}", exact=True)


def editor_of(tab):
    tab.page.click("#tab-text")
    editor = tab.page.locator("#maze-text")
    expect(editor).not_to_have_value("")
    return editor


def test_a_question_shows_each_reading_solved_and_one_click_opens_it(tab):
    original = (ROOT / "mazes" / "goal-2.txt").read_text()
    size, *rows, start = original.splitlines()
    tab.upload("\n".join([size, *(row.translate(SWAP) for row in rows), start]))
    card = tab.page.get_by_role("button", name="0 is the wall").first
    expect(card.locator("img")).to_be_visible()
    moves = card.inner_text().split(": ")[-1].split()[0]
    card.click()
    tab.expect(status="solved", moves=moves)
    expect(tab.page.locator("#notice")).to_be_empty()
    assert tab.maze().same_puzzle(maze_from(original))


def test_the_readings_passed_over_stay_one_click_away(tab):
    tab.upload(EITHER_WAY)
    tab.page.get_by_role("button", name="0 is the wall").first.click()
    tab.expect(moves=14)
    tab.page.locator("#reading").get_by_role("button", name="1 is the wall").first.click()
    expect(role_of(tab, "1")).to_have_value("wall")


def test_making_the_floor_a_wall_trades_the_two_and_keeps_the_markers(tab):
    tab.upload("11111\n1S0E1\n10001\n11111\n")
    role_of(tab, "0").select_option("wall")
    tab.expect(moves=4)
    expect(role_of(tab, "1")).to_have_value("open")
    assert tab.maze().ends == ((1, 1), (1, 3))


def test_roles_and_costs_keep_what_was_drawn_and_a_refusal_is_forgotten(tab):
    tab.upload(DUNGEON)
    tab.page.get_by_label("Cost of “~”").fill("5")
    tab.press("Tab")
    tab.expect(moves=8)
    tab.click(3, 3)
    expect(tab.page.locator("#headline")).to_have_text("Solved in 4 moves, cost 16")
    role_of(tab, "“~”").select_option("start")
    expect(tab.page.locator("#notice")).to_contain_text("one start")
    expect(role_of(tab, "“~”")).to_have_value("open")
    role_of(tab, "“~”").select_option("wall")
    tab.expect(status="no-path")
    assert tab.maze().walls[3, 3]


def test_a_pasted_link_opens_its_maze(tab):
    link = f"https://mazes.invalid/m/{whole_token(maze_from(DUNGEON, cost='~:5'))}"
    tab.page.evaluate("text => navigator.clipboard.writeText(text)", link)
    tab.press("ControlOrMeta+v")
    tab.expect(moves=8)
    expect(tab.page.get_by_label("Cost of “~”")).to_have_value("5")


@pytest.mark.parametrize("typed", ["S o o\no w", EITHER_WAY])
def test_typing_is_never_interrupted(tab, typed):
    editor = editor_of(tab)
    editor.fill(typed)
    expect(tab.page.locator("#text-problem")).not_to_be_empty()
    tab.page.keyboard.type(" o")
    expect(editor).to_be_focused()
    expect(editor).to_have_value(typed + " o")


def test_markers_typed_above_a_closing_line_move_the_ends(tab):
    tab.drag((3, 0), (1, 1))
    editor = editor_of(tab)
    rows = editor.input_value().split("\n")
    assert rows[13].startswith("start 1,1")
    rows[5] = "1S00E" + rows[5][5:]
    editor.fill("\n".join(rows))
    tab.expect(moves=3)


def test_text_that_cannot_be_read_yet_outlives_other_changes(visit):
    tab = visit(**PHONE)
    editor = editor_of(tab)
    unfinished = CLASSROOM + "101\n"
    editor.fill(unfinished)
    expect(tab.page.locator("#text-problem p").first).to_be_in_viewport()
    with tab.page.expect_response("**/panel/text"):
        tab.page.select_option("#algorithm", "bfs")
    tab.settle()
    expect(editor).to_have_value(unfinished)
    tab.page.click("#discard-text")
    expect(editor).to_have_value(CLASSROOM)


def test_a_click_straight_after_typing_keeps_both(tab):
    editor = editor_of(tab)
    editor.fill(CLASSROOM.replace("100000001000001", "100000000000001"))
    tab.click(11, 1)
    walls = tab.maze().walls
    assert (walls[1, 8], walls[11, 1]) == (False, True)


def test_an_unsolvable_maze_says_so_in_place_of_a_solution(tab):
    editor_of(tab).fill("S#.\n.#E\n")
    expect(tab.page.locator("#solution")).to_contain_text("No path. The start reaches 2 cells.")
    expect(tab.page.locator("#solution-text")).to_have_count(0)
