import networkx as nx
from playwright.sync_api import expect

from tests.browser.tab import BLANK, PHONE
from tests.helpers import CLASSROOM, bits, graph_of, maze_from
from webapp.core import Recipe, generate


def test_a_fast_drag_has_no_gaps_and_is_one_request_and_one_undo(blank):
    blank.drag((1, 2), (9, 10), (10, 1))
    walls = blank.maze().walls
    assert walls[1, 2] & walls[9, 10] & walls[10, 1]
    assert nx.is_connected(graph_of(~walls))
    assert len(blank.posts) == 1
    blank.press("Control+z")
    assert not blank.maze().walls.any()


def test_shift_draws_straight_and_a_wall_begins_an_erase(blank):
    blank.page.keyboard.down("Shift")
    blank.drag((4, 1), (8, 4), (5, 9))
    blank.page.keyboard.up("Shift")
    blank.drag((4, 3), (4, 5), (6, 5))
    walls = blank.maze().walls
    assert (bits(blank.maze()).split()[4], walls.sum()) == ("011000111100", 6)


def test_ends_are_dragged_placed_and_swapped(blank):
    blank.drag((0, 0), (2, 3))
    blank.page.click("[data-tool=goal]")
    blank.click(2, 8)
    blank.page.get_by_role("button", name="Swap ends").click()
    maze = blank.maze()
    assert (maze.ends, maze.walls.any()) == (((2, 8), (2, 3)), False)


def test_a_finger_draws_and_two_zoom_without_drawing(visit):
    tab = visit(**PHONE)
    tab.upload(BLANK)
    tab.touch([tab.point(5, 1)], [tab.point(5, 6)], [tab.point(5, 10)])
    assert bits(tab.maze()).split()[5] == "011111111110"
    tab.touch(*([(195 - gap, 380), (195 + gap, 380)] for gap in (30, 60, 90)))
    assert tab.maze().walls.sum() == 10
    assert tab.window()[3] < 8


def test_editing_with_the_keyboard_alone(blank):
    blank.page.focus("#share")
    blank.press("Tab")
    expect(blank.page.locator("#grid")).to_be_focused()
    blank.press("ArrowDown", "ArrowRight")
    expect(blank.page.locator("#announcer")).to_contain_text("Row 1, column 1: open")
    blank.press("Space")
    expect(blank.page.locator("#announcer")).to_have_text(
        "Row 1, column 1: wall. Solved in 22 moves."
    )
    blank.press("ArrowLeft", "s", "ArrowRight", "ArrowRight", "g")
    blank.expect(moves=4)
    blank.press("?")
    expect(blank.page.get_by_role("dialog")).to_be_visible()


def test_undo_and_redo_cover_uploads_and_survive_a_reload(tab):
    tab.click(1, 7)
    edited = tab.maze()
    tab.upload(BLANK)
    tab.page.get_by_role("button", name="Add border").click()
    bordered = tab.maze()
    tab.page.reload()
    assert tab.maze() == bordered
    tab.press("Control+z", "Control+z")
    assert tab.maze() == edited
    tab.page.click("#undo")
    assert tab.maze() == maze_from(CLASSROOM)
    expect(tab.page.locator("#undo")).to_be_disabled()
    tab.press("Control+Shift+z", "Control+y", "Control+y")
    assert tab.maze() == bordered


def test_back_returns_to_the_maze_before_an_upload(tab):
    tab.click(5, 7)
    tab.upload(BLANK)
    tab.click(3, 3)
    tab.settle()
    tab.page.go_back()
    tab.expect(status="no-path", height=13)
    tab.page.go_forward()
    tab.expect(height=12)
    assert tab.maze().walls[3, 3]


def test_two_tabs_edit_one_link_independently(visit, tab):
    tab.upload(bits(generate(Recipe(201, 201))))
    original, other = tab.maze(), visit(tab.page.url)
    other.settle()
    tab.click(50, 51)
    other.click(120, 121)
    for editor, cell in ((tab, (50, 51)), (other, (120, 121))):
        changed = editor.maze().walls != original.walls
        assert (changed.sum(), changed[cell]) == (1, True)


def test_strokes_made_during_an_outage_are_sent_when_it_ends(visit, own_server):
    tab = visit(own_server.url)
    tab.upload(BLANK)
    tab.page.mouse.move(*tab.point(2, 0))
    tab.page.mouse.down()
    own_server.kill()
    tab.page.mouse.move(*tab.point(2, 5))
    tab.page.mouse.up()
    tab.click(6, 6)
    expect(tab.page.locator("#connection")).to_contain_text("cannot be reached")
    expect(tab.page.locator("#ink path")).to_have_count(2)
    own_server.start()
    assert tab.maze().walls.sum() == 7
    expect(tab.page.locator("#connection")).to_be_empty()


def test_a_large_maze_is_zoomed_edited_shared_and_reopened(visit, own_server):
    tab, maze = visit(own_server.url), generate(Recipe(1001, 1001, seed=4))
    tab.upload(bits(maze))
    expect(tab.page.locator("#advice")).to_contain_text("kept on this server")
    tab.page.mouse.move(*tab.point(700, 300))
    for _ in range(4):
        tab.page.mouse.wheel(0, -280)
    expect(tab.page.locator("#symbols")).to_be_visible()
    expect(tab.page.locator("#overview")).to_be_visible()
    tab.settle()
    tab.click(701, 302)
    expect(tab.page.locator("#place")).to_have_text("row 701, col 302")
    changed = tab.maze().walls != maze.walls
    assert (changed.sum(), changed[701, 302]) == (1, True)
    assert tab.page.locator("*").count() < 3000
    tab.page.click("#tab-text")
    expect(tab.page.locator("#solution")).to_contain_text("too large")
    link, edited = tab.share(), tab.maze()
    own_server.restart()
    assert len(link) < 2000
    assert visit(link).maze() == edited


def test_a_files_notes_show_only_while_its_ends_are_as_they_were_read(blank):
    note = blank.page.locator("#reading .note")
    blank.click(5, 5)
    blank.settle()
    expect(note).to_contain_text("top-left corner is the start", use_inner_text=True)
    blank.drag((0, 0), (0, 3))
    expect(note).to_be_hidden()
    blank.press("Control+z")
    expect(note).to_be_visible()
