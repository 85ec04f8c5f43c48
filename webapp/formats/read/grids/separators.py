"""How a file parts its cells, judged from a sample of its rows."""

import re
from collections import Counter

from webapp.formats.read.grids.splitter import Splitter
from webapp.formats.read.tokenizer import (
    NAMED_END,
    are_cells,
    fields,
    is_caption,
    numbers_in,
    words_in,
)

_SAMPLED_LINES, _SAMPLED_LENGTH = 24, 200


def likely_rows(texts: list[str]) -> list[str]:
    """A sample of the lines that are not blank, without those that look like titles or sizes."""
    texts = [text for text in texts if text.strip(" \t,;")]
    if len(texts) > _SAMPLED_LINES:
        texts = texts[:4] + texts[4 : -4 : len(texts) // _SAMPLED_LINES | 1] + texts[-4:]
    lengths = Counter(map(len, texts))
    texts = [text for text in texts if lengths[len(text)] > 1 or text.strip("-=")]  # a ruled line
    words = re.findall(r"[^\s,;]+", " ".join(text[:_SAMPLED_LENGTH] for text in texts))
    may_all_be_rows = len(words) == len(texts) or are_cells(words)  # `WSPE`, or `grass lava grass`
    texts = [text for text in texts if not _is_prose(text)] or (texts if may_all_be_rows else [])
    # Among digits, `1 0` or `10` is a row if it is as long as the others.
    longer = [text for text in texts if not _may_be_size(text)]
    if 3 * len(longer) >= len(texts) and not any(re.search(r"[0-9]", text) for text in longer):
        return longer
    lengths = Counter(map(len, longer or texts))
    usual = max(lengths, key=lambda length: (lengths[length], -length), default=0)
    return [text for text in texts if len(text) == usual or not _may_be_size(text)]


def _is_prose(text: str) -> bool:
    """`My maze`, or `start: 1,1`, but not a row that ends in a short remark."""
    start = text[:_SAMPLED_LENGTH]
    wordy = 3 * len("".join(words_in(start))) > len(start.strip(" \t,;"))
    return wordy or is_caption(start) or (" " in start and bool(NAMED_END.fullmatch(start)))


def _may_be_size(text: str) -> bool:
    """`13`, `13 15` or `13, 15,,,,`"""
    return (
        len(text.rstrip(" \t,;")) < 10
        and bool(numbers_in(text))
        and bool(re.fullmatch(r"\s*\(?(\d\d?|\d+ ?[ \t,;xX×] ?\d+)[\s,;)]*", text))
    )


def splitter_for(sample: list[str]) -> Splitter:
    """The first way of parting cells that suits the sample; else each character is a cell."""
    starts = [text[:_SAMPLED_LENGTH] for text in sample]
    if len(set(starts)) == 1 and re.fullmatch(r"([^0.]) \1", starts[0]):
        return Splitter()  # `# #` over `# #` is a corridor, not a solid block
    if delimited := _delimited(starts):
        return delimited
    singles = {token for row in starts for token in row.split() if len(token) == 1} - {"-"}
    if any(row.lstrip().startswith(single * 3) for row in starts for single in singles):
        return Splitter()  # `#####` among rows such as `# # #`
    starts = [row.rstrip(";") for row in starts]
    return _in_columns(starts) or _spaced(starts) or Splitter()


def _delimited(sample: list[str]) -> Splitter | None:
    """`1,0,,1`  `1;0;1`  `| 1 | 0 |`"""
    for delimiter in "\t;,|":
        split = [row for row in sample if delimiter in row]
        if 2 * len(split) <= len(sample):
            continue
        rows = [fields(row, delimiter)[:24] for row in split]
        filled = [token for row in rows for token in row if token.strip()]
        # Bars between blanks are the sides of a drawing, as in `| S |   |`.
        if delimiter == "|" and not all(token.strip() for row in rows for token in row[1:-1]):
            continue
        if len(filled) > len(rows) * (delimiter == "|") and are_cells(filled):
            roomy = (
                delimiter in ",;"
                and all(row.count(delimiter + " ") >= row.count(delimiter) - 1 for row in split)
                and any(f"{delimiter} {token.strip()}" in split[0] for token in filled[:24])
            )
            return Splitter(delimiter + " " * roomy)
    return None


def _in_columns(sample: list[str]) -> Splitter | None:
    """`1   0 1`, where every second column is blank, so that a blank can be a cell."""
    for first in (0, 1):
        fitting = [row for row in sample if not (row[:first] + row[first + 1 :: 2]).strip(" ")]
        if len(fitting) < 0.7 * len(sample) or not any(len(row.split()) > 1 for row in fitting):
            continue
        cells = [row[first::2].strip() for row in fitting]
        widely_spaced = all(len(row) > 3 and row.split() == list(row[::2]) for row in cells)
        return Splitter(" ") if widely_spaced else Splitter(" ", first)
    return None


def _spaced(sample: list[str]) -> Splitter | None:
    """`0 100  -1`, where rows split alike."""
    rows = [row.split() for row in sample]
    count, alike = Counter(map(len, rows)).most_common(1)[0] if rows else (0, 0)
    cut_short = any(len(row) == _SAMPLED_LENGTH for row in sample)
    if count > 1 and (cut_short or alike >= 0.7 * len(rows)):
        whole = [token for row in rows for token in row[: len(row) - cut_short][:24]]
        return Splitter(" ") if are_cells(whole) else None
    return None
