"""The path is drawn on its own cells, and only there, in every picture and on the board."""

import base64
import io
import re
from itertools import pairwise

import networkx as nx
import numpy as np
import pypdfium2
import pytest
from PIL import Image

from tests.helpers import bits, graph_of
from tests.web.actions import attribute, look, shared
from webapp.core import Recipe, generate

# Square, so that swapping rows for columns draws a wrong path and does not merely crash.
MAZE = """\
#######
#S....#
#####.#
#...#.#
#.###.#
#..E..#
#######
"""
PATH = [(1, 1), (1, 2), (1, 3), (1, 4), (1, 5), (2, 5), (3, 5), (4, 5), (5, 5), (5, 4), (5, 3)]
BETWEEN_THE_ENDS = set(PATH[1:-1])


def true_cells(mask):
    return {(row, col) for row, col in np.argwhere(mask).tolist()}


def is_blue(pixels):
    red, green, blue = np.moveaxis(pixels[..., :3].astype(int), -1, 0)
    return (blue > red + 100) & (blue > green + 60)


def blue_cells(image, side):
    """The cells whose centre is blue, in a picture of a walled square maze."""
    pixels = np.asarray(image.convert("RGB"))
    dark = pixels.max(axis=2) < 90
    centres = []
    for counts in (dark.sum(axis=1), dark.sum(axis=0)):
        first, last = np.flatnonzero(counts > 0.9 * counts.max())[[0, -1]]  # the outer wall
        centres.append((first + (np.arange(side) + 0.5) * (last + 1 - first) / side).astype(int))
    return true_cells(is_blue(pixels[np.ix_(*centres)]))


def cells_along(points):
    """The cells under a line that is given as x, y, x, y and so on."""
    corners = np.array(re.findall(r"-?[\d.]+", points), float).reshape(-1, 2)[:, ::-1]
    return {
        tuple(cell)
        for start, end in pairwise(np.floor(corners).astype(int))
        for cell in np.linspace(start, end, abs(end - start).max() + 1).round().astype(int).tolist()
    }


def picture(reply, after):
    """The first picture in a reply that follows some text."""
    data = re.search(f'{after}.*?base64,([^"]*)', reply.text, re.DOTALL)[1]
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(data))).convert("RGBA"))


def route(reply):
    return re.search(r'id="route" d="([^"]*)"', reply.text)[1]


@pytest.fixture
def link(client):
    return shared(client, MAZE)


@pytest.fixture(scope="module")
def large():
    """A maze with too many cells to draw its path as a line, and that path."""
    maze = generate(Recipe(421, 421, "kruskal", seed=1))
    return bits(maze), nx.shortest_path(graph_of(maze.walls), maze.start, maze.goals[0])


@pytest.mark.parametrize("file", ["maze.png?solution=1", "preview.png"])
def test_a_png(client, link, file):
    image = Image.open(io.BytesIO(client.get(f"{link}/{file}").data))
    assert blue_cells(image, 7) == BETWEEN_THE_ENDS


def test_a_png_of_few_pixels_a_cell(client, large):
    text, path = large
    image = Image.open(io.BytesIO(client.get(f"{shared(client, text)}/maze.png?solution=1").data))
    assert blue_cells(image, 421) == set(path[1:-1])


def test_a_pdf(client, link):
    with pypdfium2.PdfDocument(client.get(f"{link}/maze.pdf?solution=1").data) as document:
        assert blue_cells(document[0].render().to_pil(), 7) == BETWEEN_THE_ENDS


def test_an_svg(client, link):
    svg = client.get(f"{link}/maze.svg?solution=1").text
    assert cells_along(re.search('id="solution" points="([^"]*)"', svg)[1]) == set(PATH)


def test_the_board(client, link):
    assert cells_along(route(client.get(link))) == set(PATH)


def test_a_zoomed_board_counts_from_its_windows_corner(client, link):
    drawn = cells_along(route(look(client, link, window="1,3,3,4")))
    assert {(row, col) for row, col in drawn if 0 <= row < 3 and 0 <= col < 4} == {
        (0, 0), (0, 1), (0, 2), (1, 2), (2, 2),
    }  # fmt: skip


def test_a_board_zoomed_far_out(client, large):
    text, path = large
    reply = look(client, shared(client, text), screen="900,900")
    assert true_cells(is_blue(picture(reply, 'id="tints"'))) == set(path)


def test_a_board_with_several_cells_to_a_pixel(client, large):
    text, path = large
    blue = is_blue(picture(look(client, shared(client, text), screen="150,150"), 'id="tints"'))
    pixels = {(row // 3, col // 3) for row, col in path}
    assert pixels <= true_cells(blue)
    assert blue.sum() <= 4 * len(pixels)  # the line is widened, so that it shows


def test_the_axes_number_the_rows_and_columns_in_view(client, link):
    def labels(reply, axis, place):
        svg = re.search(f'class="axis {axis}".*?</svg>', reply.text, re.DOTALL)[0]
        found = re.findall(rf'<text[^>]* {place}="([\d.]+)%"[^>]*>(\d+)<', svg)
        return {int(number): round(float(percent)) for percent, number in found}

    assert list(labels(client.get(link), "across", "x")) == list(range(7))
    zoomed = look(client, link, window="3,1,2,5")
    assert labels(zoomed, "across", "x") == {1: 10, 2: 30, 3: 50, 4: 70, 5: 90}
    assert labels(zoomed, "down", "y") == {3: 25, 4: 75}


def test_a_replys_size_follows_the_screen_not_the_maze(client):
    def size(side, **view):
        reply = look(client, links[side], **view)
        assert (attribute(reply, "status"), attribute(reply, "height")) == ("solved", str(side))
        assert len(re.findall(r"<\w", reply.text)) < 2_000
        return len(reply.data)

    links = {side: shared(client, bits(generate(Recipe(side, side)))) for side in (401, 1201)}
    assert size(1201, screen="200,200") < 3 * size(401, screen="200,200")  # nine times the cells
    assert size(1201, screen="200,200") < size(1201, screen="800,800") / 3
    assert size(1201, window="300,200,90,160", screen="1920,1080") < 100_000
