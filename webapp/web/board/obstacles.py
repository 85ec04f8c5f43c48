"""The walls of a window as bits, from which the page previews a stroke or a player's move."""

import base64

import numpy as np

from webapp.core.maze import Maze
from webapp.web.board.layers import Window

EDITABLE = 2  # pixels a cell; on smaller ones a click zooms


def obstacle_bits(maze: Maze, window: Window, cell_size: float) -> str:
    """Base 64 of a bit for each cell in reading order, or for each place on the rooms' lattice."""
    if cell_size < EDITABLE:
        return ""
    rows, cols = window.slices
    if maze.lattice is not None:
        rows, cols = (slice(2 * span.start, 2 * span.stop + 1) for span in (rows, cols))
    return base64.b64encode(np.packbits(maze.blocks[rows, cols]).tobytes()).decode()
