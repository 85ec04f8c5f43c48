import io

import numpy as np
import pillow_heif
from PIL import ExifTags, Image
from playwright.sync_api import expect

from tests.browser.tab import BLANK, PHONE
from tests.pictures import circular, hexagonal, shot, square

PHOTO = shot(hexagonal()).captioned().photographed()


def upload(tab, data, control="#upload"):
    tab.page.set_input_files(control, {"name": "maze", "mimeType": "image/jpeg", "buffer": data})


def on_screen(tab, picture, point):
    box = tab.page.locator("#picture-image").bounding_box()
    scale = box["width"] / picture.image.width
    return box["x"] + point.real * scale, box["y"] + point.imag * scale


def drawn_path(tab):
    route = tab.page.locator("#picture-route:not([points=''])")
    return np.array(route.get_attribute("points").split(), float).reshape(-1, 2)


def expect_image(tab, picture):
    expect(tab.page.locator("#picture-image")).to_have_js_property(
        "naturalWidth", picture.image.width
    )


def test_a_photograph_is_shown_solved_and_can_be_saved_so(tab):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    sideways = io.BytesIO()
    PHOTO.image.rotate(90, expand=True).save(sideways, "JPEG", exif=exif)
    upload(tab, sideways.getvalue())
    path = drawn_path(tab)
    assert PHOTO.is_solved_by(path)
    expect_image(tab, PHOTO)
    red, _, blue = Image.open(io.BytesIO(tab.download("#save-picture"))).getpixel(
        tuple(path[len(path) // 2].astype(int))
    )
    assert blue > red + 100


def test_the_grid_can_be_drawn_on_and_the_picture_follows(tab):
    picture = shot(square())
    upload(tab, picture.file("JPEG"))
    before = drawn_path(tab)
    tab.page.click("[data-view=grid]")
    tab.click(1, tab.maze().start[1])  # the room behind the first door
    tab.expect(status="no-path")
    tab.page.click("[data-view=picture]")
    expect(tab.page.locator("#picture-route")).to_have_attribute("points", "")
    tab.page.click("#undo")
    assert (drawn_path(tab) == before).all()
    tab.upload(BLANK)
    expect(tab.page.locator("#picture")).to_be_hidden()
    expect(tab.page.locator("#picture-controls")).to_be_hidden()


def test_a_link_holds_the_tracing_and_not_the_picture(tab, visit):
    upload(tab, PHOTO.file("JPEG"))
    drawn_path(tab)
    other = visit(tab.share())
    other.expect(status="solved")
    expect(other.page.locator("#picture")).to_be_hidden()
    assert "." in other.route()  # smooth, and not from cell to cell


def test_taps_place_the_ends_of_a_maze_without_doors(visit):
    tab, picture = visit(**PHONE), shot(hexagonal(doors=0))
    upload(tab, picture.file("JPEG"), "#camera")
    for room, missing in ((1, "start goal"), (-2, "goal")):
        tab.expect(missing=missing)
        tab.page.touchscreen.tap(*on_screen(tab, picture, picture.plan.route[room]))
    assert picture.is_solved_by(drawn_path(tab))


def test_a_round_maze_offers_its_centre_even_as_heic(tab):
    picture, heic = shot(circular()), io.BytesIO()
    pillow_heif.from_pillow(picture.image).save(heic)
    upload(tab, heic.getvalue())
    tab.page.click("#use-centre")
    assert picture.is_solved_by(drawn_path(tab))
    expect_image(tab, picture)


def test_a_box_finds_a_maze_that_is_lost_on_its_page(tab):
    small = shot(square(), pitch=12)
    page = Image.new("RGB", (1500, 1000), "white")
    page.paste(small.image, (600, 400))
    picture = type(small)(page, small.plan, small.pitch)
    upload(tab, picture.file("JPEG"))
    expect(tab.page.locator("#picture-hint")).to_be_visible()
    tab.page.mouse.move(*on_screen(tab, picture, 580 + 380j))
    tab.page.mouse.down()
    tab.page.mouse.move(*on_screen(tab, picture, 790 + 560j))
    tab.page.mouse.up()
    assert small.is_solved_by(drawn_path(tab) - (600, 400))
    expect(tab.page.locator("#picture-hint")).to_be_hidden()
