"""The arrays in lexed code. An array is a run of rows, each brought in by the same words."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from webapp.formats.read.conventions import is_known
from webapp.formats.read.grids.lexer import Lexed, Piece, Span
from webapp.formats.read.lines import check_extent
from webapp.formats.read.tokenizer import are_cells, tidy, words_in

CELL = re.compile(r""""[^"]*"|'[^']*'|[^\s,;]+""")
_ROW_IN_STRING = re.compile(r"(?:[^\n\\]|\\[^n\n])++")
_ROW_IN_BRACKETS = re.compile(r"[^;\n]+")
_IGNORED_IN_GLUE = re.compile(r"[\s\d,;+\\]+")
_LONGEST_GLUE = 2000  # characters between two rows, a blanked comment among them


class Array(NamedTuple):
    rows: list[Span]  # without their brackets or quotes
    packed: bool  # whether the rows are strings, to be read as lines of text are
    span: Span


def find_arrays(code: Lexed) -> list[Array]:
    """The arrays that could be mazes, in the order of the file."""
    text = code.bare
    found = [array for run in _runs(code) for array in _arrays_in(run, text)]
    found = [array for array in found if _looks_like_a_grid(array, text)]
    # Pairs are positions or directions, unless there is little else in the file.
    wide = [array for array in found if array.packed or len(cells_in(array.rows[0], text)) > 2]
    found = wide or [array for array in found[:1] if _stands_alone(array, text)]
    if not found:
        return []
    # Beside a maze of 0s and 1s, `[[255, 0, 0], [0, 128, 255]]` is something else.
    symbols = set(_sample(max(found, key=lambda array: array.span.end - array.span.start), text))
    return [a for a in found if 2 * len(symbols.intersection(s := _sample(a, text))) >= len(set(s))]


def _stands_alone(array: Array, text: str) -> bool:
    """`m = [[0, 1], [0, 0]]`, but not `Path: [(0, 1), (1, 1)]` under the rows of a grid."""
    before, after = text[: array.span.start], text[array.span.end :]
    lengths = [len(line.strip()) for line in (before + "\n" + after).split("\n", 10)]
    has_rows = any(first == second > 1 for first, second in pairwise(lengths))
    return before.rstrip().endswith(("[", "{")) and len(lengths) <= 10 and not has_rows


def cells_in(row: Span, text: str) -> list[str]:
    written = text[row.start : row.end]
    if '"' in written or "'" in written:
        return CELL.findall(written)
    return written.replace(",", " ").replace(";", " ").split()


def _sample(array: Array, text: str) -> list[str]:
    rows = [Span(start, min(end, start + 200)) for start, end in array.rows[:10]]
    if array.packed:
        return [cell for start, end in rows for cell in text[start:end]]
    return [tidy(cell) for row in rows for cell in cells_in(row, text)[:20]]


def _looks_like_a_grid(array: Array, text: str) -> bool:
    if not array.packed:
        sample = _sample(array, text)  # `[WALL, PATH, WALL]` repeats itself; `(a, b, c)` does not
        return bool(sample) and (are_cells(sample) or 3 * len(set(sample)) <= len(sample))
    rows = [text[start:end][:200] for start, end in array.rows[:30]]
    lengths = sorted(map(len, rows))
    wordy = sum(bool(words_in(row)) or is_known(row) for row in rows)
    return len(rows) > 1 and lengths[-1] <= 2 * lengths[len(rows) // 2] and 2 * wordy < len(rows)


def _candidates(code: Lexed) -> Iterator[Piece]:
    """A piece for each possible row: brackets that hold cells, or a string of several cells."""
    text = code.bare
    for piece in code.pieces:
        start, end = piece.span
        if piece.is_string:
            yield piece
        elif piece.strings and not _holds_cells(piece, text):  # ["#S#", "#.#"]
            yield from (Piece(span, is_string=True) for span in piece.strings)
        elif end - start > 12 or not _is_subscript(piece, text):
            yield piece


def _holds_cells(piece: Piece, text: str) -> bool:
    strings = [text[start:end] for start, end in piece.strings[:24]]
    if all(len(string) <= 3 for string in strings):
        return True
    return len(strings) > 1 and (are_cells(strings) or any(len(s) == 3 for s in strings))


def _is_subscript(piece: Piece, text: str) -> bool:
    """The `[5]` of `int m[5][5]`, or empty brackets."""
    start, end = piece.span
    cells = cells_in(Span(start + 1, end - 1), text)
    after_name = start > 0 and (text[start - 1].isalnum() or text[start - 1] in "]_")
    return not cells or (after_name and len(cells) == 1)


def _runs(code: Lexed) -> Iterator[list[Piece]]:
    """Rows are of one array if what stands between them stays the same, numbers apart."""
    text = code.bare
    run: list[Piece] = []
    usual = None
    for piece in _candidates(code):
        if piece.is_string and text[piece.span.end : piece.span.end + 3].lstrip().startswith(":"):
            continue  # a key
        if run:
            between = text[run[-1].span.end : piece.span.start]
            glue = _glue(between) if len(between) < _LONGEST_GLUE else "?"
            repeats = glue == usual if len(run) > 1 else _brings_in(glue, run[0], text)
            if repeats and piece.is_string == run[0].is_string and not _has_lines(run[-1], text):
                usual = glue
            else:
                yield run
                run = []
        run.append(piece)
    if run:
        yield run


def _glue(text: str) -> str:
    return _IGNORED_IN_GLUE.sub("", text)


def _brings_in(glue: str, first: Piece, text: str) -> bool:
    """Whether the words before a second row, such as `vec!` or `m.append(`, precede the first."""
    before = text[max(first.span.start - 200, 0) : first.span.start]
    return _glue(before).endswith(glue.lstrip("])}."))


def _has_lines(piece: Piece, text: str) -> bool:
    return piece.is_string and text.find("\n", *piece.span) >= 0


def _arrays_in(run: list[Piece], text: str) -> Iterator[Array]:
    span = Span(run[0].span.start, run[-1].span.end)
    if run[0].is_string:
        rows = [row for piece in run for row in _rows_in_string(piece.span, text)]
        if len(run) == 1 or not are_cells([text[start:end] for start, end in rows[:50]]):
            yield Array(rows, True, span)
        return
    rows = [Span(piece.span.start + 1, piece.span.end - 1) for piece in run]
    nested = text[max(span.start - 80, 0) : span.start].rstrip().endswith(("[", "{"))
    if len(run) == 1 and not nested:  # MATLAB's `[1 0; 0 1]`, or a flat array with a row to a line
        check_extent(text.count(";", *rows[0]) + text.count("\n", *rows[0]))
        parts = _ROW_IN_BRACKETS.finditer(text, *rows[0])
        rows = [Span(*part.span()) for part in parts if part[0].strip()]
    if len(rows) > 1 or (rows and nested):
        yield Array(rows, False, span)


def _rows_in_string(span: Span, text: str) -> list[Span]:
    quote = text[span.start]
    width = 3 if text.startswith(quote * 3, span.start) else 1
    end = span.end - width * text.endswith(quote * width, span.start + width, span.end)
    check_extent(text.count("\n", *span) + text.count("\\n", *span))
    inside = text[span.start + width : end].replace("\\n", "\n\n")
    rows = [row.span() for row in _ROW_IN_STRING.finditer(inside)]
    if width == 3 and rows and not inside[slice(*rows[-1])].strip():
        rows.pop()  # the indent of the closing quotes
    return [Span(span.start + width + first, span.start + width + last) for first, last in rows]
