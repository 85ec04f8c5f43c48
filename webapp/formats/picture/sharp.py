"""The quick reading of a picture that a program drew, with flat colours and hard edges."""

from functools import reduce
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops

from webapp.core.limits import MAX_GOALS
from webapp.core.maze import Cell, Mask
from webapp.core.openings import is_walled, openings
from webapp.formats.picture.borders import (
    MOST_DOORS,
    are_corridors,
    doors_of,
    extent_of,
    has_margin,
    is_inside_out,
)
from webapp.formats.picture.decoding import Decoded
from webapp.formats.picture.ends import Hue, Mark, choose_ends
from webapp.formats.picture.lattice import PIXEL_NOTE, Lattice, declared_lattice, find_lattice
from webapp.formats.picture.placement import Placement, upright_mesh

_MOST_TONES = 6  # more than this, and edges are soft
_SMALLEST_DRAWING = 128  # pixels; a smaller picture with no regular cells is a map
_STRONG = 60  # how far one of red, green and blue leads the others in a mark


class Sharp(NamedTuple):
    walls: Mask
    at: Placement
    start: Cell | None
    goals: tuple[Cell, ...]
    note: str
    sure: bool  # if not, the picture deserves a closer look


def read_sharp(picture: Decoded, dark_walls: bool) -> Sharp | None:
    """None if it is no plain grid. Unless `dark_walls`, the walls may be light on dark."""
    image = picture.image
    declared = declared_lattice(picture.declared, image.size[::-1])
    if image.mode == "RGB" and not declared and _is_two_coloured(image):
        image = image.convert("L")
    bands = image.split()
    brightest = reduce(ImageChops.lighter, bands)  # a strong colour is a mark, not a wall
    if declared:
        ink, lattice = np.asarray(brightest) < 128, declared
    elif found := _ink_and_lattice(brightest, dark_walls):
        ink, lattice = found
    else:
        return None
    walls = ink[lattice.ys][:, lattice.xs]
    marked = _coloured_cells(bands, lattice) if len(bands) == 3 else {}
    start, goals = _ends(marked, walls, ours=bool(declared))
    ends = np.zeros_like(walls)
    for end in filter(None, (start, *goals)):
        walls[end], ends[end] = False, True
    at = Placement(
        upright_mesh(0, 0, *image.size),
        (lattice.ys + 0.5) / image.height,
        (lattice.xs + 0.5) / image.width,
    )
    if declared:
        return Sharp(walls, at, start, goals, lattice.note, sure=True)
    enlarged = 4 * walls.size <= ink.size
    if enlarged and not dark_walls and has_margin(ink) and are_corridors(walls, ends):
        return None
    has_ends = bool(start and goals) and all(marked.values())
    if not enlarged:
        sure = has_ends or not _may_be_a_drawing(walls, lattice)
    elif not is_walled(walls):
        thin = bool(ink.mean() < 0.7 * walls.mean())  # lines may draw a maze of any outline
        sure = not thin and (has_ends or not (marked or _may_be_a_drawing(walls, lattice)))
    elif len(doors := openings(walls)) > MOST_DOORS and has_margin(ink) and not has_ends:
        return None  # such as a QR code
    else:  # a closer look may find marks of other colours or sizes, or doors shut by a margin
        sure = has_ends or not (marked or (not doors and (len(bands) == 3 or walls[1].all())))
    return Sharp(walls, at, start, goals, lattice.note, sure)


def _may_be_a_drawing(walls: Mask, lattice: Lattice) -> bool:
    """Whether these cells may only be a drawing's pixels, or take in the paper round it."""
    extent = max(lattice.ys[-1], lattice.xs[-1])
    if lattice.note == PIXEL_NOTE and extent >= _SMALLEST_DRAWING:
        return True
    return bool(extent >= _SMALLEST_DRAWING / 2 and has_margin(walls))


def _ink_and_lattice(grey: Image.Image, dark_walls: bool) -> tuple[Mask, Lattice] | None:
    """None for a picture that is faint, or soft, or has a line round every cell."""
    tones = np.array(grey.histogram())
    used = np.flatnonzero(tones)
    soft = len(used) > _MOST_TONES
    if used[-1] - used[0] < 64 or (soft and tones[80:176].sum() > 0.02 * tones.sum()):
        return None
    ink = np.asarray(grey) < (used[0] + used[-1]) // 2
    lattice = find_lattice(ink)
    if not dark_walls and _is_negative(ink, lattice):
        lattice = find_lattice(ink := ~ink)
    return None if (soft and not lattice.fine) or _has_grid_lines(ink, lattice) else (ink, lattice)


def _is_two_coloured(image: Image.Image) -> bool:
    """Whether there are only walls and floor, so that a strong colour is one of them."""
    return len(image.getcolors(2) or ()) == 2


def _is_negative(dark: Mask, lattice: Lattice) -> bool:
    """Whether it is the light pixels that make an outer wall. `lattice` is that of the dark."""
    if has_margin(dark):
        return False
    if not has_margin(~dark):
        # Open ground may have two obstacles at its edge, but is then mostly light.
        return len(doors_of(~dark)) == 2 and bool(dark.mean() > 0.3)
    body = ~dark[extent_of(~dark)]
    if not is_walled(body) or (doors := len(openings(body))) not in (0, 2):
        return False
    inner = find_lattice(body)
    if not doors:
        return is_inside_out(~body[inner.ys][:, inner.xs])
    # Within a small closed wall, the outermost corridors can make just the same shape.
    small = min(len(inner.ys), len(inner.xs)) <= 30
    return not (small and len(lattice.ys) == len(inner.ys) + 2 and body.mean() > 0.4)


def _has_grid_lines(ink: Mask, lattice: Lattice) -> bool:
    """Whether every other row and column is a thin, unbroken line, dark or light."""
    ys, xs = lattice.ys, lattice.xs
    if min(len(ys), len(xs)) < 7 or 3 * len(ys) > len(ink):
        return False
    walls = ink[ys][:, xs]
    return any(
        (walls[first::2] == tone).all() and (walls[:, first::2] == tone).all()
        for first in (0, 1)
        for tone in (False, True)
    )


def _coloured_cells(bands: tuple[Image.Image, ...], at: Lattice) -> dict[Hue, list[Cell]]:
    """The cells of each colour that is in the picture; none, if it misses their centres."""
    red, green, blue = bands
    found: dict[Hue, list[Cell]] = {}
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
    return found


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
    start, goal = choose_ends(marks, doors_of(walls))
    return start, (goal,) if goal else ()
