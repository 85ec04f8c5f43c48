"""A number for each room, whose bits are its walls: `D397`, `13 3 9 7` or `1011 1010`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from webapp.core.errors import MazeError, counted
from webapp.core.limits import MAX_SIDE, check_size
from webapp.core.maze import Cell, Mask, Style
from webapp.formats.read.file_grid import Ends, FileGrid, Source
from webapp.formats.read.lines import Line
from webapp.formats.read.rooms.agreement import Codes, Fit, best_fit, lattice_of
from webapp.formats.read.rooms.frame import HEAD, empty_rooms, framed
from webapp.formats.write.rooms.codes import SIDES, STEPS
from webapp.formats.write.rooms.pens import CODE_DIGITS, CODES, CodePen

_SAMPLE_ROWS, _SAMPLE_COLS = 8, 48
_CODE = r"(?:0x)?[0-9A-Fa-f]++"
_LINE = re.compile(rf"^[ \t]*+({_CODE}(?:[ \t,;]++{_CODE})*+)[ \t,;]*+$", re.MULTILINE)
_BRACKETS = re.compile(rf"[\[{{]\s*+({_CODE}(?:[\s,]++{_CODE})*+)[\s,]*+[\]}}]")
_TOKEN = re.compile(r"[^\s,;]+")
_PAIR = re.compile(r"\s*([0-9]{1,6}) ?, ?([0-9]{1,6})\s*")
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


class _Row(NamedTuple):
    start: int  # of its codes, in the text
    text: str


def read_codes(source: Source) -> FileGrid | None:
    if not _may_hold_codes(source.text[:HEAD]):
        return None
    for pattern in (_LINE, _BRACKETS):
        if found := _first_table(source, pattern):
            return _file_grid(source, *found, in_brackets=pattern is _BRACKETS)
    return None


def _may_hold_codes(head: str) -> bool:
    """Rules out rows of 0 to 3 at a glance. Their size or title, higher up, may hold anything."""
    if len(head) < HEAD:
        return True
    tail = head[-HEAD // 8 :]
    return bool(tail.strip("0123 \t\n,;[]{}#.")) or bool(
        re.search(r"[ ,\t][01]{4}[ ,\t]|1[0-3][ ,]", tail)
    )


def _first_table(source: Source, pattern: re.Pattern[str]) -> tuple[list[_Row], str, Fit] | None:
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
                break
        tried, tries = sample[-1].start, tries + 1
        if len(sample) == _SAMPLE_ROWS or tries > 5:
            break
    return None


def _run(text: str, start: int, pattern: re.Pattern[str]) -> Iterator[_Row]:
    """Rows that follow one another with nothing between them."""
    gap = re.compile(r"\n" if pattern is _LINE else r"[\s,]*+")
    while row := pattern.match(text, start):
        yield _Row(row.start(1), row[1])
        if not (between := gap.match(text, row.end())):
            return
        start = between.end()


def _values(text: str, base: str) -> bytes:
    if base == "packed":
        return text.encode().translate(_HEX_BYTES)
    known = _VALUES[base]
    return bytes([known.get(token, _NO_CODE) for token in re.sub("[,;]", " ", text).split()])


def _likely_base(sample: Sequence[_Row]) -> str:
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


def _whole_table(source: Source, rows: list[_Row], base: str) -> tuple[list[_Row], str, Fit] | None:
    values = [_values(row.text, base) for row in rows]
    width = len(values[0])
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
    for edge, side, step, row in ((0, "N", -1, rows[0]), (-1, "S", 1, rows[count - 1])):
        number = _place(source, row.start)[0].number
        beyond = source.lines[max(0, number - 1 + step) :][: number + step > 0]
        if np.count_nonzero(fit.side(side)[edge] != fit.set_is_wall) > max(2, width / 3):
            if is_plainly_codes:
                raise _cut_short(source, number, step)
            return None
        if count < 3 and beyond and len(beyond[0].text.strip()) == len(row.text) > 3:
            return None  # a row or two of a grid of letters, such as FFFFE
    check_size(count, width, source.max_cells, rooms=True)
    return rows[:count], base, fit


def _cut_short(source: Source, number: int, step: int) -> MazeError:
    """`step` is -1 if rows are missing above this line, and 1 if below it."""
    where = "above" if step < 0 else "below"
    return source.lines[number - 1].error(
        f"The rooms on line {number} have no outer wall {where} them. A row of wall codes "
        f"{where} it is missing, or has a character that is not a code."
    )


def _place(source: Source, position: int) -> tuple[Line, int]:
    """The line and column of a position in the text."""
    line_start = source.text.rfind("\n", 0, position) + 1
    return source.lines[source.text.count("\n", 0, position)], position - line_start


def _ragged(source: Source, row: _Row, length: int, width: int) -> MazeError:
    line, column = _place(source, row.start)
    if length == width:
        return line.error(f"Line {line.number} has a wall code that is not from 0 to 15.", column)
    found = f"Line {line.number} has {counted(length, 'wall code')}"
    return line.error(f"{found}, but the rows above it have {width:,}.", column)


def _file_grid(
    source: Source, rows: list[_Row], base: str, fit: Fit, in_brackets: bool
) -> FileGrid:
    def error(message: str, room: Cell) -> MazeError:
        row, col = rows[room[0]], room[1]
        if base != "packed":
            col = next(islice(_TOKEN.finditer(row.text), col, None)).start()
        line, column = _place(source, row.start + col)
        return line.error(message, column)

    lattice = lattice_of(fit, fit.set_is_wall, error)
    (first, column), (last, _) = _place(source, rows[0].start), _place(source, rows[-1].start)
    above, below = source.lines[: first.number - 1], source.lines[last.number :]
    pen = CodePen(_digits(rows, base), fit.bits, "wall" if fit.set_is_wall else "open")
    if base != "packed":
        pen = pen._replace(between=min(re.findall(r"[\s,;]+", rows[0].text[:200]), key=len)[:4])
        pen = pen._replace(between=re.sub(r"\s+", " ", pen.between))
    ends = None
    if in_brackets:
        pen = pen._replace(before="  [")
        above, below = _beside_array(source, rows)
    else:
        before, after = first.text[:column], first.text[column + len(rows[0].text) :]
        if pen.digits == "aligned":
            before = before[: len(before) - (len(rows[0].text.split()[0]) == 1)]
        pen = pen._replace(before=before.expandtabs()[:20], after=after.expandtabs(1)[:4])
        if base == "packed":
            ends, habits, below = _ends_below(below, lattice)
            pen = pen._replace(habits=habits)
    style = Style(notation=CODES, pen=tuple(pen))
    return replace(framed(empty_rooms(lattice), style, above, below), ends=ends, notes=fit.notes)


def _beside_array(source: Source, rows: list[_Row]) -> tuple[list[Line], list[Line]]:
    """The text before and after an array, which may share its first and last lines."""
    first, start = _place(source, rows[0].start)
    last, stop = _place(source, rows[-1].start + len(rows[-1].text))
    return (
        [*source.lines[: first.number - 1], first._replace(text=first.text[:start])],
        [last._replace(text=last.text[stop:], offset=stop), *source.lines[last.number :]],
    )


def _digits(rows: Sequence[_Row], base: str) -> str:
    """The key of CODE_DIGITS that spells codes as these rows do."""
    sample = "\n".join(row.text[:400] for row in rows[:40])
    if base == "bits":
        return base
    if base == "decimal":
        return "padded" if re.search(r"\b0\d", sample) else "aligned" if "  " in sample else base
    prefix = "0x0" if re.match(r"0x0\w", sample) else "0x" * sample.startswith("0x")
    return prefix + ("x" if re.search("[a-f]", sample) else "X")


def _ends_below(below: list[Line], lattice: Mask) -> tuple[Ends | None, str, list[Line]]:
    """The start and the goal as x,y, and perhaps a solution. Also the habits, and what is left."""
    filled = list(islice((line for line in below if line.text.strip()), 3))
    pairs = [pair for line in filled[:2] if (pair := _PAIR.fullmatch(line.text))]
    if len(pairs) < 2:
        return None, "", below
    start, goal = ((int(pair[2]), int(pair[1])) for pair in pairs)
    moves = filled[2].text.strip() if len(filled) > 2 else ""
    moves = moves if re.fullmatch("[NESW]+", moves) else ""
    as_written = start[::-1], goal[::-1]
    if _leads(lattice, moves, *as_written) and not _leads(lattice, moves, start, goal):
        start, goal = as_written  # this file's own solution shows that it means row,col
    rest = [line for line in below if line.number > filled[1 + bool(moves)].number]
    return Ends(start, (goal,), filled[0]), "ends moves" if moves else "ends", rest


def _leads(lattice: Mask, moves: str, start: Cell, goal: Cell) -> bool:
    letters = np.frombuffer(moves.encode(), np.uint8)
    steps = np.zeros((len(letters) + 1, 2), np.int32)
    for side in SIDES:
        steps[1:][letters == ord(side)] = STEPS[side]
    path = start + steps.cumsum(axis=0)
    if path.min() < 0 or (path >= lattice[1::2, 1::2].shape).any() or tuple(path[-1]) != goal:
        return False
    return not lattice[tuple((path[:-1] + path[1:] + 1).T)].any()
