"""A sharp, upright picture of a grid, read without OpenCV and down to one pixel a cell.

Runs of identical pixel rows and columns become its cells, so no wall can be lost or invented.
"""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from webapp.core.maze import Mask
from webapp.core.openings import is_walled
from webapp.formats.picture.borders import extent_of

Positions = NDArray[np.intp]
Bands = tuple[Positions, Positions]  # the heights of the rows' runs, and the widths of the columns'

SIZE_KEY = "maze-size"  # a PNG text chunk: the rows and columns that exactly fill the picture
PIXEL_NOTE = "No regular cells were found in the picture, so each pixel is one cell."


class Lattice(NamedTuple):
    """The pixel rows and columns at the cells' centres."""

    ys: Positions
    xs: Positions
    note: str = ""
    fine: bool = False  # whether its detail shows that each pixel is meant as a cell


def declared_lattice(declared: str, shape: tuple[int, ...]) -> Lattice | None:
    """That of a picture of our own, which states its rows and columns."""
    size = re.fullmatch(r"([1-9]\d{0,5})x([1-9]\d{0,5})", declared)
    if not size:
        return None
    rows, cols = int(size[1]), int(size[2])
    scale = shape[0] // rows
    if shape != (rows * scale, cols * scale):
        return None  # cropped since it was made
    return Lattice(np.arange(rows) * scale + scale // 2, np.arange(cols) * scale + scale // 2)


def find_lattice(ink: Mask) -> Lattice:
    rows, cols = extent_of(ink)
    top, left, body = rows.start, cols.start, ink[rows, cols]
    if not is_walled(body):  # with no outer wall, the paper round it is open ground
        top, left, body = 0, 0, ink
    bands = _bands(body), _bands(body.T)
    rows, cols = _within_frame(body, bands[0]), _within_frame(body.T, bands[1])
    if body[rows, cols].shape != body.shape and is_walled(body[rows, cols]):
        top, left, body = top + rows.start, left + cols.start, body[rows, cols]
        bands = _bands(body), _bands(body.T)
    bands = _ruled(bands) or bands
    counts, note = _cells_per_band(bands)
    fine = counts is None and _has_fine_detail(body)
    ys, xs = map(_centres, bands, counts or bands)
    return Lattice(ys + top, xs + left, note if counts or fine else PIXEL_NOTE, fine)


def _bands(ink: Mask) -> Positions:
    """The heights of the runs of like pixel rows."""
    return np.diff([0, *(np.flatnonzero((ink[1:] != ink[:-1]).any(axis=1)) + 1), len(ink)])


def _within_frame(ink: Mask, bands: Positions) -> slice:
    """The rows, less a line along either edge far thinner than any wall: a window's edge."""
    thin = 0.4 * bands[1:-1].min() if len(bands) > 4 else 0
    first, last = (int(bands[end]) * bool(bands[end] < thin and ink[end].all()) for end in (0, -1))
    return slice(first, len(ink) - last)


def _ruled(bands: Bands) -> Bands | None:
    """Thin walls at an exact pitch, with those restored that look just like the next corridor."""
    wall, sizes = bands[0][0], np.concatenate(bands)
    if not (wider := sizes[sizes > 2 * wall + 1]).size:
        return None
    pitch = wall + wider.min()
    edges = [np.cumsum(band) for band in bands]
    if not all(np.isin(e % pitch, (0, wall)).all() and e[-1] % pitch == wall for e in edges):
        return None
    rows, cols = (np.resize([wall, pitch - wall], 2 * (e[-1] // pitch) + 1) for e in edges)
    return (rows, cols) if min(len(rows), len(cols)) >= 5 else None


def _cells_per_band(bands: Bands) -> tuple[list[Positions] | None, str]:
    """None if the bands are no whole numbers of any cell larger than a pixel. With a note."""
    sizes = np.concatenate(bands)
    walls = np.concatenate([band[2:-1:2] for band in bands])
    corridors = np.concatenate([band[1:-1:2] for band in bands])
    alternating = all(len(band) % 2 and len(band) >= 5 for band in bands)
    if alternating and np.ptp(walls) <= 1:
        exact = not np.ptp(walls) and not np.ptp(corridors) and walls[0] != corridors[0]
        even = np.ptp(corridors) <= 2 + corridors.min() / 3
        if exact or (even and walls.mean() + 1 < corridors.mean()):
            note = "Each corridor in the picture was read as one cell wide." * int(sizes.max() < 4)
            return [np.ones_like(band) for band in bands], note
    smallest = sizes.min()
    unit = sizes[sizes <= smallest + (smallest > 2)].mean()
    for trial in (unit, np.gcd.reduce(sizes)):
        counts = [np.maximum(1, np.rint(band / trial)).astype(np.intp) for band in bands]
        error = np.abs(sizes - trial * np.concatenate(counts))
        if trial > 1 and (error <= (trial > 3) * (1 + 0.05 * sizes)).all():
            return counts, ""
    return None, ""


def _has_fine_detail(ink: Mask) -> bool:
    """Whether both walls and corridors are often one pixel wide, as with one pixel per cell."""
    rows = ink[:: len(ink) // 64 | 1]
    edges = rows[:, 1:] != rows[:, :-1]
    narrow = edges[:, 1:] & edges[:, :-1]
    corridors, walls = (np.count_nonzero(narrow & (rows[:, 1:-1] == tone)) for tone in (0, 1))
    every = np.count_nonzero(edges)
    return bool(max(ink.shape) < 32 or (corridors > 0.04 * every and walls > 0.01 * every))


def _centres(sizes: Positions, counts: Positions) -> Positions:
    widths = np.repeat(sizes / counts, counts)
    centres: Positions = (np.cumsum(widths) - widths / 2).astype(np.intp)
    return centres
