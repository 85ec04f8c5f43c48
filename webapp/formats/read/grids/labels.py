"""The column and row numbers that spreadsheets and pandas put round a grid."""

import re
from itertools import pairwise

from webapp.formats.read.lines import Line

# `3,`  `row 3:`  `"3";`
_ROW_LABEL = re.compile(r""" *"?(?:[A-Za-z]{1,5}[ _]?)?([0-9]{1,6})"?(?: ?[,;:|\t]| )(?=.{2})""")
_FIELD = re.compile(r"""[^\s,;|"']+""")
_COUNTS = ("0 1 2 3 4 5 6 7 ", "1 2 3 4 5 6 7 8 ", "A B C D E F G H ")


def without_labels(lines: list[Line]) -> tuple[list[Line], list[str]]:
    """Drop a header row and an index column, with a note for each."""
    filled = [index for index, line in enumerate(lines) if line.text.strip(" \t,;")]
    header = next((index for index in filled[:-1][:10] if _labels_columns(lines[index].text)), None)
    body = [index for index in filled if index != header]
    labels = _row_labels(lines, body) if _row_labels(lines, body[:20]) else {}
    if len(labels) < max(4 if header is None else 2, 0.6 * len(body)):
        labels = {}
    if header is None and not labels:
        return lines, []
    bare, notes = lines.copy(), []
    if header is not None:
        notes.append(f"Line {lines[header].number} labels the columns, so it is not a row.")
        bare[header] = lines[header]._replace(text="")
    if labels:
        notes.append("The first column numbers the rows, so it is not part of the maze.")
    for index, end in labels.items():
        line = lines[index]
        bare[index] = line._replace(text=line.text[end:], offset=line.offset + end)
    # In a grid of costs, `1 2 3 4` may as well be a row; but not with labels both ways.
    numbers = {n for index in body[:20] for n in _FIELD.findall(bare[index].text[:200])}
    if sum(n.isdecimal() and len(n) < 3 for n in numbers) > 4 and len(notes) < 2:
        return lines, []
    return bare, notes


def _labels_columns(text: str) -> bool:
    fields = _FIELD.findall(text[:60])[:8]
    if len(fields) == 1:
        return bool(fields[0].startswith(("01234", "123456")))
    if len(fields) > 4 and len(fields[0]) > 1 and not any(map(str.isdecimal, fields[0])):
        del fields[0]  # the corner's own label
    counted = " ".join(re.sub(r"^[A-Za-z_]{1,7}(?=\d)", "", field) for field in fields)  # col0
    empty_corner = text.lstrip("\"'").startswith((",", ";", "\t"))
    counts_up = any(count.startswith(counted.upper() + " ") for count in _COUNTS)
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
    return best if len(best) > 1 else {}
