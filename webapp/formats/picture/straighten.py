"""Meshes that undo the tilt, perspective and curl of a four-sided maze."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.polynomial import Polynomial

from webapp.core.maze import Mask
from webapp.formats.picture import masks
from webapp.formats.picture.placement import Points, interpolated, upright_mesh

_KNOTS = 17  # along each side of a mesh
_SIDE, _MARGIN = 600, 40  # of the square in which the sides' curves are measured


def meshes(inside: Mask) -> Iterator[Points]:
    """The ways in which a shape may be a rectangle: as it stands, or bent."""
    rows, cols = masks.window_of(inside)
    yield upright_mesh(cols.start, rows.start, cols.stop, rows.stop)
    if (mesh := _bent(inside)) is not None:
        yield mesh


def _bent(inside: Mask) -> Points | None:
    """A mesh whose edges follow the four sides of a shape; None if it has not four sides."""
    if (corners := _corners(inside)) is None:
        return None
    near, far, size = _MARGIN, _MARGIN + _SIDE, _SIDE + 2 * _MARGIN
    square = np.array([(near, near), (far, near), (far, far), (near, far)], np.float32)
    to_square = cv2.getPerspectiveTransform(corners, square)
    flat = cv2.warpPerspective(masks.as_bytes(inside) * 255, to_square, (size, size)) > 127
    sides = [_first_edge(view) for view in (flat, flat[::-1], flat.T, flat.T[::-1])]
    top, bottom, left, right = sides
    if top is None or bottom is None or left is None or right is None:
        return None
    across, down = np.meshgrid(*[np.linspace(0, 1, _KNOTS)] * 2)
    x = near + across * _SIDE
    for _ in range(3):  # each point's x depends a little on its y, and its y on its x
        y = top(x) * (1 - down) + (size - 1 - bottom(x)) * down
        x = left(y) * (1 - across) + (size - 1 - right(y)) * across
    mesh = cv2.perspectiveTransform(np.dstack([x, y]), np.linalg.inv(to_square))
    return np.asarray(mesh + 0.5, np.float64)


def _corners(inside: Mask) -> np.ndarray | None:
    """Clockwise from the top left."""
    if len(hull := masks.hull_of(inside)) < 4:
        return None
    corners = cv2.approxPolyN(hull.astype(np.float32), 4).reshape(-1, 2)
    if len(corners) != 4 or np.count_nonzero(inside) < 0.82 * cv2.contourArea(corners):
        return None
    x, y = (corners - corners.mean(axis=0)).T
    corners = corners[np.argsort(np.arctan2(y, x))]
    return np.roll(corners, -int(corners.sum(axis=1).argmin()), axis=0)


def _first_edge(shape: Mask) -> Polynomial | None:
    """The curve along the top of a shape, passing over doors and whatever sticks out."""
    xs = np.flatnonzero(shape.any(axis=0))
    if len(xs := xs[10:-10]) < _SIDE / 2:
        return None
    ys = shape.argmax(axis=0)[xs] - 0.5
    errors = np.abs(ys - np.median(ys))
    for degree in (1, 2, 2, 4, 4, 4):
        kept = errors <= max(np.percentile(errors, 70) * (1 if degree < 4 else 2), 1)
        curve = Polynomial.fit(xs[kept], ys[kept], degree)
        errors = np.abs(ys - curve(xs))
    return curve if np.percentile(errors, 70) < 0.006 * _SIDE else None


def straightened(mask: Mask, mesh: Points) -> Mask:
    """What lies under a mesh, as a rectangle of about the same size."""
    if len(mesh) == 2:
        (left, top), (right, bottom) = mesh[0, 0].astype(int), mesh[1, 1].astype(int)
        return mask[top:bottom, left:right]
    width, height = (
        round(np.linalg.norm(ends[-1] - ends[0], axis=1).max())
        for ends in (mesh.swapaxes(0, 1), mesh)
    )
    # Resizing treats its input as pixels, so it is given the middles of a finer mesh's squares.
    middles = (np.arange(128) + 0.5) / 128 * (len(mesh) - 1)
    fine = interpolated(mesh, *np.meshgrid(middles, middles, indexing="ij"))
    rim = np.pad(fine - 0.5, ((1, 1), (1, 1), (0, 0)), "reflect", reflect_type="odd")
    scale = np.array([[width / 128, 0, -0.5 - width / 256], [0, height / 128, -0.5 - height / 256]])
    places = cv2.warpAffine(rim.astype(np.float32), scale, (width, height))
    return cv2.remap(masks.as_bytes(mask) * 255, places, None, cv2.INTER_LINEAR) > 127
