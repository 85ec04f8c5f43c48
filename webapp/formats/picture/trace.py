"""A maze of any shape as a grid, as coarse as keeps every wall and every corridor."""

import cv2
import numpy as np

from webapp.core.maze import Mask
from webapp.formats.picture import masks
from webapp.formats.picture.masks import Labels
from webapp.formats.picture.outline import GAP, Outline
from webapp.formats.picture.placement import Placement, upright_mesh

_CELLS_PER_CORRIDOR = (4.5, 6, 8, 10)  # any fewer, and a corridor may be too narrow to show a path


def traced(outline: Outline, ink: Mask) -> tuple[Mask, Placement]:
    """A cell with any ink in it is a wall, so no path can cross one. So is the whole outside."""
    rows, cols = masks.window_of(outline.inside)
    blocked = (ink | ~outline.floor)[rows, cols]
    clearance, corridor = outline.clearance[rows, cols], outline.corridor
    corridors = outline.areas.mask(outline.areas.areas > corridor**2)[rows, cols]
    areas = np.where(corridors & (clearance > 0.3 * corridor), outline.areas.labels[rows, cols], 0)
    pieces = masks.labels_of(clearance <= GAP * corridor, 8) * ink[rows, cols]
    sums = cv2.integral(masks.as_bytes(blocked))
    height, width = blocked.shape
    for cells in _CELLS_PER_CORRIDOR:
        size = max(corridor / cells, 1)
        ys, xs = (np.linspace(0, n, int(n / size) + 1).round().astype(int) for n in blocked.shape)
        walls = np.diff(np.diff(sums[ys][:, xs], axis=0)) > 0
        middles = np.ix_((ys[1:] + ys[:-1]) // 2, (xs[1:] + xs[:-1]) // 2)
        # Only walls that the picture has may be joined: the outside joins all that it touches.
        inked = np.diff(np.diff(cv2.integral(masks.as_bytes(pieces > 0))[ys][:, xs], axis=0)) > 0
        whole = _is_whole(areas[middles], masks.labels_of(~walls))
        if size == 1 or (whole and _is_whole(masks.labels_of(inked, 8), pieces[middles])):
            break
    at = Placement(
        upright_mesh(cols.start, rows.start, cols.stop, rows.stop),
        (ys[1:] + ys[:-1]) / (2 * height),
        (xs[1:] + xs[:-1]) / (2 * width),
    )
    return _without_pockets(walls), at


def _is_whole(first: Labels, second: Labels) -> bool:
    """Whether each piece of the first labelling lies in a single piece of the second."""
    both = (first > 0) & (second > 0)
    pairs = np.unique(first[both].astype(np.int64) << 32 | second[both])
    return len(np.unique(pairs >> 32)) == len(pairs)


def _without_pockets(walls: Mask) -> Mask:
    """Fill the scraps of open ground in the notches of the outer wall."""
    areas = masks.pieces_of(~walls, 4)
    return ~areas.mask(areas.areas > 8)
