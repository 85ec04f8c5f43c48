"""What a grid's outermost cells say about how its picture was read."""

import numpy as np

from webapp.core.maze import Cell, Mask
from webapp.core.openings import is_walled, openings, ring

MOST_DOORS = 8  # a picture with more is no maze


def extent_of(mask: Mask) -> tuple[slice, slice]:
    ys, xs = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    return slice(ys[0], ys[-1] + 1), slice(xs[0], xs[-1] + 1)


def has_margin(mask: Mask) -> bool:
    return not mask[ring(mask.shape)].any()


def doors_of(walls: Mask) -> list[Cell]:
    return [door[0] for door in openings(walls)] if is_walled(walls) else []


def is_inside_out(walls: Mask) -> bool:
    """Whether the open cells are a closed outer wall, and the walls in it a maze's corridors."""
    if walls.all() or min((body := walls[extent_of(~walls)]).shape) < 7 or not has_margin(body):
        return False
    return bool(body.sum() > max(0.3 * body.size, 12 * _thin_pieces(body)))


def are_corridors(inked: Mask, marked: Mask) -> bool:
    """Whether the inked cells are corridors, whose outer wall is lost in the paper round them.

    Corridors are all one piece, however broken their rim is. Doors cut walls into several.
    """
    body = inked | marked
    if min(body.shape) < 7 or not is_walled(body) or _thin_pieces(body) > 1:
        return False
    on_post = marked[::2, ::2].copy()  # where walls would meet, so that no end would be there
    on_post[np.ix_((0, -1), (0, -1))] = False
    return len(openings(body)) > (0 if on_post.any() and body[::2, ::2].all() else 2)


def _thin_pieces(mask: Mask) -> float:
    """How many pieces there are, less their loops; infinite unless they are one cell wide."""
    if (mask[1:, 1:] & mask[1:, :-1] & mask[:-1, 1:] & mask[:-1, :-1]).any():
        return np.inf
    joins = np.count_nonzero(mask[1:] & mask[:-1]) + np.count_nonzero(mask[:, 1:] & mask[:, :-1])
    return int(np.count_nonzero(mask) - joins)  # a piece has one join fewer than it has cells


def within_solid_margin(walls: Mask) -> tuple[slice, slice]:
    """Without a margin of the walls' own colour, which would shut the doors."""
    whole = slice(0, walls.shape[0]), slice(0, walls.shape[1])
    if walls.all() or not has_margin(~walls):
        return whole
    spans = []
    for lines, span in zip((walls, walls.T), extent_of(~walls), strict=True):
        # The outer wall is the first line with an open cell if that is a door, or else the last.
        first, last = (np.count_nonzero(~lines[at]) > 2 for at in (span.start, span.stop - 1))
        spans.append(slice(span.start - int(first), span.stop + int(last)))
    rows, cols = spans
    return (rows, cols) if min(walls[rows, cols].shape) >= 7 else whole
