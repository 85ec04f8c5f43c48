"""A maze as straight strokes, for the board and for every kind of picture. One unit is a cell."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from webapp.core.errors import TooLargeError
from webapp.core.maze import Cells, Mask, Maze

INK, PATH, START, GOAL = "#111827", "#2563eb", "#16a34a", "#dc2626"
PATH_WIDTH, THIN_WIDTH, END_RADIUS = 0.44, 0.22, 0.42


@dataclass(frozen=True, eq=False)
class Sheet:
    """What to draw: a maze, perhaps a path, with walls as blocks or as thin lines."""

    maze: Maze
    path: Cells | None = None
    thin: bool = False
    title: str = ""

    @property
    def wall_width(self) -> float:
        return THIN_WIDTH if self.thin else 1

    @property
    def corners(self) -> list[tuple[float, float]]:
        """The x and y of each turn of the path."""
        if self.path is None:
            return []
        return [(col + 0.5, row + 0.5) for row, col in turns(self.path).tolist()]

    def strokes(self) -> list[list[float]]:
        """Each wall as x1, y1, x2, y2, from centre to centre, to be drawn with square caps."""
        walls = _single_edged(self.maze.walls) if self.thin else self.maze.walls
        across, down = _links(walls, self.thin), _links(walls.T, self.thin)
        rows, cols = runs(across), runs(down)
        linked = np.pad(across, ((0, 0), (1, 0))) | np.pad(across, ((0, 0), (0, 1)))
        linked |= (np.pad(down, ((0, 0), (1, 0))) | np.pad(down, ((0, 0), (0, 1)))).T
        lone = np.argwhere(walls & ~linked & ~(_buried(walls) & self.thin))
        lines = [rows[:, [1, 0, 2, 0]], cols[:, [0, 1, 0, 2]], lone[:, [1, 0, 1, 0]]]
        strokes: list[list[float]] = (np.vstack(lines) + 0.5).tolist()
        return strokes

    def refuse_past(self, cells: int, kind: str) -> None:
        if self.maze.walls.size > cells:
            raise TooLargeError(
                f"{kind} holds up to {cells:,} cells, and this maze has {self.maze.walls.size:,}. "
                "Export it as a PNG of blocks, or as text."
            )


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


def diamond(left: float, top: float) -> list[tuple[float, float]]:
    """The goal's outline in a cell. The start is a circle, so the two differ without colour."""
    x, y, reach = left + 0.5, top + 0.5, 15 / 32
    return [(x - reach, y), (x, y - reach), (x + reach, y), (x, y + reach)]
