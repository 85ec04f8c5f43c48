"""The symbols that a file's rows are made of, which is how rows are told from other lines."""

import re
from collections import Counter

from webapp.formats.read.cells import SAMPLED_LENGTH

DRAWING = "+-|" + "".join(map(chr, range(0x2500, 0x2580)))
SPACING = " \t,;\"'"
_NUMBERS = re.compile(r"""[\s"']*+\d{1,6}(?:[\s,;xX×"']++\d{1,6}){0,5}[\s,;"']*+""")
_LETTERS = re.compile(r"[^\W\d_]{3,}")
_BOOLEANS = set("TrueFalse")


def numbers_in(text: str) -> list[int]:
    """The numbers of a line that holds a few and nothing else."""
    if len(text) > 1000 or not _NUMBERS.fullmatch(text):
        return []
    return [int(number) for number in re.findall(r"\d+", text)]


def _is_prose(text: str) -> bool:
    letters = [char for char in text[:60] if char.isalpha()]
    return len(set(letters) - _BOOLEANS) > 3 and 3 * len(letters) > len(text[:60].strip())


class Alphabet:
    """The symbols that make up most of a file's rows."""

    def __init__(self, sample: list[str]) -> None:
        counts = Counter("".join([text for text in sample if not _is_prose(text)] or sample))
        for spacing in SPACING:
            del counts[spacing]
        total = counts.total()
        common = {symbol for symbol, count in counts.items() if count >= max(3, total / 10)}
        common.update(symbol for symbol, _ in counts.most_common(1))
        digits = sum(count for symbol, count in counts.items() if symbol.isdecimal())
        self.numeric = 2.5 * digits >= total > 0
        if self.numeric:
            common = {
                symbol for symbol in common if symbol.isdecimal() or counts[symbol] > total / 5
            }
            common.update("01*")
            # Floats bring their own characters, and a Markdown table its bars.
            common.update(".e+" * (counts["."] > digits / 30) + "|" * (counts["|"] > digits / 2))
        elif "e" in common and counts["T"] + counts["F"] >= counts["e"]:
            common.update(_BOOLEANS)
        else:
            drawn = "".join(text for text in sample if not numbers_in(text))
            common.intersection_update(drawn)  # the digits of headers are not cells
            common.update("#." + DRAWING * (not common.isdisjoint(DRAWING)))
        self.symbols = common
        self._known = dict.fromkeys(map(ord, [*common, *SPACING]))

    def strangers(self, text: str) -> str:
        return text.translate(self._known)

    def share(self, text: str) -> float:
        """How much of a line that is not blank is in this alphabet."""
        return 1 - len(self.strangers(text)) / (len(text) - sum(map(text.count, SPACING)))

    def has_word(self, text: str) -> bool:
        words = _LETTERS.findall(text[:SAMPLED_LENGTH])
        return any(len(set(word) - self.symbols) > 2 for word in words)
