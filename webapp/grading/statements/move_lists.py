"""Lists of moves: `RRDD`, `['East', 'South']`, `Step 1: up-left`, `→→↓` or `R3 D2`."""

import re
from collections.abc import Iterator

import numpy as np

from webapp.core.errors import TooLargeError
from webapp.core.maze import Cell, Cells, Maze, cell_at
from webapp.core.search.workspace import STEPS
from webapp.grading.statements.printout import Rest
from webapp.grading.statements.runs import DIRECTION, MAX_LISTED, Listing, Run
from webapp.grading.statements.statement import Label, Route, Shown

MAX_PATHS = 4

_APART = r"(?<![^\W\d])(?<![a-z]['’])(?<!\\)({})(?![^\W\d]|['’][a-z]|\.[a-z])"
_WORDS = rf"(?i:(?:up|down|north|south)[-_]?(?:left|right|east|west)|{DIRECTION})"
_NOT_MOVES = r"(?!(?:news?|sees?n?|sense|we|sew|ness|dull|url|URL|NEWS?)\b)(?<!\d )(?<!\.\d)"
_PATTERNS = [
    re.compile(_APART.format(_WORDS)),
    re.compile(_APART.format("[UDLR]++|[udlr]++")),
    re.compile(_APART.format(rf"(?!NEWS?\b)[NSEW]++|{_NOT_MOVES}[nsew]++|(?<=\d )[new]")),
    re.compile(r"([↑↓←→↗↘↙↖⬆⬇⬅➡]++)"),
    re.compile(r"(?<![^\s,'\"\[:])([\^v<>]++)(?![^\s,'\"\]])"),
]
_LETTERS = str.maketrans("NSEW↑↓→←⬆⬇➡⬅^V><", "UDRL" * 4)
_SLANTS = str.maketrans({"↗": "Ur", "↘": "Dr", "↙": "Dl", "↖": "Ul"})
_SLANT = re.compile("[UD][LR]|[LR][UD]")
_WORD = re.compile(DIRECTION, re.IGNORECASE)
_TURNS = re.compile(r"\b(forward|straight|turn)\b", re.IGNORECASE)
_NOT_A_LIST = re.compile(r"[^\w\s,;:.'\"\[\]{}()<>=→×/-]|\.\.| \. |[01]{5}")
# A list has items that we do not know if it follows "a1 b1 " or "O O ", or goes on with " B B".
_CODED_BEFORE = re.compile(r"\b[A-Za-z](?:\d+\W+|[ ,'\">-]+)$")
_CODED_AFTER = re.compile(r"[ ,'\">-]+[A-Za-z]\b")
_DIGIT = re.compile("[0-9]")
_COUNT_AFTER = re.compile(r"[ (:x×*,'\"]{0,4}(?:by |for )?(\d{1,5})(?![\d.:])")
_COUNT_BEFORE = re.compile(r"(?<![\d.])(\d{1,5})[ x×*]{0,3}(?:steps? |cells? )?$")

_STEP_OF = np.zeros((128, 2), np.int32)
_STEP_OF[[ord(letter) for letter in STEPS]] = list(STEPS.values())


def take_move_lists(rest: Rest, maze: Maze, diagonal: bool) -> tuple[list[Shown], Rest]:
    shown, spans = [], []
    for pattern in _PATTERNS:
        listing = Listing(rest.text, pattern)
        for run in (path for whole in listing.runs() for path in _paths(whole, listing, maze)):
            first, last = run.items[0], run.items[-1]
            at = rest.origin(int(listing.starts[last]))
            if statement := _statement(run, listing, maze, diagonal, at):
                shown.append(statement)
                if not run.by_line or first == last:
                    spans.append((int(listing.starts[first]), int(listing.stops[last])))
    return shown, rest.without(spans)


def _paths(run: Run, listing: Listing, maze: Maze) -> list[Run]:
    """A program may list every path, as in `DDRR DRDR`. Then the last few stand for themselves."""
    last = run.items[-MAX_PATHS:]
    spelled = (_letters(listing.items[item]) for item in last.tolist())
    walks = (_walk(maze.require_start(), letters) for letters in spelled)
    if len(last) > 1 and all(len(w) > 2 and cell_at(w, -1) in maze.goals for w in walks):
        return [run._replace(items=item) for item in last.reshape(-1, 1)]
    return [run]


def _statement(run: Run, listing: Listing, maze: Maze, diagonal: bool, at: int) -> Shown | None:
    walks = list(_walks(run, listing, maze.require_start(), diagonal))
    arriving = [cells for cells in walks if cell_at(cells, -1) in maze.goals]
    moves, label = len(walks[0]) - 1, run.label
    before = listing.glues[run.items[0]].rpartition("\n")[2]
    after = listing.glues[run.items[-1] + 1].partition("\n")[0]
    ends_line = not re.search(r"[^\W\d]{2}", re.sub(r"\(.*|steps?", "", after[:80]))
    set_off = run.lead in ("", "step") or before.rstrip(" [('\"").endswith((":", "="))
    stands_alone = (set_off and ends_line) or moves > (3 if arriving else 5) or len(run.items) > 2
    if label == Label.OTHER or not stands_alone or run.lead.endswith("from"):
        return None
    if not arriving:
        # Not paths: "Order: RDLU", "turn left", directions in a log, and arrows on a grid.
        four_ways = moves == 4 and cell_at(walks[0], -1) == maze.start
        between = "".join(set(listing.between(run)))
        if four_ways or label == Label.LOG or _NOT_A_LIST.search(between):
            return None
        if _TURNS.search(listing.text):
            return None
        is_coded = _CODED_BEFORE.search(before) or _CODED_AFTER.match(after)
        if moves < (3 if label < Label.PATH else 2) or is_coded:
            return None
    elif moves == 1 and run.lead and label < Label.PATH and run.lead != "step":
        return None  # "Goal: E"
    if _is_tally(run, listing):
        label = Label.LOG
    readings = tuple(Route(cells, "Read as moves from the start.") for cells in arriving or walks)
    return Shown(at, "moves", label, bool(arriving), readings, listing.why_illegible(run))


def _is_tally(run: Run, listing: Listing) -> bool:
    """As in "Moves: right 4, down 3", which counts the moves and does not list them."""
    names = [listing.items[item] for item in run.items[:5].tolist()]
    each_once = len(set(names)) == len(run.items) and all(map(_WORD.fullmatch, names))
    return each_once and not listing.begins_line[run.items[-1]] and bool(_counts(run, listing))


def _walks(run: Run, listing: Listing, start: Cell, diagonal: bool) -> Iterator[Cells]:
    """Each way to take the items of a run, likeliest first."""
    items = [listing.items[index] for index in run.items.tolist()]
    spelling = {item: _letters(item) for item in set(items)}
    spelled = [spelling[item] for item in items]
    if counts := _counts(run, listing):
        if sum(count * len(item) for count, item in zip(counts, spelled, strict=True)) > MAX_LISTED:
            raise TooLargeError(f"An answer lists at most {MAX_LISTED:,} cells or moves.")
        yield _walk(start, "".join(map(str.__mul__, spelled, counts)))
    # Among single moves SE is one diagonal move, but in SESW, or among other pairs, it is two.
    may_slant = all(len(item) == 1 or _SLANT.fullmatch(item) for item in spelling.values())
    if may_slant and any(len(item) == 2 for item in spelling.values()):
        slanted = "".join(item[0] + item[1:].lower() for item in spelled)
        if diagonal or len(items) > 1 or len(items[0]) > 2:
            yield _walk(start, slanted)
            return
    yield _walk(start, "".join(spelled))


def _letters(item: str) -> str:
    """As U, D, L and R. A small letter is made in the same move as the one before it."""
    item = "".join(word[0] for word in _WORD.findall(item)) or item
    item = item.upper().translate(_LETTERS)
    return item.translate(_SLANTS)


def _counts(run: Run, listing: Listing) -> list[int]:
    """How often each move is made, as in `R3 D2` or `3 right`; none if the numbers only count."""
    glues, items = listing.glues, run.items.tolist()
    if not any(map(_DIGIT.search, set(glues[items[0] : items[-1] + 2]))):
        return []
    after = [_COUNT_AFTER.match(glues[item + 1]) for item in items]
    before = [_COUNT_BEFORE.search(glues[item][-20:]) for item in items]
    for found in sorted([after, before], key=lambda found: found.count(None)):
        given = [int(count[1]) for count in found if count]
        counting = len(given) > 2 and set(np.diff(given).tolist()) == {1}
        if len(given) > 1 and not (counting and len(given) >= len(items) - 1):
            return [max(1, int(count[1])) if count else 1 for count in found]
    return []


def _walk(start: Cell, letters: str) -> Cells:
    if len(letters) > MAX_LISTED:
        raise TooLargeError(f"An answer lists at most {MAX_LISTED:,} cells or moves.")
    codes = np.frombuffer(letters.encode(), np.uint8)
    cells: Cells = np.vstack([start, _STEP_OF[codes & 0x5F]]).cumsum(axis=0).astype(np.int32)
    return cells.compress(np.append(codes < ord("a"), True), axis=0)  # diagonals skip a cell
