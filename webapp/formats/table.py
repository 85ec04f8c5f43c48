"""A grid's rows to a rectangle of symbols, before any symbol has a meaning."""

import re
from collections import Counter
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from webapp.core.errors import counted, quoted
from webapp.core.maze import SEPARATORS, Cell, Mask, check_size, first_cell
from webapp.formats.blocks import Block
from webapp.formats.cells import MAX_SYMBOLS, Splitter
from webapp.formats.foreign import not_a_grid
from webapp.formats.rows import CLOSING_LINE, Entry, Kind, numbers_in

Codes = NDArray[np.uint8] | NDArray[np.uint32]

NOTHING = "\0"  # pads a ragged row where there is no blank to pad with; always a wall
_NAMES_AN_END = re.compile(r"(start|goal|exit|end)\D{1,12}\d+[, ] ?\d", re.IGNORECASE)


@dataclass
class Stated:
    """What a file says in so many words. `final` ends are not looked for even if missing."""

    start: Cell | None = None
    goals: tuple[Cell, ...] = ()
    wall: tuple[str, ...] = ()
    final: bool = False
    in_code: bool = False  # where a pair may as well be x, y
    markers: bool = True
    start_line: Entry | None = None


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
    stated = _stated(block, notes)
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


def _pair(text: str) -> Cell:
    row, col = text.split(",")
    return int(row), int(col)


def _stated(block: Block, notes: list[str]) -> Stated:
    """Read our own closing line, or a start line, from below the grid."""
    for entry in block.below:
        if closing := CLOSING_LINE.fullmatch(entry.line.text):
            start, goals, wall = closing.groups()
            return Stated(
                None if start == "none" else _pair(start),
                tuple(dict.fromkeys(_pair(goal) for goal in goals.split() if "," in goal)),
                (" " if wall == "space" else wall,) if wall else (),
                final=True,
            )
    for entry in (*block.above, *block.below):
        if _NAMES_AN_END.search(entry.line.text[:200]):
            notes.append(f"Line {entry.line.number} may name an end, but was not used.")
            break
    numbered = [entry for entry in block.below if entry.kind == Kind.NUMBERS]
    numbers = [number for entry in numbered[:3] for number in numbers_in(entry.line.text)]
    if len(numbers) == 2:
        return Stated((numbers[0], numbers[1]), start_line=numbered[0])
    if len(numbers) == 4:
        notes.append("The numbers below the grid were read as the start and the goal.")
        return Stated((numbers[0], numbers[1]), ((numbers[2], numbers[3]),), start_line=numbered[0])
    if numbers:
        notes.append("The numbers below the grid were not used.")
    return Stated()
