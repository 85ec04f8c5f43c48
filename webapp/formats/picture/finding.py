"""Finding the maze in any picture, by trying each way to tell its walls from its paper.

This is the only way into the files that use OpenCV, which is slow to import.
"""

from collections.abc import Iterator
from itertools import groupby, islice
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from webapp.core.errors import MazeError
from webapp.core.limits import expect_work
from webapp.core.maze import Mask
from webapp.formats.picture import masks
from webapp.formats.picture.attempt import Attempt, read_outline
from webapp.formats.picture.ink import Print, with_tiles_joined
from webapp.formats.picture.marks import marks_among
from webapp.formats.picture.masks import Pixels
from webapp.formats.picture.outline import outlines
from webapp.formats.picture.placement import Placement

_SMALLEST, _USUAL, _LARGEST = 700, 1400, 3600  # the longer side at which a picture is examined
_NARROW = 7  # pixels; a maze with narrower corridors is examined again, larger
_LEAST_PITCH = 4.5  # pixels of the original; walls any closer cannot be traced with trust
_WORK_PER_PIXEL = 4  # in cells solved
_LAST_RESORTS = (0.8, 0.08)  # to drop heavy grid lines, or to see faint ones that bound a field
_STRENGTHS = (0.2, 0.36, 0.55, *_LAST_RESORTS)  # faint lines are walls, unless that makes nonsense
_GLARE = "Glare hides part of this maze. Take the photograph again, with the light to one side."

cv2.setNumThreads(1)  # a heavy job has one core, so that light requests stay quick


class Finding(NamedTuple):
    maze: Attempt
    at: Placement  # in the image that was given
    light: bool  # whether the walls are lighter than the corridors
    without_pen: bool  # whether coloured lines were passed over

    @property
    def merit(self) -> tuple[bool, ...]:
        maze = self.maze
        thin = maze.outline.wall < 1.5 * maze.outline.corridor
        few_doors = len(maze.doors) <= 2 and maze.outline.open_share < 0.25
        return maze.is_solvable, thin, few_doors, maze.exact, maze.joined_share > 0.9

    @property
    def has_thin_walls(self) -> bool:
        return self.maze.outline.wall < 0.6 * self.maze.outline.corridor

    @property
    def is_settled(self) -> bool:
        """Whether no other way of seeing the picture could do better."""
        maze, thin = self.maze, self.has_thin_walls
        if maze.exact:
            return maze.is_solvable or (thin and len(maze.doors) <= 2)
        return maze.is_solvable and not maze.squarish and maze.outline.joined_share > 0.9

    @property
    def has_right_ink(self) -> bool:
        """Whether only a fainter or a darker view of the same ink could do better."""
        maze = self.maze
        whole = len(maze.doors) <= 2 and maze.joined_share > 0.9 and maze.outline.is_enclosed
        if maze.exact and len(maze.doors) <= 2 and sum(mark.inside for mark in maze.marks) == 2:
            return True  # even with no path: other ink may find one through the walls
        return self.is_settled or (self.has_thin_walls and (maze.is_solvable or whole))


class _View(NamedTuple):
    """One way to tell ink from paper."""

    page: Print
    negative: bool
    strength: float


def find_maze(image: Image.Image, light: bool | None = None) -> Finding | None:
    """`light` says whether the walls are lighter than the corridors, if that is known."""
    longest = max(image.size)
    scale = min(_USUAL / longest, -(-_SMALLEST // longest))
    colours = _resized(image, scale)
    found = _best(colours, _views(colours, light, _STRENGTHS), image.size)
    if found and found.maze.outline.corridor >= _NARROW:
        return found
    closer = min(_LARGEST / longest, 2.5 * scale, 2.5 if found else 1)
    if closer < 1.4 * scale:
        return found
    colours = _resized(image, closer)
    views = _views(
        colours, found.light if found and found.maze.is_solvable else light, (0.36, 0.55)
    )
    again = _best(colours, islice(views, 2), image.size)
    return again if again and (not found or again.merit >= found.merit) else found


def _resized(image: Image.Image, scale: float) -> Pixels:
    size = max(round(image.width * scale), 16), max(round(image.height * scale), 16)
    expect_work(_WORK_PER_PIXEL * size[0] * size[1])
    if scale < 0.5:
        image = image.reduce(int(1 / scale))
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
    return np.asarray(
        cv2.resize(np.asarray(image.convert("RGB")), size, interpolation=method), np.uint8
    )


def _best(colours: Pixels, views: Iterator[_View], size: tuple[int, int]) -> Finding | None:
    best, scale = None, np.divide(size, colours.shape[1::-1])
    for _, of_one_print in groupby(views, lambda view: view.page):
        for found in _findings(of_one_print, colours):
            if not found.maze.exact and found.maze.outline.pitch * scale.min() < _LEAST_PITCH:
                continue
            if best is None or found.merit > best.merit:
                best = found
            if best.is_settled:
                break
        if best and best.has_right_ink:
            break
    return best and best._replace(at=best.at.moved(scale, np.zeros(2)))


def _views(colours: Pixels, light: bool | None, strengths: tuple[float, ...]) -> Iterator[_View]:
    """Likeliest first."""
    height, width = colours.shape[:2]
    middle = colours[height // 5 : -height // 5 : 3, width // 5 : -width // 5 : 3]
    grey = cv2.cvtColor(middle, cv2.COLOR_RGB2GRAY).ravel()
    dimmest, usual, brightest = np.percentile(grey, (2, 50, 98))
    mostly_dark = bool(brightest - usual > 3 * (usual - dimmest))
    evenly_lit = np.convolve(np.bincount(grey), np.ones(3)).max() > grey.size / 4
    reaches = (2, 0.05) if evenly_lit else (0.05, 0.25, 2)
    for reach in reaches:
        for negative in (mostly_dark, not mostly_dark) if light is None else (light,):
            page = Print(~colours if negative else colours, reach)
            # The less likely ways are tried at one strength, so that a refusal comes soon.
            thorough = reach == reaches[0] or negative == mostly_dark
            for strength in strengths if thorough and reach in reaches[:2] else (0.5,):
                yield _View(page, negative, strength)


def _findings(views: Iterator[_View], colours: Pixels) -> Iterator[Finding]:
    seen = False
    for view in views:
        if (seen and view.strength in _LAST_RESORTS) or (
            ink := view.page.ink(view.strength)
        ) is None:
            continue
        if found := max(_attempts(view, ink, colours), key=lambda each: each.merit, default=None):
            seen = True
            yield found


def _attempts(view: _View, inked: Mask, colours: Pixels) -> Iterator[Finding]:
    """With coloured lines as walls, and then without them."""
    page, negative, _ = view
    for hidden, without_pen in _not_walls(page.coloured, inked):
        ink = inked & ~hidden
        pieces = masks.pieces_of(ink)
        if (joined := with_tiles_joined(ink, pieces)) is not None:
            ink, pieces = joined, masks.pieces_of(joined)
        for outline in outlines(ink, pieces):
            inside = np.zeros_like(ink)
            inside[outline.window] = outline.inside
            if page.reach < 1 and page.hides_solid_ink(inside):
                continue
            whole = masks.reaches_every_edge(inside) and bool(inside.mean() > 0.85)
            window = outline.window
            if maze := read_outline(outline, hidden[window], colours[window], whole):
                if not negative and page.is_dazzled(inside, outline.pitch):
                    raise MazeError(_GLARE)
                at = maze.at.moved(np.ones(2), np.array([window[1].start, window[0].start]))
                yield Finding(maze, at, negative, without_pen)
                break


def _not_walls(coloured: Mask, inked: Mask) -> Iterator[tuple[Mask, bool]]:
    """The colour to take out of the ink, and whether it is a pen's line. Marks come first."""
    if not coloured.any():
        yield coloured, False
        return
    marks = marks_among(coloured)
    lines = np.count_nonzero(coloured & ~marks & inked) / (np.count_nonzero(inked) + 1)
    if lines > 0.2:  # the walls may be many-coloured, so only what stands apart is a mark
        pieces = masks.pieces_of(inked | marks)
        marks = marks & pieces.mask(2 * pieces.counts_in(marks) > pieces.areas)
    yield marks, False
    if 0.01 < lines < 0.45:  # a pen leaves less ink than the walls have
        yield coloured, True
