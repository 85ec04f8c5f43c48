"""Finding the maze among everything else that is inked, with its inside and its doors."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from webapp.core.maze import Mask
from webapp.formats.picture import masks
from webapp.formats.picture.masks import Distances, Pieces
from webapp.formats.picture.placement import Points

_TRIES = 2  # how many of the most winding pieces of ink are tried as part of the maze
_LEAST_SHARE = 0.1  # of the picture's longer side
GAP = 0.16  # half the narrowest opening, as a share of a corridor's width


@dataclass(frozen=True, eq=False)
class Outline:
    """A likely maze. Its arrays show only `window`, the part of the picture round it."""

    window: tuple[slice, slice]
    pieces: Pieces  # of all the ink
    inside: Mask  # the walls and all that they enclose
    corridor: float  # the usual widths, in pixels
    wall: float
    has_rival: bool  # whether something as winding is elsewhere in the picture

    @property
    def pitch(self) -> float:
        return self.corridor + self.wall

    @cached_property
    def ink(self) -> Mask:
        return self.ink_within(self.inside)

    def without(self, ink: Mask) -> "Outline":
        labels = np.where(ink, 0, self.pieces.labels)
        return replace(self, pieces=self.pieces._replace(labels=labels))

    def ink_within(self, region: Mask) -> Mask:
        """Without captions, arrows and whatever else is short and sticks out of the region."""
        within = self.pieces.counts_in(masks.grown(region, self.wall))
        long = (self.pieces.extents > 4 * self.pitch) & (within > 0)
        return self.pieces.mask(long | (within > 0.9 * self.pieces.areas)) & masks.grown(region, 2)

    @cached_property
    def clearance(self) -> Distances:
        return masks.distances_to(self.ink)

    @cached_property
    def floor(self) -> Mask:
        """The inside, up to the middle of the outer wall."""
        return masks.shrunk(self.inside, max(1, 0.3 * self.wall))

    @cached_property
    def areas(self) -> Pieces:
        """The stretches of corridor that are cut off from each other."""
        return masks.pieces_of(self.floor & (self.clearance > GAP * self.corridor), 4)

    @cached_property
    def _rim(self) -> tuple[Mask, Mask]:
        """The edge of the floor, and where corridors reach it. A mere notch is no corridor."""
        rim = self.floor & ~masks.shrunk(self.floor, 1)
        sizes, mouths = self.areas.areas, self.areas.counts_in(rim)
        deep = sizes > 2 * self.corridor * np.maximum(mouths, self.corridor)
        return rim, rim & self.areas.mask(deep & (sizes > 0.02 * sizes.sum()))

    @cached_property
    def doors(self) -> Points:
        """The middle of each, from the top down."""
        gaps = masks.pieces_of(masks.grown(self._rim[1], 1))
        return gaps.middles[1:]

    @property
    def open_share(self) -> float:
        """How much of the rim is door."""
        rim, gaps = self._rim
        return int(np.count_nonzero(gaps)) / max(int(np.count_nonzero(rim)), 1)

    @property
    def is_enclosed(self) -> bool:
        return len(self.doors) <= 2 and self.open_share < 0.15

    @property
    def joined_share(self) -> float:
        """How much of the corridors is in their largest stretch."""
        return float(self.areas.areas.max() / max(self.areas.areas.sum(), 1))

    def is_winding(self) -> bool:
        """Whether this is long corridors of much the same width, as few things but mazes are."""
        main = self.areas.labels == self.areas.areas.argmax()
        widths = _widths(self.clearance, main, 0.2 * self.corridor + 1)
        if self.joined_share < 0.3 or not len(widths):
            return False
        narrow, usual, wide = np.percentile(widths, (20, 50, 80))
        area = np.count_nonzero(main)
        cramped = np.count_nonzero(main & (self.clearance < 0.75 * usual)) / area
        even = wide < 2.4 * narrow and area > 12 * usual**2 and cramped > 0.8
        outer_edge = cv2.arcLength(masks.hull_of(main), closed=True)
        return bool(even and np.count_nonzero(main & ~masks.shrunk(main, 1)) > 1.9 * outer_edge)


def outlines(ink: Mask, pieces: Pieces) -> Iterator[Outline]:
    """What may be the maze, likeliest first. `pieces` are those of `ink`."""
    edge = ink & ~masks.shrunk(ink, 1)
    lengths = pieces.counts_in(edge).astype(float)
    spans = np.maximum(pieces.boxes[:, 2:].sum(axis=1), 1)
    # A frame's edges, inner and outer, are four times its width plus its height.
    winding = lengths * np.minimum(lengths / (4 * spans), 2)
    winding[pieces.extents < _LEAST_SHARE * max(ink.shape)] = 0
    frames = np.zeros(len(lengths), np.bool_)
    for piece in np.argsort(-winding)[:6]:
        frames[piece] = winding[piece] > 0 and _is_frame(pieces, piece, lengths[piece])
    winding[frames] = 0
    for _ in range(_TRIES):
        if not winding[seed := int(winding.argmax())]:
            break
        if outline := _round(seed, ink, pieces, lengths, frames):
            yield outline
            winding[outline.pieces.counts_in(outline.inside) > 0] = 0
        winding[seed] = 0
    if masks.reaches_every_edge(ink):  # scattered blocks, with no outer wall and no outside
        size, everywhere = masks.shortest_common_run(ink), np.ones_like(ink)
        if size >= 3:
            yield Outline(masks.window_of(everywhere), pieces, everywhere, size, size, False)


def _is_frame(pieces: Pieces, piece: int, length: float) -> bool:
    """Whether a piece is a plain closed line, such as a border or the edge of the page."""
    if length > 5 * pieces.boxes[piece, 2:].sum():
        return False
    mask = pieces.labels[pieces.window(piece)] == piece
    hull = cv2.contourArea(masks.hull_of(mask))
    return cv2.contourArea(masks.contours_of(mask)[0]) > 0.95 * hull


def _widths(clearance: Distances, where: Mask, reach: float = 1) -> Distances:
    """The width of the open ground, wherever it is widest within `reach`."""
    middle = where & (clearance >= cv2.dilate(clearance, masks.square(reach))) & (clearance > 0)
    return np.asarray(2 * clearance[middle] - 1)


def _round(
    seed: int, ink: Mask, pieces: Pieces, lengths: np.ndarray, frames: Mask
) -> Outline | None:
    """The maze that a piece of wall is part of. Doors cut a maze's walls into several."""
    window = pieces.window(seed)
    own = pieces.labels[window] == seed
    wall = 2 * pieces.areas[seed] / lengths[seed]
    large = pieces.mask(pieces.extents > 3 * wall)[window]
    if not large.any():
        return None
    hull = masks.filled([masks.hull_of(own)], own.shape)
    widths = _widths(masks.distances_to(large), hull)
    if not len(widths):
        return None
    # Wide places count for more, or the many pinholes of a rough line would decide.
    widths.sort()
    weights = np.cumsum(np.sqrt(widths))
    corridor = float(widths[np.searchsorted(weights, weights[-1] / 2)])
    pitch = corridor + wall
    if corridor < max(2, wall / 3) or pieces.extents[seed] < 1.8 * pitch:
        return None
    long = pieces.extents > 1.5 * pitch
    sure = long & ~frames & (lengths > 0.15 * lengths[seed])
    sure &= pieces.boxes[:, 2:].min(axis=1) > pitch
    overlapping = np.bincount(pieces.labels[window][hull], minlength=len(sure)) > 0
    found: list[Outline] = []
    tried = np.zeros_like(sure)
    # Lines nearby may be the outer wall, or only a frame or a rule. They join if they are needed.
    for joining in (sure & overlapping, sure, long & ~frames, long):
        joining[seed] = True
        if (joining == tried).all():
            continue
        tried = joining
        walls = pieces.mask(joining)
        groups = masks.labels_of(masks.grown(walls, 0.75 * corridor + 1))
        walls &= groups == groups[window][own][0]
        rival = bool((lengths[sure & (pieces.counts_in(walls) == 0)] > lengths[seed] / 2).any())
        found.append(_enclosed(walls, pieces, corridor, wall, rival))
        if found[-1].is_enclosed:
            return found[-1]
    return min(found, key=lambda outline: outline.open_share)


def _enclosed(walls: Mask, pieces: Pieces, corridor: float, wall: float, rival: bool) -> Outline:
    """The inside is what a ball six corridors wide cannot reach from the outside."""
    radius = 3 * corridor
    window, pad = masks.window_of(walls, round(2 * (corridor + wall))), int(radius) + 3
    reached = masks.distances_to(np.pad(walls[window], pad)) > radius
    closed = (masks.distances_to(reached) > radius)[pad:-pad, pad:-pad] | walls[window]
    inside = masks.filled(masks.contours_of(closed), closed.shape)
    nearby = pieces._replace(labels=pieces.labels[window])
    return Outline(window, nearby, inside, corridor, float(wall), rival)
