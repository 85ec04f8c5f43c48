"""A drawing as an array of characters, and the few different pieces that it repeats."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from webapp.core.legend import looked_up
from webapp.core.maze import Mask

MAX_PATTERNS = 1_000


class IrregularError(Exception):
    """The characters are not rooms on the pitch that was tried."""


class Pieces(NamedTuple):
    """For each place, the number of the text that is there."""

    numbers: NDArray[np.unsignedinteger]
    texts: list[str]

    def where(self, wanted: Sequence[bool]) -> Mask:
        """The places whose text is wanted; `wanted` has an entry for each text."""
        return looked_up(self.numbers, wanted).view(np.bool_)

    def commonest(self, among: Mask, default: str) -> str:
        counts = np.bincount(self.numbers[among])
        return self.texts[counts.argmax()] if counts.size else default


@dataclass(frozen=True, eq=False)
class Canvas:
    """Each character is a byte, which indexes `alphabet`."""

    codes: NDArray[np.uint8]
    alphabet: str

    @classmethod
    def of(cls, lines: Sequence[str], width: int) -> "Canvas":
        text = "".join(line[:width].ljust(width) for line in lines)
        if text.isascii():
            codes = np.frombuffer(text.encode(), np.uint8)
            return cls(codes.reshape(-1, width), "".join(map(chr, range(128))))
        points = np.frombuffer(text.encode("utf-32-le"), np.uint32)
        ranks, used = _ranked(points, int(points.max()) + 1)
        if len(used) > 256:
            raise IrregularError
        return cls(ranks.astype(np.uint8).reshape(-1, width), "".join(map(chr, used)))

    def where(self, characters: str) -> Mask:
        return looked_up(self.codes, [char in characters for char in self.alphabet]).view(np.bool_)

    def pieces(self, lines: range, columns: range, pitch: tuple[int, int]) -> Pieces:
        """The text at these offsets from every post that has such a place, line after line."""
        height, width = pitch
        shape = self.codes[lines[-1] :: height, columns[-1] :: width].shape
        numbers: NDArray[np.unsignedinteger] = np.zeros(shape, np.uint16)
        texts = [""]
        # Each character in turn splits the texts so far, which takes no sorting.
        for line in lines:
            for column in columns:
                chars = self.codes[line::height, column::width][: shape[0], : shape[1]]
                numbers, used = _ranked(numbers.astype(np.uint32) << 8 | chars, len(texts) << 8)
                if len(used) > MAX_PATTERNS:
                    raise IrregularError
                texts = [texts[pair >> 8] + self.alphabet[pair & 255] for pair in used]
        return Pieces(numbers, texts)


def _ranked(values: NDArray[np.integer], bound: int) -> tuple[NDArray[np.uint16], list[int]]:
    """Each value's rank among those that occur, and those values."""
    occurs = np.zeros(bound, np.bool_)
    occurs[values] = True
    used = np.flatnonzero(occurs)
    ranks = np.zeros(bound, np.uint16)
    ranks[used] = np.arange(len(used))
    return ranks[values], used.tolist()
