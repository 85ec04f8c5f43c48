"""The board's pictures, as Pillow reads them."""

import base64
import io

import numpy as np
import pytest
from PIL import Image

from webapp.core import Recipe, generate
from webapp.web.board.layers import Window, blocks_picture
from webapp.web.board.png import png_url


def colours_in(url):
    data = base64.b64decode(url.removeprefix("data:image/png;base64,"))
    Image.open(io.BytesIO(data)).verify()
    return np.array(Image.open(io.BytesIO(data)).convert("RGBA"))


@pytest.mark.parametrize("count", [1, 2, 3, 4, 5, 16, 17, 256])
def test_a_picture_has_its_pixels_colours_at_any_width(count):
    dice = np.random.default_rng(count)
    palette = dice.integers(0, 256, (count, 4))
    for width in range(1, 19):
        pixels = dice.integers(0, count, (3, width), np.uint32)
        assert (colours_in(png_url(pixels, palette.tolist())) == palette[pixels]).all()


@pytest.mark.parametrize("pooling", [2, 8, 17, 18, 24, 26, 36, 300])
def test_from_far_off_walls_are_solid_floor_is_clear_and_a_maze_is_between(pooling):
    side = 2 * pooling
    maze = generate(Recipe(side + 1, side + 1, seed=1)).walls[:side, :side]
    walls = np.vstack([np.ones_like(maze), np.zeros_like(maze), maze])
    opacity = colours_in(blocks_picture(walls, Window(0, 0, *walls.shape, pooling)))[..., 3]
    assert opacity[:4, 0].tolist() == [150, 150, 0, 0]
    assert set(opacity[4:].ravel()) <= {50, 100}


@pytest.mark.parametrize("pooling", range(18, 44, 2))
def test_from_far_off_stripes_are_neither_solid_nor_clear(pooling):
    walls = np.zeros((pooling, pooling), bool)
    walls[::2] = True
    assert colours_in(blocks_picture(walls, Window(0, 0, *walls.shape, pooling)))[0, 0, 3] == 100
