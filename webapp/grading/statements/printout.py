"""A program's output as text, from which statements are taken one kind at a time."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass

TAKEN = "\ue000"  # stands where cells or a grid were
GARBLED = "\ufffd"  # stands for bytes that are not text
NOT_UNICODE = (
    "This answer is not UTF-8 or UTF-16 text, so some of its symbols cannot be told apart. "
    "Save it as UTF-8, or print only ASCII."
)

Span = tuple[int, int]

# "2024-03-01 12:00:05,123 INFO solver - ", "[12:00:05] ", "[INFO] " and "INFO:root:"
_LEVEL = r"(?:INFO|DEBUG)"
_LOG_PREFIX = re.compile(
    rf"^(?:\[?(?:\d{{4}}-\d\d-\d\d[ T])?\d\d:\d\d:\d\d(?:[.,]\d+)?Z?\]?(?: -)? (?:\w+ - )?"
    rf"(?:\[?{_LEVEL}\]?(?::| -)? )?|\[{_LEVEL}\] |{_LEVEL}:(?:\w+:| ))",
    re.MULTILINE,
)
_HAS_LOG_PREFIX = re.compile(r":\d\d:")
_NUMPY_SCALAR = re.compile(r"np\.[a-z]+\d*_?\(([^()\n]{1,24})\)")
# The user's reply is not in the output, so the next line follows straight on.
_FILE_PROMPT = re.compile(r"\A(?:Please e|E)nter [^:?>\n]{0,60}(?:file|name|maze)[^:?>\n]{0,30}: ")
_ENUM_MEMBER = re.compile(r"<\w{1,24}\.(\w{1,24}): [^<>\n]{1,24}>")  # <Direction.EAST: 1>


def tidied(text: str) -> str:
    """Without a first prompt, or what a logger, NumPy or an enum puts round the words."""
    if "INFO" in text or "DEBUG" in text or _HAS_LOG_PREFIX.search(text):
        text = _LOG_PREFIX.sub("", text)
    text = _ENUM_MEMBER.sub(r"\1", _FILE_PROMPT.sub("", text))
    return _NUMPY_SCALAR.sub(r"\1", text) if "np." in text else text


@dataclass(frozen=True)
class Rest:
    """What is left of the output. It shrinks, so that each reader has less to go through."""

    text: str
    whole: "Rest | None" = None  # what it was cut from
    cuts: tuple[list[int], list[int]] = ([], [])  # offsets after each cut: here, and in `whole`

    def origin(self, offset: int) -> int:
        """Where an offset lay in the output."""
        if self.whole is None:
            return offset
        here, there = self.cuts
        cut = bisect_right(here, offset) - 1
        return self.whole.origin(offset + there[cut] - here[cut])

    def without(self, spans: Iterable[Span]) -> "Rest":
        pieces, here, there = [], [0], [0]
        for start, stop in sorted(spans):
            if stop > there[-1]:
                pieces.append(self.text[there[-1] : start])
                here.append(here[-1] + len(pieces[-1]) + len(TAKEN))
                there.append(stop)
        if not pieces:
            return self
        return Rest(TAKEN.join([*pieces, self.text[there[-1] :]]), self, (here, there))
