"""One line to its cells: a string with one character for each."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice

from webapp.formats.read.foreign import WALL_CODES, not_a_grid

MAX_SYMBOLS = 64
SAMPLED_LENGTH = 200

_NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|\.\d+)([eE][-+]?\d{1,3})?")
_PACKED_RUN = re.compile(r"[0-3]{2,}")
_WORDS = {"true": "1", "false": "0", "start": "S", "end": "E", "goal": "G", "": " "}
_QUOTES = " \"'“”‘’"
_FIRST_STAND_IN = 0xF0000  # private use: stands for a symbol of several characters


def _is_cell(token: str) -> bool:
    token = token.strip(_QUOTES)
    if len(token) <= 1 or token.lower() in _WORDS:
        return True
    return bool(_NUMBER.fullmatch(token)) and not _PACKED_RUN.fullmatch(token)


def mostly_cells(tokens: list[str]) -> bool:
    """Whether these are single symbols or numbers, not words or runs of packed cells."""
    tokens = tokens[:24]
    return sum(map(_is_cell, tokens)) >= 0.7 * len(tokens)


class Symbols(dict[str, str]):
    """Token to character: `1.0` and `"1"` are 1, and one such as `-1` gets a stand-in."""

    def __init__(self) -> None:
        super().__init__()
        self.stand_ins: dict[str, str] = {}

    def __missing__(self, token: str) -> str:
        symbol = token.strip(_QUOTES)
        symbol = _WORDS.get(symbol.lower(), symbol)
        if len(symbol) > 1 and not symbol.isdecimal() and _NUMBER.fullmatch(symbol):
            symbol = f"{float(symbol.replace(',', '.')) + 0:g}"
        if len(symbol) > 1:
            stand_in = chr(_FIRST_STAND_IN + min(len(self.stand_ins), MAX_SYMBOLS))
            symbol = self.stand_ins.setdefault(symbol, stand_in) if self._has_room() else stand_in
        if self._has_room():
            self[token] = symbol
        return symbol

    def _has_room(self) -> bool:
        return len(self) < 100 * MAX_SYMBOLS

    @property
    def words(self) -> dict[str, str]:
        """The stand-ins of tokens that are not numbers."""
        return {word: char for word, char in self.stand_ins.items() if not _NUMBER.fullmatch(word)}

    def name(self, character: str) -> str:
        if character == chr(_FIRST_STAND_IN + MAX_SYMBOLS):
            raise not_a_grid(WALL_CODES)
        return next((k for k, v in self.stand_ins.items() if v == character), character)


@dataclass(frozen=True)
class Splitter:
    """How a file parts its cells. With an `indent`, spaced cells stand in fixed columns."""

    separator: str = ""
    indent: int | None = None
    symbols: Symbols = field(default_factory=Symbols)

    def cells(self, text: str) -> str:
        """Blank cells are spaces; those at the end of the line are dropped."""
        if not self.separator:
            return text.rstrip()
        if self.separator == " ":
            return self._spaced(text.rstrip())
        delimiter, stride = self.separator[0], len(self.separator) + 1
        plain = text[::stride]
        regular = all(_only(text[n::stride], gap) for n, gap in enumerate(self.separator, 1))
        if regular and delimiter not in plain:
            return plain.rstrip()
        return self._joined(text.split(delimiter if delimiter in text else None)).rstrip()

    def position(self, text: str, cell: int) -> int:
        """Where in the line a cell stands, or the end of the line if it has too few."""
        if not self.separator:
            return min(cell, len(text.rstrip()))
        found = re.finditer(r"[^\s,;|]+", text)
        token = next(islice(found, cell, None), None)
        return token.start() if token else len(text.rstrip())

    def _spaced(self, text: str) -> str:
        body = text.lstrip()
        if self.indent is not None and len(text) - len(body) >= self.indent:
            body = text[self.indent :]
        if _only(body[1::2], " "):
            plain = body[::2]
            if self.indent is not None or " " not in plain:
                return plain
        return self._joined(body.split())

    def _joined(self, tokens: list[str]) -> str:
        return "".join(map(self.symbols.__getitem__, tokens))


def _only(text: str, character: str) -> bool:
    return text == character * len(text)


def choose_splitter(sample: list[str], numeric: bool) -> Splitter:
    """Decide from the beginnings of some rows."""

    def share(test: Callable[[str], bool]) -> float:
        return sum(map(test, sample)) / len(sample)

    for delimiter in "\t;,|" if numeric else "\t;,":
        split = [row for row in sample if _is_delimited(row, delimiter)]
        if 2 * len(split) > len(sample):
            roomy = (
                delimiter in ",;"
                and split[0].count(delimiter + " ") > split[0].count(delimiter) / 2
            )
            return Splitter(delimiter + " " * roomy)
    if share(_is_packed) or not share(lambda row: len(row.split()) > 1):
        return Splitter()
    indent = min(len(row) - len(row.lstrip()) for row in sample)
    in_columns = share(lambda row: _only(row[indent + 1 :: 2], " "))
    widely_spaced = share(lambda row: _only(row[indent + 2 :: 4], " ")) == 1
    count, alike = Counter(len(row.split()) for row in sample).most_common(1)[0]
    if in_columns >= 0.7 and not widely_spaced:
        return Splitter(" ", indent)
    cut_short = share(lambda row: len(row) >= SAMPLED_LENGTH - 8) > 0
    if count > 1 and (cut_short or alike >= 0.7 * len(sample)):
        return Splitter(" ") if share(lambda row: mostly_cells(row.split())) >= 0.7 else Splitter()
    return Splitter()


def _is_delimited(row: str, delimiter: str) -> bool:
    tokens = row.strip().split(delimiter)
    filled = [token for token in tokens if token.strip()]
    sparse = row.count(delimiter) > 1 and all(len(token.strip()) == 1 for token in filled)
    return (len(filled) > 1 or sparse) and mostly_cells(filled)


def _is_packed(row: str) -> bool:
    tokens = row.split()
    longest = 3 if len(tokens) == 1 else 4
    return any(len(token) >= longest and not _is_cell(token) for token in tokens)
