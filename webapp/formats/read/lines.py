"""Bytes to numbered lines, rid of what editors, terminals and spreadsheets add."""

import re
from typing import NamedTuple

import webencodings

from webapp.core.errors import MazeError, TooLargeError
from webapp.core.limits import MAX_SIDE, expect_work
from webapp.formats.read.foreign import not_a_grid

MAX_LINES, MAX_LINE = 4 * MAX_SIDE, 30 * MAX_SIDE
_WORK_OF_A_LINE = 55  # as cells to solve

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;?]{0,40}[A-Za-z]")
_PLAIN = {
    **dict.fromkeys("\x1a\f\ufeff\u200b\u200e\u200f\u2060\ufe0f", ""),
    **dict.fromkeys("\xa0\u2007\u2009\u202f\u3000", " "),
    **dict.fromkeys("\x85\u2028\u2029", "\n"),
    **dict(zip("０１２３４５６７８９，", "0123456789,", strict=True)),
}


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
    expect_work(lines * _WORK_OF_A_LINE)


def split_lines(text: str) -> list[str]:
    lines = text.split("\n", MAX_LINES)
    check_extent(len(lines))
    return lines


def numbered(text: str) -> list[Line]:
    lines = split_lines(text)
    check_extent(len(lines), max(map(len, lines)))
    return [Line(number, line, line) for number, line in enumerate(lines, 1)]
