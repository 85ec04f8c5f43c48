"""A picture to a Maze."""

from dataclasses import dataclass

import numpy as np

from webapp.core.maze import Cells, Maze
from webapp.core.openings import with_natural_ends
from webapp.formats.picture import lattice
from webapp.formats.read.choices import Choices, overridden


@dataclass(frozen=True, eq=False)
class Picture:
    maze: Maze
    notes: list[str]
    at: lattice.Lattice

    def pixels(self, path: Cells) -> list[list[float]]:
        """A path as x, y pixels of the picture as it is displayed."""
        points = np.column_stack([self.at.xs[path[:, 1]], self.at.ys[path[:, 0]]])
        return list(points.tolist())


def read_picture(data: bytes, choices: Choices, max_cells: int) -> Picture:
    maze, at = lattice.read_lattice(data, max_cells)
    maze, note = with_natural_ends(overridden(maze, choices))
    return Picture(maze, [text for text in (at.note, note) if text], at)
