"""Drawings that type something else for + or for |, such as `x---x`, or the I of teletypes."""

import re
from statistics import mode
from typing import NamedTuple

from webapp.formats.read.rooms.finder import WORD
from webapp.formats.read.rooms.frame import HEAD
from webapp.formats.read.rooms.strokes import LEVELS, POSTS, UPRIGHTS
from webapp.formats.write.rooms.pens import LinePen

_LEVEL = f"[{re.escape(LEVELS)}]"
_POST = r"(?:(?P=post)|[.:])"  # teletype programs mix these two
# A line of level walls and one kind of post; and below it, a line with neither.
_TWO_LINES = re.compile(
    rf"^ *+(?!{_LEVEL})(?P<post>\S)(?: ++{_POST})*+(?:{_LEVEL}++{_POST}(?: ++{_POST})*+)++ *+\n"
    rf"(?!.*(?:(?P=post)|{_LEVEL}))(?P<below>.+)",
    re.MULTILINE,
)


class StandIns(NamedTuple):
    post: str = "+"
    upright: str = "|"

    @classmethod
    def of(cls, text: str) -> "StandIns":
        """A character stands in only for one that the text does not have."""
        found = list(_TWO_LINES.finditer(text[:HEAD]))
        post = mode([each["post"] for each in found] or "+")
        side = mode("".join(map(_below_outer_posts, found)).replace(" ", "") or "|")
        return cls(
            "+" if post in POSTS + UPRIGHTS or "+" in text else post,
            "|" if any(char in text for char in UPRIGHTS) else side,
        )

    def removed(self, line: str) -> str:
        """The line with + and | in their places. A title keeps its letters."""
        if self == StandIns():
            return line
        if line.lstrip().startswith(self.post):
            return line.replace(self.post, "+")
        barred = line.replace(self.upright, "|")
        return line if WORD.search(barred) else barred

    def restored(self, pen: LinePen) -> LinePen:
        return pen._replace(
            uprights=pen.uprights.replace("|", self.upright),
            posts=pen.posts.replace("+", self.post),
            outer_posts=pen.outer_posts.replace("+", self.post),
        )


def _below_outer_posts(found: re.Match[str]) -> str:
    line = found[0].partition("\n")[0]
    columns = line.index(found["post"]), len(line.rstrip()) - 1
    return "".join(found["below"][column : column + 1] for column in columns)
