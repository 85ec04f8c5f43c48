"""The main job in Firefox and in Safari's engine. With REQUIRE_BROWSERS=1, a skip is a failure."""

import os

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.engines import LAUNCHERS, missing
from tests.helpers import bits, maze_from
from webapp.core import Recipe, generate


class Window:
    def __init__(self, driver):
        self.driver = driver

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def ask(self, expression):
        script = f"const $ = (selector) => document.querySelector(selector); return {expression}"
        return self.driver.execute_script(script)

    def wait_for(self, expression):
        return WebDriverWait(self.driver, 60, 0.05).until(
            lambda _: self.ask(expression), expression
        )

    def box(self, selector):
        return self.ask(f"$('{selector}').getBoundingClientRect().toJSON()")

    def point(self, row, col):
        box, window = self.box("#grid"), self.ask("{...$('#grid').dataset}")
        return (
            box["x"] + (col - int(window["left"]) + 0.5) * box["width"] / int(window["cols"]),
            box["y"] + (row - int(window["top"]) + 0.5) * box["height"] / int(window["rows"]),
        )

    def drag(self, first, *rest):
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(*first).pointer_down()
        for point in rest:
            actions.pointer_action.move_to_location(*point)
        actions.pointer_action.pointer_up()
        actions.perform()

    def changing(self, action):
        """Do something, and wait for the link that it leads to."""
        before = self.ask("$('#board').dataset.link")
        action()
        self.wait_for(f"$('#board').dataset.link !== '{before}'")

    def assert_whole_maze_in_view(self):
        self.wait_for("$('#stage.placed.fitted') && !$('#overview')")
        grid, advice = self.box("#grid"), self.box("#advice")
        width, height = self.ask("[innerWidth, innerHeight]")
        assert 0 <= grid["left"] < grid["right"] <= min(width, self.box("#panel")["left"])
        assert self.box("#status")["bottom"] <= grid["top"] < grid["bottom"] <= advice["top"]
        assert advice["bottom"] <= height + 1
        assert grid["height"] > height / 2


@pytest.fixture(params=LAUNCHERS)
def window(request):
    if absent := missing(request.param):
        stop = pytest.fail if os.environ.get("REQUIRE_BROWSERS") else pytest.skip
        stop(f"{request.param} needs {' and '.join(absent)}, as .ci/run installs them")
    with LAUNCHERS[request.param]() as driver:
        driver.set_window_size(1280, 860)
        yield Window(driver)


# Selenium's own WebKitGTK class uses a call that Selenium has deprecated.
@pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")
def test_uploading_drawing_zooming_undoing_and_sharing(window, server, tmp_path):
    def screenshot(name):  # for a person to look at; --basetemp says where
        window.driver.save_screenshot(tmp_path / f"{name}.png")

    def maze_at(link):
        return maze_from(server.fetch(f"/m/{link.partition('/m/')[2]}/maze.txt")[1].decode())

    def on_screen():
        return maze_at(window.ask("$('#board').dataset.link"))

    window.driver.get(server.url)
    window.assert_whole_maze_in_view()
    screenshot("first")

    maze = generate(Recipe(31, 31, seed=2, loops=0.2))
    (tmp_path / "maze.txt").write_text(bits(maze))
    window.changing(lambda: window.find("#upload").send_keys(str(tmp_path / "maze.txt")))
    window.assert_whole_maze_in_view()

    # Down a column, off the board and into the text under it.
    x, y = window.point(21, 5)
    window.changing(lambda: window.drag((x, y), (x, y + 90), (x, window.box("#advice")["y"] + 40)))
    drawn = on_screen()
    assert drawn.walls[21:, 5].all()
    assert window.ask("String(getSelection())") == ""

    window.find("#zoom-in").click()
    window.wait_for("$('#overview')")
    ActionChains(window.driver).move_to_element(window.find("#grid")).perform()
    window.changing(lambda: window.drag(window.point(15, 15)))
    assert (on_screen().walls != drawn.walls).nonzero() == ([15], [15])
    screenshot("zoomed")

    undo = ActionChains(window.driver).key_down(Keys.CONTROL).send_keys("z").key_up(Keys.CONTROL)
    window.changing(undo.perform)
    window.find("#zoom-fit").click()
    window.assert_whole_maze_in_view()

    window.find("#share").click()
    link = window.wait_for("$('#share-card:popover-open #share-link')?.value")
    assert maze_at(link) == drawn
    screenshot("shared")

    window.drag(window.point(29, 1))  # which only closes the card
    window.changing(window.find("#undo").click)
    assert on_screen() == maze
    window.driver.refresh()
    window.wait_for("!$('#redo').disabled")
    window.changing(window.find("#redo").click)
    assert on_screen() == drawn
