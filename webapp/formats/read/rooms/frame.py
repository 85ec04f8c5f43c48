"""What every format of rooms does last: make a FileGrid of its lattice and the lines round it."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from webapp.core.maze import HEADER, Mask, Style
from webapp.core.meaning import SymbolGrid
from webapp.formats.read.file_grid import FileGrid
from webapp.formats.read.lines import Line

HEAD = 4_096  # characters; a format shows itself this early in a text, or is not looked for
_SIZE = re.compile(r"([0-9]{1,6})(\D{1,3})([0-9]{1,6})")


def empty_rooms(lattice: Mask) -> SymbolGrid:
    return SymbolGrid(np.zeros(lattice[1::2, 1::2].shape, np.uint8), {0: " "}, lattice)


def framed(
    grid: SymbolGrid, style: Style, above: Sequence[Line], below: Sequence[Line]
) -> FileGrid:
    """A last line above that gives the size in rooms becomes the style's header."""
    if above and (size := _SIZE.fullmatch(above[-1].text.strip())):
        rows, cols = grid.codes.shape
        orders = {(cols, rows): f"C{size[2]}R", (rows, cols): f"R{size[2]}C"}
        header = orders.get((int(size[1]), int(size[3])), "")
        if header and HEADER.fullmatch(header):
            style, above = replace(style, header=header), above[:-1]
    return FileGrid(grid, style, above, below)
