"""Whose a file is. Only a whole name or an id counts, and a tie is never broken by a guess."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from webapp.grading.classes import names
from webapp.grading.classes.index import Place
from webapp.grading.classes.names import Words, given_first, unaccented, words_of
from webapp.grading.classes.sites import WORK_WORDS, Sender, Sent

Places = frozenset[Place]

_NOBODY: Places = frozenset()
_MOST_WORDS, _MOST_FOLDERS = 16, 10  # that are searched in a path
_SHORTEST_ID = 5  # in a longer name, where a shorter number is a course or a year: cs315_2024.txt
_NEW_WORD = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=\d)(?=\D)|(?<=\D)(?=\d)")  # JaneDoe2
_OUR_NUMBER = re.compile(r"(?:maze|solution|answer|key)[ _-]?(\d{3,4})(?!\d)", re.IGNORECASE)
_BARE_NUMBER = re.compile(r"(?:maze|solution|answer|key|output)?[ _-]?(\d{1,4})", re.IGNORECASE)


@dataclass(frozen=True)
class Match:
    """The one place that files belong to, or else those that they might."""

    place: Place | None = None
    perhaps: Places = _NOBODY

    @classmethod
    def among(cls, places: Places) -> "Match":
        return cls(next(iter(places))) if len(places) == 1 else cls(None, places)


class _Lookup:
    def __init__(self, places: Iterable[Place], keys: Callable[[Place], Iterable[str]]) -> None:
        self._places: dict[str, set[Place]] = defaultdict(set)
        for place in places:
            for key in filter(None, keys(place)):
                self._places[key].add(place)

    def __call__(self, *keys: str) -> Places:
        return frozenset(place for key in keys for place in self._places.get(key, ()))


def _key(text: str) -> str:
    return unaccented("".join(words_of(text)))


def _ids(place: Place) -> set[str]:
    ids = (place.student.canvas_id, *place.student.other_ids)
    return {_key(form) for id_ in ids for form in (id_, id_.partition("@")[0])}


def _stem(name: str) -> str:
    return re.sub(r"\.[A-Za-z0-9]{1,5}$", "", name)


def _narrowed(places: Places, preferred: Iterable[Place]) -> Places:
    return places.intersection(preferred) or places


class Matcher:
    def __init__(self, places: Collection[Place], senders: Iterable[Sender]) -> None:
        named = [place for place in places if place.student.name]
        self._by_name = _Lookup(named, lambda place: names.spellings(place.student.name))
        self._by_clipped = _Lookup(named, lambda p: names.clipped_spellings(p.student.name))
        self._by_id = _Lookup(named, _ids)
        self._by_canvas_id = _Lookup(named, lambda place: [place.student.canvas_id])
        self._by_stem = _Lookup(named, lambda place: [" ".join(words_of(place.stem))])
        numbered = [place for place in places if _OUR_NUMBER.fullmatch(place.stem)]
        self._by_number = _Lookup(numbered, lambda place: [str(place.number)])
        self._mentions_in = cache(self._search)  # many files share a folder
        # A roster from another Canvas site has other ids, which then prove nothing.
        self._same_site = any(s.site == "Canvas" and self._by_canvas_id(s.id) for s in senders)

    def match(self, sender: Sender | None, files: Collection[Sent]) -> Match:
        """`files` are all of one sender's, or one file that no site has named."""
        found = self._sender(sender, files) if sender else self._path(next(iter(files)))
        if found.place or found.perhaps:
            return found
        numbered = frozenset(place for sent in files for place in self._numbered(sent))
        # A stranger who hands in maze 7 is not the student that the index names for it.
        return Match.among(frozenset(p for p in numbered if not (sender and p.student.name)))

    def _sender(self, sender: Sender, files: Collection[Sent]) -> Match:
        words = words_of(sender.name)
        if sender.site == "Canvas":
            joined = "".join(words)
            called = self._by_name(unaccented(joined)) | self._by_clipped(joined)
            if known := self._by_canvas_id(sender.id):
                return Match.among(known & called or known | called)
            if self._same_site and any(place.student.canvas_id for place in called):
                return Match(None, called)  # a namesake who is not on the roster
        else:
            called = self._by_name(*map(unaccented, names.run_together(words)))
            called = _narrowed(called, (p for p in called if given_first(p.student.name) == words))
        called = _narrowed(_as_accented(called, words), self._by_id(sender.id))
        # Namesakes who keep the name of their own hand-out can still be told apart.
        return Match.among(
            _narrowed(called, (p for s in files for p in self._own_file(s.own_name)))
        )

    def _own_file(self, path: str) -> Places:
        return self._by_stem(" ".join(words_of(_stem(path.rpartition("/")[2]))))

    def _path(self, sent: Sent) -> Match:
        """A file's name and its folders must agree. The name of its zip is a last resort."""
        *folders, name = sent.file.path.split("/")
        parts = [*map(_stem, folders[:_MOST_FOLDERS]), _stem(name)]
        sure, unsure = self._mentions(parts)
        if not sure and not unsure:
            sure, unsure = self._mentions([_stem(sent.file.outer)])
        if not sure:
            return Match(None, _NOBODY.union(*unsure))
        agreed = frozenset.intersection(*sure)
        return Match.among(agreed) if agreed else Match(None, _NOBODY.union(*sure))

    def _mentions(self, parts: Iterable[str]) -> tuple[list[Places], list[Places]]:
        """The people in these names; and apart, those who may be only part of a longer name."""
        found = [mention for part in parts for mention in self._mentions_in(part[:255])]
        sure = [places for places, is_whole in found if is_whole]
        return sure, [places for places, is_whole in found if not is_whole]

    def _search(self, part: str) -> list[tuple[Places, bool]]:
        if own := self._by_stem(" ".join(words_of(part))):
            return [(own, True)]
        words = words_of(_NEW_WORD.sub(" ", part))[:_MOST_WORDS]
        runs = dict(self._runs(words))
        taken = {index for run in runs for index in run}
        strange = {
            index
            for index, word in enumerate(words)
            if not (index in taken or word.isdigit() or word in WORK_WORDS)
        }
        # Mary Ann Lee is not Ann Lee.
        return [(places, not strange & {run.start - 1, run.stop}) for run, places in runs.items()]

    def _runs(self, words: Words) -> Iterator[tuple[range, Places]]:
        """Each stretch of words that spells a name or an id, unless a longer one holds it."""
        plain, reached = [unaccented(word) for word in words], 0
        for first in range(len(words)):
            for stop in range(len(words), max(first, reached), -1):
                key = "".join(plain[first:stop])
                is_id = len(key) >= _SHORTEST_ID or stop - first == len(words)
                places = self._by_name(key) | self._by_stem(" ".join(words[first:stop]))
                if places := places | (self._by_id(key) if is_id else _NOBODY):
                    yield range(first, stop), _as_written(places, words[first:stop])
                    reached = stop
                    break

    def _numbered(self, sent: Sent) -> Places:
        """Students call a file maze1.txt for many reasons, so theirs must be maze-001.txt."""
        numbers = _OUR_NUMBER.findall(sent.own_name)
        bare = _BARE_NUMBER.fullmatch(_stem(sent.file.name))
        if bare and not sent.sender:
            numbers = [bare[1]]
        return self._by_number(*(str(int(number)) for number in numbers))


def _as_accented(places: Places, words: Words) -> Places:
    """An accent tells José from Jose. The lack of one tells nothing."""
    if (joined := "".join(words)).isascii():
        return places
    exact = (p for p in places if joined in names.run_together(given_first(p.student.name)))
    return _narrowed(places, exact)


def _as_written(places: Places, words: Words) -> Places:
    """The same words in the same order tell Ann Alee from Anna Lee."""
    plain = list(map(unaccented, words))
    alike = (p for p in places if list(map(unaccented, given_first(p.student.name))) == plain)
    return _as_accented(_narrowed(places, alike), words)
