"""Which of a student's files is their answer."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from webapp.grading.classes.hand_ins import HandIn
from webapp.grading.classes.sites import Sent, answer_in
from webapp.grading.verdict import Verdict, undecided, unreadable

Judge = Callable[[bytes], Verdict]

# A program's text says "no path" without claiming it.
_PROGRAM = re.compile(
    r"(\.(py|pyc|ipynb|java|class|jar|c|cc|cpp|cxx|h|hpp|o|cs|js|ts|go|rs|rb|kt|swift|m|r|hs|ml|rkt"
    r"|scala|jl|php|sh|bat|exe|iml|xml|sln|vcxproj)|makefile|cmakelists\.txt)$",
    re.IGNORECASE,
)
_PROSE = re.compile(r"read_?me|report|write_?-?up|notes?\b|licen[cs]e|\.md$", re.IGNORECASE)
_NO_OUTPUT = "This is a program, not what it printed."


@dataclass(frozen=True, eq=False)
class Choice:
    sent: Sent
    verdict: Verdict
    note: str = ""


def choose(hand_in: HandIn, verdict_on: Judge, handout: Callable[[], bytes]) -> Choice:
    """Never the best of several: answers that differ are left to the instructor."""
    files = hand_in.files
    latest = _latest(files)
    candidates = latest if hand_in.is_picked else _candidates(latest, handout)
    if not candidates:
        programs = [sent for sent in latest if _PROGRAM.search(sent.own_name)]
        message = _NO_OUTPUT if programs else "This is the maze as it was handed out."
        return Choice((programs or latest)[0], unreadable(message))
    choices = [Choice(sent, _verdict(verdict_on, sent)) for sent in candidates]
    readable = [choice for choice in choices if choice.verdict.outcome != "unreadable"] or choices
    newest = max(_recency(choice.sent) for choice in readable)
    first, *others = [choice for choice in readable if _recency(choice.sent) == newest]
    if rival := next((other for other in others if _mark(other) != _mark(first)), None):
        both = " and ".join(
            f"{choice.sent.own_name.rpartition('/')[2]} ({choice.verdict.headline.lower()})"
            for choice in (first, rival)
        )
        return Choice(first.sent, undecided(f"Two files give different answers: {both}."))
    if len(files) == 1:
        return first
    replaced = len(latest) < len(files) or len(others) + 1 < len(readable)
    return replace(
        first, note=f"{'The latest of' if replaced else 'Found among'} {len(files)} files."
    )


def _latest(files: Sequence[Sent]) -> list[Sent]:
    """A file replaces an earlier one of the same name."""
    newest: dict[str, tuple[int, ...]] = {}
    ranks = [(*_recency(sent), *sent.attempt) for sent in files]
    for sent, rank in zip(files, ranks, strict=True):
        newest[sent.own_name] = max(rank, newest.get(sent.own_name, rank))
    return [sent for sent, rank in zip(files, ranks, strict=True) if rank == newest[sent.own_name]]


def _recency(sent: Sent) -> tuple[int, bool]:
    return sent.file.round, sent.late


def _candidates(files: list[Sent], handout: Callable[[], bytes]) -> list[Sent]:
    """Not programs; nor, beside other files, the maze itself or a README."""
    kept = [sent for sent in files if not _PROGRAM.search(sent.own_name)]
    if len(files) > 1:
        handed_out = b"".join(handout().split())
        kept = [sent for sent in kept if b"".join(sent.file.data.split()) != handed_out]
    return [sent for sent in kept if not _PROSE.search(sent.own_name.rpartition("/")[2])] or kept


def _verdict(verdict_on: Judge, sent: Sent) -> Verdict:
    if sent.file.trouble:
        return unreadable(sent.file.trouble)
    return verdict_on(answer_in(sent.file))


def _mark(choice: Choice) -> tuple[str, bool]:
    verdict = choice.verdict
    return verdict.outcome, bool(verdict.valid and verdict.shortest)
