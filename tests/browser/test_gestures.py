"""Presses that must not draw, zooming, and the gestures for rooms and terrain."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.tab import BLANK, PHONE
from tests.helpers import bits
from webapp.core import Recipe, generate

ROOMS = """\
+--+--+--+--+--+
|S             |
+  +  +  +  +  +
|              |
+  +  +  +  +  +
|              |
+  +  +  +  +  +
|            G |
+--+--+--+--+--+
"""


@pytest.mark.parametrize("name", ["Share", "New", "Examples"])
def test_a_click_that_closes_a_card_draws_nothing(blank, name):
    blank.page.get_by_role("button", name=name, exact=True).click()
    expect(blank.page.locator(":popover-open")).to_be_visible()
    blank.click(10, 9)
    expect(blank.page.locator(":popover-open")).to_have_count(0)
    blank.click(10, 8)
    assert blank.walls() == {(10, 8)}


def test_a_pinch_with_a_finger_off_the_board_draws_nothing(visit):
    tab = visit(**PHONE)
    tab.upload(BLANK)
    (x, y), outside = tab.point(5, 3), (10, 400)
    tab.touch(*([(x + shift, y), outside] for shift in (0, 40, 80)))
    tab.touch(*([outside, (x + shift, y)] for shift in (0, 40, 80)))
    assert tab.walls() == set()


def test_an_end_can_be_dragged_again_before_the_server_has_moved_it(blank):
    with blank.stalled():
        blank.drag((0, 0), (2, 2))
        blank.drag((2, 2), (4, 4))
        blank.drag((11, 11), (9, 9))
        blank.drag((9, 9), (7, 9))
    assert (blank.maze().ends, blank.walls()) == (((4, 4), (7, 9)), set())


def test_space_uses_the_chosen_tool(blank):
    blank.page.click("[data-tool=start]")
    blank.page.focus("#grid")
    blank.press("ArrowDown", "ArrowRight", "Space")
    assert (blank.maze().start, blank.walls()) == ((1, 1), set())


def test_arrows_on_the_closed_examples_menu_keep_the_drawing(blank):
    blank.click(3, 3)
    blank.page.focus("#examples")
    blank.press("ArrowDown", "ArrowDown")
    assert blank.walls() == {(3, 3)}


def test_a_click_on_tiny_cells_zooms_and_the_far_corner_can_be_reached(tab):
    maze = generate(Recipe(501, 501))
    tab.upload(bits(maze))
    tab.click(494, 494)
    assert tab.maze() == maze
    assert tab.window()[2] < 100
    for _ in range(2):  # as far into the corner as the view goes
        tab.page.mouse.move(700, 600)
        tab.page.mouse.down(button="right")
        tab.page.mouse.move(300, 300)
        tab.page.mouse.up(button="right")
    tab.settle()
    expect(tab.page.locator("#overview")).to_be_visible()
    tab.click(498, 498)
    assert np.argwhere(tab.maze().walls != maze.walls).tolist() == [[498, 498]]


def test_the_wheel_keeps_to_the_corner_that_it_was_aimed_at(tab):
    tab.new(301, 301)
    tab.settle()
    tab.page.mouse.move(*tab.point(300, 300))
    for _ in range(8):
        tab.page.mouse.wheel(0, -150)
    tab.settle()
    top, left, rows, cols = tab.window()
    assert (top + rows, left + cols) == (301, 301)
    assert cols < 50


def test_the_hint_is_the_chosen_tools(tab):
    hint = tab.page.locator("#advice [class*=-hint]:visible")
    expect(hint).to_contain_text("drag to draw")
    for tool, words in {"goal": "place the goal", "pan": "move the view"}.items():
        tab.page.click(f"[data-tool={tool}]")
        expect(hint).to_contain_text(words)


def test_zooming_by_keyboard_keeps_the_cursor_in_sight(tab):
    tab.upload(bits(generate(Recipe(61, 61))))
    tab.page.focus("#share")
    tab.press("Tab", "ArrowDown", "End", "+", "+", "+")
    tab.settle()
    top, left, _, cols = tab.window()
    assert (top, left + cols) == (0, 61)
    assert cols < 20


def test_previews_do_not_depend_on_reading_a_canvas(tab):
    tab.page.evaluate("""() => {
        for (const kind of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D])
            kind.prototype.getImageData = () => ({ data: [0, 0, 0, 255] });
    }""")
    with tab.stalled():
        tab.click(1, 1)
        tab.click(0, 0)
        inks = tab.page.eval_on_selector_all("#ink path", "all => all.map(p => p.classList[0])")
    assert inks == ["wall", "open"]


def inner_walls(tab):
    """The thin walls inside the outer one, as places on the lattice."""
    places = np.argwhere(tab.maze().blocks[1:-1, 1:-1]) + 1
    return {(row, col) for row, col in places.tolist() if (row + col) % 2}


def test_among_rooms_a_click_toggles_the_nearest_wall(tab):
    tab.upload(ROOMS)
    assert tab.window() == [0, 0, 4, 5]
    tab.click(1.1, 2.3)
    tab.click(1.7, 1.1)
    tab.click(0, 0.45)  # beside the start, which stays
    assert inner_walls(tab) == {(3, 6), (4, 3), (1, 2)}
    tab.click(0.9, 2.6)
    tab.click(-0.6, 2)  # just outside the outer wall
    assert inner_walls(tab) == {(4, 3), (1, 2)}
    assert not tab.maze().blocks[0, 5]


def test_among_rooms_a_drag_follows_the_walls(tab):
    tab.upload(ROOMS)
    tab.drag((0.52, 0.45), (0.6, 1.4), (0.42, 2.5), (1.5, 2.6), (2, 2.5))
    assert inner_walls(tab) == {(2, 3), (2, 5), (3, 6), (5, 6)}
    tab.drag((0.5, 1), (0.5, 2))
    assert inner_walls(tab) == {(3, 6), (5, 6)}


def test_among_rooms_space_and_an_arrow_toggle_a_wall(tab):
    tab.upload(ROOMS)
    tab.page.focus("#share")
    tab.press("Tab", "ArrowRight", "Space", "ArrowDown", "Space", "ArrowLeft")
    assert inner_walls(tab) == {(2, 3), (1, 2)}
    expect(tab.page.locator("#announcer")).to_contain_text("walls above, below, left")


def test_terrain_is_painted_and_cleared(blank):
    blank.page.fill("#terrain-cost", "7")
    blank.page.click("[data-tool=terrain]")
    assert "Click or drag to paint terrain" in blank.page.inner_text("#advice")
    blank.drag((5, 0), (5, 11))
    expect(blank.page.locator("#headline")).to_have_text("Solved in 22 moves, cost 28")
    blank.click(5, 6)
    expect(blank.page.locator("#headline")).to_have_text("Solved in 22 moves")
    blank.page.click("[data-tool=terrain]")
    blank.click(5, 6)
    expect(blank.page.locator("#headline")).to_have_text("Solved in 22 moves, cost 28")
