import io
import json
import struct
import subprocess
import sys
import zlib
from contextvars import copy_context
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
from hypothesis import given
from PIL import Image, ImageOps

from tests.helpers import CLASSROOM, bits, maze_from, mazes
from webapp.core import MazeError, Recipe, TooLargeError, edits, generate, solve
from webapp.core.limits import MAX_CELLS, work_listener
from webapp.formats import Choices, read_maze
from webapp.formats.picture.decoding import decode
from webapp.formats.write.exports import EXPORTS
from webapp.formats.write.shapes import Sheet

MAZE = maze_from(CLASSROOM)


def drawn(wall=1, corridor=1, margin=0, maze=MAZE):
    pixels = np.where(maze.walls, 0, 255).astype(np.uint8)
    for axis in (0, 1):
        pixels = np.repeat(pixels, np.resize([wall, corridor], pixels.shape[axis]), axis)
    return ImageOps.expand(Image.fromarray(pixels), margin, 255)


def file(image, kind="PNG"):
    out = io.BytesIO()
    image.save(out, kind)
    return out.getvalue()


def transparent(image, ink):
    layer = Image.new("RGBA", image.size, ink)
    layer.putalpha(ImageOps.invert(image))
    return layer


PICTURES = {
    **{kind: file(drawn(), kind) for kind in ("PNG", "GIF", "BMP")},
    "one bit": file(drawn().convert("1")),
    "sixteen bits": file(Image.fromarray(np.asarray(drawn()).astype(np.uint16) * 257)),
    "a pixel a cell, with a margin": file(drawn(margin=3)),
    "doubled": file(drawn(2, 2)),
    "enlarged, with a margin": file(drawn(9, 9, 13).convert("RGB")),
    "stretched unevenly": file(drawn().resize((113, 98), Image.Resampling.NEAREST)),
    "thin walls": file(drawn(2, 14, 5)),
    "hairlines": file(drawn(1, 9)),
    "barely thinner walls": file(drawn(2, 3)),
    "smoothed": file(drawn(10, 10, 20).resize((301, 269), Image.Resampling.BICUBIC)),
    "smoothed thin walls": file(drawn(4, 20, 20).resize((290, 254), Image.Resampling.BICUBIC)),
    "transparent": file(transparent(drawn(3, 12, 4), "black")),
    "white on transparent": file(transparent(drawn(3, 12, 4), "white")),
    "grey on cream": file(ImageOps.colorize(drawn(8, 8, 8), "#444", "#fff8e0")),
}


@pytest.mark.parametrize("kind", PICTURES)
def test_the_classroom_maze_as_a_picture(kind):
    assert read_maze(PICTURES[kind]).maze == MAZE


def test_a_thin_wall_line_that_looks_like_the_corridor_beside_it_is_still_a_cell():
    maze = maze_from("11111\n00001\n11101\n10000\n11111")
    assert read_maze(file(drawn(2, 10, 4, maze))).maze == maze


@pytest.mark.parametrize("sizes", [(6, 6), (6, 6, 15), (2, 14, 6)])
def test_white_walls_on_black(sizes):
    assert read_maze(file(ImageOps.invert(drawn(*sizes)))).maze == MAZE


def test_the_wall_option_says_whether_dark_or_light_is_the_wall():
    assert (read_maze(file(drawn(6, 6)), Choices(wall="0")).maze.walls == ~MAZE.walls).all()
    negative = file(ImageOps.invert(drawn(6, 6)))
    assert (read_maze(negative, Choices(wall="1")).maze.walls == ~MAZE.walls).all()


def test_a_sharp_picture_needs_no_opencv():
    code = (
        "import sys; from webapp.formats import read_maze; read_maze(sys.stdin.buffer.read()); "
        "assert 'cv2' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], input=exported("png", thin=True), check=True)


def test_a_map_of_caves_keeps_a_cell_for_each_pixel():
    noise = np.random.default_rng(1).integers(0, 256, (16, 16), np.uint8)
    rock = np.asarray(Image.fromarray(noise).resize((150, 150), Image.Resampling.BICUBIC)) > 150
    reading = read_maze(file(Image.fromarray(~rock)))
    assert (reading.maze.walls == rock).all()
    assert "each pixel is one cell" in reading.notes[0]


@pytest.mark.parametrize(
    ("size", "limit"), [((60_000, 60_000), "40,000,000"), ((1, 4 * 10**7), "a side")]
)
def test_a_huge_picture_is_refused_from_its_header(size, limit):
    header = b"IHDR" + struct.pack(">IIBBBBB", *size, 1, 0, 0, 0, 0)
    small = file(drawn().convert("1"))
    with pytest.raises(TooLargeError, match=limit):
        read_maze(small[:12] + header + zlib.crc32(header).to_bytes(4) + small[33:])


@pytest.mark.parametrize("kind", ["PNG", "GIF", "BMP", "JPEG", "WEBP"])
def test_a_picture_that_is_cut_short_says_so(kind):
    whole = file(drawn(9, 9), kind)
    with pytest.raises(MazeError, match="damaged"):
        read_maze(whole[: len(whole) // 2])


def test_a_server_hears_of_the_pixels_before_they_are_decoded():
    heard = []
    context = copy_context()
    context.run(work_listener.set, heard.append)
    with pytest.raises(MazeError, match="damaged"):
        context.run(read_maze, file(Image.new("1", (3000, 2000)))[:100])
    assert heard == [6_000_000]


def test_a_large_jpeg_is_reduced_as_it_is_decoded():
    picture = decode(file(Image.new("L", (6400, 800)), "JPEG"), MAX_CELLS)
    assert (picture.size, picture.image.size) == ((6400, 800), (3200, 400))


def exported(kind, maze=MAZE, solved=False, thin=False, paper="a4"):
    return EXPORTS[kind].write(Sheet(maze, solve(maze).path if solved else None, thin), paper)


@given(mazes(12, densities=(0, 0.3, 0.7)))
def test_a_block_png_uploads_back_with_its_ends(maze):
    assert read_maze(exported("png", maze)).maze.same_puzzle(maze)


@pytest.mark.parametrize("size", [(20, 30), (601, 601), (3, 3001)])
def test_a_block_png_survives_an_image_editor(size):
    maze = edits.swapped(generate(Recipe(*size)))
    assert read_maze(exported("png", maze)).maze == maze
    assert (
        read_maze(file(Image.open(io.BytesIO(exported("png", maze))).convert("RGB"))).maze == maze
    )


def test_a_thin_png_uploads_back_too():
    assert read_maze(exported("png", thin=True)).maze == MAZE


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_rendered_pdf_shows_the_same_walls(paper):
    maze = generate(Recipe(15, 15, "obstacles", 3))
    with pypdfium2.PdfDocument(exported("pdf", maze, paper=paper)) as pdf:
        assert round(pdf[0].get_width()) == {"a4": 595, "letter": 612}[paper]
        page = pdf[0].render(2).to_pil().convert("RGB")
    dark = np.asarray(page).max(axis=2)[140:-140] < 90
    rows, cols = np.flatnonzero(dark.any(axis=1)), np.flatnonzero(dark.any(axis=0))
    ys, xs = (np.linspace(axis[0], axis[-1], 31)[1::2].astype(int) for axis in (rows, cols))
    assert (dark[ys][:, xs] == maze.walls).all()


def test_an_svg_has_the_solution_only_when_asked():
    def ids(solved):
        return {part.get("id") for part in ElementTree.fromstring(exported("svg", solved=solved))}

    assert ids(True) - ids(False) == {"solution"}


def test_exports_for_code():
    assert json.loads(exported("json", solved=True))["grid"] == MAZE.walls.astype(int).tolist()
    assert exported("csv").decode() == bits(MAZE, ",")
    moved = edits.with_start(MAZE, (5, 5))
    for kind in ("json", "csv"):
        assert read_maze(exported(kind, moved)).maze.same_puzzle(moved)


@pytest.mark.parametrize("kind", ["pdf", "svg"])
def test_a_picture_too_large_for_its_format_is_refused(kind):
    with pytest.raises(TooLargeError, match="Export it as"):
        exported(kind, edits.blank(1500, 1500))
