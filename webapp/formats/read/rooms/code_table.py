"""Finding rows of wall codes in a text, and telling them from other numbers."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from typing import NamedTuple

import numpy as np

from webapp.core.errors import MazeError, counted
from webapp.core.limits import MAX_SIDE, check_size
from webapp.formats.read.file_grid import Source
from webapp.formats.read.lines import Line
from webapp.formats.read.rooms.agreement import Codes, Fit, best_fit
from webapp.formats.read.rooms.frame import HEAD
from webapp.formats.write.rooms.pens import CODE_DIGITS

_SAMPLE_ROWS, _SAMPLE_COLS = 8, 48
_CODE = r"(?:0x)?[0-9A-Fa-f]++"
_LINE = re.compile(rf"^[ \t]*+({_CODE}(?:[ \t,;]++{_CODE})*+)[ \t,;]*+$", re.MULTILINE)
_BRACKETS = re.compile(rf"[\[{{]\s*+({_CODE}(?:[\s,]++{_CODE})*+)[\s,]*+[\]}}]")
_NOT_IN_A_ROW = re.compile(r"[^0-9A-Fa-fx\s,;\[\]{}]")
_PAIR = re.compile(r"\s*[0-9]{1,6} ?, ?[0-9]{1,6}\s*")
_VALUES = {
    base: {CODE_DIGITS[digits].format(code): code for digits in spellings for code in range(16)}
    for base, spellings in {
        "bits": ["bits"],
        "decimal": ["decimal", "padded"],
        "hex": ["X", "x", "0xX", "0xx", "0x0X", "0x0x"],
    }.items()
}
_NO_CODE = 255
_HEX_BYTES = bytes(_VALUES["hex"].get(chr(byte), _NO_CODE) for byte in range(256))


class Row(NamedTuple):
    start: int  # of its codes, in the text
    text: str


class Table(NamedTuple):
    rows: list[Row]
    base: str  # "packed" for hex digits with nothing between them, or "hex", "decimal" or "bits"
    fit: Fit
    in_brackets: bool


def find_table(source: Source) -> Table | None:
    if not _may_hold_codes(source.text[:HEAD]):
        return None
    for pattern in (_LINE, _BRACKETS):
        if found := _first_table(source, pattern):
            return Table(*found, in_brackets=pattern is _BRACKETS)
    return None


def _may_hold_codes(head: str) -> bool:
    """Rules out rows of 0 to 3 at a glance. Their size or title, higher up, may hold anything."""
    if len(head) < HEAD:
        return True
    tail = head[-HEAD // 8 :]
    return bool(tail.strip("0123 \t\n,;[]{}#.")) or bool(
        re.search(r"[ ,\t][01]{4}[ ,\t]|1[0-3][ ,]", tail)
    )


def _first_table(source: Source, pattern: re.Pattern[str]) -> tuple[list[Row], str, Fit] | None:
    """The first run of rows that starts near the top and whose rooms agree."""
    text = source.text
    if pattern is _BRACKETS and "[" not in text[:HEAD] and "{" not in text[:HEAD]:
        return None
    starts = (match.start() for match in re.finditer(r"^|(?=[\[{])", text[:HEAD], re.MULTILINE))
    tried, tries = -1, 0
    for start in starts:
        if start <= tried or not pattern.match(text, start):
            continue
        sample = list(islice(_run(text, start, pattern), _SAMPLE_ROWS))
        for skipped in range(min(3, len(sample))):  # lines of numbers, such as a size, come first
            if base := _likely_base(sample[skipped:]):
                rows = list(islice(_run(text, start, pattern), skipped, MAX_SIDE + 5))
                if found := _whole_table(source, rows, base):
                    return found
        tried, tries = sample[-1].start, tries + 1
        if len(sample) == _SAMPLE_ROWS or tries > 5:
            break
    return None


def _run(text: str, start: int, pattern: re.Pattern[str]) -> Iterator[Row]:
    """Rows that follow one another with nothing between them."""
    gap = re.compile(r"\n" if pattern is _LINE else r"[\s,]*+")
    while row := pattern.match(text, start):
        yield Row(row.start(1), row[1])
        if not (between := gap.match(text, row.end())):
            return
        start = between.end()


def _values(text: str, base: str) -> bytes:
    if base == "packed":
        return text.encode().translate(_HEX_BYTES)
    known = _VALUES[base]
    return bytes([known.get(token, _NO_CODE) for token in re.sub("[,;]", " ", text).split()])


def _likely_base(sample: Sequence[Row]) -> str:
    """The way of writing codes in which the top-left corner of these rows could be a maze."""
    corners = [row.text[: 6 * _SAMPLE_COLS] for row in sample]
    readings: dict[str, list[bytes]] = {}
    for base in ("packed", *_VALUES):
        rows = [_values(corner, base)[:_SAMPLE_COLS] for corner in corners]
        if _NO_CODE not in rows[0] and (len(rows[0]) > 1 or base == "packed"):
            readings[base] = [
                row for row in rows if len(row) == len(rows[0]) and _NO_CODE not in row
            ]
    if not readings:
        return ""
    base = max(readings, key=lambda each: len(readings[each]))
    rows = readings[base]
    if (len(rows) == 1 and len(corners) > 3) or max(map(max, rows)) <= 3:
        return ""
    fit = best_fit(_array(rows))
    return base if fit.disputes <= fit.inner_walls / 4 else ""


def _array(rows: Sequence[bytes]) -> Codes:
    return np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1)


def _whole_table(source: Source, rows: list[Row], base: str) -> tuple[list[Row], str, Fit] | None:
    if base == "packed":  # the ends may follow with no empty line before them
        rows = list(takewhile(lambda row: not _PAIR.fullmatch(row.text), rows))
    values = [_values(row.text, base) for row in rows]
    width = len(values[0]) if values else 0
    sound = [len(row) == width and _NO_CODE not in row for row in values]
    if not (count := [*sound, False].index(False)):
        return None
    check_size(count, width, source.max_cells * 4, rooms=True)
    fit = best_fit(_array(values[:count]))
    is_plainly_codes = (
        count > 1 and count * width > 15 and not fit.disputes and len(set(values[1])) > 2
    )
    if count < len(rows) and (any(sound[count:]) or width / 2 < len(values[count]) > 2):
        if is_plainly_codes:
            raise _ragged(source, rows[count], len(values[count]), width)
        return None
    if not fit.is_convincing or fit.inner_walls < 2:
        return None
    if width <= 2 and count <= 4 and _is_beside_a_grid(source, rows[0], rows[count - 1]):
        return None
    for edge, side, step, row in ((0, "N", -1, rows[0]), (-1, "S", 1, rows[count - 1])):
        gaps = np.count_nonzero(fit.side(side)[edge] != fit.outer_is_set)
        number = place_of(source, row.start)[0].number
        goes_on = _goes_on(source, number, step)
        if gaps > max(2, width / 3) or (gaps and goes_on):
            if is_plainly_codes:
                raise _cut_short(source, number, step)
            return None
        if count < 3 and goes_on:
            return None  # a row or two of a grid of letters, such as FFFFE
    check_size(count, width, source.max_cells, rooms=True)
    return rows[:count], base, fit


def _is_beside_a_grid(source: Source, first: Row, last: Row) -> bool:
    """Whether there are wider rows below or above, as there are by a size, a start and a goal."""
    top, bottom = (place_of(source, row.start)[0].number for row in (first, last))
    sides = source.lines[max(top - 4, 0) : top - 1], source.lines[bottom : bottom + 3]
    return any(sum(len(line.text.strip()) > len(last.text) for line in side) > 1 for side in sides)


def _goes_on(source: Source, number: int, step: int) -> bool:
    """Whether the text just above or below a row looks like another row, perhaps a damaged one."""
    own = source.lines[number - 1].text.strip()
    first, second = (
        source.lines[at].text.strip() if 0 <= at < len(source.lines) else ""
        for at in (number - 1 + step, number - 1 + 2 * step)
    )
    return len(own) > 2 and (_is_like(first, own) or _is_like(first + second, own))


def _is_like(text: str, row: str) -> bool:
    if _PAIR.fullmatch(text) or abs(len(text) - len(row)) > len(row) / 5 + 1:
        return False
    is_shaped_alike = len(text) == len(row) and text.count(" ") in (0, row.count(" "))
    return is_shaped_alike or len(_NOT_IN_A_ROW.findall(text[:1000])) < 2


def _cut_short(source: Source, number: int, step: int) -> MazeError:
    """`step` is -1 if rows are missing above this line, and 1 if below it."""
    where = "above" if step < 0 else "below"
    return source.lines[number - 1].error(
        f"The rooms on line {number} have no outer wall {where} them. A row of wall codes "
        f"{where} it is missing, or has a character that is not a code."
    )


def place_of(source: Source, position: int) -> tuple[Line, int]:
    """The line and column of a position in the text."""
    line_start = source.text.rfind("\n", 0, position) + 1
    return source.lines[source.text.count("\n", 0, position)], position - line_start


def _ragged(source: Source, row: Row, length: int, width: int) -> MazeError:
    line, column = place_of(source, row.start)
    if length == width:
        return line.error(f"Line {line.number} has a wall code that is not from 0 to 15.", column)
    found = f"Line {line.number} has {counted(length, 'wall code')}"
    return line.error(f"{found}, but the rows above it have {width:,}.", column)
