"""Which lines are rows of cells, and which are sizes, titles or comments."""

import re
from collections import Counter
from enum import Enum, auto
from typing import NamedTuple

from webapp.formats.read.conventions import DRAWING, is_known
from webapp.formats.read.grids.splitter import Splitter
from webapp.formats.read.lines import Line
from webapp.formats.read.tokenizer import NAMED_END, is_caption, numbers_in, words_in

_RULE = re.compile(r"[\s|:+,;]*+([-=_~*`])(?:\1|[\s|:+,;])*+")  # =====  |---|---|  ```
_COMMENT = re.compile(r"\s*(#|//|%|;|--|/\*)")
_WORD = re.compile(r"[^\W\d]{2}")
_REMARK = re.compile(r"\s(#|//|%|<-)-*+ ?[^\W\d]{2}")  # 10001  # the top


class Kind(Enum):
    ROW = auto()
    BLANK = auto()
    ASIDE = auto()  # a comment or a ruled line, which does not end a grid
    NUMBERS = auto()
    TEXT = auto()


class Entry(NamedTuple):
    kind: Kind
    line: Line
    cells: str = ""


def without_remark(line: Line) -> Line:
    """Cut `// the top` from a row, or `# the top` from a row of digits."""
    text = line.text
    if _WORD.search(text, len(text) - 20) and (remark := _REMARK.search(text)):
        row = text[: remark.start()].rstrip()
        if row[-1:].isdecimal() or (row and remark[1] in ("//", "<-")):
            return line._replace(text=row)
    return line


class RowPattern:
    """What a file's rows look like, learnt from a sample of them."""

    def __init__(self, sample: list[str], splitter: Splitter) -> None:
        self.splitter = splitter
        rows = [splitter.cells(text) for text in sample]
        starts = [row.strip()[:200] for row in rows]
        counts = Counter("".join(starts).replace(" ", ""))
        total, symbol = counts.total(), splitter.stand_ins.symbol
        self.numeric = 2.5 * sum(n for c, n in counts.items() if symbol(c)[-1].isdecimal()) >= total
        # The symbols in a tenth of the cells, or in most rows, as the sides of a frame are.
        self.alphabet = {
            cell
            for cell, count in counts.items()
            if count >= max(2, total / 10) or 2 * sum(cell in row for row in starts) > len(rows)
        }
        self.alphabet.update("01" if self.numeric else "#.")
        if "*" in self.alphabet:
            self.alphabet.add("o")  # our path among stars
        if not self.alphabet.isdisjoint(DRAWING):
            self.alphabet.update(DRAWING)
        self._unknown_only = dict.fromkeys(map(ord, [*self.alphabet, " "]))
        # Whether blanks are cells, as in `#  #` or `1,,,1`.
        gaps = [text for row, text in zip(rows, sample, strict=True) if " " in row.strip()]
        # A size or a position has gaps too, so among digits it takes two such lines to tell.
        among_digits = self.numeric and len(gaps) > (not splitter.separator)
        padded = len(set(map(len, rows))) == 1 and len(set(map(len, starts))) > 1
        self.gapped = among_digits or padded or not all(map(numbers_in, gaps))
        widths = Counter(map(self.extent, rows))
        self.width = max(widths, key=lambda width: (widths[width], width), default=0)

    def extent(self, cells: str) -> int:
        return len(cells if self.gapped else cells.strip())

    def strangers(self, cells: str) -> str:
        return cells.translate(self._unknown_only)

    def sort(self, lines: list[Line]) -> list[Entry]:
        """Each line by itself first, then those that only their neighbours can settle."""
        edge = Entry(Kind.BLANK, Line(0, "", ""))
        entries = [edge, *map(self._entry, lines), edge]
        for index in range(len(entries) - 2, 0, -1):
            before, entry, after = entries[index - 1 : index + 2]
            if (kind := self._kind_between(before.kind, entry, after.kind)) != entry.kind:
                entries[index] = entry._replace(kind=kind)
        return entries[1:-1]

    def _kind_between(self, before: Kind, entry: Entry, after: Kind) -> Kind:
        width = self.extent(entry.cells)
        if entry.kind in (Kind.TEXT, Kind.ASIDE):  # `#key.door#` between two rows as wide
            hemmed_in = before == after == Kind.ROW and width == self.width
            is_prose = len(words_in(entry.line.text)) > 1 and " " in entry.cells
            return Kind.ROW if hemmed_in and not (self.numeric or is_prose) else entry.kind
        if entry.kind == Kind.ROW and width < self.width - 1:
            if after == Kind.NUMBERS and before != Kind.ROW and numbers_in(entry.line.text):
                return Kind.NUMBERS  # `1` above `13 15`
            if Kind.ASIDE in (before, after) and entry.line.text.rstrip() == "#":
                return Kind.ASIDE  # the empty line of a comment
        return entry.kind

    def _entry(self, line: Line) -> Entry:
        cells = self.splitter.cells(line.text)
        return Entry(self._kind(line.text, cells), line, cells)

    def _kind(self, text: str, cells: str) -> Kind:
        if not cells.strip():
            return Kind.BLANK
        strangers, off_by = self.strangers(cells), abs(self.extent(cells) - self.width)
        if not strangers and not off_by:
            return Kind.ROW
        familiar = 1 - len(strangers) / (len(cells) - cells.count(" "))
        if numbers := numbers_in(text):
            return Kind.NUMBERS if self._is_header(numbers, cells, familiar) else Kind.ROW
        if not strangers:
            return Kind.ROW
        if _RULE.fullmatch(text) and (off_by or set(strangers) != {"*"}):
            return Kind.ASIDE
        if (off_by or not self.splitter.separator) and NAMED_END.fullmatch(text):
            return Kind.TEXT
        if self._has_words(text, strangers):
            is_row = familiar > 0.5 and off_by <= 1 and not is_caption(text)  # `1,NaN,0,1`
        elif self.numeric and not (
            self.gapped and len(strangers) == 1
        ):  # `1l0001`, or `S***` from a solution; but not `2011-01-10`
            unexplained = len(strangers) - strangers.count("*")
            is_row = not off_by or (familiar > 0.5 and (off_by <= 1 or unexplained < 2))
        else:  # `#S.E`, or a marker alone in a row of blanks
            few = len(strangers) < 4 and (familiar > 0 or (self.gapped and is_known(cells.strip())))
            is_row = not off_by or familiar > 0.5 or few
        return Kind.ROW if is_row else Kind.ASIDE if _COMMENT.match(text) else Kind.TEXT

    def _has_words(self, text: str, strangers: str) -> bool:
        words = (word for word in words_in(text) if len(set(word) - self.alphabet) > 2)
        if self.splitter.separator:  # there a word is one cell, and may be a usual one
            named = {self.splitter.stand_ins.symbol(cell) for cell in strangers[:200]}
            words = (word for word in words_in(" ".join(named)))
        return any(words) or is_caption(text)

    def _is_header(self, numbers: list[int], cells: str, familiar: float) -> bool:
        """Whether a line of a few numbers is a size, a count or a position rather than a row."""
        has_gap = " " in cells.strip()
        if self.extent(cells) == self.width:  # `3 3` above rows such as `010`
            return has_gap and not self.gapped
        if not self.numeric or familiar <= 0.5:
            return True
        if not self.splitter.separator:  # `10` is a row cut short, unless the rows are 10 wide
            return has_gap or numbers == [self.width] or "x" in cells
        return len(numbers) <= 2 or (len(numbers) % 2 == 0 and max(numbers) > 3 and familiar < 1)
