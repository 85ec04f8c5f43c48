"""Files sorted into hand-ins: one for each student, present or missing, and one for each stray."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from webapp.grading.classes.files import File, is_litter
from webapp.grading.classes.index import MazeSet, Place, find_set
from webapp.grading.classes.matching import Match, Matcher
from webapp.grading.classes.sites import Sender, Sent, as_sent

Bundle = tuple[Sender | None, list[Sent]]


@dataclass(frozen=True, eq=False)
class HandIn:
    """With no files it is missing. `unmatched` says why it belongs to no place in the set."""

    student: str
    files: Sequence[Sent]
    place: Place | None = None
    unmatched: str = ""
    note: str = ""
    is_picked: bool = False  # as an answer, so that its file is one whatever it is called


def to_one_maze(files: Sequence[File]) -> list[HandIn]:
    """With no roster, students are who the course site says. Files picked by hand stay apart."""
    sent = list(map(as_sent, files))
    from_a_site = len(files) > 1 and any(each.is_surely_from_a_site for each in sent)
    if all(file.loose for file in files) and not from_a_site:
        return [HandIn("", [each], is_picked=True) for each in sent]
    return [HandIn(sender.name if sender else "", sent) for sender, sent in _bundled(files)]


def to_a_set(maze_set: MazeSet, files: Sequence[File]) -> list[HandIn]:
    """In the roster's order, and then the files that are nobody's for certain."""
    bundles = _bundled(_without_the_set(files))
    matcher = Matcher(maze_set.mazes, (sender for sender, _ in bundles if sender))
    matches = [matcher.match(*bundle) for bundle in bundles]
    matches = _without_rivals(matches, [sender for sender, _ in bundles])
    claimed: dict[Place, list[Bundle]] = defaultdict(list)
    doubts: dict[Place, str] = {}
    strays = []
    for (sender, sent), match in zip(bundles, matches, strict=True):
        if match.place:
            claimed[match.place].append((sender, sent))
        else:
            strays.append(HandIn("", sent, unmatched=_why_unmatched(match, maze_set)))
            doubts |= dict.fromkeys(match.perhaps, f"{sent[0].file.path} may be theirs.")
    rows = [
        hand_in
        for place in maze_set.mazes
        for hand_in in _at(place, claimed[place], doubts.get(place, ""))
    ]
    return rows + strays


def _bundled(files: Iterable[File]) -> list[Bundle]:
    bundles: dict[object, Bundle] = {}
    for sent in map(as_sent, files):
        if not is_litter(sent.file.name):
            key = sent.sender or (sent.file.outer, sent.file.path)
            bundles.setdefault(key, (sent.sender, []))[1].append(sent)
    return list(bundles.values())


def _without_the_set(files: Sequence[File]) -> Sequence[File]:
    """A set among the answers must not hand in its keys for everyone. Alone, it is those keys."""
    found = set_among_answers(files)
    return files if found is None else found.others_in(files) or found.keys


def set_among_answers(files: Sequence[File]) -> MazeSet | None:
    """Whatever a student sent through a course site is not the instructor's set."""
    return find_set([file for file in files if not as_sent(file).sender])


def _without_rivals(matches: list[Match], senders: list[Sender | None]) -> list[Match]:
    """Two people on one site cannot both be the one student who has their name."""
    claims: dict[tuple[Place, str], int] = defaultdict(int)
    keys = [
        (match.place, sender.site) if match.place and match.place.student.name and sender else None
        for match, sender in zip(matches, senders, strict=True)
    ]
    for key in filter(None, keys):
        claims[key] += 1
    return [
        Match(None, frozenset([key[0]])) if key and claims[key] > 1 else match
        for match, key in zip(matches, keys, strict=True)
    ]


def _at(place: Place, bundles: list[Bundle], doubt: str) -> list[HandIn]:
    """A numbered maze may have been answered by several people."""
    if place.student.name or not bundles:
        files = [sent for _, bundle in bundles for sent in bundle]
        return [HandIn(place.title, files, place, note=doubt)]
    return [HandIn(sender.name if sender else place.title, sent, place) for sender, sent in bundles]


def _why_unmatched(match: Match, maze_set: MazeSet) -> str:
    places = sorted(match.perhaps, key=lambda place: place.number)
    example = (places or list(maze_set.mazes))[0].file.rpartition("/")[2]
    advice = f"Name it after its maze, such as {example}."
    if not places:
        whose = "student" if any(place.student.name for place in maze_set.mazes) else "maze"
        return f"Its name matches no {whose} in the set. {advice}"
    titles = [f"{p.student.name} (maze {p.number})" if p.student.name else p.title for p in places]
    doubt = " or ".join(titles[:4]) if len(places) > 1 else f"{titles[0]} or someone else"
    return f"It could belong to {doubt}. {advice}"
