"""A picture's bytes to pixels: upright, on white, and no larger than the job needs."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import NamedTuple

import numpy as np
from PIL import ExifTags, Image, ImageChops, ImageOps

from webapp.core.errors import MazeError, TooLargeError
from webapp.core.limits import MAX_SIDE, expect_work
from webapp.formats.picture.lattice import SIZE_KEY
from webapp.formats.picture.signatures import format_of

Box = tuple[int, int, int, int]  # left, top, right, bottom

# A picture may have a pixel for each cell that a maze may have, and a camera's formats more.
_PIXELS_PER_CELL = {"JPEG": 3.0, "HEIF": 1.5}
_ENOUGH_SIDE = 3000  # a JPEG is halved as it is decoded, while it stays as long as this
_DECODERS = {
    "PNG": ("PIL.PngImagePlugin", "PngImageFile"),
    "GIF": ("PIL.GifImagePlugin", "GifImageFile"),
    "BMP": ("PIL.BmpImagePlugin", "BmpImageFile"),
    "JPEG": ("PIL.JpegImagePlugin", "JpegImageFile"),
    "WEBP": ("PIL.WebPImagePlugin", "WebPImageFile"),
    "HEIF": ("pillow_heif", "HeifImageFile"),
}


class Decoded(NamedTuple):
    data: bytes  # the file
    image: Image.Image  # grey or RGB
    size: tuple[int, int]  # of the whole picture as it is displayed
    box: Box  # the part of it that `image` shows, perhaps reduced
    declared: str  # the text under SIZE_KEY


def decode(data: bytes, max_cells: int, box: Box | None = None, reduce: bool = True) -> Decoded:
    with _explained():
        module, decoder = _DECODERS[kind := format_of(data)]
        image: Image.Image = getattr(import_module(module), decoder)(io.BytesIO(data))
        width, height = image.size  # so far only the header has been read
        _check_pixels(width, height, int(max_cells * _PIXELS_PER_CELL.get(kind, 1)))
        longest = max(box[2] - box[0], box[3] - box[1], 1) if box else max(width, height)
        if reduce and (reduction := longest // _ENOUGH_SIDE) > 1:
            image.draft(None, (max(1, width // reduction), max(1, height // reduction)))
        image.load()
        if image.getexif().get(ExifTags.Base.Orientation) in (5, 6, 7, 8):
            width, height = height, width
        ImageOps.exif_transpose(image, in_place=True)
        declared = "" if box else str(image.info.get(SIZE_KEY, ""))
        if box:
            box = _within(box, width, height)
            scale = image.width / width
            left, top, right, bottom = (round(edge * scale) for edge in box)
            image = image.crop((left, top, right, bottom))
        return Decoded(
            data, _on_white(image), (width, height), box or (0, 0, width, height), declared
        )


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (MazeError, MemoryError):
        raise
    except Image.DecompressionBombError:
        raise TooLargeError("This picture has too many pixels to open.") from None
    except Exception:  # the decoders raise many kinds for a broken file
        raise MazeError("This picture is damaged or cut short. Save it again.") from None


def _check_pixels(width: int, height: int, max_pixels: int) -> None:
    size = f"This picture is {width:,} × {height:,}"
    if width * height > max_pixels:
        raise TooLargeError(f"{size}, past the limit of {max_pixels:,} pixels.")
    if max(width, height) > MAX_SIDE:
        raise TooLargeError(f"{size}, past the limit of {MAX_SIDE:,} pixels a side.")
    expect_work(width * height)


def _within(box: Box, width: int, height: int) -> Box:
    left, top = max(box[0], 0), max(box[1], 0)
    right, bottom = min(box[2], width), min(box[3], height)
    if right - left < 3 or bottom - top < 3:
        raise MazeError(
            f"The box holds too little of this picture, which is {width:,} × {height:,}. "
            "Give it as left,top,right,bottom, in pixels."
        )
    return left, top, right, bottom


def _on_white(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        return Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        layer = image.convert("RGBA")
        page = Image.new("RGB", image.size, "white")
        page.paste(layer, mask=layer)
        drawn_in_white = page.convert("L").point(lambda grey: grey < 200).getbbox() is None
        return ImageChops.invert(layer.getchannel("A")) if drawn_in_white else page
    palette = np.reshape(image.getpalette() or [], (-1, 3))
    grey = image.mode in ("1", "L") or (len(palette) and not np.ptp(palette, axis=1).any())
    mode = "L" if grey else "RGB"
    return image if image.mode == mode else image.convert(mode)
