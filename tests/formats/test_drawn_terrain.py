"""Rooms, terrain and thin lines in PNG, SVG and PDF, judged by their pixels."""

import io
from dataclasses import replace

import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageDraw

from tests.helpers import maze_from
from webapp.core import Recipe, edits, generate, solve
from webapp.formats.write.exports import EXPORTS
from webapp.formats.write.shapes import Sheet


def png_of(sheet):
    return Image.open(io.BytesIO(EXPORTS["png"].write(sheet, "a4"))).convert("RGB")


def colour_at(image, sheet, x, y):
    scale = image.width / sheet.size[0]
    return image.getpixel((int(x * scale), int(y * scale)))


@pytest.mark.parametrize("seed", [3, 4, 5])
def test_thin_lines_open_no_gap_in_an_unsolvable_maze(seed):
    sheet = Sheet(generate(Recipe(21, 31, "obstacles", seed, unsolvable=True)), thin=True)
    image = png_of(sheet)
    scale = image.width // 31
    floor = image.convert("L").point(lambda grey: 255 * (grey > 50)).resize((31 * 16, 21 * 16), 0)
    inside = floor.crop((8, 8, floor.width - 8, floor.height - 8))  # no way round the outside
    ImageDraw.floodfill(inside, (2, 16), 128)
    assert scale > 16
    assert inside.getpixel((inside.width - 3, inside.height - 17)) == 255
    assert inside.getpixel((16, 16)) == 128


def test_rooms_are_drawn_with_their_walls_between_them():
    lattice = np.ones((5, 7), bool)
    lattice[1, 1:6] = lattice[1:4, 5] = False
    maze = replace(edits.blank(2, 3), lattice=lattice)
    sheet = Sheet(maze, solve(maze).path)
    image = png_of(sheet)
    assert colour_at(image, sheet, 2.5, 3.5) == (17, 24, 39)  # the wall between (1,0) and (1,1)
    assert colour_at(image, sheet, 2.5, 1.5) == (37, 99, 235)  # the path, through a doorway
    assert colour_at(image, sheet, 5.5, 3.5) == (220, 38, 38)  # the goal, in room (1,2)
    assert b'points="1.5,1.5 5.5,1.5 5.5,3.5"' in EXPORTS["svg"].write(sheet, "a4")


def test_dearer_terrain_is_darker_and_shows_its_cost():
    sheet = Sheet(maze_from("S~^.\n#..E", cost="~:3,^:47"))
    image = png_of(sheet)
    floor, cheap, dear = (sum(colour_at(image, sheet, x + 0.1, 0.1)) for x in (3, 1, 2))
    assert floor > cheap > dear
    assert b">47</text>" in EXPORTS["svg"].write(sheet, "a4")
    document = pypdfium2.PdfDocument(EXPORTS["pdf"].write(sheet, "a4"))
    assert "47" in document[0].get_textpage().get_text_bounded()
    document.close()
