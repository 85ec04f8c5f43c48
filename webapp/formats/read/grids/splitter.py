"""Lines to strings with one character for each cell, and those to a SymbolGrid.

Strings let whole rows be measured, compared and joined at the speed of C.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from webapp.core.meaning import SymbolGrid
from webapp.formats.read.foreign import not_a_grid
from webapp.formats.read.tokenizer import (
    NAMED_END,
    are_cells,
    fields,
    is_caption,
    numbers_in,
    tidy,
    words_in,
)

NOTHING = "\0"  # pads a ragged row. It has no symbol until the wall is known
_FIRST_STAND_IN, _STAND_INS = 0xF0000, 65_000  # in a plane kept for private use
_SAMPLED_LINES, _SAMPLED_LENGTH = 24, 200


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
            first = self.first_column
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


def likely_rows(texts: list[str]) -> list[str]:
    """A sample of the lines that are not blank, without those that look like titles or sizes."""
    texts = [text for text in texts if text.strip(" \t,;")]
    if len(texts) > _SAMPLED_LINES:
        texts = texts[:4] + texts[4 : -4 : len(texts) // _SAMPLED_LINES | 1] + texts[-4:]
    words = re.findall(r"[^\s,;]+", " ".join(text[:_SAMPLED_LENGTH] for text in texts))
    may_all_be_rows = len(words) == len(texts) or are_cells(words)  # `WSPE`, or `grass lava grass`
    texts = [text for text in texts if not _is_prose(text)] or (texts if may_all_be_rows else [])
    # Among digits, `1 0` or `10` is a row if it is as long as the others.
    longer = [text for text in texts if not _may_be_size(text)]
    if 3 * len(longer) >= len(texts) and not any(re.search(r"[0-9]", text) for text in longer):
        return longer
    lengths = Counter(map(len, longer or texts))
    usual = max(lengths, key=lambda length: (lengths[length], -length), default=0)
    return [text for text in texts if len(text) == usual or not _may_be_size(text)]


def _is_prose(text: str) -> bool:
    """`My maze`, or `start: 1,1`, but not a row that ends in a short remark."""
    start = text[:_SAMPLED_LENGTH]
    wordy = 3 * len("".join(words_in(start))) > len(start.strip(" \t,;"))
    return wordy or is_caption(start) or (" " in start and bool(NAMED_END.fullmatch(start)))


def _may_be_size(text: str) -> bool:
    """`13`, `13 15` or `13, 15,,,,`"""
    return (
        len(text.rstrip(" \t,;")) < 10
        and bool(numbers_in(text))
        and bool(re.fullmatch(r"\s*\(?(\d\d?|\d+ ?[ \t,;xX×] ?\d+)[\s,;)]*", text))
    )


def splitter_for(sample: list[str]) -> Splitter:
    """The first way of parting cells that suits the sample; else each character is a cell."""
    starts = [text[:_SAMPLED_LENGTH] for text in sample]
    if len(set(starts)) == 1 and re.fullmatch(r"([^0.]) \1", starts[0]):
        return Splitter()  # `# #` over `# #` is a corridor, not a solid block
    if delimited := _delimited(starts):
        return delimited
    singles = {token for row in starts for token in row.split() if len(token) == 1} - {"-"}
    if any(row.lstrip().startswith(single * 3) for row in starts for single in singles):
        return Splitter()  # `#####` among rows such as `# # #`
    return _in_columns(starts) or _spaced(starts) or Splitter()


def _delimited(sample: list[str]) -> Splitter | None:
    """`1,0,,1`  `1;0;1`  `| 1 | 0 |`"""
    for delimiter in "\t;,|":
        split = [row for row in sample if delimiter in row]
        if 2 * len(split) <= len(sample):
            continue
        rows = [fields(row, delimiter)[:24] for row in split]
        filled = [token for row in rows for token in row if token.strip()]
        # Bars between blanks are the sides of a drawing, as in `| S |   |`.
        if delimiter == "|" and not all(token.strip() for row in rows for token in row[1:-1]):
            continue
        if len(filled) > len(rows) * (delimiter == "|") and are_cells(filled):
            roomy = (
                delimiter in ",;"
                and all(row.count(delimiter + " ") >= row.count(delimiter) - 1 for row in split)
                and any(f"{delimiter} {token.strip()}" in split[0] for token in filled[:24])
            )
            return Splitter(delimiter + " " * roomy)
    return None


def _in_columns(sample: list[str]) -> Splitter | None:
    """`1   0 1`, where every second column is blank, so that a blank can be a cell."""
    for first in (0, 1):
        fitting = [row for row in sample if not (row[:first] + row[first + 1 :: 2]).strip(" ")]
        if len(fitting) < 0.7 * len(sample) or not any(len(row.split()) > 1 for row in fitting):
            continue
        cells = [row[first::2].strip() for row in fitting]
        widely_spaced = all(len(row) > 3 and row.split() == list(row[::2]) for row in cells)
        return Splitter(" ") if widely_spaced else Splitter(" ", first)
    return None


def _spaced(sample: list[str]) -> Splitter | None:
    """`0 100  -1`, where rows split alike."""
    rows = [row.split() for row in sample]
    count, alike = Counter(map(len, rows)).most_common(1)[0] if rows else (0, 0)
    cut_short = any(len(row) == _SAMPLED_LENGTH for row in sample)
    if count > 1 and (cut_short or alike >= 0.7 * len(rows)):
        whole = [token for row in rows for token in row[: len(row) - cut_short][:24]]
        return Splitter(" ") if are_cells(whole) else None
    return None
