"""Arrays pasted from code (Python, NumPy, JSON, C, Java, MATLAB), as the lines of a grid."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from webapp.core.limits import MAX_GOALS
from webapp.core.maze import Cell
from webapp.formats.read.cells import mostly_cells
from webapp.formats.read.lines import Line, check_extent

_INNERMOST = re.compile(r"[\[{(]([^\[\]{}()]+)[\]})]")
_STRING = re.compile(r""""([^"\n]*)"|'([^'\n]*)'""")
_COMMENT = re.compile(r"(?://|#).*|/\*.{0,200}?\*/")
_GLUE = re.compile(r"(?:[\s,;\\]|new \w+ ?\[\]|list|array|\[\d*\] ?=)*+")
_ROW_IN_GROUP = re.compile(r"[^;\n]+")
_LONGEST_SOURCE = 10_000  # of a line kept for error messages; JSON may be one huge line
_PAIR = r"[\[({] ?(\d{1,6}), ?(\d{1,6}) ?[\])}]"
_START = re.compile(rf"\bstart\w{{0,8}}\W{{1,6}}?{_PAIR}", re.IGNORECASE)
_GOALS = re.compile(
    rf"\b(?:goal|end|exit|finish|target)\w{{0,8}}\W{{1,6}}?((?:{_PAIR}(?:, ?)?)+)", re.IGNORECASE
)


class _Row(NamedTuple):
    position: int
    text: str


def array_lines(text: str) -> list[Line] | None:
    """The rows of each array in the text, with a caption between arrays; None if it has none."""
    if not any(bracket in text for bracket in "[{("):
        return None
    arrays = list(_arrays(text))
    # Pairs are positions or directions, unless there is nothing else in the file.
    wide = [rows for rows in arrays if len(rows[0].text.replace(",", " ").split(None, 2)) != 2]
    arrays = wide or [
        rows for rows in arrays if 3 * sum(len(r.text) for r in rows) > len(text) - 20
    ]
    lines: list[Line] = []
    number, counted_to, line_start, source = 1, 0, -1, ""
    for rows in arrays:
        for position, row in rows:
            breaks = text.count("\n", counted_to, position)
            if breaks or line_start < 0:
                line_start = text.rfind("\n", 0, position) + 1
                source = text[line_start : line_start + _LONGEST_SOURCE].partition("\n")[0]
            number, counted_to = number + breaks, position
            lines.append(Line(number, row, source, position - line_start))
            if "..." in row.replace(",", " ").split() and row.lstrip()[0].isdecimal():
                raise lines[-1].error(
                    "This array was printed with “...” in place of some cells. "
                    "Save it whole with numpy.savetxt.",
                    row.index("..."),
                )
        lines += [Line(number, "", ""), Line(number, "end of the array", "")]
    return lines or None


def named_ends(text: str) -> tuple[Cell | None, tuple[Cell, ...]]:
    """The ends that code or JSON sets beside its array, as in `start = (0, 0)`."""
    around = text[: 20 * MAX_GOALS] + "\n" + text[-2000:]
    start, goals = _START.search(around), _GOALS.search(around)
    pairs = re.findall(_PAIR, goals[1]) if goals else []
    cells = tuple(dict.fromkeys((int(row), int(col)) for row, col in pairs))
    return (int(start[1]), int(start[2])) if start else None, cells


def _arrays(text: str) -> Iterator[list[_Row]]:
    rows: list[_Row] = []
    nested, previous_end, count = False, 0, 0
    for group in _INNERMOST.finditer(text):
        inner = _rows_in(group)
        count += len(inner) or 1
        check_extent(count, max((len(row.text) for row in inner), default=0))
        if not inner:
            continue
        glue = text[previous_end : group.start()]
        if rows and not _GLUE.fullmatch(_COMMENT.sub("", glue)):
            if len(rows) > 1 or nested:
                yield rows
            rows = []
        if not rows:
            nested = glue.rstrip().endswith(("[", "{"))
        rows += inner
        previous_end = group.end()
    if len(rows) > 1 or (rows and nested):
        yield rows


def _rows_in(group: re.Match[str]) -> list[_Row]:
    """The rows inside one pair of brackets: usually one, but several if it holds whole rows."""
    content, start = group[1], group.start(1)
    check_extent(max(*map(content.count, "\n;"), (content.count('"') + content.count("'")) // 2))
    if "'" in content or '"' in content:
        return _strings_in(content, start)
    bare = _COMMENT.sub(lambda comment: " " * len(comment[0]), content)
    tokens = bare[:400].replace(",", " ").replace(";", " ").split()
    if len(tokens) < 2 or not mostly_cells(tokens):
        return []
    after = group.string[group.end() : group.end() + 80].lstrip(" ,\n")
    before = group.string[max(0, group.start() - 80) : group.start()].rstrip(" ,\n")
    if after.startswith(("[", "{", "]", "}")) or before.endswith(("[", "{", "]", "}")):
        return [_Row(start, bare.replace("\n", " "))]  # a long row, wrapped
    pieces = _ROW_IN_GROUP.finditer(bare)
    return [_Row(start + piece.start(), piece[0]) for piece in pieces if piece[0].strip()]


def _strings_in(content: str, start: int) -> list[_Row]:
    strings = [double or single for double, single in _STRING.findall(content)]
    if all(len(string) <= 1 for string in strings):
        return [_Row(start, ",".join(strings))] if len(strings) > 1 else []
    wordy = sum(len(set(filter(str.isalpha, string[:200]))) > 3 for string in strings)
    if len(strings) < 2 or 2 * wordy >= len(strings):
        return []
    found = _STRING.finditer(content)
    return [_Row(start + at.start() + 1, row) for at, row in zip(found, strings, strict=True)]
