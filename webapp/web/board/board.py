"""The board's view model: one window of a scene, as pictures, text and a few shapes.

Its size follows the screen, never the maze, and it has no element per cell.
"""

import base64
import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import ceil

import numpy as np
from markupsafe import Markup
from numpy.typing import NDArray

from webapp import options
from webapp.core.errors import MazeError
from webapp.core.maze import Maze
from webapp.formats.picture.centring import centred, is_traced
from webapp.formats.write.shapes import runs, turns
from webapp.web.board.layers import (
    Window,
    blocks_picture,
    terrain_picture,
    tints_picture,
    walls_picture,
)
from webapp.web.board.lettering import Lettering, cost_lettering, legend_facts, symbol_lettering
from webapp.web.board.scene import NO_CELLS, Scene
from webapp.web.services import services

DEFAULT_SCREEN = (1000, 740)
MAX_SCREEN = 4000  # pixels a side
LEGIBLE, DRAWABLE = 11, 4  # pixels a cell for digits, and for the path as a line
EDITABLE = 2  # pixels a cell; on smaller ones a click zooms
ALWAYS_TEXT, MAX_TEXT = 2_700, 40_000  # cells
MAX_ENDS, MAX_GLYPHS = 100, 4_000
OVERVIEW = 160  # pixels


def _numbers(values: options.Values, name: str, count: int) -> list[int] | None:
    if not (text := values.get(name, "")):
        return None
    if not re.fullmatch(",".join([r"[0-9]{1,7}"] * count), text):
        raise MazeError(f"{name} must be {count} whole numbers.")
    return [int(number) for number in text.split(",")]


@dataclass(frozen=True, eq=False)
class Board:
    scene: Scene
    window: Window
    cell_size: float

    @classmethod
    def framing(cls, scene: Scene, values: options.Values) -> "Board":
        """`window` is top,left,rows,cols (else all), and `screen` the pixels that it fills."""
        maze = scene.state.maze
        top, left, rows, cols = _numbers(values, "window", 4) or (0, 0, maze.rows, maze.cols)
        top, left = min(top, maze.rows - 1), min(left, maze.cols - 1)
        rows, cols = max(1, min(rows, maze.rows - top)), max(1, min(cols, maze.cols - left))
        screen = _numbers(values, "screen", 2) or DEFAULT_SCREEN
        width, height = (max(1, min(side, MAX_SCREEN)) for side in screen)
        size = min(width / cols, height / rows)
        window = Window(top, left, rows, cols, ceil(0.999 / size), max(2, ceil(size)))
        return cls(scene, window, size)

    @property
    def maze(self) -> Maze:
        return self.scene.state.maze

    @property
    def _shows_all(self) -> bool:
        return (self.window.rows, self.window.cols) == self.maze.shape

    @cached_property
    def _has_text(self) -> bool:
        cells = self.window.rows * self.window.cols
        return cells <= ALWAYS_TEXT or (self.cell_size >= LEGIBLE and cells <= MAX_TEXT)

    @property
    def _has_lines(self) -> bool:
        return self.cell_size >= DRAWABLE or self._has_text

    @property
    def walls(self) -> str:
        if self._has_text:  # thin walls are then lines
            return blocks_picture(self.maze.walls, self.window)
        return walls_picture(self.maze, self.window)

    @property
    def obstacles(self) -> str:
        """The walls as bits in reading order, from which the page previews strokes and moves."""
        if self.cell_size < EDITABLE:
            return ""
        window = self.window if self.maze.lattice is None else self.window.on_lattice
        return base64.b64encode(np.packbits(self.maze.blocks[window.slices]).tobytes()).decode()

    @property
    def thin_walls(self) -> str:
        """SVG path data for the walls between rooms, where they are large enough to be lines."""
        if self.maze.lattice is None or not self._has_text:
            return ""
        lattice = self.maze.lattice[self.window.on_lattice.slices]
        level, upright = runs(lattice[::2, 1::2]).tolist(), runs(lattice[1::2, ::2].T).tolist()
        return "".join(
            [f"M{first} {row}H{end}" for row, first, end in level]
            + [f"M{col} {first}V{end}" for col, first, end in upright]
        )

    @cached_property
    def terrain(self) -> str:
        return terrain_picture(self.maze, self.window)

    @cached_property
    def tints(self) -> str:
        goals = np.array(self.maze.goals[MAX_ENDS:], np.int32).reshape(-1, 2)
        crosses = self.scene.crosses[MAX_ENDS:] // (2 if self.scene.crosses_on_lattice else 1)
        lines = {
            "path": NO_CELLS if self._has_lines else self.scene.path,
            "alarm": np.vstack([crosses, goals]),
        }
        return tints_picture(self.window, self.scene.tints, lines, bold=self.cell_size < 1.6)

    @cached_property
    def overview(self) -> list[str]:
        """Pictures of the whole maze in little, once the window is less than that."""
        state, path = self.scene.state, self.scene.path
        if self._shows_all:
            return []
        thin = max(self.maze.walls.shape) > 8 * min(self.maze.walls.shape)
        window = Window.thumbnail(self.maze.rows, self.maze.cols, OVERVIEW * (4 if thin else 1))
        key = ("overview", state.linked.token)
        walls = services().cache.get(key, lambda: walls_picture(self.maze, window), len)
        # A path moves a cell at a time, so two of its cells to each pixel draw it unbroken.
        line = tints_picture(window, {}, {"path": path[:: max(1, window.pooling // 2)]})
        return list(filter(None, [terrain_picture(self.maze, window), walls, line]))

    @property
    def route(self) -> str:
        """SVG path data for the parts of the path that cross the window."""
        if not self._has_lines or len(self.scene.path) < 2:
            return ""
        window, path = self.window, self.scene.path
        spans = [slice(None)] if self._shows_all else window.crossings(path)
        corner = window.top, window.left
        parts: list[NDArray[np.number]]
        if is_traced(self.maze) and self.scene.kind == "plain":
            key = ("centred", self.scene.state.linked.token, self.scene.state.search)
            line = services().cache.get(key, lambda: centred(self.maze, path), lambda c: c.nbytes)
            parts = [(line[span] - corner).round(2) for span in spans]
        else:
            parts = [turns(path[span]) - corner for span in spans]
        return "".join("M" + " ".join(map(str, part[:, ::-1].ravel().tolist())) for part in parts)

    def glyphs(self, tint: str, shape: str) -> str:
        """SVG path data with `shape` on each cell of a tint, so that it is not colour alone."""
        if self.cell_size < LEGIBLE or tint not in self.scene.tints:
            return ""
        cells = np.argwhere(self.scene.tints[tint][self.window.slices])[:MAX_GLYPHS]
        return "".join(f"M{col} {row}{shape}" for row, col in cells.tolist())

    @property
    def legend_facts(self) -> list[str]:
        return legend_facts(self.maze)

    @cached_property
    def symbols(self) -> Lettering:
        if not self._has_text:
            return Lettering()
        return symbol_lettering(self.maze, self.window, self.scene.path)

    @cached_property
    def costs(self) -> Lettering:
        return cost_lettering(self.maze, self.window) if self._has_text else Lettering()

    @property
    def pins(self) -> list[tuple[str, tuple[float, float], str, str]]:
        """Marks that keep a visible size at any zoom: their kind, cell, and x and y."""
        scene, window = self.scene, self.window
        marked = scene.crosses[:MAX_ENDS]
        crosses = (marked - 1) / 2 if scene.crosses_on_lattice else marked
        pins: list[tuple[str, tuple[float, float]]] = [
            ("goal", goal) for goal in self.maze.goals[:MAX_ENDS]
        ]
        pins += [("start", self.maze.start)] if self.maze.start else []
        pins += [("cross", (row, col)) for row, col in crosses.tolist()]
        pins += [("current", scene.current)] if scene.current else []
        return [
            (
                kind,
                (row, col),
                _share(col, window.left, window.cols),
                _share(row, window.top, window.rows),
            )
            for kind, (row, col) in pins
            if -1 < row - window.top < window.rows and -1 < col - window.left < window.cols
        ]

    def axis(self, first: int, count: int, across: bool) -> Markup:
        """Round numbers along an axis, far enough apart to read."""
        room = 10 + 7 * len(str(first + count)) if across else 20
        steps = (digit * 10**power for power in range(8) for digit in (1, 2, 5))
        step = next(
            step for step in steps if step * self.cell_size >= room * (1 if step == 1 else 1.6)
        )
        return _numbering(first, count, step, across)


@lru_cache(256)  # the same from one click to the next
def _numbering(first: int, count: int, step: int, across: bool) -> Markup:
    label = Markup(
        '<text x="{}" y="13">{}</text>' if across else '<text x="100%" dx="-6" y="{}">{}</text>'
    )
    numbers = range(first + -first % step, first + count, step)
    return Markup().join(label.format(_share(number, first, count), number) for number in numbers)


def _share(index: float, first: int, count: int) -> str:
    return f"{100 * (index - first + 0.5) / count:.4f}%"
