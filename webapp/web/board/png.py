"""A paletted PNG as a data URL. Each click needs a few, and Pillow takes longer to set one up."""

import struct
import zlib
from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from webapp.web.data_urls import data_url

Colour = tuple[int, int, int, int]

_SIGNATURE, _PALETTED = b"\x89PNG\r\n\x1a\n", 3


def png_url(pixels: NDArray[np.uint8 | np.uint32], palette: Sequence[Colour]) -> str:
    """Each pixel is an index into the palette."""
    bits = next(bits for bits in (1, 2, 4, 8) if len(palette) <= 2**bits)
    height, width = pixels.shape
    chunks = [
        _chunk(b"IHDR", struct.pack(">IIBBxxx", width, height, bits, _PALETTED)),
        _chunk(b"PLTE", bytes(chain.from_iterable(colour[:3] for colour in palette))),
        _chunk(b"tRNS", bytes(colour[3] for colour in palette)),
        _chunk(b"IDAT", zlib.compress(_scan_lines(pixels, bits).tobytes(), 1)),
        _chunk(b"IEND", b""),
    ]
    return data_url("image/png", b"".join([_SIGNATURE, *chunks]))


def _scan_lines(pixels: NDArray[np.uint8 | np.uint32], bits: int) -> NDArray[np.uint8]:
    """Each row is a zero, for no filter, and then its pixels, from the high bits of each byte."""
    (height, width), to_a_byte = pixels.shape, 8 // bits
    padded = np.zeros((height, to_a_byte + width + -width % to_a_byte), np.uint8)
    padded[:, to_a_byte : to_a_byte + width] = pixels
    if bits == 1:
        return np.packbits(padded)
    packed = padded[:, ::to_a_byte]
    for place in range(1, to_a_byte):
        packed = packed << bits | padded[:, place::to_a_byte]
    return packed


def _chunk(kind: bytes, data: bytes) -> bytes:
    return len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4)
