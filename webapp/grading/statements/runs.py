"""Gathering the cells or moves in a text into lists, by the text that lies between them.

A list is written along a line, as in `Path: a -> b -> c`, or an item to a line, as in `Visiting a`.
Lines that begin with the same words make one list, even if other lines come between them.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from webapp.core.errors import TooLargeError
from webapp.grading.statements.labels import LOOK_BACK, is_heading, label_before, label_of
from webapp.grading.statements.printout import TAKEN, Span
from webapp.grading.statements.statement import Label

MAX_LISTED = 2_000_000  # cells or moves in one answer
LAST_RUNS, LONGEST_RUNS = 24, 8  # the lists that are read, of an output that has very many

DIRECTION = "up|down|left|right|north|south|east|west"
_DIRECTION = re.compile(rf"\b(?:(?:{DIRECTION}){{1,2}}|[udlrnsew]{{1,2}})\b", re.IGNORECASE)
_FILLER = re.compile(
    r"to|then|and|at|x|steps?|mov(e|es|ed|ing)|go(es|ing)?|walk|next|now|times|cells?|nodes?"
    r"|point|pos|position|coord(inate)?s?|pair|loc(ation)?|tuple|array|dir(ection)?|action"
)
_WORD = re.compile(rf"[^\W\d_]+|{TAKEN}")
_ABOUT_AN_END = re.compile(r"\b(from|between|start\w*|goal|end|exit|entr\w+|target|size|source)\b")
_NEW_LIST = re.compile(r"^[ '\"]*[:=](?!>)|^[^,]*[\]}][^,]*[\[{]|^\s*\[[\s'\"]*$")
_EXCERPT = re.compile(r"\b(?:first|last) \d+\b.*\s*\W*$", re.IGNORECASE)  # "First 10 steps:"
_AND_SO_ON = re.compile(r"""[\s,'"\]>→-]+(?:\.\.\.|…)""")  # Node's "... 19 more items"
_NO_DIGITS = str.maketrans("", "", "0123456789")


class Glue(NamedTuple):
    """The text between two items. Words leave out directions, and fillers such as "then"."""

    new_line: bool
    lead: str  # the words before the next item on its line: "step" if they are all fillers
    aside: str  # the words after the last item, and on the lines between
    new_section: bool  # a heading lies between
    new_list: bool  # a colon or a bracket shows that the last list is over
    dangling: bool  # the last line ended in a comma or an arrow
    has_direction: bool


@lru_cache(1024)
def _glue(text: str) -> Glue:
    def words(part: str) -> str:
        found = _WORD.findall(_DIRECTION.sub("", part).lower())
        return " ".join(word for word in found if not _FILLER.fullmatch(word))

    *above, last = text.split("\n")
    filled = above and _WORD.search(_DIRECTION.sub("", last))
    return Glue(
        bool(above),
        words(last) or ("step" if filled else ""),
        words(" ".join(above)),
        any(is_heading(line) or line == TAKEN for line in above[1:]),
        bool(_NEW_LIST.search(text)),
        bool(above) and above[0].rstrip().endswith((",", ";", ">", "→")),
        bool(_DIRECTION.search(text)),
    )


@dataclass
class _Chain:
    """Items that follow one another in the text."""

    first: int
    stop: int
    lead: str
    section: int
    by_line: bool  # so far it has at most a pair on each line
    asides: set[str] = field(default_factory=set)


class Run(NamedTuple):
    items: NDArray[np.intp]  # places in `Listing.items`
    lead: str
    label: Label
    by_line: bool


class Listing:
    """Every match in a text of a pattern, which has one group round the whole of it."""

    def __init__(self, text: str, pattern: re.Pattern[str]) -> None:
        pieces = pattern.split(text, MAX_LISTED + 1)
        if len(pieces) > 2 * MAX_LISTED + 1:
            raise TooLargeError(f"An answer lists at most {MAX_LISTED:,} cells or moves.")
        self.text, self.glues, self.items = text, pieces[::2], pieces[1::2]
        edges = np.fromiter(map(len, pieces), np.intp, len(pieces)).cumsum()
        self.starts, self.stops = edges[:-1:2], edges[1::2]
        self.begins_line = np.zeros(len(self.items), np.bool_)
        self.spans: list[Span] = []  # the text that later readers need not see
        self._chains: list[_Chain] = []
        self._leads: set[str] = set()  # those that have begun more than one line
        self._joiners = {""}  # words that have come between the items of a list
        for glue, first, stop in self._alike():
            self.begins_line[first:stop] = glue.new_line
            self._take(glue, first, stop)
            (self._add_lines if glue.new_line else self._add_along_line)(glue, first, stop)

    def _alike(self) -> Iterator[tuple[Glue, int, int]]:
        """Each stretch of items that have the same text before them, numbers aside."""
        if not self.items:
            return
        opening = "\n" + self.glues[0]
        shapes = "\0".join([opening, *self.glues[1:-1]]).translate(_NO_DIGITS).split("\0")
        first = 0
        for shape, alike in groupby(shapes):
            if len(shape) > 2 * LOOK_BACK:
                shape = shape[:LOOK_BACK] + shape[-LOOK_BACK:]
            yield _glue(shape), first, (first := first + len(list(alike)))

    def _take(self, glue: Glue, first: int, stop: int) -> None:
        if stop - first > 2 and not glue.has_direction:
            self.spans.append((int(self.starts[first]), int(self.stops[stop - 1])))
        else:
            starts, stops = self.starts[first:stop].tolist(), self.stops[first:stop].tolist()
            self.spans += zip(starts, stops, strict=True)

    def _add_along_line(self, glue: Glue, first: int, stop: int) -> None:
        chain = self._chains[-1]
        # Words that come between every two items, as in `Node(..), Node(..)`, do not part them.
        if stop - first > 1:
            self._joiners.add(glue.lead)
        worded = glue.lead not in self._joiners
        ends_named = chain.stop - chain.first == 2 and chain.lead.endswith(("from", "between"))
        if glue.new_list or worded or ends_named:
            chain = _Chain(first, first, glue.lead or chain.lead + " :", chain.section, True)
            self._chains.append(chain)
        elif stop - first > 1:
            chain.by_line = False
        chain.stop = stop

    def _add_lines(self, glue: Glue, first: int, stop: int) -> None:
        chain = self._chains[-1] if self._chains else None
        if chain and self._continues(chain, glue):
            chain.stop = stop
            chain.asides.add(glue.aside)
            return
        section = (chain.section if chain else 0) + glue.new_section
        asides = {glue.aside} if chain and chain.lead == glue.lead else set()
        if glue.lead and (stop - first > 1 or (chain and chain.lead == glue.lead)):
            self._leads.add(glue.lead)
        # The last line stands apart, since more items may follow along it.
        for part in ((first, stop - 1), (stop - 1, stop)):
            if part[0] < part[1]:
                self._chains.append(_Chain(*part, glue.lead, section, True, set(asides)))

    def _continues(self, chain: _Chain, glue: Glue) -> bool:
        """Whether a new line goes on with the list above."""
        words = f"{glue.aside} {glue.lead.removesuffix('step')}".strip()
        wraps = (glue.dangling or words) and words in self._joiners
        if wraps and not (chain.by_line or glue.new_section):
            return True
        if glue.lead or glue.new_section or glue.new_list:
            return False
        if glue.dangling or not chain.lead:
            return chain.by_line or not glue.aside or glue.dangling
        is_title = chain.lead not in self._leads and not _ABOUT_AN_END.search(chain.lead)
        # "Order: up, down" is over, but a long list may be wrapped.
        is_title &= chain.by_line or chain.stop - chain.first > 4
        return is_title and not glue.aside and label_of(chain.lead) >= Label.NONE

    def runs(self) -> list[Run]:
        """The lists that could matter: the last ones, and the longest."""
        groups: dict[object, list[_Chain]] = {}
        for chain in self._chains:
            key = (chain.section, chain.lead) if chain.by_line else chain.first
            groups.setdefault(key, []).append(chain)
        sizes = [(sum(c.stop - c.first for c in group), group) for group in groups.values()]
        sizes.sort(key=lambda sized: (sized[0] > 2, sized[1][-1].stop))
        earlier = sorted(sizes[:-LAST_RUNS], key=lambda sized: sized[0])
        return [self._run(group) for _, group in earlier[-LONGEST_RUNS:] + sizes[-LAST_RUNS:]]

    def _run(self, chains: list[_Chain]) -> Run:
        items = np.concatenate([np.arange(chain.first, chain.stop) for chain in chains])
        label = label_before(self.text, int(self.starts[items[0]]))
        asides = {aside for chain in chains[1:] or chains for aside in chain.asides}
        interleaved = items[-1] - items[0] >= len(items)
        if label == Label.NONE and (interleaved or Label.LOG in map(label_of, asides)):
            label = Label.LOG
        return Run(items, chains[0].lead, label, chains[0].by_line)

    def between(self, run: Run) -> list[str]:
        """The text before each item of a run but the first."""
        return self.glues[run.items[0] + 1 : run.items[-1] + 1]

    def why_illegible(self, run: Run) -> str:
        between = set(self.between(run))
        elided = sum("..." in glue or "…" in glue for glue in between)
        before, after = self.glues[run.items[0]][-80:], self.glues[run.items[-1] + 1]
        if (elided == 1 and len(between) > 1) or _EXCERPT.search(before) or _AND_SO_ON.match(after):
            return "The list is cut short, so it cannot be checked. Print all of it."
        return ""
