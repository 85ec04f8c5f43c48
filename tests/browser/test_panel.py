import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.tab import PHONE
from tests.helpers import CLASSROOM_SOLVED
from webapp.core import ALGORITHMS, Recipe, generate, solve
from webapp.formats import read_maze


def test_stepping_back_and_forth_gives_identical_pictures_and_stacks(visit, tab):
    def after(button):
        tab.page.click(button)
        tab.settle()
        return tab.page.locator("#grid").screenshot(), tab.page.inner_text("#advice")

    tab.page.select_option("#algorithm", "backtrack")
    tab.settle()
    forwards = [after("#watch"), *(after("#step-forward") for _ in range(5))]
    assert [after("#step-back") for _ in range(5)] == forwards[-2::-1]
    assert len(set(forwards)) == 6
    assert (
        "(3,3): right is a wall, left is visited, down is a wall, up is a wall: pop"
        in forwards[4][1]
    )
    tab.page.locator("#scrubber").fill("3")
    expect(tab.page).to_have_url(re.compile("step=3"))
    expect(visit(tab.page.url).page.locator("#frontier code")).to_have_text(
        ["(3,3)", "(3,2)", "(3,1)", "(3,0)"]
    )
    tab.page.select_option("#speed", "16")
    tab.page.click("#play")
    expect(tab.page.locator("#sentence")).to_contain_text("Solved in 38 moves")
    tab.click(1, 7)
    expect(tab.page.locator("#player")).to_be_hidden()


def test_comparing_and_choosing(tab):
    tab.example("island")
    tab.page.click("#tab-algorithms")
    tab.page.click("#compare")
    expect(tab.page.locator(".trials button")).to_have_count(len(ALGORITHMS))
    tab.page.click(".trials [value=wall-follower]")
    tab.expect(status="gave-up")
    expect(tab.page.locator("#algorithm")).to_have_value("wall-follower")
    tab.page.click("#diagonal")
    expect(tab.page.locator("#notice")).to_contain_text("cannot use diagonal")
    expect(tab.page.locator("#diagonal")).not_to_be_checked()


def test_comparisons_go_when_undo_changes_what_was_compared(tab):
    tab.page.click("#tab-algorithms")
    for change in (lambda: tab.click(1, 7), lambda: tab.page.click("#diagonal")):
        change()
        tab.page.click("#compare")
        expect(tab.page.locator(".trials")).to_be_visible()
        tab.page.click("#undo")
        expect(tab.page.locator(".trials")).to_have_count(0)


def test_costs_are_compared_and_ignoring_them_is_said(blank):
    blank.page.click("[data-tool=terrain]")
    blank.drag((5, 0), (5, 11))
    blank.page.select_option("#algorithm", "bfs")
    expect(blank.page.locator("#advice")).to_contain_text("ignores costs")
    blank.page.click("#tab-algorithms")
    blank.page.click("#compare")
    expect(blank.page.locator(".trials [value=dijkstra]")).to_contain_text("22 moves, cost 26")
    expect(blank.page.locator(".trials [value=bfs]")).to_contain_text("Ignores costs")


def test_play_fetches_runs_of_frames_and_shows_them_in_order(tab):
    tab.page.click("#watch")
    tab.expect(step=0)
    tab.page.evaluate("""() => {
        window.steps = [];
        const note = () => steps.push(Number(document.querySelector("#board").dataset.step));
        document.addEventListener("maze:board", note);
    }""")
    tab.page.select_option("#speed", "4")
    tab.posts.clear()
    tab.page.click("#play")
    expect(tab.page.locator("#sentence")).to_contain_text("Solved in 38 moves")
    expect(tab.page.locator("#play")).to_have_text("Play")
    steps = tab.page.evaluate("steps")
    assert steps == sorted(steps)
    assert len(tab.posts) <= 6 < len(steps)


def test_opening_the_walls_is_one_undoable_edit(tab):
    tab.upload("1111111\n0010100\n1111111")
    expect(tab.page.locator("#pins .cross")).to_have_count(2)
    tab.page.get_by_role("button", name="Open these walls").click()
    tab.expect(status="solved", moves=6)
    tab.press("Control+z")
    tab.expect(status="no-path")


def test_checking_an_answer_draws_its_fault_or_links_its_replay(tab):
    tab.page.click("#tab-check")
    tab.page.fill("#answer-text", "RRRRRR")
    tab.page.click("#check-answer")
    expect(tab.page.locator("#verdict")).to_contain_text("crosses a wall at (3,4)")
    tab.page.click("#zoom-in")
    tab.page.click("#zoom-fit")
    tab.settle()
    expect(tab.page.locator("[data-cross='3,4']")).to_be_visible()
    tab.page.fill("#answer-text", CLASSROOM_SOLVED)
    tab.page.click("#check-answer")
    tab.page.get_by_role("link", name="Replay backtracking with RLDU").click()
    expect(tab.page.locator("#sentence")).to_contain_text("push (3,0)")


def test_generating_and_exporting(tab):
    tab.page.click("#tab-algorithms")
    tab.page.get_by_role("button", name="New").click()
    tab.page.fill("#generate-form [name=seed]", "7")
    tab.page.get_by_role("button", name="Generate").click()
    maze = generate(Recipe(21, 31, seed=7))
    assert tab.maze() == maze
    expect(tab.page.locator("#difficulty dd").first).to_have_text(str(solve(maze).moves))
    tab.page.click("#tab-check")
    assert tab.download("[formaction$='set.zip']").startswith(b"PK")
    tab.page.click("#tab-download")
    assert read_maze(tab.download("[value='maze.png']")).maze == maze


@pytest.mark.parametrize(
    ("scheme", "device"), [("dark", {}), ("light", PHONE)], ids=["desk", "phone"]
)
def test_axe_finds_nothing_and_nothing_scrolls_sideways(visit, scheme, device):
    tab = visit(color_scheme=scheme, **device)
    page = tab.page

    def audit():
        tab.settle()
        violations = Axe().run(page).response["violations"]
        assert [(v["id"], [node["html"] for node in v["nodes"]]) for v in violations] == []
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]

    for control in page.locator(".toolbar :is(button, select, input):visible").all():
        expect(control).to_be_in_viewport(ratio=1)
    audit()
    tab.upload("1011101\n1011111\n1111101\n1111111")
    tab.upload("11\n1\n11")
    audit()
    for name, button, result in (
        ("text", None, "#solution h2"),
        ("algorithms", "#compare", ".trials"),
        ("algorithms", "#replay", "#sentence"),
        ("check", "#check-answer", "#verdict"),
        ("algorithms", None, ".figures"),
        ("download", "#share", "#share-link"),
    ):
        page.click(f"#tab-{name}")
        if button:
            page.click(button)
        page.wait_for_selector(result)
        audit()
    tab.press("Escape")
    page.click("#show-help")
    audit()
