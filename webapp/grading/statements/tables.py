"""Stretches of an output that could be a grid, cut into cells in each way that programs print."""

import json
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate, groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from webapp.core.maze import Maze
from webapp.formats.read.tokenizer import split_cells, tidy
from webapp.grading.statements.printout import Span

Points = NDArray[np.uint32]  # characters, by their code points

LAST_BLOCKS, FIRST_BLOCKS = 40, 4  # the ones that are tried, of an output that has very many
MAX_PITCH, MAX_MARGIN = 8, 80  # characters to a cell, and beside a row

_WORDY = re.compile(r"[A-Za-z][A-Za-z]{2,}")
_CELL_WORDS = {"true", "false", "none", "inf", "null", "wall", "path", "open", "empty"}
PAIR = re.compile(r"\s*(\d+)[\s,;]+(\d+)\s*")  # a cell on a line of its own
_PROMPT = re.compile(r".{0,200}[A-Za-z]{2}[^:?=]{0,30}[:?=]+>? ?")
_ROW_NUMBER = re.compile(r"\s*(?:[A-Za-z]{1,3} ?)?\[?(\d{1,5})(?:\]? ?[:|]|[.)\],;]|(?=\s))")
_NOT_A_RULE = re.compile(r"(?!(?=.*[=─━═-])[\s+=|:─-╿-]*$)")
_BRACKETS = str.maketrans("", "", "[]{}()")
_BRACKETED = re.compile(r"[(\[]\w{1,3}[)\]]")
_SEVERAL_LISTS = re.compile(r"[)\]}][\s,;]*+[(\[{]")
_SPACED = re.compile(r"(\S+| )(?: |$)")
_QUOTED = re.compile(r"""'[^'\n]*'|"[^"\n]*"|[^\s,]+""")
_QUOTED_ITEM = re.compile(r"""\[\s*+"[^"]"|\['|'\]|"[^"]"\s*+\]""")
_NEXT_ROW = re.compile(r"[\s,]*")
_FIRST_CODE, _MOST_CODES = 0xF0000, 60_000


class Row(NamedTuple):
    text: str
    span: Span


class Table(NamedTuple):
    """Rows of one character a cell or, if `pitched`, of characters as they were printed."""

    rows: list[Row]
    pitched: bool

    def points(self, width: int) -> Points:
        text = "".join(row.text[:width].ljust(width) for row in self.rows)
        return np.frombuffer(text.encode("utf-32-le"), np.uint32).reshape(-1, width)


class Symbols(dict[str, str]):
    """One character for each cell's text, made up where the text is longer."""

    def __init__(self) -> None:
        self.texts: dict[str, str] = {}

    def __missing__(self, text: str) -> str:
        symbol = text if len(text) == 1 else chr(_FIRST_CODE + len(self) % _MOST_CODES)
        self[text], self.texts[symbol] = symbol, text
        return symbol

    def row(self, cells: list[str]) -> str:
        return "".join(map(self.__getitem__, cells))

    def text(self, point: int) -> str:
        return self.texts.get(chr(point), chr(point))


def blocks_in(text: str, maze: Maze, height: int, shortest: int, longest: int) -> list[list[Row]]:
    """Runs of at least `height` lines that are no prose and have a row's length, last first."""
    own = {symbol.text for symbol in maze.legend} | {maze.style.start, maze.style.goal}
    letters = set("".join(own))

    def is_prose(line: str) -> bool:
        return line.lower() != line.upper() and any(
            len(set(word) - letters) > 2 and word.lower() not in _CELL_WORDS
            for word in set(_WORDY.findall(line))
        )

    def row_in(line: str) -> str | None:
        if not line or not shortest <= len(line) <= longest + 200:
            return None if line.strip() else line[:longest]
        if (pair := PAIR.fullmatch(line)) and not letters.issuperset(pair[1] + pair[2]):
            return None
        if is_prose(line):  # but a prompt that was not echoed shares a line with the first row
            prompt = _PROMPT.match(line)
            line = line[prompt.end() :] if prompt else ""
            if not line.strip() or is_prose(line):
                return None
        return line if shortest <= len(line) <= longest else None

    lines = text.removesuffix("\n").split("\n")
    rows = {line: row_in(line) for line in set(lines)}
    stops = list(accumulate((len(line) + 1 for line in lines), initial=-1))[1:]
    stretches: list[range] = []
    first, kept = 0, 8 * height + 40
    for is_row, alike in groupby(rows[line] is not None for line in lines):
        numbers = range(first, first := first + len(list(alike)))
        if is_row and len(numbers) >= height:
            long = len(numbers) > 2 * kept
            stretches += [numbers[:kept], numbers[-kept:]] if long else [numbers]
    del stretches[FIRST_BLOCKS:-LAST_BLOCKS]
    return [
        [Row(row := rows[lines[n]] or "", (stops[n] - len(row), stops[n])) for n in numbers]
        for numbers in reversed(stretches)
    ]


def tables_of(block: list[Row], maze: Maze, symbols: Symbols) -> Iterator[Table]:
    """Each way to cut a block into cells, plainest first."""
    for rows in _trimmings(block, maze.rows):
        sample = "".join(row.text[:200] for row in rows)
        if 2 < len(_BRACKETED.findall(sample)) < maze.size:  # only the path's cells
            starred = (_BRACKETED.sub(lambda m: "*".center(len(m[0])), row.text) for row in rows)
            yield Table([Row(t, row.span) for t, row in zip(starred, rows, strict=True)], True)
        yield Table(rows, pitched=True)
        if not sample.isascii() and (wide := _doubled(sample)):
            yield Table([row._replace(text=row.text.translate(wide)) for row in rows], True)
        for separator in ",;\t| ":
            if separator in sample:
                yield _split(rows, separator, maze.cols, symbols)
        if any(len(symbol.text) > 1 for symbol in maze.legend):  # with blanks among them
            cut = [row._replace(text=symbols.row(_SPACED.findall(row.text))) for row in rows]
            yield Table(cut, pitched=False)
        if 1 < (width := -(-max(len(row.text) for row in rows) // maze.cols)) <= MAX_PITCH:
            yield _in_columns(rows, width, symbols)


def _trimmings(block: list[Row], height: int) -> Iterator[list[Row]]:
    """The block, then without the blank or ruled lines between rows, then without row numbers."""
    yield block
    rows = block
    for is_kept in (bool, str.strip, _NOT_A_RULE.match):
        if height <= len(kept := [row for row in rows if is_kept(row.text)]) < len(rows):
            yield (rows := kept)
    numbers = [_ROW_NUMBER.match(row.text) for row in rows]
    values = " ".join(str(int(number[1])) if number else "-" for number in numbers)
    if height > 1 and any(" ".join(map(str, range(n, n + height))) in values for n in (0, 1)):
        ends = [number.end() if number else 0 for number in numbers]
        for pad in ("", " "):  # rows line up either after their numbers or with each other
            yield [r._replace(text=pad * n + r.text[n:]) for r, n in zip(rows, ends, strict=True)]


def _doubled(sample: str) -> dict[int, str]:
    """Emoji are two columns wide, so programs print two spaces for a blank beside them."""
    return {ord(c): c * 2 for c in set(sample) if unicodedata.east_asian_width(c) == "W"}


def _split(rows: list[Row], separator: str, cols: int, symbols: Symbols) -> Table:
    def cut(text: str) -> str:
        cells = (
            [] if _SEVERAL_LISTS.search(text) else split_cells(text.translate(_BRACKETS), separator)
        )
        # An editor may strip trailing tabs. Other short rows get a cell that no grid can hold.
        return symbols.row(cells) if len(cells) >= cols or separator == "\t" else "\t"

    return Table([row._replace(text=cut(row.text)) for row in rows], pitched=False)


def _in_columns(rows: list[Row], width: int, symbols: Symbols) -> Table:
    """Cells of several characters with nothing between them, as `[]` or `%3d` gives."""

    def cut(text: str) -> str:
        cells = (text[at : at + width].strip() for at in range(0, len(text), width))
        return symbols.row([cell or " " for cell in cells])

    return Table([row._replace(text=cut(row.text)) for row in rows], pitched=False)


def literals_in(text: str, maze: Maze, symbols: Symbols) -> Iterator[Table]:
    """Grids printed as data, whose rows need not be lines: nested lists, and strings."""
    cols = maze.cols
    if cols > 2 or _QUOTED_ITEM.search(text):  # lists of two numbers are coordinates
        lists = re.finditer(rf"[\[{{]([^\[\]{{}}()]{{{2 * cols - 1},{60 * cols}}}+)[\]}}]", text)
        for found in _consecutive(list(lists), text, maze.rows):
            items = (_items(row[1].replace("\n", " ")) for row in found)
            rows = [Row(symbols.row(i), f.span()) for i, f in zip(items, found, strict=True)]
            yield Table([row for row in rows if len(row.text) == cols], pitched=False)
    strings = list(re.finditer(r"""(["'])([^"'\n]*+)\1""", text))
    for string in [s for s in strings if s[2].count("\\n") >= maze.rows - 1 > 0][-FIRST_BLOCKS:]:
        with suppress(ValueError):
            lines = json.loads(f'"{string[2]}"').removesuffix("\n").split("\n")
            yield from tables_of([Row(line, string.span()) for line in lines], maze, symbols)
    for found in _consecutive([s for s in strings if len(s[2]) >= cols], text, maze.rows):
        yield Table([Row(string[2], string.span()) for string in found], pitched=True)


def _items(text: str) -> list[str]:
    return split_cells(text, ",") if "," in text else list(map(tidy, _QUOTED.findall(text)))


def _consecutive(found: list[re.Match[str]], text: str, least: int) -> list[list[re.Match[str]]]:
    groups: list[list[re.Match[str]]] = []
    for match in found:
        if groups and _NEXT_ROW.fullmatch(text, groups[-1][-1].end(), match.start()):
            groups[-1].append(match)
        else:
            groups.append([match])
    return [group[-8 * least :] for group in groups if len(group) >= least][-LAST_BLOCKS:]
