"""A maze as a PNG file. One of blocks reads back as the same maze, ends included."""

import io

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw, ImageFont
from PIL.PngImagePlugin import PngInfo

from webapp.core.legend import looked_up
from webapp.formats.picture.lattice import SIZE_KEY
from webapp.formats.write import shapes
from webapp.formats.write.shapes import Point, Sheet, diamond

MAX_THIN_CELLS = 1_100_000
PREVIEW, THUMBNAIL = (1200, 630), (440, 300)

_FLOOR, _WALL, _PATH, _START, _GOAL, _FIGURE = range(6)
_COLOURS = ("#ffffff", shapes.INK, shapes.PATH, shapes.START, shapes.GOAL, shapes.FIGURE)
_SHADES = 10  # of terrain, which follow those in the palette
_SMALLEST_DRAWN = 5  # pixels a cell; below this, a mark fills its cell
_SMALLEST_FIGURED = 16


def png_file(sheet: Sheet) -> bytes:
    about = PngInfo()
    if not sheet.has_lines:
        about.add_text(SIZE_KEY, f"{sheet.maze.rows}x{sheet.maze.cols}")
    return _saved(_drawn(sheet, 2048), about)


def preview_file(sheet: Sheet) -> bytes:
    """The picture that a chat shows beside a link."""
    image = _fitted(sheet, (PREVIEW[0] - 60, PREVIEW[1] - 60))
    page = Image.new("RGB", PREVIEW, "#f1f5f9")
    page.paste(image, ((PREVIEW[0] - image.width) // 2, (PREVIEW[1] - image.height) // 2))
    return _saved(page, PngInfo())


def thumbnail_file(sheet: Sheet) -> bytes:
    return _saved(_fitted(sheet, THUMBNAIL), PngInfo())


def _fitted(sheet: Sheet, room: tuple[int, int]) -> Image.Image:
    image = _drawn(sheet, 2 * min(room))
    if (factor := max(image.size) // 2400) > 1:
        image = image.resize((-(-image.width // factor), -(-image.height // factor)))
    image = image.convert("RGB")
    image.thumbnail(room, Image.Resampling.BOX)
    return image


def _saved(image: Image.Image, about: PngInfo) -> bytes:
    out = io.BytesIO()
    image.save(out, "PNG", pnginfo=about, compress_level=3)
    return out.getvalue()


def _drawn(sheet: Sheet, longest_side: int) -> Image.Image:
    scale = max(1, min(48, longest_side // max(sheet.size)))
    if sheet.thin:
        sheet.refuse_past(MAX_THIN_CELLS, "A PNG with thin walls")
    lines = sheet.has_lines and sheet.maze.size <= MAX_THIN_CELLS
    scale = max(scale, _SMALLEST_DRAWN) if lines else scale
    image = _ground(sheet, scale, lines)
    earth = [shapes.earth_on_white(level / _SHADES) for level in range(1, _SHADES + 1)]
    palette = [level for colour in (*_COLOURS, *earth) for level in ImageColor.getrgb(colour)]
    image.putpalette(palette)
    if scale >= _SMALLEST_DRAWN:
        _draw_shapes(ImageDraw.Draw(image), sheet, scale, lines)
    return image


def _ground(sheet: Sheet, scale: int, lines: bool) -> Image.Image:
    """All that fills whole cells: terrain, blocks, and marks too small to have a shape."""
    maze = sheet.maze
    shades = [round(strength * _SHADES) for strength in shapes.terrain_shades(maze)]
    cells = looked_up(maze.cells, [_FIGURE + shade if shade else _FLOOR for shade in shades])
    if maze.lattice is not None and lines:
        rooms = _enlarged(cells, 2 * scale)
        image = Image.new("L", (rooms.width + scale, rooms.height + scale))
        image.paste(rooms, (scale // 2, scale // 2))
        return image
    if maze.lattice is not None:
        cells = np.pad(cells.repeat(2, axis=0).repeat(2, axis=1), (1, 0))
    if not lines:
        np.copyto(cells, _WALL, where=maze.blocks)
    if scale < _SMALLEST_DRAWN:
        if sheet.path is not None:
            path = sheet.path * sheet.pitch + sheet.pitch - 1
            between = (path[1:] + path[:-1]) // 2 if sheet.pitch > 1 else path[:0]
            cells[tuple(np.vstack([path, between]).T)] = _PATH
        for colour, ends in ((_GOAL, sheet.goals), (_START, sheet.starts)):
            for x, y in ends:
                cells[int(y), int(x)] = colour
    return _enlarged(cells, scale)


def _enlarged(cells: NDArray[np.uint8], scale: int) -> Image.Image:
    size = (cells.shape[1] * scale, cells.shape[0] * scale)
    return Image.fromarray(cells).resize(size, Image.Resampling.NEAREST)


def _draw_shapes(pen: ImageDraw.ImageDraw, sheet: Sheet, scale: int, lines: bool) -> None:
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

    def pixels(points: list[Point]) -> list[Point]:
        return [(int(x * scale), int(y * scale)) for x, y in points]

    if scale * sheet.pitch >= _SMALLEST_FIGURED and (figures := sheet.figures()):
        font = ImageFont.load_default(round(0.45 * scale * sheet.pitch))
        for (x, y), cost in figures:
            pen.text((x * scale, y * scale), str(cost), _FIGURE, font, "mm")
    for x1, y1, x2, y2 in sheet.strokes() if lines else ():
        if x1 == x2 or y1 == y2:
            pen.rectangle(box(x1, y1, x2, y2, sheet.wall_width / 2), _WALL)
        else:
            pen.line(pixels([(x1, y1), (x2, y2)]), _WALL, max(2, round(sheet.wall_width * scale)))
    if len(corners := sheet.corners) > 1:
        pen.line(pixels(corners), _PATH, round(shapes.PATH_WIDTH * scale), "curve")
    for goal in sheet.goals:
        pen.polygon(pixels(diamond(goal)), _GOAL)
    for x, y in sheet.starts:
        pen.ellipse(box(x, y, x, y, shapes.END_RADIUS), _START)
