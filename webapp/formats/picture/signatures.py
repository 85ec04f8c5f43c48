"""Telling a picture from text by its first bytes, with no slow import."""

import re

from webapp.core.errors import MazeError

_SIGNATURES = {
    "PNG": rb"\x89PNG",
    "GIF": rb"GIF8[79]a",
    "BMP": rb"BM.{4}\0{4}",
    "JPEG": rb"\xff\xd8\xff",
    "WEBP": rb"RIFF.{4}WEBP",
    "HEIF": rb"\0.{3}ftyp(?:hei[cxms]|hev[cxms]|m[is]f1)",
}


class NoMazeError(MazeError):
    """The picture opens, but shows no maze that can be followed."""

    def __init__(self, size: tuple[int, int], boxed: bool) -> None:
        super().__init__(
            "No maze was found in that box. It must hold the whole of the outer wall."
            if boxed
            else "No maze was found in this picture. If it has one, put a box round it, "
            "or take the photograph again, closer and in even light."
        )
        self.picture_size = size


def format_of(data: bytes) -> str:
    """Pillow's name for the picture's format, or "" if it is none that we open."""
    return next((name for name, start in _SIGNATURES.items() if re.match(start, data, re.S)), "")


def is_picture(data: bytes) -> bool:
    return bool(format_of(data))
