"""OpenCV's operations on masks, taking and giving arrays of booleans."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from webapp.core.maze import Mask

Pixels = NDArray[np.uint8]
Distances = NDArray[np.float32]
Labels = NDArray[np.int32]


class Pieces(NamedTuple):
    """The connected pieces of a mask. Piece 0 is the background, and is given no size."""

    labels: Labels
    boxes: NDArray[np.int32]  # left, top, width and height
    areas: NDArray[np.int32]
    middles: NDArray[np.float64]  # x and y

    @property
    def extents(self) -> NDArray[np.int32]:
        return np.asarray(self.boxes[:, 2:].max(axis=1))

    def mask(self, chosen: Mask) -> Mask:
        """The pixels of the chosen pieces."""
        return np.take(np.append(False, chosen[1:]), self.labels)

    def counts_in(self, mask: Mask) -> NDArray[np.intp]:
        """How many pixels of each piece the mask holds."""
        counts = np.bincount(self.labels[mask], minlength=len(self.areas))
        counts[0] = 0
        return counts

    def window(self, piece: int) -> tuple[slice, slice]:
        left, top, width, height = self.boxes[piece].tolist()
        return slice(top, top + height), slice(left, left + width)


def as_bytes(mask: Mask) -> Pixels:
    return np.ascontiguousarray(mask).view(np.uint8)


def pieces_of(mask: Mask, connectivity: int = 8) -> Pieces:
    _, labels, stats, middles = cv2.connectedComponentsWithStats(
        as_bytes(mask), connectivity=connectivity
    )
    stats[0] = 0
    sizes = np.asarray(stats, np.int32)
    return Pieces(
        np.asarray(labels, np.int32),
        sizes[:, :4],
        sizes[:, 4],
        np.asarray(middles + 0.5, np.float64),
    )


def labels_of(mask: Mask, connectivity: int = 4) -> Labels:
    labels = cv2.connectedComponents(as_bytes(mask), connectivity=connectivity)[1]
    return np.asarray(labels, np.int32)


def square(reach: float) -> Pixels:
    return np.ones((2 * round(reach) + 1,) * 2, np.uint8)


def grown(mask: Mask, reach: float) -> Mask:
    return cv2.dilate(as_bytes(mask), square(reach)).view(np.bool_)


def shrunk(mask: Mask, reach: float) -> Mask:
    """What lies beyond the picture counts as outside the mask."""
    border = {"borderType": cv2.BORDER_CONSTANT, "borderValue": 0}
    return np.asarray(cv2.erode(as_bytes(mask), square(reach), **border)).view(np.bool_)  # type: ignore[call-overload]


def bridged(mask: Mask, reach: float) -> Mask:
    """With its gaps of up to twice `reach` filled."""
    return ~grown(~grown(mask, reach), reach)


def distances_to(mask: Mask) -> Distances:
    return np.asarray(cv2.distanceTransform(as_bytes(~mask), cv2.DIST_L2, 5), np.float32)


def contours_of(mask: Mask) -> list[NDArray[np.int32]]:
    found = cv2.findContours(as_bytes(mask), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    return [np.asarray(contour, np.int32) for contour in found]


def hull_of(mask: Mask) -> NDArray[np.int32]:
    return np.asarray(cv2.convexHull(np.concatenate(contours_of(mask))), np.int32)


def filled(contours: list[NDArray[np.int32]], shape: tuple[int, ...]) -> Mask:
    canvas = np.zeros(shape, np.uint8)
    cv2.drawContours(canvas, contours, -1, (1,), cv2.FILLED)
    return canvas.view(np.bool_)


def window_of(mask: Mask, margin: int = 0) -> tuple[slice, slice]:
    """The rows and columns that hold the mask."""
    left, top, width, height = cv2.boundingRect(as_bytes(mask))
    return (
        slice(max(top - margin, 0), top + height + margin),
        slice(max(left - margin, 0), left + width + margin),
    )


def reaches_every_edge(mask: Mask) -> bool:
    return all(edge.any() for edge in (mask[0], mask[-1], mask[:, 0], mask[:, -1]))


def shortest_common_run(mask: Mask) -> float:
    """The height of the thinnest level stripes that are common, in pixels."""
    wide = mask[:, :-2] & mask[:, 2:]  # the rough side of an upright line is no stripe
    columns = np.pad(wide[:, :: mask.shape[1] // 200 + 1].T, ((0, 0), (1, 1)))
    edges = np.flatnonzero(columns[:, 1:] != columns[:, :-1])
    if not len(runs := edges[1::2] - edges[::2]):
        return 0
    short = np.percentile(runs, 20, method="lower")
    return float(runs[(runs >= 0.6 * short) & (runs <= 1.4 * short + 1)].mean())
