"""One line of a grid to its cells."""

import csv
import re
from functools import lru_cache

NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|\.\d+)([eE][-+]?\d{1,3})?", re.ASCII)
_QUOTES = "\"'“”‘’"


def split_cells(text: str, separator: str) -> list[str]:
    """With no separator each character is a cell. A space stands for any run of blanks.

    Any other separator keeps empty cells, which come back as " ".
    """
    if not separator:
        return list(text)
    return list(map(tidy, fields(text, separator)))


def fields(text: str, separator: str) -> list[str]:
    """The cells as they are written, before `tidy`."""
    if separator == " ":
        return text.split()
    if '"' in text and len(text) < csv.field_size_limit():  # "0,5","1,0"
        return next(csv.reader([text], delimiter=separator[0], skipinitialspace=True))
    return text.split(separator[0])


@lru_cache(4096)
def tidy(field: str) -> str:
    """`1.0`, `1.000e+00` and ` "1" ` are all 1."""
    symbol = field.strip()
    if len(symbol) > 1 and symbol[0] in _QUOTES and symbol[-1] in _QUOTES:
        symbol = symbol[1:-1].strip()
    if len(symbol) > 1 and not symbol.isdecimal() and NUMBER.fullmatch(symbol):
        return f"{float(symbol.replace(',', '.')) + 0:.12g}"
    return symbol or " "
