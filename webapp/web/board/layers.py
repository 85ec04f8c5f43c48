"""The small paletted pictures that colour the board, as data URLs."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from webapp.core.legend import looked_up
from webapp.core.maze import Cells, Mask, Maze
from webapp.formats.write.shapes import EARTH, runs, terrain_shades
from webapp.web.board.png import Colour, png_url

WALL = (30, 41, 59)  # as --wall in base.css, in either theme
SHADES, TERRAIN_SHADES = 4, 15
SAMPLED_ROWS = 6  # of a pixel that covers many more; they are enough to tell its shade
# Translucent, so that they suit either theme. Later ones are drawn over earlier ones.
TINTS: dict[str, Colour] = {
    "none": (0, 0, 0, 0),
    "visited": (16, 200, 160, 85),
    "dead": (244, 63, 94, 70),
    "frontier": (245, 158, 11, 170),
    "answer": (139, 92, 246, 150),
    "path": (47, 123, 255, 255),
    "alarm": (239, 68, 68, 255),
}


@dataclass(frozen=True)
class Window:
    """Some cells of a maze, and how many of them go to one side of a pixel."""

    top: int
    left: int
    rows: int
    cols: int
    pooling: int = 1
    room_pixels: int = 2  # across one room and its wall, where walls are thin

    @classmethod
    def thumbnail(cls, rows: int, cols: int, pixels: int) -> "Window":
        side = max(rows, cols)
        return cls(0, 0, rows, cols, -(-side // pixels), max(2, pixels // side))

    @property
    def on_lattice(self) -> "Window":
        """The same rooms, with the walls round them."""
        size = 2 * self.rows + 1, 2 * self.cols + 1
        return Window(2 * self.top, 2 * self.left, *size, 2 * self.pooling - (self.pooling == 1))

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(self.top, self.top + self.rows), slice(self.left, self.left + self.cols)

    @property
    def shape(self) -> tuple[int, int]:
        return -(-self.rows // self.pooling), -(-self.cols // self.pooling)

    def within(self, cells: Cells) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """The rows and columns, from the window's corner, of the cells that lie in it."""
        rows, cols = cells[:, 0] - self.top, cells[:, 1] - self.left
        inside = (rows >= 0) & (rows < self.rows) & (cols >= 0) & (cols < self.cols)
        return rows[inside], cols[inside]

    def crossings(self, path: Cells) -> list[slice]:
        """The stretches of a path that pass through it."""
        shown = np.ones(len(path) - 1, np.bool_)  # for each move
        for places, span in zip(path.T, self.slices, strict=True):
            for outside in (places < span.start, places >= span.stop):
                shown &= ~(outside[:-1] & outside[1:])
        return [slice(first, last + 1) for _, first, last in runs(shown[np.newaxis]).tolist()]

    def counts(self, mask: Mask, rows: range | None = None) -> NDArray[np.uint8 | np.uint32]:
        """How many true cells each pixel covers, in all of its rows or only in some."""
        cells, step = mask[self.slices].view(np.uint8), self.pooling
        if step == 1:
            return cells
        rows = rows or range(min(step, self.rows))
        bands = np.zeros((self.shape[0], self.cols), np.uint8 if len(rows) < 256 else np.uint32)
        for offset in rows:
            part = cells[offset::step]
            bands[: len(part)] += part
        counts = np.zeros(self.shape, np.uint8 if step < 8 else np.uint32)
        for offset in range(min(step, self.cols)):
            columns = bands[:, offset::step]
            counts[:, : columns.shape[1]] += columns
        return counts


def walls_picture(maze: Maze, window: Window) -> str:
    if maze.lattice is None:
        return blocks_picture(maze.walls, window)
    if window.pooling > 1:
        return blocks_picture(maze.blocks, window.on_lattice)
    walls = maze.blocks[window.on_lattice.slices]
    for axis, count in enumerate(walls.shape):
        walls = walls.repeat(np.resize([1, window.room_pixels - 1], count), axis)
    return blocks_picture(walls, Window(0, 0, *walls.shape))


def terrain_picture(maze: Maze, window: Window) -> str:
    if maze.costs is None:
        return ""
    levels = [round(strength * TERRAIN_SHADES) for strength in terrain_shades(maze)]
    sample = maze.cells[window.slices][:: window.pooling, :: window.pooling]
    palette = [(*EARTH, 170 * level // TERRAIN_SHADES) for level in range(TERRAIN_SHADES + 1)]
    return png_url(looked_up(sample, levels), palette)


def blocks_picture(walls: Mask, window: Window) -> str:
    if window.pooling == 1:
        return png_url(window.counts(walls), [(*WALL, 0), (*WALL, 255)])
    rows = range(min(window.pooling, window.rows))
    if len(rows) >= 3 * SAMPLED_ROWS:  # an odd stride meets as many rows of wall as of corridor
        rows = rows[:: (len(rows) // SAMPLED_ROWS - 1) | 1][:SAMPLED_ROWS]
    area = len(rows) * min(window.pooling, window.cols)
    shades = (window.counts(walls, rows) * (SHADES - 1) + area // 2) // area
    return png_url(shades, [(*WALL, 150 * shade // (SHADES - 1)) for shade in range(SHADES)])


def tints_picture(
    window: Window, areas: Mapping[str, Mask], lines: Mapping[str, Cells], bold: bool = False
) -> str:
    """`bold` widens the lines by a pixel, so that they show however far out the view is."""
    if not areas and not any(map(len, lines.values())):
        return ""
    names = [name for name in TINTS if name == "none" or name in areas or len(lines.get(name, ()))]
    pixels = np.zeros(window.shape, np.uint8)
    for code, name in enumerate(names):
        if name in areas:
            np.maximum(pixels, (window.counts(areas[name]) > 0) * np.uint8(code), out=pixels)
        elif name in lines:
            rows, cols = window.within(lines[name])
            line = np.zeros_like(pixels)
            line[rows // window.pooling, cols // window.pooling] = code
            if bold:
                line[1:] |= line[:-1].copy()
                line[:, 1:] |= line[:, :-1].copy()
            np.maximum(pixels, line, out=pixels)
    return png_url(pixels, [TINTS[name] for name in names])
