"""A program's output, as each answer that it could mean, likeliest first."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from webapp.core.errors import MazeError, TooLargeError
from webapp.core.maze import Cells, Maze
from webapp.core.walk import cells_along
from webapp.formats.read.foreign import refuse_documents
from webapp.formats.read.lines import decode, split_lines
from webapp.grading.judge import Checker
from webapp.grading.printed_grid import Printed, find_printings, marks_on
from webapp.grading.verdict import Answer, NoSolution, Route, Verdict, unreadable

MAX_ANSWERS = 2_000
MAX_GRADED_CELLS = 200_000_000  # the maze's cells times the answers
MAX_PROSE, MAX_BYTES_A_CELL = 2_000_000, 40  # an answer's size is limited to their sum
MAX_PRINTINGS = 12  # grids judged in one answer
MAX_LISTED = 2_000_000  # cells or moves in one answer

_NO_SOLUTION = re.compile(
    r"\bno[ -](\w+ ){0,2}?(solution|path|route|way|exit)|\bun(solvable|reachable)|\bimpossible"
    r"|(not|n['’]t) (be |have a |find an? |find the )?"
    r"(solv|reach|found|exist|possible|path|solution)",
    re.IGNORECASE,
)
_NUMBER = r"(?:[A-Za-z]{1,6} ?[=:] ?)?(-?\d{1,7})"
_PAIRS = (
    re.compile(rf"[(\[{{<] ?\s*+{_NUMBER}\s*+(?:[,;]|\] ?\[)?\s*+(?<!\d){_NUMBER}\s*+[)\]}}>]"),
    re.compile(
        rf"(?<![\w,.]){_NUMBER}(?:, ?|;| (?=[A-Za-z])){_NUMBER}(?![\d.]|, ?\d+(?:,|$))", re.M
    ),
    re.compile(r"^[ \t]*+(\d{1,7})[ \t]++(\d{1,7})[ \t]*+$", re.MULTILINE),
)
_WORD = r"up|down|left|right|north|south|east|west"
_MOVES = re.compile(rf"(?<![\w'’])(?:(?:{_WORD}|[udlrnsew]++)(?![\w'’])[\s,;>'\"→-]*+)++", re.I)
_COMPASS = str.maketrans("NSEW", "UDRL")


def check_answer(checker: Checker, data: bytes) -> Verdict:
    """Judge one file. Raises MazeError if no answer can be read from it."""
    refuse_documents(data)
    if len(data) > (most := MAX_PROSE + MAX_BYTES_A_CELL * checker.maze.walls.size):
        raise TooLargeError(f"An answer to this maze has at most {most:,} bytes.")
    return checker.judge(_answers(decode(data), checker))


def grade_answer(checker: Checker, data: bytes) -> Verdict:
    """Judge one file of many, where an unreadable one is just one more row."""
    try:
        return check_answer(checker, data)
    except MazeError as error:
        return unreadable(error.message)


def check_answer_count(count: int, maze: Maze) -> None:
    most = max(1, min(MAX_ANSWERS, MAX_GRADED_CELLS // maze.walls.size))
    if count > most:
        raise TooLargeError(f"Grade up to {most:,} answers to this maze at a time.")


def _answers(text: str, checker: Checker) -> Iterator[Answer]:
    maze, lines = checker.maze, split_lines(text.removesuffix("\n"))
    found = [marks_on(printed, maze) for printed in find_printings(lines, maze)]
    found.sort(key=lambda marking: (marking.misfit, -marking.printed.lines.stop))
    fittest = {marking.printed.lines: marking.misfit for marking in reversed(found)}
    found = [marking for marking in found if marking.misfit == fittest[marking.printed.lines]]
    marked = [marking for marking in found if not marking.untouched][:MAX_PRINTINGS]
    around = _without(lines, [m.printed for m in found if m.misfit == found[0].misfit])
    if len(around) > 10 * MAX_PROSE:
        raise TooLargeError(f"An answer has at most {10 * MAX_PROSE:,} characters beside its grid.")
    if claims := bool(_NO_SOLUTION.search(around)):
        yield NoSolution("Read as a statement that there is no solution.")
    for marking in marked:
        yield from marking.readings
    if checker.best.moves in (0, 1):  # markers that touch leave nothing to mark
        last = max((marking.printed.lines.stop for marking in found), default=0)
        yield from (m.readings[0] for m in found if m.untouched and m.printed.lines.stop == last)
    routes = sorted(_routes(around, maze), key=lambda route: _misfit(route.cells, maze))
    yield from routes
    if not (claims or marked or routes):
        if not found:
            raise MazeError(
                f"No answer was found here: no {maze.rows} × {maze.cols} grid like this maze, "
                "no list of coordinates or moves, and no statement that there is no solution."
            )
        yield NoSolution("Read as a grid with no path marked, which says that there is none.")


def _without(lines: list[str], printings: list[Printed]) -> str:
    """The text round the printed grids, whose digits would pass for coordinates."""
    drawn = {
        number
        for printed in printings
        for number in printed.lines
        if printed.walls.any() or len(set(lines[number]) - set(" ,;\t")) <= 2
    }
    return "\n".join(line for number, line in enumerate(lines) if number not in drawn)


def _misfit(cells: Cells, maze: Maze) -> tuple[int, int]:
    """How poorly a reading of a list fits: cells that are not open, then ends not met."""
    inside = maze.on_grid(cells)
    blocked = len(cells) - len(inside) + np.count_nonzero(maze.walls[inside[:, 0], inside[:, 1]])
    ends_missed = (tuple(cells[0]) != maze.start) + (tuple(cells[-1]) not in maze.goals)
    strayed = int(np.abs(cells[0] - maze.require_start()).sum())
    return int(10 * blocked / len(cells) + ends_missed), strayed + int(blocked)


def _routes(text: str, maze: Maze) -> Iterator[Route]:
    pairs, moves = _coordinates(text), _moves(text)
    if len(pairs) > 1 or (len(pairs) and maze.start in maze.goals):
        for base in (0, 1):
            for axes, name in ((pairs, "row,col"), (pairs[:, ::-1], "x,y")):
                reading = f"Read as {name} coordinates, counted from {base}"
                yield Route(axes - base, f"{reading}.")
                yield Route(axes[::-1] - base, f"{reading}, from the goal back to the start.")
    if moves and 2 * len(moves) >= len(pairs):
        yield Route(cells_along(maze.require_start(), moves), "Read as moves from the start.")


def _coordinates(text: str) -> Cells:
    """The longest list of pairs, apart from those in sentences such as "Start: (3,0)"."""
    longest: list[tuple[str, str]] = []
    for pattern in _PAIRS:
        pieces = pattern.split(text, MAX_LISTED + 1)
        if len(pieces) > 3 * MAX_LISTED + 1:
            raise TooLargeError(f"An answer lists at most {MAX_LISTED:,} cells.")
        words = ["".join(filter(str.isalpha, glue[:80])) for glue in pieces[3:-1:3]]
        usual = Counter(words).most_common(1)[0][0] if len(words) > 2 else ""
        run: list[tuple[str, str]] = []
        for glue, *pair in zip(["", *words], pieces[1::3], pieces[2::3], strict=False):
            run = run if glue in ("", usual) else []
            run.append((pair[0], pair[1]))
            if len(run) >= len(longest) + (pattern is not _PAIRS[0]):
                longest = run
        if len(longest) > 2:
            break
    return np.array(longest, np.int32).reshape(-1, 2)


def _moves(text: str) -> str:
    """The longest run of moves, as R, D, L and U. A short one must stand alone to count."""
    longest = ""
    for run in _MOVES.finditer(text):
        if len(run[0]) > MAX_LISTED:
            raise TooLargeError(f"A list of moves has at most {MAX_LISTED:,} characters.")
        initials = re.sub(_WORD, lambda word: word[0][0], run[0], flags=re.IGNORECASE)
        letters = re.sub("[^UDLRNSEW]", "", initials.upper())
        before = text[max(0, run.start() - 20) : run.start()].rstrip(" ['\"")
        alone = before[-1:] in ("", "\n", ":", "=") and (
            "\n" in run[0] or text[run.end() : run.end() + 1] in ("", "]", ".")
        )
        one_alphabet = set(letters) <= set("UDLR") or set(letters) <= set("NSEW")
        if one_alphabet and len(letters) > len(longest) and (alone or len(letters) > 5):
            longest = letters
    return longest.translate(_COMPASS)
