from playwright.sync_api import expect

from tests.helpers import CLASSROOM, ROOT, maze_from

LOOPS = (ROOT / "mazes" / "loops.txt").read_text()


def test_upload_click_share_and_open_on_a_restarted_server(visit, own_server):
    tab = visit(own_server.url)
    tab.expect(status="solved", moves=38)
    tab.upload(LOOPS)
    tab.page.select_option("#algorithm", "backtrack")
    tab.click(1, 9)
    maze, link = tab.maze(), tab.share()
    assert (link, maze.walls[1, 9]) == (tab.page.url, False)
    expect(tab.page.locator("#share-card")).to_contain_text("Only this computer")
    own_server.restart()
    other = visit(link)
    assert (other.maze(), other.route()) == (maze, tab.route())
    assert tab.console == other.console == []


def test_a_link_opens_solved_with_javascript_off(visit, tab):
    tab.upload(LOOPS)
    plain = visit(tab.page.url, java_script_enabled=False)
    expect(plain.page.locator("#headline")).to_have_text("Solved in 28 moves")
    assert plain.page.inner_text("#symbols").split() == LOOPS.split()
    box = plain.page.locator("#grid").bounding_box()
    assert (box["width"], box["height"]) == (17 * 24, 11 * 24)
    assert plain.download("[value='maze.txt']").decode() == LOOPS


def test_dropping_and_pasting(tab):
    tab.page.evaluate("""() => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File(["000\\n010\\n000"], "maze.txt"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }""")
    tab.expect(moves=4)
    tab.page.evaluate("text => navigator.clipboard.writeText(text)", LOOPS)
    tab.press("Control+v")
    tab.expect(moves=28)


def test_bad_input_marks_its_place_and_costs_nothing(tab):
    tab.upload("1111\n000\n1111")
    expect(tab.page.locator("#notice")).to_contain_text("Line 2, column 4")
    expect(tab.page.locator("#notice mark")).to_have_count(1)
    assert tab.maze() == maze_from(CLASSROOM)


def test_the_old_mazes_result_is_not_left_beside_a_refused_file(tab):
    tab.upload("1111\n000\n1111")
    tab.page.click("#zoom-in")
    tab.settle()
    assert "Solved" not in tab.page.inner_text("#stage")
    tab.page.click("#dismiss")
    expect(tab.page.locator("#headline")).to_have_text("Solved in 38 moves")


def test_missing_ends_are_placed_by_clicking(tab):
    tab.upload("11111\n10001\n11111")
    tab.expect(status="needs-ends")
    tab.click(1, 1)
    tab.click(1, 3)
    tab.expect(status="solved", moves=2)


def test_new_gives_a_blank_maze_with_its_ends(tab):
    tab.page.get_by_role("button", name="New").click()
    tab.page.fill("#blank-form [name=rows]", "5")
    tab.press("Enter")
    tab.expect(height=5, width=21, moves=24)


def test_text_can_be_edited_copied_and_downloaded(tab):
    tab.page.click("#tab-text")
    expect(tab.page.locator("#maze-text")).to_have_value(CLASSROOM)
    tab.page.fill("#maze-text", "S.#\n#.E\n")
    expect(tab.page.locator("#solution-text")).to_have_text("S*#\n#*E\n")
    tab.page.get_by_role("button", name="Copy solution").click()
    expect(tab.page.get_by_role("button", name="Copied")).to_be_visible()
    assert tab.page.evaluate("navigator.clipboard.readText()") == "S*#\n#*E\n"
    tab.click(0, 2)
    expect(tab.page.locator("#maze-text")).to_have_value("S..\n#.E\n")
    tab.page.click("#tab-download")
    assert tab.download("[value='maze.txt']") == b"S..\n#.E\n"
