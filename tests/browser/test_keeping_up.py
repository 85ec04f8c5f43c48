"""A slow or broken network, reloads, Back and Forward: nothing that was drawn is lost."""

import random
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.tab import BLANK
from tests.helpers import bits
from webapp.core import Recipe, generate


def test_clicks_during_a_round_trip_show_at_once_go_together_and_undo_singly(blank):
    clicks = [(3, col) for col in range(9)] + [(3, 4)] + [(7, col) for col in range(2, 12)]
    with blank.stalled():
        for cell in clicks:
            blank.click(*cell)
        inks = blank.page.eval_on_selector_all("#ink path", "all => all.map(p => p.classList[0])")
        assert inks == ["wall"] * 9 + ["open"] + ["wall"] * 10
    assert blank.walls() == set(clicks) - {(3, 4)}
    assert len(blank.posts) == 2
    expect(blank.page.locator("#ink path")).to_have_count(0)
    blank.press(*["Control+z"] * 11)
    assert blank.walls() == set(clicks[:9])


def test_undo_and_redo_share_a_request_with_the_strokes_that_they_undo(blank):
    with blank.stalled():
        for col in range(1, 5):
            blank.click(2, col)
        for button in ("#undo", "#undo", "#undo", "#redo"):
            blank.page.click(button)
        blank.click(8, 8)
        blank.page.click("#undo")
    assert (blank.walls(), len(blank.posts)) == ({(2, 1), (2, 2)}, 2)
    blank.page.click("#redo")
    assert blank.walls() == {(2, 1), (2, 2), (8, 8)}


def test_unsent_strokes_survive_a_reload(blank):
    with blank.stalled():
        blank.click(1, 1)
        blank.drag((4, 2), (4, 4))
        blank.page.reload()
    assert blank.walls() == {(1, 1), (4, 2), (4, 3), (4, 4)}
    blank.press("Control+z")
    assert blank.walls() == {(1, 1)}


def test_unsent_strokes_survive_leaving_the_site(blank):
    with blank.stalled():
        blank.click(1, 1)
        blank.page.goto("about:blank")
    blank.page.go_back()
    assert blank.walls() == {(1, 1)}


def test_a_drawing_that_was_undone_is_still_there_after_back(tab):
    tab.new(9, 9)
    tab.expect(height=9)
    for col in (1, 2, 3):
        tab.click(4, col)
    tab.press(*["Control+z"] * 4)
    tab.expect(height=13)
    tab.go(-1)
    tab.settle()
    tab.press(*["Control+y"] * 4)
    assert tab.walls() == {(4, 1), (4, 2), (4, 3)}


def test_undo_passes_over_a_stored_maze_that_was_deleted(visit, own_server, tmp_path):
    tab = visit(own_server.url)
    tab.upload(bits(generate(Recipe(201, 201))))
    tab.click(50, 51)
    tab.settle()
    stored = tab.page.url
    tab.upload(BLANK)
    subprocess.run([sys.executable, "-m", "webapp", "delete", stored], check=True)
    tab.page.click("#undo")
    tab.expect(moves=38)
    tab.page.click("#redo")
    tab.expect(height=12)


def test_undo_after_enter_in_resize_undoes_the_resize(blank):
    blank.page.fill("#resize-form [name=rows]", "5")
    blank.press("Enter")
    blank.expect(height=5)
    blank.press("Control+z")
    blank.expect(height=12)


def test_drawing_on_during_an_outage_wins_over_an_example_that_never_came(blank):
    blank.page.context.set_offline(True)
    blank.example("loops")
    expect(blank.page.locator("#connection")).to_contain_text("cannot be reached")
    blank.click(2, 2)
    expect(blank.page.locator("#notice")).to_contain_text("could not be opened")
    blank.page.context.set_offline(False)
    assert blank.walls() == {(2, 2)}


def test_drawing_on_also_wins_over_an_example_that_waits_behind_a_stroke(blank):
    blank.page.context.set_offline(True)
    blank.click(1, 1)
    expect(blank.page.locator("#connection")).to_contain_text("cannot be reached")
    blank.example("loops")
    blank.click(2, 2)
    with blank.page.expect_event("requestfailed"):
        pass  # the outage goes on
    blank.page.context.set_offline(False)
    assert blank.walls() == {(1, 1), (2, 2)}


def test_a_stroke_is_not_applied_to_a_different_maze_that_arrives_under_it(blank):
    with blank.stalled():
        blank.new(5, 5)
        blank.click(2, 2)
    assert blank.walls() == set()
    expect(blank.page.locator("#notice")).to_contain_text("stroke was left out")


def test_copy_has_every_stroke_or_copies_nothing(blank):
    page = blank.page
    page.click("#tab-text")
    expect(page.locator("#maze-text")).not_to_have_value("")
    page.evaluate("navigator.clipboard.writeText('before')")
    page.context.set_offline(True)
    blank.click(0, 3)
    expect(page.locator("#connection")).to_contain_text("cannot be reached")
    page.click("[data-copy='#maze-text']")
    expect(page.locator("#notice")).to_contain_text("Nothing was copied")
    assert page.evaluate("navigator.clipboard.readText()") == "before"
    page.context.set_offline(False)
    blank.settle()
    with blank.stalled():
        blank.click(0, 5)
        page.click("[data-copy='#maze-text']")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()")[1:12] == "00101000000"


class Model:
    """An undo list and a browser's history, both of sets of walls."""

    def __init__(self):
        self.steps, self.at = [frozenset()], 0
        self.entries, self.entry = [frozenset()], 0

    @property
    def walls(self):
        return self.steps[self.at]

    def _stand(self, at):
        self.at = at
        self.entries[self.entry] = self.walls

    def edit(self, walls):
        if walls != self.walls:
            self.steps[self.at + 1 :] = [walls]
            self._stand(self.at + 1)

    def stroke(self, cells):
        self.edit(self.walls - set(cells) if cells[0] in self.walls else self.walls | set(cells))

    def travel(self, distance):
        if 0 <= self.at + distance < len(self.steps):
            self._stand(self.at + distance)

    def new(self):
        self.entry += 1
        self.entries[self.entry :] = [frozenset()]
        self.edit(frozenset())

    def go(self, distance):
        """Back and Forward can be undone, and take nothing from Redo."""
        self.entry += distance
        walls = self.entries[self.entry]
        if walls != self.walls:
            if self.steps[self.at + 1 : self.at + 2] != [walls]:
                self.steps.insert(self.at + 1, walls)
            self._stand(self.at + 1)


def act(tab, model, dice):
    actions = ["stroke"] * 5 + ["undo", "undo", "redo", "new", "reload"]
    actions += ["back"] * 2 * (model.entry > 0)
    actions += ["forward"] * 2 * (model.entry < len(model.entries) - 1)
    action = dice.choice(actions)
    match action:
        case "stroke":
            row, col = dice.randrange(1, 11), dice.randrange(10)
            cells = [(row, col + along) for along in range(dice.randint(1, 3))]
            tab.drag(*cells)
            model.stroke(cells)
        case "undo" | "redo":
            tab.press("Control+z" if action == "undo" else "Control+y")
            model.travel(-1 if action == "undo" else 1)
        case "new":
            tab.new(12, 12)
            model.new()
        case "reload":
            tab.page.reload()
        case "back" | "forward":
            distance = -1 if action == "back" else 1
            tab.go(distance)
            model.go(distance)
    return action


@pytest.mark.parametrize("seed", [1, 2])
def test_random_input_under_latency_matches_a_model(blank, visit, seed):
    blank.new(12, 12)
    blank.settle()
    tab, model, dice = visit(blank.page.url), Model(), random.Random(seed)
    tab.slow_down(200)
    for _ in range(6):
        burst = [act(tab, model, dice) for _ in range(7)]  # with no wait for the server
        assert tab.walls() == model.walls, burst
    tab.press(*["Control+y"] * len(model.steps))
    for walls in reversed(model.steps):
        assert tab.walls() == walls
        tab.press("Control+z")
