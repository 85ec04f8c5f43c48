"""Bytes to numbered lines, rid of what editors, terminals and spreadsheets add."""

import re
from itertools import pairwise
from typing import NamedTuple

import webencodings

from webapp.core.errors import MazeError, TooLargeError
from webapp.core.limits import MAX_SIDE
from webapp.formats.read.foreign import not_a_grid

MAX_LINES, MAX_LINE = 4 * MAX_SIDE, 30 * MAX_SIDE

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;?]{0,40}[A-Za-z]")
_PLAIN = {
    **dict.fromkeys("\x1a\f\ufeff\u200b\u200e\u200f\u2060\ufe0f", ""),
    **dict.fromkeys("\xa0\u2007\u2009\u202f\u3000", " "),
    **dict.fromkeys("\x85\u2028\u2029", "\n"),
    **dict(zip("０１２３４５６７８９，", "0123456789,", strict=True)),
}
_QUOTED_LINE = re.compile(r"""\s*(["'])([^"']+?)(?:\\n)?\1[\s,;+]*""")
_ROW_LABEL = re.compile(r""" *"?(?:[A-Za-z]{1,5}[ _]?)?(\d{1,6})"?(?: ?[,;:|\t]| )(?=.{2})""")
_FIELD = re.compile(r"""[^\s,;|"']+""")


class Line(NamedTuple):
    """`text` is the part of the file's line `source` that matters, from column `offset` on."""

    number: int
    text: str
    source: str
    offset: int = 0

    def error(self, message: str, position: int = 0) -> MazeError:
        return MazeError(message, self.number, self.offset + position + 1, self.source)


def decode(data: bytes, colours: bool = False) -> str:
    """The text of a file, with "\\n" for every line end. `colours` keeps a terminal's codes."""
    text: str = webencodings.decode(data, "utf-8")[0]
    if "\0" in text:
        raise not_a_grid("This is a binary file, not text. Save the maze as plain UTF-8 text.")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if "\x1b" in text and not colours:
        text = _COLOUR_CODE.sub("", text)
    for character, plain in _PLAIN.items():
        if character in text:
            text = text.replace(character, plain)
    return text


def check_extent(lines: int, longest: int = 0) -> None:
    """Refuse text that cannot be a maze within the limits, before it is taken apart."""
    if lines > MAX_LINES:
        raise TooLargeError(f"This file is past the limit of {MAX_LINES:,} lines or rows.")
    if longest > MAX_LINE:
        raise TooLargeError(f"This file has a row past the limit of {MAX_LINE:,} characters.")


def split_lines(text: str) -> list[str]:
    lines = text.split("\n", MAX_LINES)
    check_extent(len(lines))
    return lines


def numbered(text: str) -> list[Line]:
    lines = split_lines(text)
    check_extent(len(lines), max(map(len, lines)))
    return [Line(number, line, line) for number, line in enumerate(lines, 1)]


def without_quotes(lines: list[Line]) -> list[Line]:
    """Unwrap rows that are each one quoted string, as in code or a one-column CSV."""
    strings = [_QUOTED_LINE.fullmatch(line.text) for line in lines]
    if 2 * sum(map(bool, strings)) <= sum(bool(line.text) for line in lines):
        return lines
    return [
        line._replace(text=string[2], offset=line.offset + string.start(2)) if string else line
        for line, string in zip(lines, strings, strict=True)
    ]


def without_labels(lines: list[Line]) -> tuple[list[Line], list[str]]:
    """Drop a spreadsheet's or pandas' header row and index column, with a note for each."""
    notes = []
    filled = [index for index, line in enumerate(lines) if line.text.strip(" \t,;")]
    header = next((index for index in filled[:10] if _labels_columns(lines[index].text)), None)
    if header is not None and header != filled[-1]:
        notes.append(f"Line {lines[header].number} labels the columns, so it is not a row.")
        lines = [*lines[:header], lines[header]._replace(text=""), *lines[header + 1 :]]
        filled.remove(header)
    labels = _row_labels(lines, filled)
    if len(labels) >= max(2 if notes else 4, 0.6 * len(filled)):
        notes.append("The first column numbers the rows, so it is not part of the maze.")
        lines = lines.copy()
        for index, end in labels.items():
            line = lines[index]
            lines[index] = line._replace(text=line.text[end:], offset=line.offset + end)
    return lines, notes


def _labels_columns(text: str) -> bool:
    fields = _FIELD.findall(text[:60])[:8]
    if len(fields) == 1:
        return bool(fields[0].startswith(("01234", "123456")))
    if len(fields) > 4 and len(fields[0]) > 1 and not fields[0].isdecimal():
        del fields[0]  # the corner's own label
    empty_corner = text.lstrip("\"'").startswith((",", ";", "\t"))
    counts = ("0 1 2 3 4 5 6 7 ", "1 2 3 4 5 6 7 8 ", "A B C D E F G H ")
    counts_up = any(count.startswith(" ".join(fields) + " ") for count in counts)
    return counts_up and len(fields) >= (3 if empty_corner else 4)


def _row_labels(lines: list[Line], filled: list[int]) -> dict[int, int]:
    """Where the label ends, for the longest run of lines that count up from 0 or 1."""
    best: dict[int, int] = {}
    run: dict[int, int] = {}
    labels = [_ROW_LABEL.match(lines[index].text) for index in filled]
    for index, (before, label) in zip(filled, pairwise([None, *labels]), strict=True):
        if label and run and before and int(label[1]) == int(before[1]) + 1:
            run[index] = label.end()
        else:
            run = {index: label.end()} if label and int(label[1]) <= 1 else {}
        if len(run) > len(best):
            best = run
    return best
