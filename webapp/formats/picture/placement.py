"""Where a maze's cells lie in its picture."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from webapp.core.maze import Cell, Mask

Numbers = NDArray[np.float64]
Points = NDArray[np.float64]  # x and y along the last axis; a pixel's middle is at a half


def upright_mesh(left: float, top: float, right: float, bottom: float) -> Points:
    return np.array([[(left, top), (right, top)], [(left, bottom), (right, bottom)]], np.float64)


def interpolated(field: NDArray[np.floating], rows: Numbers, cols: Numbers) -> Numbers:
    """The vectors of a 2-D field, at least 2 × 2, at fractional rows and columns."""
    top = np.clip(rows.astype(np.intp), 0, field.shape[0] - 2)
    left = np.clip(cols.astype(np.intp), 0, field.shape[1] - 2)
    down, across = (rows - top)[..., None], (cols - left)[..., None]
    upper = field[top, left] * (1 - across) + field[top, left + 1] * across
    lower = field[top + 1, left] * (1 - across) + field[top + 1, left + 1] * across
    return np.asarray(upper * (1 - down) + lower * down)


@dataclass(frozen=True, eq=False)
class Placement:
    """An even mesh is laid over the maze, following any tilt or curl of the page.

    `ys` and `xs` say how far down and across it the middles of the rows and columns are, from
    0 to 1.
    """

    mesh: Points
    ys: Numbers
    xs: Numbers

    def points(self, cells: NDArray[np.integer] | Numbers) -> Points:
        """The picture's x and y for each row and column, which may be fractions."""
        down = np.interp(cells[:, 0], np.arange(len(self.ys)), self.ys)
        across = np.interp(cells[:, 1], np.arange(len(self.xs)), self.xs)
        rows, cols = self.mesh.shape[:2]
        return interpolated(self.mesh, down * (rows - 1), across * (cols - 1))

    def cell_at(self, x: float, y: float) -> Cell:
        """The cell whose middle is nearest, found among ever closer samples."""
        low, high = np.zeros(2), np.array([len(self.ys), len(self.xs)]) - 1
        while True:
            axes = np.linspace(low, high, 33).round().T
            cells = np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 2)
            best = cells[self._distances(cells, x, y).argmin()]
            if (step := (high - low) / 32).max() <= 1:
                return int(best[0]), int(best[1])
            reach = np.ceil(4 * step)
            low, high = np.maximum(low, best - reach), np.minimum(high, best + reach)

    def open_cell_near(self, walls: Mask, x: float, y: float, reach: int) -> Cell | None:
        """The nearest open cell, if there is one within `reach` cells."""
        row, col = self.cell_at(x, y)
        top, left = max(row - reach, 0), max(col - reach, 0)
        cells = np.argwhere(~walls[top : row + reach + 1, left : col + reach + 1])
        if not len(cells):
            return None
        cells += (top, left)
        row, col = cells[self._distances(cells, x, y).argmin()].tolist()
        return row, col

    def distance(self, cell: Cell, x: float, y: float) -> float:
        return float(self._distances(np.array([cell]), x, y)[0])

    def fits(self, shape: tuple[int, int], size: tuple[int, int]) -> bool:
        """Whether this can place a maze of that shape in a picture of that size."""
        return (
            (self.ys.shape, self.xs.shape) == ((shape[0],), (shape[1],))
            and self.mesh.shape[2:] == (2,)
            and min(self.mesh.shape) >= 2
            and bool((np.abs(self.mesh) <= 2 * max(size)).all())
            and all(((shares >= -1) & (shares <= 2)).all() for shares in (self.ys, self.xs))
        )

    def spacing(self) -> float:
        """The usual distance from one cell to the next, in pixels."""
        across = np.linalg.norm(self.mesh[0, -1] - self.mesh[0, 0]) / len(self.xs)
        down = np.linalg.norm(self.mesh[-1, 0] - self.mesh[0, 0]) / len(self.ys)
        return float(min(across, down))

    def moved(self, scale: Numbers, offset: Numbers) -> "Placement":
        return replace(self, mesh=self.mesh * scale + offset)

    def _distances(self, cells: NDArray[np.integer] | Numbers, x: float, y: float) -> Numbers:
        return np.asarray(np.linalg.norm(self.points(cells) - (x, y), axis=1))
