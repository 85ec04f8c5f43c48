"""A maze as straight strokes and patches, for every kind of picture.

One unit is a cell of `Maze.blocks`, so a room, with half of each wall beside it, is two across.
"""

from dataclasses import dataclass
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from webapp.core.errors import TooLargeError
from webapp.core.maze import Cells, Mask, Maze
from webapp.formats.picture.centring import centred, is_traced

INK, PATH, START, GOAL = "#111827", "#2563eb", "#16a34a", "#dc2626"
EARTH, FIGURE = (190, 140, 60), "#86601f"  # the dearest terrain, and the numbers written on it
PATH_WIDTH, THIN_WIDTH, END_RADIUS = 0.44, 0.22, 0.42
MAX_FIGURES = 10_000  # cells; in a larger maze they would be too small to read

Point = tuple[float, float]


def shade(cost: int, dearest: int) -> float:
    """How strongly terrain is shaded, from 0 for plain floor to 1 for the dearest."""
    return 0.2 + 0.8 * log(cost) / log(dearest) if cost > 1 else 0


def terrain_shades(maze: Maze) -> list[float]:
    """The shade of each symbol in the legend."""
    dearest = max(symbol.cost for symbol in maze.legend)
    return [shade(symbol.cost, dearest) for symbol in maze.legend]


def earth_on_white(strength: float) -> str:
    return "#" + "".join(f"{round(255 - (255 - level) * 0.7 * strength):02x}" for level in EARTH)


class Terrain(NamedTuple):
    colour: str
    patches: list[list[float]]  # x, y, width, height


@dataclass(frozen=True, eq=False)
class Sheet:
    """What to draw: a maze, perhaps a path, with walls as blocks or as thin lines."""

    maze: Maze
    path: Cells | None = None
    thin: bool = False
    title: str = ""
    footnote: str = ""  # in a PDF, opposite the caption

    @property
    def has_lines(self) -> bool:
        return self.thin or self.maze.lattice is not None

    @property
    def wall_width(self) -> float:
        return THIN_WIDTH if self.has_lines else 1

    @property
    def pitch(self) -> int:
        """The units from one cell to the next."""
        return 1 if self.maze.lattice is None else 2

    @property
    def size(self) -> tuple[int, int]:
        """Width and height."""
        return self.maze.blocks.shape[1], self.maze.blocks.shape[0]

    def centres(self, cells: NDArray[np.number] | list[tuple[int, int]]) -> list[Point]:
        places = np.reshape(cells, (-1, 2)) * self.pitch + self.pitch - 0.5
        return [(x, y) for y, x in places.tolist()]

    @property
    def corners(self) -> list[Point]:
        """The path's ends, and each of its turns."""
        if self.path is None:
            return []
        line = centred(self.maze, self.path).round(2) if is_traced(self.maze) else turns(self.path)
        return self.centres(line)

    @property
    def starts(self) -> list[Point]:
        """The start, if there is one."""
        return self.centres([self.maze.start] if self.maze.start else [])

    @property
    def goals(self) -> list[Point]:
        return self.centres(list(self.maze.goals))

    def strokes(self) -> list[list[float]]:
        """Each wall as x1, y1, x2, y2, from centre to centre, to be drawn with square caps."""
        thin = self.has_lines
        walls = _single_edged(self.maze.blocks) if thin else self.maze.blocks
        across, down = _links(walls, thin), _links(walls.T, thin)
        rows, cols = runs(across), runs(down)
        linked = np.pad(across, ((0, 0), (1, 0))) | np.pad(across, ((0, 0), (0, 1)))
        linked |= (np.pad(down, ((0, 0), (1, 0))) | np.pad(down, ((0, 0), (0, 1)))).T
        lone = np.argwhere(walls & ~linked & ~(_buried(walls) & thin))
        lines = [rows[:, [1, 0, 2, 0]], cols[:, [0, 1, 0, 2]], lone[:, [1, 0, 1, 0]]]
        strokes: list[list[float]] = (np.vstack(lines + _slants(walls) * thin) + 0.5).tolist()
        return strokes

    def terrain(self) -> list[Terrain]:
        found, margin = [], (self.pitch - 1) / 2
        for code, strength in enumerate(terrain_shades(self.maze)):
            if strength:
                row, first, end = runs(self.maze.cells == code).T * self.pitch
                boxes = [first + margin, row + margin, end - first, np.full_like(row, self.pitch)]
                found.append(Terrain(earth_on_white(strength), np.column_stack(boxes).tolist()))
        return found

    def figures(self) -> list[tuple[Point, int]]:
        """The place and cost of each cell of terrain, so that grey print shows it too."""
        costs = self.maze.costs
        if costs is None or costs.size > MAX_FIGURES:
            return []
        dear = costs > 1
        places = self.centres(np.argwhere(dear).astype(np.int32))
        return list(zip(places, costs[dear].tolist(), strict=True))

    def refuse_past(self, cells: int, kind: str) -> None:
        if self.maze.size > cells:
            raise TooLargeError(
                f"{kind} holds up to {cells:,} cells, and this maze has {self.maze.size:,}. "
                "Export it as a PNG of blocks, or as text."
            )


def _slants(walls: Mask) -> list[NDArray[np.intp]]:
    """Walls that touch only at a corner let nothing through, so a line must join them."""
    corners = walls[:-1, :-1], walls[:-1, 1:], walls[1:, :-1], walls[1:, 1:]
    top_left, top_right, bottom_left, bottom_right = corners
    falling = np.argwhere(top_left & bottom_right & ~top_right & ~bottom_left)[:, ::-1]
    rising = np.argwhere(top_right & bottom_left & ~top_left & ~bottom_right)[:, ::-1]
    down, right = np.array([0, 1]), np.array([1, 0])
    return [np.hstack([falling, falling + 1]), np.hstack([rising + down, rising + right])]


def _single_edged(walls: Mask) -> Mask:
    """Without the doubled last wall of an even-sized maze, which lines would draw as a box."""
    walls = walls.copy()
    for lines in (walls.T, walls):
        if len(lines) > 3 and lines[-1].mean() > 0.6 and (lines[-1] == lines[-2]).all():
            lines[-1] = False
    return walls


def _links(walls: Mask, thin: bool) -> Mask:
    """Which walls join the one to their right. Thin lines outline a solid mass, not hatch it."""
    links = walls[:, :-1] & walls[:, 1:]
    if not thin:
        return links
    padded = np.pad(links, ((1, 1), (0, 0)))
    return links & ~(padded[:-2] & padded[2:])


def _buried(walls: Mask) -> Mask:
    padded = np.pad(walls, 1)
    return padded[:-2, 1:-1] & padded[2:, 1:-1] & padded[1:-1, :-2] & padded[1:-1, 2:]


def runs(mask: Mask) -> NDArray[np.intp]:
    """Each horizontal run of true cells as row, first column, and one past its last."""
    width = mask.shape[1] + 1
    padded = np.zeros((len(mask), width + 1), np.bool_)
    padded[:, 1:-1] = mask
    rows, cols = np.divmod(np.flatnonzero(padded[:, 1:] != padded[:, :-1]), width)
    return np.column_stack([rows[::2], cols[::2], cols[1::2]])


def turns(path: Cells) -> Cells:
    """A path's ends and the cells where it changes direction."""
    steps = np.diff(path, axis=0)
    keep = np.ones(len(path), np.bool_)
    keep[1:-1] = (steps[1:] != steps[:-1]).any(axis=1)
    return path[keep]


def diamond(centre: Point) -> list[Point]:
    """The goal's outline. The start is a circle, so the two differ without colour."""
    (x, y), reach = centre, 15 / 32
    return [(x - reach, y), (x, y - reach), (x + reach, y), (x, y + reach)]
