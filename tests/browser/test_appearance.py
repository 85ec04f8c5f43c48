"""Layout, the Share card, pages that have no maze, and paper."""

import io

import numpy as np
import pypdfium2
from PIL import Image
from playwright.sync_api import expect

from tests.browser.tab import BLANK, PHONE
from tests.helpers import bits
from webapp.core import Recipe, generate

# Those in sight that are cut short, overlap the one before, or leave the window.
CRAMPED = """(all) => all.filter((control, index) => {
    const [box, before] = [control, all[index - 1]].map((one) => one?.getBoundingClientRect());
    const overlaps = before && box.left < before.right - 1 && box.top < before.bottom - 1;
    const isCut = !control.matches("select") && control.scrollWidth > control.clientWidth;
    return isCut || overlaps || box.right > innerWidth;
}).map((control) => control.textContent.trim())"""


def test_no_control_in_the_toolbar_is_crushed_at_any_width(tab):
    controls = tab.page.locator(".toolbar :is(button, .button, select):visible")
    for width in range(900, 1460, 20):
        tab.page.set_viewport_size({"width": width, "height": 800})
        assert controls.evaluate_all(CRAMPED) == [], width


def test_a_phone_labels_its_tools_says_tap_and_shows_an_opened_panel(visit):
    tab = visit(**PHONE)
    page = tab.page
    for label in page.locator(".tools [data-tool] span").all():
        assert label.evaluate("label => getComputedStyle(label).clipPath") == "none"
    assert page.inner_text("#advice").startswith("Tap or drag")
    tab.upload(BLANK)
    page.tap("#tab-algorithms")
    expect(page.locator("#compare")).to_be_in_viewport(ratio=1)
    page.tap("#diagonal")
    headline = page.locator("#headline")
    expect(headline).to_have_text("Solved in 11 moves, cost 15.56")
    assert headline.evaluate("line => line.scrollWidth <= line.clientWidth")
    assert headline.bounding_box()["width"] < 390 - 12


def test_help_is_on_the_first_screen_and_its_request_works(tab, server):
    tab.page.get_by_role("button", name="Help").click()
    text = tab.page.get_by_role("dialog").inner_text()
    assert {"Files", "Grading", "In a terminal", "Over HTTP"} <= set(text.splitlines())
    (address,) = (word for word in text.split() if word.startswith(server.url))
    assert tab.page.request.post(address, data=BLANK).json()["moves"] == 22


def test_in_the_dark_corridors_are_still_lighter_than_walls(visit):
    tab = visit(color_scheme="dark")
    shot = Image.open(io.BytesIO(tab.page.screenshot())).convert("L")
    wall, corridor = (shot.getpixel(tab.point(row + 0.4, 3.4)) for row in (0, 3))
    assert corridor > wall + 100


def test_the_share_card_says_what_the_link_shows_and_never_goes_stale(tab):
    card = tab.page.locator("#share-card")
    tab.page.click("#watch")
    assert "step=0" in tab.share()
    expect(card).to_contain_text("the replay at step 0")
    tab.upload("11111\n10001\n11111")
    tab.share()
    expect(card).to_contain_text("has no start or goal yet")
    tab.upload("11111\n00100\n11111")
    tab.share()
    tab.page.click("#share-challenge")
    expect(card).to_contain_text("nobody can finish")
    tab.press("Control+z")
    expect(card).to_be_hidden()


def test_a_damaged_link_shows_its_error_and_a_way_on(visit, tab):
    damaged = visit(tab.page.url[:-6])
    expect(damaged.page.locator("#grid")).to_be_hidden()
    expect(damaged.page.locator("#stage")).to_contain_text("cut short or damaged")
    assert damaged.page.url == tab.page.url[:-6]
    damaged.upload(BLANK)
    damaged.click(2, 2)
    assert damaged.walls() == {(2, 2)}


def printed(tab):
    """The one page that the browser prints: whether it has the path, and how much of it is ink."""
    with pypdfium2.PdfDocument(tab.page.pdf()) as document:
        assert len(document) == 1
        red, _, blue = np.asarray(document[0].render(scale=2).to_pil().convert("RGB"), int).T
    return bool((blue - red > 150).any()), (blue < 100).mean()


def test_print_has_the_whole_maze_in_the_chosen_style(tab):
    tab.upload(bits(generate(Recipe(41, 41))))
    has_path, blocks = printed(tab)
    assert not has_path
    tab.press("+", "+")
    tab.settle()
    assert printed(tab) == (False, blocks)
    tab.page.click("#tab-download")
    tab.page.select_option("#picture-form [name=style]", "thin")
    tab.page.check("#picture-form [name=solution]")
    tab.page.evaluate("window.print = () => { document.title = 'printing'; }; null")
    tab.page.click("#print")
    expect(tab.page).to_have_title("printing")
    has_path, lines = printed(tab)
    assert has_path
    assert lines < blocks / 2
