"""Which lines are rows of cells, and which are titles, comments or headers."""

import re
from collections import Counter
from enum import Enum, auto
from typing import NamedTuple

from webapp.formats.read.alphabet import SPACING, Alphabet, numbers_in
from webapp.formats.read.cells import SAMPLED_LENGTH, Splitter, choose_splitter
from webapp.formats.read.lines import Line

CLOSING_LINE = re.compile(
    r"\s*start (none|\d{1,9},\d{1,9})((?: goal (?:none|\d{1,9},\d{1,9}))++)(?: wall (space|\S))?\s*"
)

_RULE = re.compile(r"[\s|:+,;]*+([-=_~*`])(?:\1|[\s|:+,;])*+")
_COMMENT = re.compile(r"\s*(#|//|%|;|--|/\*)")
_REMARK = re.compile(r"\s(#|//|%|<-)(?=[\s\W]*+[^\W\d]{2})")
_SAMPLED_LINES = 40


class Kind(Enum):
    ROW = auto()
    BLANK = auto()  # also a ruled line or a comment
    NUMBERS = auto()
    TEXT = auto()


class Entry(NamedTuple):
    kind: Kind
    line: Line
    cells: str = ""


def _spread(texts: list[str]) -> list[str]:
    """The beginnings of some lines, the first and last few among them."""
    if len(texts) > _SAMPLED_LINES:
        texts = texts[:4] + texts[4 : -4 : len(texts) // _SAMPLED_LINES | 1] + texts[-4:]
    return [text[:SAMPLED_LENGTH].rstrip() or text.strip()[:SAMPLED_LENGTH] for text in texts]


def _without_headers(texts: list[str]) -> list[str]:
    """A line of one or two numbers may be a header, so it has a say only among its like."""
    short = {text for text in texts if len(text) < 16 and 1 <= len(numbers_in(text)) <= 2}
    surest = (
        [text for text in texts if text not in short]
        or [text for text in texts if len(text) > 2 and text.isdecimal()]
        or texts
    )
    lengths = Counter(map(len, surest))
    usual = max(lengths, key=lambda length: (lengths[length], -length), default=0)
    return [text for text in texts if len(text) == usual or text not in short]


class Sorter:
    """Learns a file's alphabet, separator and usual width from a sample, then sorts its lines."""

    def __init__(self, lines: list[Line]) -> None:
        texts = [line.text for line in lines if line.text.lstrip(SPACING)]
        texts = [text for text in texts if not CLOSING_LINE.fullmatch(text)]
        self.sample = _spread(texts)
        self.alphabet = alphabet = Alphabet(self.sample)
        likely = _without_headers([text for text in texts if self._is_likely_row(text)])
        self._height = len(likely)
        self.splitter = choose_splitter(_spread(likely), alphabet.numeric) if likely else Splitter()
        some = likely[:: len(likely) // 9 + 1]
        rows = [self.splitter.cells(self._trimmed(text)) for text in some]
        widths = Counter(len(row) for row in rows)
        self.width = max(widths, key=lambda width: (widths[width], width), default=0)
        gapped = sum(" " in row.strip() for row in rows)
        all_wall = len(set("".join(row[:SAMPLED_LENGTH] for row in rows))) == 1
        self._has_blanks = gapped > 1 or (not alphabet.numeric and (gapped > 0 or all_wall))

    def _is_likely_row(self, text: str) -> bool:
        start = text.lstrip(SPACING)[:SAMPLED_LENGTH]
        if not self.alphabet.strangers(start):
            return True
        return self.alphabet.share(start) > 0.5 and not self.alphabet.has_word(start)

    def _trimmed(self, text: str) -> str:
        """Without a remark after a row of digits, or the separators round a packed row."""
        may_have_remark = self.alphabet.numeric and any(sign in text for sign in "#/%<")
        if may_have_remark and (remark := _REMARK.search(text)):
            text = text[: remark.start()]
        return text if self.splitter.separator else text.rstrip(SPACING)

    def sort(self, lines: list[Line]) -> list[Entry]:
        """Each line by itself first, then those that only their neighbours can settle."""
        edge = Entry(Kind.BLANK, Line(0, "", ""))
        entries = [edge, *map(self._entry, lines), edge]
        for index in range(len(entries) - 2, 0, -1):
            before, entry, after = entries[index - 1 : index + 2]
            if (kind := self._kind_between(before, entry, after)) != entry.kind:
                entries[index] = entry._replace(kind=kind)
        return self._with_blank_rows(entries[1:-1]) if self.alphabet.numeric else entries[1:-1]

    def _kind_between(self, before: Entry, entry: Entry, after: Entry) -> Kind:
        if entry.kind != Kind.ROW:
            hemmed_in = before.kind == after.kind == Kind.ROW and entry.kind != Kind.NUMBERS
            return Kind.ROW if hemmed_in and self._fills_a_row(entry) else entry.kind
        if len(entry.cells) < self.width - 1:
            if after.kind == Kind.NUMBERS and numbers_in(entry.line.text):
                return Kind.NUMBERS  # a count above a size
            commented = any(near.kind == Kind.BLANK and near.cells for near in (before, after))
            if commented and entry.line.text.rstrip() == "#":
                return Kind.BLANK
        return Kind.ROW

    def _with_blank_rows(self, entries: list[Entry]) -> list[Entry]:
        """An old path may blank a whole row, and then every line keeps its full length."""
        rows = [index for index, entry in enumerate(entries) if entry.kind == Kind.ROW]
        lengths = {len(entries[index].line.text) for index in rows}
        stride = len(self.splitter.separator) + 1
        if len(lengths) != 1 or (length := lengths.pop()) < 3 or (length - 1) % stride:
            return entries
        blank = self.splitter.separator.join(" " * (length // stride + (stride > 1)))
        near = range(max(rows[0] - 1, 0), min(rows[-1] + 2, len(entries)))
        blanks = [index for index in near if entries[index].line.text == blank]
        for index in [*rows, *blanks] if 0 < 2 * len(blanks) <= len(rows) + 1 else ():
            line = entries[index].line
            entries[index] = Entry(Kind.ROW, line, line.text[::stride].replace(" ", "*"))
        return entries

    def _fills_a_row(self, entry: Entry) -> bool:
        """Whether a line between two rows is one too, though unlike them."""
        text = entry.line.text
        if text.strip(SPACING):
            return len(entry.cells) == self.width and not self.alphabet.numeric
        separator = self.splitter.separator.strip(" ")
        width = text.count(separator) + 1 if separator else len(text)
        return self._has_blanks and width >= self.width

    def _entry(self, line: Line) -> Entry:
        text = self._trimmed(line.text)
        if not text.lstrip(SPACING):
            return Entry(Kind.BLANK, line)
        if CLOSING_LINE.fullmatch(line.text):
            return Entry(Kind.TEXT, line)
        cells = self.splitter.cells(text)
        if (numbers := numbers_in(line.text)) and self._is_header(numbers, text, cells):
            return Entry(Kind.NUMBERS, line, cells)
        if not self.alphabet.strangers(cells) and (not self.alphabet.numeric or cells.strip("* ")):
            return Entry(Kind.ROW, line, cells)
        if _RULE.fullmatch(text) and (len(cells) != self.width or "*" not in cells):
            return Entry(Kind.BLANK, line)
        if self._is_odd_row(text, cells):
            return Entry(Kind.ROW, line, cells)
        return Entry(Kind.BLANK if _COMMENT.match(text) else Kind.TEXT, line, cells)

    def _is_header(self, numbers: list[int], text: str, cells: str) -> bool:
        """Whether a line of a few numbers is a size, a count or a position rather than a row."""
        if not self.alphabet.numeric and self.alphabet.strangers(text):
            return True
        if not self.splitter.separator and len(numbers) > 1:
            return not self._has_blanks or bool(self.alphabet.strangers(text))
        if len(cells) == self.width:
            return bool(self.splitter.separator) and self.width <= 4 and max(numbers) > 9
        if len(numbers) == 1 and numbers[0] in (self.width, self._height):
            return len(cells) < self.width or numbers[0] > 1
        if len(numbers) <= 2 and self.splitter.separator and not 0 < self.width - len(numbers) < 2:
            return True
        return not set(cells) <= set("0123" if len(cells) > 2 else "01")

    def _is_odd_row(self, text: str, cells: str) -> bool:
        """Whether a line with unusual symbols is a row with markers or a typo."""
        share, off_by = self.alphabet.share(text), abs(len(cells) - self.width)
        if self.alphabet.has_word(text):
            return share > 0.5 and off_by <= 1
        if not self.alphabet.numeric:
            return (
                off_by == 0 or share > 0.5 or (share > 0 and len(self.alphabet.strangers(text)) < 4)
            )
        if cells.replace(" ", "").isdecimal() or (off_by == 0 and share > 0.4):
            return True
        if off_by == 0 and not any(map(str.isalpha, text)):
            return True
        return share > 0.5 and (off_by <= 1 or len(self.alphabet.strangers(text)) < 2)
