"""A straightened maze to its exact grid, if every cell of a grid agrees with the ink."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from webapp.core.maze import Mask, wall_ends
from webapp.core.openings import is_walled
from webapp.formats.picture import masks
from webapp.formats.picture.placement import Numbers

_SLACK = 0.2  # how far a wall may stray from its line, as a share of a corridor's width


class Grid(NamedTuple):
    walls: Mask
    ys: Numbers  # the middles of the rows and columns, in pixels
    xs: Numbers
    lined: bool = False  # whether its even rows and columns are lines, with rooms between


class _Lines(NamedTuple):
    """Where the walls that run one way lie."""

    places: Numbers
    thickness: float
    length: int  # of the picture, across them


def is_right_angled(ink: Mask) -> bool:
    """Whether most edges are level or upright."""
    soft = cv2.blur(masks.as_bytes(ink) * 255, (5, 5))
    across, down = (np.abs(slope[::2, ::2]).astype(np.int32) for slope in cv2.spatialGradient(soft))
    steep, gentle = np.maximum(across, down), np.minimum(across, down)
    return bool(steep[3 * gentle < steep].sum() > 0.7 * steep.sum())


def exact_grid(ink: Mask, hidden: Mask) -> Grid | None:
    """`hidden` is where a mark or a pen covers whatever was printed."""
    down, across = _wall_lines(ink), _wall_lines(ink.T)
    if min(len(down.places), len(across.places)) < 3:
        return None
    return _thin_walls(ink, hidden, down, across) or _blocks(ink, hidden, down, across)


def _wall_lines(ink: Mask) -> _Lines:
    """A level wall's middle is half its thickness below a top edge, and above a bottom edge."""
    thickness, height = masks.shortest_common_run(ink), len(ink)
    rows, between = np.arange(0.5, height, dtype=np.float64), np.arange(1, height)
    if height < 8 or not thickness:
        return _Lines(rows[:0], thickness, height)
    tops = np.count_nonzero(ink[1:] & ~ink[:-1], axis=1)
    bottoms = np.count_nonzero(ink[:-1] & ~ink[1:], axis=1)
    corridor = masks.shortest_common_run(~ink)
    # The rough sides of upright walls make as many top edges as bottom ones, so these cancel.
    spread = max(0.5, min(0.2 * thickness, 0.1 * corridor))
    net = _blurred(tops - bottoms, spread)
    votes = np.interp(rows - thickness / 2, between, np.maximum(net, 0), 0, 0)
    votes += np.interp(rows + thickness / 2, between, np.maximum(-net, 0), 0, 0)
    votes = _blurred(votes, max(spread, 0.06 * corridor))
    reach = max(1, round(max(0.6 * min(thickness, corridor), 0.4 * corridor)))
    best = cv2.dilate(votes[None], np.ones((1, 2 * reach + 1), np.uint8))[0]
    peaks = np.flatnonzero((votes >= best) & (votes > 0.07 * np.percentile(best, 80)))
    peaks = peaks[np.diff(peaks, prepend=-height) > reach]
    return _Lines(rows[peaks], thickness, height)


def _blurred(values: NDArray[np.number], spread: float) -> Numbers:
    row = values[None].astype(np.float64)
    return np.asarray(cv2.GaussianBlur(row, (0, 1), spread, borderType=cv2.BORDER_CONSTANT)[0])


def _evenly(places: Numbers, pitch: float) -> Numbers | None:
    """With those that no wall shows put in; None if they are not whole pitches apart."""
    gaps = np.diff(places)
    steps = np.maximum(np.rint(gaps / pitch), 1)
    pitch = gaps.sum() / steps.sum()
    if (np.abs(gaps - steps * pitch) > 0.3 * pitch).any():
        return None
    return np.interp(np.arange(steps.sum() + 1), np.append(0, steps.cumsum()), places)


def _least_gap(lines: _Lines) -> float:
    gaps = np.diff(lines.places)
    return float(np.median(gaps[gaps < 1.45 * np.percentile(gaps, 15, method="lower")]))


def _cuts(places: Numbers, reach: float, length: int) -> NDArray[np.intp]:
    """The edges of a band round each line, and so of the bands between the lines."""
    edges = np.column_stack([places - reach, places + reach]).ravel()
    return np.rint(edges).clip(0, length).astype(np.intp)


def _shares(mask: Mask, ys: NDArray[np.intp], xs: NDArray[np.intp]) -> Numbers:
    """How much of each rectangle between the cuts a mask covers."""
    sums = cv2.integral(masks.as_bytes(mask))[ys][:, xs]
    return np.asarray(np.diff(np.diff(sums, axis=0)) / np.outer(np.diff(ys), np.diff(xs)))


def _spanned(ink: Mask, hidden: Mask, ys: NDArray[np.intp], xs: NDArray[np.intp]) -> Numbers:
    """How much of each rectangle's visible width has ink somewhere in its height."""
    inked, covered = (np.logical_or.reduceat(mask[: ys[-1]], ys[:-1]) for mask in (ink, hidden))
    each = np.arange(len(ys))
    seen = _shares(inked | ~covered, each, xs)
    return np.where(seen > 0.15, _shares(inked, each, xs) / np.maximum(seen, 0.15), 0)


def _thin_walls(ink: Mask, hidden: Mask, down: _Lines, across: _Lines) -> Grid | None:
    """Walls on lines, with rooms between them: 2n+1 cells each way."""
    places, cuts = [], []
    for lines in (down, across):
        pitch = _least_gap(lines)
        if pitch < 1.3 * lines.thickness or (even := _evenly(lines.places, pitch)) is None:
            return None
        # What is left beyond the outermost lines may only be the rest of a heavy outer wall.
        if max(even[0], lines.length - even[-1]) > lines.thickness / 2 + 0.6 * (
            pitch - lines.thickness
        ):
            return None
        reach = lines.thickness / 2 + _SLACK * (pitch - lines.thickness)
        cuts.append(_cuts(even, reach, lines.length))
        if (
            lines.thickness > 0.35 * pitch
        ):  # a window's thin edge does not close a thick wall's door
            cuts[-1][[0, -1]] = _cuts(even, 0.1 * lines.thickness, lines.length)[[0, -1]]
        places.append(np.interp(np.arange(2 * len(even) - 1) / 2, np.arange(len(even)), even))
    ys, xs = cuts
    if min(np.diff(ys).min(), np.diff(xs).min()) < 1:
        return None
    level, upright = _spanned(ink, hidden, ys, xs), _spanned(ink.T, hidden.T, xs, ys).T
    cover = _shares(ink, ys, xs)
    solid = cover[1::2, 1::2] > 0.85
    crossed = np.maximum(level, upright)[1::2, 1::2] > 0.6
    sides = np.concatenate([level[::2, 1::2].ravel(), upright[1::2, ::2].ravel()])
    if (crossed & ~solid).any() or ((sides > 0.4) & (sides < 0.8)).any():
        return None
    if (sides > 0.5).mean() > 0.97:
        return Grid(solid, places[0][1::2], places[1][1::2])
    walls = np.zeros(cover.shape, np.bool_)
    walls[1::2, 1::2] = solid
    # A coloured line just where a wall would be is a wall. A coloured block there is a mark.
    if hidden.any() and across.thickness < 0.35 * pitch:
        coloured, nothing = _shares(hidden, ys, xs), np.zeros_like(hidden)
        coloured[::2] = coloured[:, ::2] = 0
        thin = ~masks.grown(coloured > 0.03, 1)  # it is not the edge of something in a room
        level += thin & (_spanned(hidden, nothing, ys, xs) > 0.95)
        upright += thin & (_spanned(hidden.T, nothing.T, xs, ys).T > 0.95)
    walls[::2, 1::2], walls[1::2, ::2] = level[::2, 1::2] > 0.5, upright[1::2, ::2] > 0.5
    post = down.thickness * across.thickness / np.outer(np.diff(ys), np.diff(xs))
    walls[::2, ::2] = wall_ends(walls) | (cover > post / 2)[::2, ::2]
    return Grid(walls, places[0], places[1], lined=True)


def _blocks(ink: Mask, hidden: Mask, down: _Lines, across: _Lines) -> Grid | None:
    """Cells of one size, each wholly wall or wholly open."""
    places, cuts = [], []
    for lines in (down, across):
        gap = _least_gap(lines)
        cells = max(1, round(gap / lines.thickness))
        if cells > 2 or (even := _evenly(lines.places, gap / cells)) is None:
            return None
        size = float(np.diff(even).mean())
        before, after = (int(rest / size - 0.1) for rest in (even[0], lines.length - even[-1]))
        even = np.concatenate(
            [
                even[0] - size * np.arange(before, 0, -1),
                even,
                even[-1] + size * np.arange(1, after + 1),
            ]
        )
        places.append(even)
        cuts.append(_cuts(even, size / 4, lines.length))
    ys, xs = cuts
    if min(np.diff(ys).min(), np.diff(xs).min()) < 1:
        return None
    cover = _shares(ink, ys, xs)[::2, ::2]
    if ((cover > 0.2) & (cover < 0.8)).any():
        return None
    walls = cover > 0.5
    level, upright = _spanned(ink, hidden, ys, xs), _spanned(ink.T, hidden.T, xs, ys).T
    barred_down = (level[1::2, ::2] > 0.6) & ~walls[1:] & ~walls[:-1]
    barred_across = (upright[::2, 1::2] > 0.6) & ~walls[:, 1:] & ~walls[:, :-1]
    return None if barred_down.any() or barred_across.any() else Grid(walls, places[0], places[1])


def tiled_grid(ink: Mask, hidden: Mask) -> Grid | None:
    """Cells of one size in a thin frame, as in a plot, and perhaps with a line round each."""
    down, across = _tile_edges(ink, hidden), _tile_edges(ink.T, hidden.T)
    if down is None or across is None:
        return None
    ys, xs = (
        _cuts(edges, (edges[1] - edges[0]) / 4, length)
        for edges, length in zip((down, across), ink.shape, strict=True)
    )
    cover = _shares(ink, ys, xs)[1::2, 1::2]
    if ((cover > 0.2) & (cover < 0.8)).any():
        return None
    walls = cover > 0.5
    level = _spanned(ink, hidden, ys, xs)[2:-1:2, 1::2][~walls[1:] & ~walls[:-1]]
    upright = _spanned(ink.T, hidden.T, xs, ys)[2:-1:2, 1::2][~walls.T[1:] & ~walls.T[:-1]]
    barred = np.concatenate([level, upright]) > 0.6
    if barred.mean() < 0.9 if barred.any() else is_walled(walls):
        return None  # the lines are walls, or the frame is
    return Grid(walls, (down[1:] + down[:-1]) / 2, (across[1:] + across[:-1]) / 2)


def _tile_edges(ink: Mask, hidden: Mask) -> Numbers | None:
    """The fewest even steps across a frame such that every long, level edge is on one."""
    if len(frame := np.flatnonzero((ink | hidden).mean(axis=1) > 0.9)) < 2:
        return None
    first, length = frame[0], frame[-1] + 1 - frame[0]
    changes = (ink[1:] != ink[:-1]) & ~hidden[1:] & ~hidden[:-1]
    edges = np.count_nonzero(changes[first : frame[-1]], axis=1)
    places = np.arange(1, length)
    for count in range(5, length // 8):
        size = length / count
        astray = np.abs((places + size / 2) % size - size / 2) > min(0.22 * size, 2 + 0.1 * size)
        if edges[astray].sum() < 0.03 * edges.sum():
            return np.linspace(first, first + length, count + 1)
    return None
