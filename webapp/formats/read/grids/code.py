"""An array in source code: Python, a printed NumPy array, C, Java, Rust, MATLAB and the like."""

import re
from bisect import bisect_right
from dataclasses import replace
from itertools import accumulate, islice

from webapp.core.errors import MazeError
from webapp.core.maze import Cell
from webapp.formats.read.file_grid import FileGrid, Source
from webapp.formats.read.grids.arrays import CELL, Array, cells_in, find_arrays
from webapp.formats.read.grids.lexer import Lexed, Span, lex
from webapp.formats.read.grids.listed import grid_of_cells, grid_of_strings
from webapp.formats.read.lines import Line, split_lines

_LONGEST_SOURCE = 10_000  # of a line kept for error messages; an array may be one huge line
_ESCAPE = re.compile(r"\\(u(?!0000)[0-9a-fA-F]{4}|.)")
_OPEN_ARRAY = re.compile(r"[\[{]\s*(?:[\[{]\s*)?-?\d[\d.]*(?:[\s,;]+-?\d[\d.]*){2}")  # [[1, 0, 1
_LOOSE_CELLS = re.compile(r"(?:,\s*+)?\d[\d.]*+[ ,]++\d[\d.]*+[ ,]++\d")  # ], 1, 0, 1
_QUOTED_CSV = re.compile(r'^[,;]*+(?:"[^"\n]{0,8}"[,;\t]++){2}"', re.MULTILINE)  # "1","0","1"
_BRACKETS_CHECKED = 20


class _Places:
    """Positions in the text, as lines and columns."""

    def __init__(self, text: str) -> None:
        self._lines = split_lines(text)
        self._starts = [0, *accumulate(len(line) + 1 for line in self._lines)]
        self._sources: dict[int, str] = {}

    def line(self, position: int, text: str = "") -> Line:
        index = min(bisect_right(self._starts, position), len(self._lines)) - 1
        if index not in self._sources:
            self._sources[index] = self._lines[index][:_LONGEST_SOURCE]
        return Line(index + 1, text, self._sources[index], position - self._starts[index])

    def error(self, problem: str, position: int) -> MazeError:
        line = self.line(position)
        return line.error(f"Line {line.number} {problem}")

    def between(self, span: Span, bare: str) -> list[Line]:
        """The lines of a stretch of text, whose `text` has no comments but whose `source` has."""
        first, lines = self.line(span.start).number, bare[span.start : span.end].split("\n")
        return [Line(n, text, self._lines[n - 1][:200]) for n, text in enumerate(lines, first)]


def read_code(source: Source) -> FileGrid | None:
    text = source.text
    if not any(sign in text for sign in "[{(\"'`") or _QUOTED_CSV.search(text, 0, 2000):
        return None
    code = lex(text)
    arrays = find_arrays(code)
    if _is_terrain(text, arrays) if arrays else not code.unclosed:
        return None
    places = _Places(text)
    _check_brackets(code, arrays, places)
    if not arrays:
        return None
    index = source.chosen_grid(len(arrays))
    found = _grid_of(arrays[index], code.bare, places, source)
    if found is None:
        return None
    following = arrays[index + 1].span.start if index + 1 < len(arrays) else len(text)
    above = places.between(Span(0, arrays[0].span.start), code.bare) if index == 0 else []
    below = places.between(Span(arrays[index].span.end, following), code.bare)
    above, below = [*above, *found.above], [*found.below, *below]
    return replace(found, above=above, below=below, grids=len(arrays), in_code=True)


def _is_terrain(text: str, arrays: list[Array]) -> bool:
    """Whether the quotes are cells of a map, as in `#."..".#`: its lines are all of one length."""
    lines = text[:20_000].splitlines()[:-1]
    is_even = len(lines) > 3 and len(set(map(len, lines))) == 1
    return is_even and all(a.packed and len(a.rows) < len(lines) for a in arrays)


def _grid_of(array: Array, text: str, places: _Places, source: Source) -> FileGrid | None:
    if array.packed:
        rows = [places.line(start, _unescaped(text[start:end])) for start, end in array.rows]
        return grid_of_strings(rows, source, quoted=text[array.rows[0].end] != "\n")
    if (dots := text.find("...", *array.span)) >= 0:
        raise places.error(
            "has “...” in place of some cells. Save the array whole with numpy.savetxt.", dots
        )

    def locate(cell: Cell) -> tuple[Line, int]:
        row = array.rows[cell[0]]
        found = next(islice(CELL.finditer(text, *row), cell[1], None), None)
        return places.line(found.start() if found else row.end), 0

    def cells(row: Span) -> list[str]:
        found = cells_in(row, text)
        return list(map(_unescaped, found)) if text.find("\\", *row) >= 0 else found

    return grid_of_cells(map(cells, array.rows), len(array.rows), source, locate)


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda found: chr(int(found[1][1:], 16)) if found[1][1:] else found[1], text)


def _check_brackets(code: Lexed, arrays: list[Array], places: _Places) -> None:
    """Refuse an array that is cut short or has lost a bracket. The code round it may be a scrap."""
    text, ends = code.bare, [array.span.end for array in arrays]
    for array in arrays:
        if array.packed and text[array.span.end - 1] not in "\"'`":
            raise places.error("opens a string that is never closed.", array.span.start)
        for row in () if array.packed else array.rows:
            if text[row.end] in "]})" and (loose := _LOOSE_CELLS.match(text, row.end + 1)):
                raise places.error("has cells outside any row's brackets.", loose.end() - 1)
    for position in reversed(code.unclosed[-_BRACKETS_CHECKED:]):
        if _opens_an_array(text, position, arrays):
            raise places.error("opens a bracket that is never closed. Is it cut short?", position)
    for position in code.unopened[:_BRACKETS_CHECKED]:
        preceding = bisect_right(ends, position) - 1
        if preceding >= 0 and not text[ends[preceding] : position].strip(" \n\t,]}"):
            raise places.error("closes a bracket that was never opened.", position)


def _opens_an_array(text: str, position: int, arrays: list[Array]) -> bool:
    """The `[` of `m = [`, but not the first `{` of `class Maze { int[][] m = {`."""
    if _OPEN_ARRAY.match(text, position) or not arrays:
        return bool(_OPEN_ARRAY.match(text, position))
    if not text[:position].strip():  # the whole file is JSON
        return True
    if following := next((array for array in arrays if array.span.start > position), None):
        return not any(sign in text[position : following.span.start] for sign in "=;:")
    return text[arrays[-1].span.end :].strip().count("\n") <= 1  # `m.append(["#", `
