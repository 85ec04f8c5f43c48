"""A black-and-white picture of a rectangular maze, as a table of 1s and 0s.

Dark is wall. Green marks the start and red the goal, as in our own exports.
"""

import io
import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import BmpImagePlugin, GifImagePlugin, Image, ImageChops, PngImagePlugin

from webapp.core.errors import MazeError, TooLargeError
from webapp.core.limits import MAX_GOALS, check_size
from webapp.core.maze import Cell, Mask, Maze
from webapp.core.openings import is_walled

Positions = NDArray[np.intp]

SIZE_KEY = "maze-size"  # a PNG text chunk: the rows and columns that exactly fill the picture
_DECODERS: dict[bytes, Callable[[io.BytesIO], Image.Image]] = {
    b"\x89P": PngImagePlugin.PngImageFile,
    b"GI": GifImagePlugin.GifImageFile,
    b"BM": BmpImagePlugin.BmpImageFile,
}


class Lattice(NamedTuple):
    """The pixel rows and columns at the cells' centres."""

    ys: Positions
    xs: Positions
    note: str = ""


def read_lattice(data: bytes, max_cells: int) -> tuple[Maze, Lattice]:
    image, declared = _decoded(data, max_cells)
    dark, blurred = _dark_pixels(image, ours=bool(declared))
    lattice = _declared_lattice(declared, dark) or _find_lattice(dark, blurred)
    check_size(len(lattice.ys), len(lattice.xs), max_cells)
    walls = dark[lattice.ys][:, lattice.xs]
    starts, goals = _coloured_cells(image, lattice) if image.mode == "RGB" else ((), ())
    if len(starts) != 1 or len(goals) > MAX_GOALS:
        starts, goals = (), goals[:MAX_GOALS] if declared else ()
    for end in (*starts, *goals):
        walls[end] = False
    return Maze(walls.view(np.uint8), next(iter(starts), None), goals), lattice


def _decoded(data: bytes, max_cells: int) -> tuple[Image.Image, str]:
    """The picture on white, grey or RGB, and its size chunk. Opening reads only the header."""
    try:
        image = _DECODERS[data[:2]](io.BytesIO(data))
        if image.width * image.height > max_cells:
            raise TooLargeError(
                f"This picture is {image.width:,} × {image.height:,}, "
                f"past the limit of {max_cells:,} pixels."
            )
        image.load()
        return _on_white(image), str(image.info.get(SIZE_KEY, ""))
    except MazeError:
        raise
    except Image.DecompressionBombError:
        raise TooLargeError(f"This picture is past the limit of {max_cells:,} pixels.") from None
    except Exception:  # Pillow's decoders raise many kinds for a broken file
        raise MazeError("This picture is damaged or cut short. Save it again as PNG.") from None


def _on_white(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        return Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        layer = image.convert("RGBA")
        page = Image.new("RGB", image.size, "white")
        page.paste(layer, mask=layer)
        drawn_in_white = page.convert("L").point(lambda grey: grey < 128).getbbox() is None
        return ImageChops.invert(layer.getchannel("A")) if drawn_in_white else page
    palette = np.reshape(image.getpalette() or [], (-1, 3))
    grey = image.mode in ("1", "L") or (len(palette) and not np.ptp(palette, axis=1).any())
    return image.convert("L" if grey else "RGB")


def _dark_pixels(image: Image.Image, ours: bool) -> tuple[Mask, bool]:
    """Which pixels are wall, and whether edges are soft. A strong colour is a mark, not a wall."""
    brightest, *others = image.split()
    for band in others:
        brightest = ImageChops.lighter(brightest, band)
    tones = np.array(brightest.histogram())
    used, common = np.flatnonzero(tones), np.count_nonzero(tones > tones.sum() / 200)
    if common > 48 or (len(used) > 6 and tones[80:176].sum() > 0.25 * tones.sum()):
        raise MazeError("This looks like a photograph or a shaded picture.")
    if ours:
        return np.asarray(brightest) < 128, False
    if used[-1] - used[0] < 64:
        raise MazeError("This picture is blank, or too faint to show a maze.")
    return np.asarray(brightest) < (used[0] + used[-1]) // 2, len(used) > 6


def _declared_lattice(declared: str, dark: Mask) -> Lattice | None:
    size = re.fullmatch(r"([1-9]\d{0,5})x([1-9]\d{0,5})", declared)
    if not size:
        return None
    rows, cols = int(size[1]), int(size[2])
    scale = len(dark) // rows
    if dark.shape != (rows * scale, cols * scale):
        return None  # cropped since it was made
    return Lattice(np.arange(rows) * scale + scale // 2, np.arange(cols) * scale + scale // 2)


def _find_lattice(dark: Mask, blurred: bool) -> Lattice:
    ys, xs = np.flatnonzero(dark.any(axis=1)), np.flatnonzero(dark.any(axis=0))
    top, left = ys[0], xs[0]
    body = dark[top : ys[-1] + 1, left : xs[-1] + 1]
    if not is_walled(body):  # with no outer wall, the white round it is open ground
        top, left, body = 0, 0, dark
    bands = _bands(body, blurred), _bands(body.T, blurred)
    bands = _ruled(bands) or bands
    counts, note = _cells_per_band(bands, blurred, body)
    ys, xs = (_centres(sizes, cells) for sizes, cells in zip(bands, counts, strict=True))
    return Lattice(ys + top, xs + left, note)


def _bands(dark: Mask, blurred: bool) -> Positions:
    """The heights of the runs of like pixel rows."""
    change = np.count_nonzero(dark[1:] != dark[:-1], axis=1)
    if blurred:  # a soft corner makes a weak edge beside the true one
        beside = np.pad(change, 2, constant_values=dark.shape[1] // 4)
        strongest = np.maximum.reduce([beside[n : n + len(change)] for n in range(5)])
        change = np.where(2 * change > strongest, change, 0)
    return np.diff([0, *(np.flatnonzero(change) + 1), len(dark)])


def _ruled(bands: tuple[Positions, Positions]) -> tuple[Positions, Positions] | None:
    """Thin walls at an exact pitch, with those restored that look just like the next corridor."""
    wall, sizes = bands[0][0], np.concatenate(bands)
    if not (wider := sizes[sizes > 2 * wall + 1]).size:
        return None
    pitch = wall + wider.min()
    edges = [np.cumsum(band) for band in bands]
    if not all(np.isin(e % pitch, (0, wall)).all() and e[-1] % pitch == wall for e in edges):
        return None
    rows, cols = (np.resize([wall, pitch - wall], 2 * (e[-1] // pitch) + 1) for e in edges)
    return (rows, cols) if min(len(rows), len(cols)) >= 5 else None


def _cells_per_band(
    bands: tuple[Positions, Positions], blurred: bool, body: Mask
) -> tuple[list[Positions], str]:
    sizes = np.concatenate(bands)
    walls = np.concatenate([band[2:-1:2] for band in bands])
    corridors = np.concatenate([band[1:-1:2] for band in bands])
    alternating = all(len(band) % 2 and len(band) >= 5 for band in bands)
    if alternating and np.ptp(walls) <= 1 + blurred:
        exact = not np.ptp(walls) and not np.ptp(corridors) and walls[0] != corridors[0]
        even = np.ptp(corridors) <= 2 + corridors.min() / 3
        if exact or (even and walls.mean() + 1 < corridors.mean()):
            note = "Each corridor in the picture was read as one cell wide." * int(sizes.max() < 4)
            return [np.ones_like(band) for band in bands], note
    smallest = sizes.min()
    unit = sizes[sizes <= smallest + (smallest > 2)].mean()
    for trial in (unit, np.gcd.reduce(sizes)):
        counts = [np.maximum(1, np.rint(band / trial)).astype(np.intp) for band in bands]
        error = np.abs(sizes - trial * np.concatenate(counts))
        if trial > 1 and (error <= (trial > 3) * (1 + 0.05 * sizes)).all():
            return counts, ""
    if _has_fine_detail(body):
        return list(bands), ""
    if blurred:
        raise MazeError("The walls in this picture do not line up in rows and columns.")
    return list(bands), "No regular cells were found in the picture, so each pixel is one cell."


def _has_fine_detail(dark: Mask) -> bool:
    """Whether both walls and corridors are often one pixel wide, as with one pixel per cell."""
    rows = dark[:: len(dark) // 64 | 1]
    edges = rows[:, 1:] != rows[:, :-1]
    narrow = edges[:, 1:] & edges[:, :-1]
    corridors = np.count_nonzero(narrow & ~rows[:, 1:-1])
    return bool(max(dark.shape) < 32 or corridors > 0.04 * np.count_nonzero(edges))


def _centres(sizes: Positions, counts: Positions) -> Positions:
    widths = np.repeat(sizes / counts, counts)
    centres: Positions = (np.cumsum(widths) - widths / 2).astype(np.intp)
    return centres


def _coloured_cells(image: Image.Image, at: Lattice) -> tuple[tuple[Cell, ...], tuple[Cell, ...]]:
    red, green, blue = image.split()

    def where(strong: Image.Image, weak: Image.Image) -> tuple[Cell, ...]:
        lead = np.asarray(ImageChops.subtract(strong, ImageChops.lighter(weak, blue)))
        found = np.flatnonzero(lead[at.ys][:, at.xs] > 60)[: MAX_GOALS + 1]
        return tuple(divmod(index, len(at.xs)) for index in found.tolist())

    return where(green, red), where(red, green)


def picture_table(data: bytes, max_cells: int):  # type: ignore[no-untyped-def]
    from webapp.formats.read.stated import Stated
    from webapp.formats.read.table import Table

    maze, lattice = read_lattice(data, max_cells)
    filled = int(np.count_nonzero(maze.walls))
    counts = {symbol: n for symbol, n in (("1", filled), ("0", maze.size - filled)) if n}
    stated = Stated(maze.start, maze.goals, ("1",), markers=False)
    notes = [lattice.note] if lattice.note else []
    return Table(maze.cells + np.uint8(ord("0")), counts, stated=stated, notes=notes)
