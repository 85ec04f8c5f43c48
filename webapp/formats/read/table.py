"""A grid's rows to a rectangle of symbols, before any symbol has a meaning."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from webapp.core.errors import counted, quoted
from webapp.core.limits import check_size
from webapp.core.maze import SEPARATORS, Cell, Mask, first_cell
from webapp.formats.read.blocks import Block
from webapp.formats.read.cells import MAX_SYMBOLS, Splitter
from webapp.formats.read.foreign import not_a_grid
from webapp.formats.read.stated import Stated, stated_around

Codes = NDArray[np.uint8] | NDArray[np.uint32]

NOTHING = "\0"  # pads a ragged row where there is no blank to pad with; always a wall


@dataclass
class Table:
    codes: Codes
    counts: dict[str, int]  # by symbol, commonest first
    stand_ins: dict[str, str] = field(default_factory=dict)
    separator: str = ""
    header: str = ""
    stated: Stated = field(default_factory=Stated)
    notes: list[str] = field(default_factory=list)

    def where(self, *symbols: str) -> Mask:
        mask = np.zeros(self.codes.shape, np.bool_)
        for symbol in symbols:
            if symbol in self.counts or symbol == NOTHING:
                mask |= self.codes == ord(self.stand_ins.get(symbol, symbol))
        return mask

    def first(self, symbol: str) -> Cell:
        return first_cell(self.where(symbol))


def encode(text: str) -> Codes:
    """The code of each character, a byte apiece where that is enough."""
    if text.isascii():
        return np.frombuffer(text.encode(), np.uint8)
    return np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)


def make_table(block: Block, splitter: Splitter, max_cells: int) -> Table:
    rows = _dedented([row.cells for row in block.rows])
    width = max(map(len, rows))
    check_size(len(rows), width, max_cells)
    notes = list(block.notes)
    _check_characters(block)
    if min(map(len, rows)) < width:
        rows = _squared(rows, block, splitter, notes)
    codes = encode("".join(rows)).reshape(len(rows), width)
    counts = {splitter.symbols.name(symbol): n for symbol, n in _count(codes).most_common()}
    counts.pop(NOTHING, None)
    if "0" in counts and "1" in counts:
        _refuse_words(block, splitter, counts)
    separator = splitter.separator if splitter.separator in SEPARATORS else " "
    stated = stated_around(block, notes)
    return Table(codes, counts, splitter.symbols.stand_ins, separator, block.header, stated, notes)


def _dedented(rows: list[str]) -> list[str]:
    bare = [row.lstrip() for row in rows]
    if len(set(map(len, bare))) == 1 and not any(" " in row for row in bare):
        return bare
    indent = min(len(row) - len(rest) for row, rest in zip(rows, bare, strict=True) if rest)
    return [row[indent:] for row in rows] if indent else rows


def _check_characters(block: Block) -> None:
    for row in block.rows:
        if "\ufffd" in row.cells:
            raise row.line.error(
                f"Line {row.line.number} has a character that is not UTF-8. "
                "Save the file again as UTF-8 text.",
                row.line.text.find("\ufffd"),
            )
        if "\t" in row.cells.lstrip():
            raise row.line.error(
                f"Line {row.line.number} has a tab, which could stand for any number of cells. "
                "Replace it with spaces.",
                row.line.text.rfind("\t"),
            )


def _refuse_words(block: Block, splitter: Splitter, counts: dict[str, int]) -> None:
    """Among 0s and 1s, a cell such as NaN or #REF! is a value that went missing."""
    for word, stand_in in splitter.symbols.words.items():
        if word in counts:
            row = next(row for row in block.rows if stand_in in row.cells)
            message = f"Line {row.line.number} has {quoted(word)} where a 0 or a 1 should be."
            raise row.line.error(message, row.line.text.find(word))


def _squared(rows: list[str], block: Block, splitter: Splitter, notes: list[str]) -> list[str]:
    """Pad short rows where that is safe, and report the first odd row where it is not."""
    width = max(map(len, rows))
    usual = Counter(map(len, rows)).most_common(1)[0][0]
    blanks = any(" " in row or not row for row in rows)
    digits = any("0" in row for row in rows) and any("1" in row for row in rows)
    if digits and blanks and _path_ends_short_rows(rows, width):
        return [row.ljust(width) for row in rows]
    index = next(index for index, row in enumerate(rows) if len(row) != usual)
    line = block.rows[index].line
    problem = (
        f"Line {line.number} has {counted(len(rows[index]), 'cell')}, but most have {usual:,}."
    )
    if digits or (not blanks and all(row.isdecimal() for row in rows)):
        raise line.error(problem, splitter.position(line.text, usual))
    if not blanks:
        notes.append(f"{problem} Missing cells were read as walls.")
    elif usual < width or len(rows[0]) < width or len(rows[-1]) < width:
        notes.append(f"{problem} Missing cells were read as open.")
    return [row.ljust(width, " " if blanks else NOTHING) for row in rows]


def _path_ends_short_rows(rows: list[str], width: int) -> bool:
    """Whether each short row could have lost the blanks of a path, which joins the next row."""
    for index, row in enumerate(rows):
        if len(row) < width:
            beside = rows[max(index - 1, 0) : index] + rows[index + 1 : index + 2]
            if not any(" " in other[len(row) :] or len(other) < width for other in beside):
                return False
    return sum(len(row) == width for row in rows) > 1 or len(rows) < 3


def _count(codes: Codes) -> Counter[str]:
    """One pass for each symbol of the first rows, which is faster than sorting or binning."""
    counts: Counter[str] = Counter()
    rest = codes.reshape(-1)
    while len(rest):
        found = np.unique(rest[:4096]).tolist()
        if len(counts) + len(found) > MAX_SYMBOLS:
            raise not_a_grid("This is text with too many different symbols to be a maze.")
        for code in found:
            counts[chr(code)] = int(np.count_nonzero(rest == code))
        if counts.total() == codes.size:
            break
        unseen = rest != found[0]
        for code in found[1:]:
            unseen &= rest != code
        rest = rest[unseen]
    return counts
