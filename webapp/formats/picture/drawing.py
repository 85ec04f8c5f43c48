"""A maze's path and ends, laid over the picture that it came from."""

import io
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from webapp.core.maze import Cells, Maze
from webapp.formats.picture.centring import centred, is_traced
from webapp.formats.picture.decoding import Decoded
from webapp.formats.picture.placement import Placement, Points
from webapp.formats.write import shapes

MAX_ENDS = 100  # goals that are drawn
_SMOOTHED_PIXELS = 16_000_000  # edges are smoothed by drawing larger, up to this size


class Overlay(NamedTuple):
    """All in pixels of the picture as it is displayed."""

    line: Points
    starts: Points
    goals: Points
    width: float  # of the line
    radius: float  # of an end

    @classmethod
    def of(cls, maze: Maze, path: Cells, at: Placement) -> "Overlay":
        corridor = at.spacing() * (3.4 if is_traced(maze) else 1)
        starts, goals = (
            at.points(np.reshape(ends, (-1, 2)))
            for ends in ([maze.start] if maze.start else [], maze.goals[:MAX_ENDS])
        )
        line = at.points(centred(maze, path))
        longest = float(np.ptp(at.mesh, axis=(0, 1)).max())
        width = min(0.45 * corridor, longest / 60)
        return cls(line, starts, goals, max(width, 1), max(1.4 * width, 0.5))

    def diamond(self, x: float, y: float) -> list[tuple[float, float]]:
        """The goal's outline. The start is a circle, so the two differ without colour."""
        reach = 1.2 * self.radius
        return [(x - reach, y), (x, y - reach), (x + reach, y), (x, y + reach)]


def drawn_on(picture: Decoded, overlay: Overlay) -> Image.Image:
    image = picture.image.convert("RGB")
    fine = max(1, min(4, int((_SMOOTHED_PIXELS / (image.width * image.height)) ** 0.5)))
    if overlay.width < 2:
        fine = 1
    scale = fine * image.width / picture.size[0]
    line = (overlay.line * scale).astype(int).ravel().tolist()

    def paint(colour: str, with_line: bool, starts: Points, goals: Points, rim: float = 0) -> None:
        stencil = Image.new("L", (image.width * fine, image.height * fine))
        pen, wider = ImageDraw.Draw(stencil), overlay._replace(radius=overlay.radius + rim)
        if with_line and len(line) > 2:
            width = max(1, round((overlay.width + 2 * rim) * scale))
            pen.line(line, 255, width)
            for corner in zip(line[::2], line[1::2], strict=True) if width > 2 else ():
                pen.circle(corner, width / 2 - 0.5, 255)
        for x, y in (starts * scale).astype(int).tolist():
            pen.circle((x, y), int(wider.radius * scale), 255)
        for goal in goals.tolist():
            pen.polygon([(x * scale, y * scale) for x, y in wider.diamond(*goal)], 255)
        image.paste(colour, mask=stencil.reduce(fine))

    none = overlay.starts[:0]
    if overlay.width >= 4:  # a white rim shows the line on any colour
        paint("white", True, overlay.starts, overlay.goals, rim=overlay.width / 5)
    paint(shapes.PATH, True, none, none)
    paint(shapes.START, False, overlay.starts, none)
    paint(shapes.GOAL, False, none, overlay.goals)
    return image


def encoded(image: Image.Image, kind: str) -> bytes:
    """`kind` is Pillow's name for a format."""
    out = io.BytesIO()
    image.save(out, kind, quality=88, compress_level=3)
    return out.getvalue()
