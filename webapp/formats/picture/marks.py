"""Dots, arrows and other small things that may show a maze's ends."""

import colorsys
from typing import NamedTuple

import numpy as np

from webapp.core.maze import Mask
from webapp.formats.picture import masks
from webapp.formats.picture.ends import Hue
from webapp.formats.picture.masks import Pixels
from webapp.formats.picture.outline import Outline

_MOST_SPOTS = 40  # more than this are decoration
_MOST_LETTERS = 4  # more than this may be the remains of faint walls


class Spot(NamedTuple):
    x: float
    y: float
    hue: Hue


class Loose(NamedTuple):
    """What stands free between thin walls."""

    short: Mask  # all that is too short to be a wall of a square maze
    signs: Mask  # dots and letters, which are no wall of any maze
    dots: list[Spot]


def marks_among(coloured: Mask) -> Mask:
    """Without what is too long to be a mark: a pen's line, or more walls."""
    pieces = masks.pieces_of(coloured)
    extents, side = pieces.extents.astype(float), max(coloured.shape)
    slender = pieces.areas < 0.3 * extents**2
    long = (extents > 0.3 * side) | (slender & (extents > 0.04 * side))
    if not long.any():
        return coloured
    # Beside long lines, scraps of colour are more of the same, and only a bold dot is a mark.
    return pieces.mask(~long & (pieces.areas > 0.55 * extents**2) & (extents > 0.012 * side))


def coloured_spots(outline: Outline, coloured: Mask, colours: Pixels) -> list[Spot]:
    """The letters of a word count as one spot."""
    groups = masks.pieces_of(masks.grown(coloured, 0.12 * outline.corridor))
    areas = groups.counts_in(coloured)
    longest = max(3 * outline.pitch, 0.08 * max(coloured.shape))
    chosen = (areas > max(8, (0.12 * outline.corridor) ** 2)) & (groups.extents < longest)
    chosen &= areas > areas[chosen].max(initial=0) / 30
    # A speck of colour that JPEG made is small, and is no clear red, green or blue.
    bold = areas > (0.3 * outline.corridor) ** 2
    faint = _spots(groups, chosen & ~bold, coloured, colours)
    return _spots(groups, chosen & bold, coloured, colours) + [s for s in faint if s.hue != "other"]


def loose_things(outline: Outline, colours: Pixels) -> Loose:
    pieces, corridor, wall = masks.pieces_of(outline.ink), outline.corridor, outline.wall
    loose = (pieces.extents < 0.9 * corridor) & (wall < 0.7 * corridor)
    shortest = pieces.boxes[:, 2:].min(axis=1)
    fullness = pieces.areas / np.maximum(pieces.extents.astype(float) ** 2, 1)
    dots = loose & (fullness > 0.6) & (shortest > max(1.3 * wall, corridor / 4))
    if (squares := dots & (fullness > 0.85)).any():  # lone blocks, if other walls are as thick
        thickest = 2 * masks.distances_to(~pieces.mask(~loose)).max()
        loose &= ~squares | (shortest > 1.3 * thickest)
        dots &= loose
    letters = loose & (pieces.extents < 0.6 * corridor) & (shortest > 1.5 * wall)
    posts = pieces.extents < 1.3 * wall
    return Loose(
        pieces.mask(loose & ~posts),
        pieces.mask(dots | (letters & (letters.sum() <= _MOST_LETTERS))),
        _spots(pieces, dots, outline.ink, colours),
    )


def _spots(pieces: masks.Pieces, chosen: Mask, mask: Mask, colours: Pixels) -> list[Spot]:
    spots = []
    for piece in np.flatnonzero(chosen).tolist() if chosen.sum() <= _MOST_SPOTS else ():
        window = pieces.window(piece)
        own = colours[window][(pieces.labels[window] == piece) & mask[window]]
        x, y = pieces.middles[piece]
        spots.append(Spot(x, y, _hue(*own.mean(axis=0))))
    return spots


def _hue(red: float, green: float, blue: float) -> Hue:
    turn, saturation, _ = colorsys.rgb_to_hsv(red, green, blue)
    degrees = 360 * turn
    if saturation < 0.2:
        return "other"
    if 70 <= degrees < 175:
        return "green"
    if 185 <= degrees < 265:
        return "blue"
    return "red" if degrees < 20 or degrees > 330 else "other"
