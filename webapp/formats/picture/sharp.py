"""The quick reading of a picture that a program drew, with flat colours and hard edges."""

from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops

from webapp.core.limits import MAX_GOALS
from webapp.core.maze import Cell, Mask
from webapp.core.openings import is_walled, openings
from webapp.formats.picture import lattice as lattices
from webapp.formats.picture.decoding import Decoded
from webapp.formats.picture.ends import Hue, Mark, choose_ends
from webapp.formats.picture.lattice import Lattice
from webapp.formats.picture.placement import Placement, upright_mesh

_MOST_TONES = 6  # more than this, and edges are soft
_STRONG = 60  # how far one of red, green and blue leads the others in a mark


class Sharp(NamedTuple):
    walls: Mask
    at: Placement
    start: Cell | None
    goals: tuple[Cell, ...]
    note: str
    sure: bool  # if not, the picture deserves a closer look


def read_sharp(picture: Decoded, dark_walls: bool) -> Sharp | None:
    """None if the picture is soft or faint. Unless `dark_walls`, they may be light on dark."""
    image = picture.image
    declared = lattices.declared_lattice(picture.declared, image.size[::-1])
    if image.mode == "RGB" and not declared and _is_two_coloured(image):
        image = image.convert("L")
    bands = image.split()
    brightest = bands[0]  # a strong colour is a mark, not a wall
    for band in bands[1:]:
        brightest = ImageChops.lighter(brightest, band)
    tones = np.array(brightest.histogram())
    used = np.flatnonzero(tones)
    soft = len(used) > _MOST_TONES
    shaded = soft and tones[80:176].sum() > 0.02 * tones.sum()
    if not declared and (shaded or used[-1] - used[0] < 64):
        return None
    ink = np.asarray(brightest) < (128 if declared else (used[0] + used[-1]) // 2)
    if not (declared or dark_walls) and _is_negative(ink):
        ink = ~ink
    lattice = declared or lattices.find_lattice(ink)
    if soft and not (declared or lattice.fine):
        return None
    walls = ink[lattice.ys][:, lattice.xs]
    marked, missed = _coloured_cells(bands, lattice) if len(bands) == 3 else ({}, False)
    start, goals = _ends(marked, walls, ours=bool(declared))
    for end in filter(None, (start, *goals)):
        walls[end] = False
    sure = bool(declared) or not (
        missed or _is_doubtful(ink, walls, lattice, bool(start and goals))
    )
    at = Placement(
        upright_mesh(0, 0, *image.size),
        (lattice.ys + 0.5) / image.height,
        (lattice.xs + 0.5) / image.width,
    )
    return Sharp(walls, at, start, goals, lattice.note, sure)


def _is_two_coloured(image: Image.Image) -> bool:
    """Whether there are only walls and floor, so that a strong colour is one of them."""
    return len(image.getcolors(2) or ()) == 2


def _is_negative(dark: Mask) -> bool:
    """Whether the light pixels, and not the dark, make an outer wall with a way through."""
    if is_walled(dark) and not lattices.has_margin(~dark):
        return False
    body = ~dark[lattices.extent_of(~dark)]
    if lattices.has_margin(dark) or not is_walled(body) or len(openings(body)) != 2:
        return False
    if body.shape == dark.shape:  # or it is open ground with two obstacles at its edge
        return bool(dark.mean() > 0.3)
    # Within a closed dark wall, the outermost corridors make much the same shape.
    lattice = lattices.find_lattice(dark)
    inner = lattices.find_lattice(body)
    return len(lattice.ys) != len(inner.ys) + 2 or min(len(inner.ys), len(inner.xs)) > 30


def _is_doubtful(ink: Mask, walls: Mask, lattice: Lattice, has_ends: bool) -> bool:
    """Whether these cells may be a drawing's pixels, its grid lines, or the paper round it."""
    if lattice.note == lattices.PIXEL_NOTE:
        return True
    if walls.shape != ink.shape and min(walls.shape) >= 5:
        lines = (walls[::2], walls[:, ::2]), (~walls[1::2], ~walls[:, 1::2])
        if any(rows.all() and cols.all() for rows, cols in lines):
            return True
    return max(ink.shape) >= 64 and not has_ends and lattices.has_margin(walls)


def _coloured_cells(
    bands: tuple[Image.Image, ...], at: Lattice
) -> tuple[dict[Hue, list[Cell]], bool]:
    """The cells of each colour, and whether some colour is at the centre of no cell."""
    red, green, blue = bands
    found: dict[Hue, list[Cell]] = {}
    missed = False
    leads: dict[Hue, tuple[Image.Image, ...]] = {
        "green": (green, red, blue),
        "red": (red, green, blue),
        "blue": (blue, red, green),
    }
    for hue, (strong, *others) in leads.items():
        if hue == "blue" and found.keys() == {"green", "red"}:
            break  # beside those two, blue is a path
        lead = np.asarray(ImageChops.subtract(strong, ImageChops.lighter(*others))) > _STRONG
        if lead.any():
            places = np.flatnonzero(lead[at.ys][:, at.xs])[: MAX_GOALS + 1].tolist()
            found[hue] = [divmod(place, len(at.xs)) for place in places]
            missed |= not places
    return found, missed


def _ends(
    marked: dict[Hue, list[Cell]], walls: Mask, ours: bool
) -> tuple[Cell | None, tuple[Cell, ...]]:
    """The ends that colours show. Our own pictures may have any number of red goals."""
    greens, reds = marked.get("green", []), tuple(marked.get("red", [])[:MAX_GOALS])
    if ours or (len(greens) == 1 and reds):
        return greens[0] if len(greens) == 1 else None, reds
    marks = [Mark(cells[0], hue) for hue, cells in marked.items() if len(cells) == 1]
    if not marks:
        return None, ()
    doors = [door[0] for door in openings(walls)] if is_walled(walls) else []
    start, goal = choose_ends(marks, doors)
    return start, (goal,) if goal else ()
