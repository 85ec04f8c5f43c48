"""People's names, and the ways that course sites and file names spell them."""

import re
import unicodedata
from functools import cache

from anyascii import anyascii

Words = tuple[str, ...]

_SUFFIXES = ("jr", "sr", "ii", "iii", "iv")
_GERMAN = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)
_MOST_PARTS = 12  # of a name, at which its family name might begin
_LONGEST_STEM = 120  # bytes; file systems allow 255, and course sites add a prefix


def tidied(name: str) -> str:
    """On one line, with single spaces, and with no control characters."""
    spaced = " ".join(unicodedata.normalize("NFC", name).split())
    return "".join(char for char in spaced if char.isprintable() or char in "\u200c\u200d").strip()


def _pieces(text: str) -> list[str]:
    # Not \w, which leaves out the vowel signs of Indian scripts.
    kept = (char if unicodedata.category(char)[0] in "LMN" else " " for char in text)
    return "".join(kept).split()


def words_of(text: str) -> Words:
    return tuple(_pieces(unicodedata.normalize("NFKC", text).casefold()))


def given_first(name: str) -> Words:
    """ "King, Martin, Jr." and "Martin King Jr." are both (martin, king, jr)."""
    family, _, given = name.partition(",")
    words = words_of(given)
    suffix = words[-1:] if words[-1:] and words[-1] in _SUFFIXES else ()
    return (*words[: len(words) - len(suffix)], *words_of(family), *suffix)


def unaccented(text: str) -> str:
    """Latin letters as plain ASCII. Other scripts stay: many of their names sound alike."""
    return text if text.isascii() else text.translate(_plain_letters())


@cache
def _plain_letters() -> dict[int, str]:
    letters = filter(_is_latin, map(chr, range(0x80, 0x1F00)))
    return {ord(letter): anyascii(letter).lower() for letter in letters}


def _is_latin(char: str) -> bool:
    return char < "\u0370" or "\u1e00" <= char <= "\u1eff"


def run_together(words: Words) -> set[str]:
    """The name as one word, starting from each of its parts: any might begin the family name."""
    suffix = words[-1] if len(words) > 2 and words[-1] in _SUFFIXES else ""
    return {
        "".join(parts[first:] + parts[:first]) + ending
        for parts, ending in ((words, ""), (words[:-1] if suffix else (), suffix))
        for first in range(min(len(parts), _MOST_PARTS))
    }


def spellings(name: str) -> set[str]:
    """What `unaccented` may give for this name in a file's name, without its punctuation."""
    orders = run_together(given_first(name)) | run_together(words_of(name))
    return {unaccented(form) for order in orders for form in (order, order.translate(_GERMAN))}


def clipped_spellings(name: str) -> set[str]:
    """Some Canvas sites drop an accented letter altogether: José García is "garcajos"."""
    orders = run_together(given_first(name))
    latin = (order for order in orders if unaccented(order).isascii())
    return {order.encode("ascii", "ignore").decode() for order in latin} - {""}


def file_stem(name: str) -> str:
    """A name that is safe as a file's on every system, and needs no quoting in a shell."""
    joined = "-".join(_pieces(re.sub("['’]", "", name)))
    stem = joined.encode()[:_LONGEST_STEM].decode(errors="ignore").rstrip("-")
    return f"{stem}-maze" if _WINDOWS_DEVICE.fullmatch(stem) else stem
