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
    joins = np.count_nonzero(body[1:] & body[:-1]) + np.count_nonzero(body[:, 1:] & body[:, :-1])
    cells = int(np.count_nonzero(body))
    thick = (body[1:, 1:] & body[1:, :-1] & body[:-1, 1:] & body[:-1, :-1]).any()
    # Each piece has one join fewer than it has cells. Corridors are a few long, thin pieces.
    return bool(not thick and cells > max(0.3 * body.size, 12 * int(cells - joins)))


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
