"""Lines to strings with one character for each cell, and those to a SymbolGrid.

Strings let whole rows be measured, compared and joined at the speed of C.
"""

import re
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from webapp.core.meaning import SymbolGrid
from webapp.formats.read.foreign import not_a_grid
from webapp.formats.read.tokenizer import (
    fields,
    tidy,
)

NOTHING = "\0"  # pads a ragged row. It has no symbol until the wall is known
_FIRST_STAND_IN, _STAND_INS = 0xF0000, 65_000  # in a plane kept for private use


class StandIns(dict[str, str]):
    """Field to character. A symbol of several characters, such as `-1`, gets a stand-in."""

    def __init__(self) -> None:
        super().__init__()
        self.symbols: dict[str, str] = {}

    def __missing__(self, written: str) -> str:
        if len(self) > _STAND_INS:
            raise not_a_grid("This is text with too many different symbols to be a maze.")
        character = symbol = tidy(written)
        if len(symbol) > 1:
            character = self.setdefault(symbol, chr(_FIRST_STAND_IN + len(self.symbols)))
            self.symbols[character] = symbol
        self[written] = character
        return character

    def symbol(self, character: str) -> str:
        return self.symbols.get(character, character)

    def grid(self, rows: list[str]) -> SymbolGrid:
        """The rows must be of one length. NOTHING becomes the code 0."""
        text, shape = "".join(rows), (len(rows), len(rows[0]))
        if text.isascii():
            data = text.encode()
            seen = bytes(set(data[:4096]))
            held = {*seen, *data.translate(None, seen)} - {0}
            codes = np.frombuffer(data, np.uint8).reshape(shape)
            return SymbolGrid(codes, {code: chr(code) for code in sorted(held)})
        points = np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32).reshape(shape)
        places = np.zeros(points.max() + 1, np.uint32)
        places[points] = places[0] = 1
        found = np.flatnonzero(places)
        places[found] = np.arange(len(found))
        texts = {code: self.symbol(chr(point)) for code, point in enumerate(found.tolist()) if code}
        return SymbolGrid(places.astype(np.min_scalar_type(len(found)))[points], texts)


@dataclass(frozen=True)
class Splitter:
    """How a file parts its cells. A blank cell becomes a space."""

    separator: str = ""
    first_column: int | None = None  # set where spaced cells stand in every second column
    stand_ins: StandIns = field(default_factory=StandIns)

    def cells(self, text: str) -> str:
        if not self.separator:
            return text.rstrip(",;\t")  # a spreadsheet with each row in its first column
        if self.separator == " ":
            first, text = self.first_column, text.rstrip(";")  # MATLAB's rows
            if first is not None and not (text[:first] + text[first + 1 :: 2]).strip(" "):
                return text[first::2]
            return self._joined(text.split())
        delimiter, stride = self.separator[0], len(self.separator) + 1
        if delimiter not in text:  # `13 15` above rows with commas
            return self._joined(text.split())
        plain = text[::stride]
        regular = all(not text[n::stride].strip(gap) for n, gap in enumerate(self.separator, 1))
        if regular and len(text) % stride == 1 and delimiter not in plain:
            return plain
        return self._joined(fields(text, delimiter))

    def position(self, text: str, cell: int) -> int:
        """Where in the line a cell stands, or the end of the line if it has too few."""
        if not self.separator or self.first_column is not None:
            at = cell if self.first_column is None else self.first_column + 2 * cell
            return min(at, len(text.rstrip()))
        mark = re.escape(self.separator[0])
        pattern = r"(\S+)" if self.separator == " " else f"(?:^|{mark}) *([^{mark}]*)"
        found = next(islice(re.finditer(pattern, text), cell, None), None)
        return found.start(1) if found else len(text.rstrip())

    def _joined(self, written: list[str]) -> str:
        return "".join(map(self.stand_ins.__getitem__, written))
