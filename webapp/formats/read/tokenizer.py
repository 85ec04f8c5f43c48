"""One line of a grid to its cells."""

import csv
import re
from collections import Counter
from functools import lru_cache

from webapp.formats.read.conventions import is_known

NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|\.\d+)([eE][-+]?\d{1,3})?", re.ASCII)
NAMED_END = re.compile(r"\s*+[A-Za-z]{3,8}[ ,;\t]\d+[ ,;\t]\d+[\s,;]*")  # Start 0 1
_QUOTES = "\"'“”‘’"
_BOOLEANS = {"true": "1", "false": "0"}
_LETTERS = re.compile(r"[^\W\d_]{3,}")
_FEW_NUMBERS = re.compile(
    r"""[\s"'(]*+\d{1,6}(?:[\s,;xX×"'()]++\d{1,6}){0,5}[\s,;"')]*+""", re.ASCII
)
_CAPTION = re.compile(
    r"\s*+(?:\d+ ?[x×] ?\d+[^\w\s,;]|\d+\.[a-z]{2}$"  # 5x8* o12 or 9.ox, a size and its symbols
    r"|```"  # a fence in Markdown
    r"|[A-Za-z]{3}[A-Za-z _]{0,12}[:=] ?(?:[-(\[]?\w|$)"  # rows: 5
    r"|[A-Za-z]{3,8} \(?\d+, ?\d++(?!, ?\d)"  # start 1,1
    r"|['\"]?\S['\"]?(?: - | ?= ?|: )(?:an? )?[A-Za-z][a-z]{2})"  # o - wall
)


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


def tidy(field: str) -> str:
    """`1.0`, `1.000e+00`, `True` and ` "1" ` are all 1."""
    symbol = field.strip()
    return _spelt_plainly(symbol) if 1 < len(symbol) < 100 else symbol or " "


@lru_cache(4096)
def _spelt_plainly(symbol: str) -> str:
    if symbol[0] in _QUOTES and symbol[-1] in _QUOTES:
        symbol = symbol[1:-1].strip()
    if symbol.endswith("*") and symbol[:-1].isdecimal():  # a cost on the path, in our CSV
        symbol = symbol[:-1]
    if not symbol.isdecimal() and NUMBER.fullmatch(symbol):
        return f"{float(symbol.replace(',', '.')) + 0:.12g}"
    return _BOOLEANS.get(symbol.lower(), symbol) or " "


def numbers_in(text: str) -> list[int]:
    """The numbers of a line that holds up to six and nothing else, such as `13 x 15`."""
    if len(text) > 1000 or not _FEW_NUMBERS.fullmatch(text):
        return []
    return [int(number) for number in re.findall(r"[0-9]+", text)]


def words_in(text: str) -> list[str]:
    """The words that a line begins with. `Maze` is one; `XXOXXSOX`, `True` and `wall` are cells."""
    return [
        word
        for word in _LETTERS.findall(text[:200])
        if len(set(word)) > max(2, len(word) / 2) and len(tidy(word)) > 1 and not is_known(word)
    ]


def is_caption(text: str) -> bool:
    """Whether a line has the form of a setting or a legend, whatever symbols it uses."""
    return bool(_CAPTION.match(text[:200]))


def are_cells(tokens: list[str]) -> bool:
    """Whether these are a cell each, as in `0 100 wall`, not runs of cells, as in `11 101 ##`."""
    counts = Counter(map(tidy, tokens))
    long = [token for token in counts if len(token) > 1]
    whole = [token for token in long if token.isdecimal()]
    odd = [
        token
        for token in long
        if not (NUMBER.fullmatch(token) or is_known(token))
        and not (counts[token] > 2 and words_in(token) == [token])  # grass, grass, lava, grass
    ]
    if _are_runs_of_digits(whole):
        odd += whole
    return bool(tokens) and sum(counts[token] for token in odd) <= 0.2 * len(tokens)


def _are_runs_of_digits(numbers: list[str]) -> bool:
    if set(map(len, numbers)) in ({2}, {3}) and len(set("".join(numbers))) > 2:  # 01 17 02
        return False
    if any(number[0] == "0" or len(number) > 4 for number in numbers):  # 001, 10201
        return True
    return len(set("".join(numbers))) <= 2 and (  # 101 and 11, but not 10 and 100
        len(numbers) > 2 or any(number.count("1") > 1 for number in numbers)
    )
