"""Telling ink from paper, whatever their colours and however the light falls."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from webapp.core.maze import Mask
from webapp.formats.picture import masks
from webapp.formats.picture.masks import Pixels

_STEP = 4  # light changes slowly, so it is worked out for every fourth pixel
_MOST_NOISE = 11  # of 255; what looks like more is the soft edges of close walls
_LEAST_CONTRAST = 20  # of 255


@dataclass(frozen=True, eq=False)
class Print:
    """A picture seen as dark ink on light paper. Light walls are looked for in its negative."""

    colours: Pixels
    reach: float  # anything dark and wider than this share of the picture is shadow, or the table

    @cached_property
    def paper(self) -> Pixels:
        """The colour that every fourth pixel would have with no ink on it."""
        calm = cv2.dilate(cv2.blur(self.colours, (3, 3)), masks.square(_STEP / 2))
        small = np.ascontiguousarray(calm[_STEP // 2 :: _STEP, _STEP // 2 :: _STEP])
        reach = max(small.shape) * self.reach / 2
        lightest = cv2.dilate(small, masks.square(reach))
        return np.asarray(cv2.erode(lightest, masks.square(reach + 1)), np.uint8)

    @cached_property
    def absorbed(self) -> Pixels:
        """The share of the paper's red, green and blue that each pixel lacks, of 255."""
        light = cv2.merge([np.maximum(_strongest(self.paper), 40)] * 3)
        lacking = cv2.subtract(self._enlarged(self.paper), self.colours)
        shares = np.asarray(cv2.divide(lacking, self._enlarged(light), scale=255), np.uint8)
        # Blue walls on yellow paper are darker in red and green, but lighter in blue.
        sample = self.colours[::7, ::7].reshape(-1, 1, 3)
        grey = cv2.cvtColor(sample, cv2.COLOR_RGB2GRAY).ravel()
        dark = grey <= _otsu(grey)
        if dark.any() and not dark.all():
            lighter = sample[dark, 0].mean(axis=0) > sample[~dark, 0].mean(axis=0) + 4
            shares[..., lighter] = 0
        return shares

    @cached_property
    def darkness(self) -> Pixels:
        return np.asarray(cv2.GaussianBlur(_strongest(self.absorbed), (3, 3), 0.6), np.uint8)

    @cached_property
    def _levels(self) -> tuple[float, float, float]:
        """The darkness of bare paper, its noise, and the darkness of ink."""
        height, width = self.darkness.shape
        sample = self.darkness[height // 8 : -height // 8 : 3, width // 8 : -width // 8 : 3].ravel()
        inked = sample > _otsu(sample)
        if inked.all() or not inked.any():
            return 0, 0, 0
        low, bare = np.percentile(sample[~inked], (16, 50))
        noise = min(float(bare - low), _MOST_NOISE)
        return float(low + noise), noise, float(np.percentile(sample[inked], 70))

    @cached_property
    def _nearby_ink(self) -> Pixels:
        """How dark the ink is round each pixel, since glare and blur make it paler in places."""
        bare, _, ink = self._levels
        small = cv2.dilate(self.darkness, masks.square(_STEP / 2))[::_STEP, ::_STEP]
        reach = round(max(small.shape) / 60) + 1
        darkest = cv2.blur(cv2.dilate(small, masks.square(reach)), (reach, reach))
        return self._enlarged(np.clip(darkest, round(bare + 0.4 * (ink - bare)), round(ink)))

    def ink(self, strength: float) -> Mask | None:
        """The pixels at least this share as dark as the ink. None if that is lost in noise."""
        bare, noise, ink = self._levels
        if ink - bare < _LEAST_CONTRAST or strength * (ink - bare) < 5 * noise:
            return None
        least = np.maximum(bare + strength * (np.arange(256) - bare), bare + 4 * noise + 6)
        if strength > 0.5:  # this is to drop faint lines, even where there are no others
            return self.darkness > int(least[round(ink)])
        return np.asarray(
            self.darkness > cv2.LUT(self._nearby_ink, least.clip(0, 254).astype(np.uint8))
        )

    @cached_property
    def _solid_ink(self) -> tuple[np.ndarray, ...]:
        """The places of a sample of well inked pixels."""
        bare, _, ink = self._levels
        rows, cols = np.nonzero(self.darkness[::3, ::3] >= (bare + ink) / 2)
        return rows * 3, cols * 3

    @cached_property
    def coloured(self) -> Mask:
        """The pixels of another colour than most of the ink: marks, and coloured pens."""
        # Two axes of colour, at right angles to each other and to grey.
        axes = np.array([[0.707, -0.707, 0], [0.408, 0.408, -0.816]], np.float32)
        solid = self.absorbed[self._solid_ink]
        walls, usual = np.median(solid, axis=0), np.median(solid @ axes.T, axis=0)
        if tinted := (tint := float(np.hypot(*usual))) > 25:
            axes = np.array([usual, (-usual[1], usual[0])], np.float32) / tint @ axes
        # JPEG smears colour more widely than darkness, so both are compared blurred.
        calm = np.asarray(cv2.blur(self.absorbed, (5, 5)), np.uint8)
        along, across = cv2.split(cv2.transform(calm.astype(np.float32), axes))
        # Tinted walls may show any strength of their own tint.
        apart = cv2.magnitude(np.minimum(along, 0) if tinted else along, across)
        noise = max(12 + 0.2 * tint, 3.5 * float(np.median(apart[::9, ::9])))
        clear = (apart > noise) & (apart > _strongest(calm) // 4)
        near = clear | (masks.grown(clear, 3) & (apart > noise / 2))
        if tinted:
            return near
        black = ~_strongest(~self.absorbed) >= 0.7 * walls.min()  # dark in all three, so still wall
        return np.asarray(near & ~black)

    def hides_solid_ink(self, inside: Mask) -> bool:
        """Whether something taken for paper is as dark as ink: a wall too wide for `reach`."""
        paper = self.paper[masks.shrunk(self._sampled(inside), 3)].sum(axis=1)
        if not paper.size or not inside[self._solid_ink].any():
            return False
        rows, cols = self._solid_ink
        ink = np.percentile(self.colours[rows, cols][inside[rows, cols]].sum(axis=1), 3)
        return bool(paper.min() < ink + 0.17 * (np.percentile(paper, 90) - ink))

    def is_dazzled(self, inside: Mask, pitch: float) -> bool:
        """Whether glare has burnt part of the inside to white, and left no trace of its walls."""
        within = self._sampled(inside)
        headroom = 255 - self.paper.min(axis=2)
        if not within.any() or (usual := np.median(headroom[within])) < 30:
            return False
        bare, _, ink = self._levels
        darkest = cv2.dilate(self.darkness, masks.square(0.4 * pitch))
        blank = self._sampled(darkest < bare + 0.15 * (ink - bare))
        return bool((within & blank & (headroom < usual / 4)).any())

    def _sampled(self, mask: Mask) -> Mask:
        return mask[_STEP // 2 :: _STEP, _STEP // 2 :: _STEP]

    def _enlarged(self, small: np.ndarray) -> Pixels:
        return np.asarray(cv2.resize(small, self.colours.shape[1::-1]), np.uint8)


def _strongest(colours: Pixels) -> Pixels:
    red, green, blue = cv2.split(colours)
    return np.asarray(cv2.max(cv2.max(red, green), blue), np.uint8)


def _otsu(tones: np.ndarray) -> float:
    """The tone that best parts dark from light."""
    return cv2.threshold(tones.reshape(1, -1), 0, 1, cv2.THRESH_OTSU)[0]


def with_tiles_joined(ink: Mask, pieces: masks.Pieces) -> Mask | None:
    """The ink of walls that pale grid lines cut into equal tiles, or None if it is not so cut."""
    areas, (widths, heights) = pieces.areas, pieces.boxes[:, 2:].T
    solid = (areas > 0.6 * widths * heights) & (areas >= 16)
    if solid.sum() < 12:
        return None
    tiles = solid & (np.abs(areas / np.median(areas[solid]) - 1) < 0.3)
    if tiles.sum() < 12 or areas[tiles].sum() < 0.4 * areas.sum():
        return None
    return masks.bridged(ink, np.ceil(np.median(np.minimum(widths, heights)[tiles]) / 6))
