"""A maze as a PNG file. One of blocks reads back as the same maze, ends included."""

import io

import numpy as np
from PIL import Image, ImageColor, ImageDraw
from PIL.PngImagePlugin import PngInfo

from webapp.formats.picture.lattice import SIZE_KEY
from webapp.formats.write import shapes
from webapp.formats.write.shapes import Sheet, diamond

MAX_THIN_CELLS = 1_100_000
PREVIEW = (1200, 630)

_FLOOR, _WALL, _PATH, _START, _GOAL = range(5)
_COLOURS = ("#ffffff", shapes.INK, shapes.PATH, shapes.START, shapes.GOAL)
_SMALLEST_DRAWN = 5  # pixels a cell; below this, a mark fills its cell


def png_file(sheet: Sheet) -> bytes:
    about = PngInfo()
    if not sheet.thin:
        about.add_text(SIZE_KEY, f"{sheet.maze.rows}x{sheet.maze.cols}")
    return _saved(_drawn(sheet, 2048), about)


def preview_file(sheet: Sheet) -> bytes:
    """The picture that a chat shows beside a link."""
    image = _drawn(sheet, 1140)
    if (factor := max(image.size) // 2400) > 1:
        image = image.resize((-(-image.width // factor), -(-image.height // factor)))
    image = image.convert("RGB")
    image.thumbnail((PREVIEW[0] - 60, PREVIEW[1] - 60), Image.Resampling.BOX)
    page = Image.new("RGB", PREVIEW, "#f1f5f9")
    page.paste(image, ((PREVIEW[0] - image.width) // 2, (PREVIEW[1] - image.height) // 2))
    return _saved(page, PngInfo())


def _saved(image: Image.Image, about: PngInfo) -> bytes:
    out = io.BytesIO()
    image.save(out, "PNG", pnginfo=about, compress_level=3)
    return out.getvalue()


def _drawn(sheet: Sheet, longest_side: int) -> Image.Image:
    maze = sheet.maze
    scale = max(1, min(48, longest_side // max(maze.rows, maze.cols)))
    cells = maze.walls.astype(np.uint8)
    if sheet.thin:
        sheet.refuse_past(MAX_THIN_CELLS, "A PNG with thin walls")
        scale = max(scale, _SMALLEST_DRAWN)
        cells[:] = _FLOOR
    elif scale < _SMALLEST_DRAWN:
        if sheet.path is not None:
            cells[sheet.path[:, 0], sheet.path[:, 1]] = _PATH
        for end in maze.ends:
            cells[end] = _START if end == maze.start else _GOAL
    size = (maze.cols * scale, maze.rows * scale)
    image = Image.fromarray(cells).resize(size, Image.Resampling.NEAREST)
    image.putpalette([level for colour in _COLOURS for level in ImageColor.getrgb(colour)])
    if scale >= _SMALLEST_DRAWN:
        _draw_shapes(ImageDraw.Draw(image), sheet, scale)
    return image


def _draw_shapes(pen: ImageDraw.ImageDraw, sheet: Sheet, scale: int) -> None:
    def box(x1: float, y1: float, x2: float, y2: float, reach: float) -> list[int]:
        near = [round((x1 - reach) * scale), round((y1 - reach) * scale)]
        thickness = max(1, round(2 * reach * scale)) - 1
        return [
            *near,
            *(
                n + round(d * scale) + thickness
                for n, d in zip(near, (x2 - x1, y2 - y1), strict=True)
            ),
        ]

    def pixels(points: list[tuple[float, float]]) -> list[tuple[float, float]]:
        return [(int(x * scale), int(y * scale)) for x, y in points]

    for x1, y1, x2, y2 in sheet.strokes() if sheet.thin else ():
        pen.rectangle(box(x1, y1, x2, y2, sheet.wall_width / 2), _WALL)
    if len(corners := sheet.corners) > 1:
        pen.line(pixels(corners), _PATH, round(shapes.PATH_WIDTH * scale), "curve")
    for row, col in sheet.maze.ends:
        if (row, col) == sheet.maze.start:
            x, y = col + 0.5, row + 0.5
            pen.ellipse(box(x, y, x, y, shapes.END_RADIUS), _START)
        else:
            pen.polygon(pixels(diamond(col, row)), _GOAL)
