"""What the lines round a grid say in so many words: where its ends are, and what symbols mean."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from webapp.core.limits import MAX_GOALS, check_goals
from webapp.core.maze import Cell
from webapp.core.meaning import Role
from webapp.formats.read.file_grid import Ends, FileGrid
from webapp.formats.read.lines import Line
from webapp.formats.read.tokenizer import numbers_in

_START = r"(?:start|begin|entr(?:y|ance|ada)|source|src|origin|init|in[ií]cio|spawn|player)"
_GOAL = r"(?:goal|end|exit|finish|target|dest|fin|salida)"
_PLACE = r"(?:point|pos|position|start|state|cell|node|coord\w{0,6}|loc\w{0,5}|at)"
_REST = rf"(?:ing|s|ination|ial)?(?:[ _]?{_PLACE})?"
_BEFORE = r"(?<![a-z])"
_SETS = r"""["']? {0,40}(?:\[\d?\]|\([a-z, ]{3,12}\))? ?(?:(?:is at|is|[:=,;\t])\s{0,40})?"""
# (1, 2)  1,2  Point(1, 2)  {"row": 1, "col": 2}  x=1 y=2  row 1, col 2
_AXIS = r"""(?:["']?([a-z]{1,6})(?:["']? ?[:=] ?|(?:(?<=row)|(?<=col)|(?<=column)) ))?"""
_PAIR = (
    rf"(?:(?:new )?[\w:.]{{1,16}}(?:\[\] ?)?(?=[({{]))?(?:[\[({{]\s{{0,40}})?{_AXIS}(\d{{1,6}})"
    rf"(?:[,;]\s{{0,40}}|[ \t]){_AXIS}(\d{{1,6}})(?![,;]? ?[\d.])\s{{0,40}}[\])}}]?"
)
# The long patterns are slow to compile and few files need them, so they stay text until used.
_NAMED = {
    end: rf"(?i){_BEFORE}{name}{_REST}{_SETS}(?:\[\s*+(?=[\[({{]))?((?:{_PAIR}[,\s]*+)+)"
    for end, name in (("start", _START), ("goal", _GOAL))
}
# start, end = (3, 1), (1, 5)
_TOGETHER = rf"(?i){_BEFORE}{_START}{_REST}, ?{_GOAL}{_REST} ?= ?({_PAIR}, ?{_PAIR})"
# start_row = 3   int endX = 4
_BY_AXIS = (
    rf"(?i){_BEFORE}(?:({_START})|{_GOAL})[ _.]?(row|col|column|[xyrc])"
    r"""["']? ?[:=] ?(\d{1,6})\b"""
)
# from (3, 1) to (1, 5)   solve(maze, (3, 1), (1, 5))   but not two of a list
_BRACKETED = r"[(\[](\d{1,6}), ?(\d{1,6})[)\]]"
_RUN_OF_PAIRS = re.compile(r"(?:[\[{(]\s{0,40})?(?:[(\[]-?\d++, ?-?\d++[)\]](?:[,\s]|to|->)*+)++")
_TWO_PAIRS = re.compile(rf"{_BRACKETED}(?:,?\s+|,| to ){_BRACKETED}\s*")
_AN_END = re.compile(rf"{_START}|{_GOAL}", re.IGNORECASE)

_ROLE_WORDS: dict[Role, str] = {
    "wall": r"wall|obstacle|blocked|block|barrier|pared|parede|muro|mur",
    "open": r"open|path|passage|floor|free|empty|corridor|walkable|road|camino",
    "start": _START,
    "goal": _GOAL,
}
_ROLE = "(?:" + "|".join(f"(?P<{role}>{words})" for role, words in _ROLE_WORDS.items()) + ")"
_SYMBOL = r"""["'`]?(?P<symbol>-?\d{1,3}|\S)["'`]?"""
_MEANS = r"(?:=+>?|:|-+>?|[–—→]|'?s? are|is|means|represents?|denotes?|indicates?|(?:stands )?for)"
_LEGENDS = (
    # 0 = wall    '#' is a wall    1 for open cells    0 wall    0 means the cell is blocked
    (
        rf"(?i)(?<![\w'\"]){_SYMBOL}"
        rf"(?: ?{_MEANS} ?(?:(?:an?|the|that|it|cell|is) ){{0,5}}|(?<=\d) (?!\w+s\b))"
        rf"{_ROLE}s?\b(?! ?[:=])"
    ),
    # WALL = 0    "wall": "#"    walls are 0
    rf"""(?i)\b{_ROLE}(?:["']? ?[:=]| is|s are) ?{_SYMBOL}(?![\w(\[]|[, ] ?\d)""",
)


class Stated(NamedTuple):
    """Ends as a file gives them, with how far they are to be trusted."""

    ends: Ends
    x_first: bool = False  # whether something says that a pair may be column, row
    certain: bool = False  # whether the format defines them, so that they have one meaning
    start_line: bool = False  # whether it is the bare `row col` under a grid, which must fit
    tentative: bool = False  # whether the numbers may well be something else


def stated_ends(found: FileGrid) -> Stated | None:
    if found.ends:
        return Stated(found.ends, certain=True)
    if not found.above and not found.below:
        return None
    lines = [line for line in (*found.above, *found.below) if line.text.strip()]
    lines = lines if len(lines) <= 2000 else [*lines[:1000], *lines[-1000:]]
    text = "\n".join(line.text[: 20 * MAX_GOALS] for line in lines)[: 40 * MAX_GOALS]
    return (
        _named_ends(text, lines)
        or (None if found.in_code else _bare_ends(found))
        or _unnamed_ends(text, lines)
    )


def _unnamed_ends(text: str, lines: list[Line]) -> Stated | None:
    for run in _RUN_OF_PAIRS.finditer(text):
        if pairs := _TWO_PAIRS.fullmatch(run[0]):
            line = lines[text.count("\n", 0, run.start())]
            return Stated(_ends_of(list(map(int, pairs.groups())), line), tentative=True)
    return None


def _named_ends(text: str, lines: list[Line]) -> Stated | None:
    if not (first := _AN_END.search(text)):
        return None
    if together := re.search(_TOGETHER, text):
        (start, *goals), axes = _cells(together[1])
        at, starts = together.start(), [start]
    elif any(matches := [re.search(pattern, text) for pattern in _NAMED.values()]):
        (starts, axes), (goals, more) = (_cells(match[1] if match else "") for match in matches)
        at, axes = next(match.start() for match in matches if match), axes + more
    else:
        starts, goals, axes = _by_axis(text)
        at = first.start()
    if not starts and not goals:
        return None
    check_goals(len(goals))
    ends = Ends(
        next(iter(starts), None), tuple(dict.fromkeys(goals)), lines[text.count("\n", 0, at)]
    )
    return Stated(ends, x_first="x" in axes or bool(re.search(r"\bx, ?y\b", text[at : at + 40])))


def _cells(text: str) -> tuple[list[Cell], str]:
    """The pairs in a text, row first if they name their axes; and the axes' initials."""
    cells, axes = [], ""
    for axis, first, _, second in re.findall(_PAIR, text, re.I):
        axes += axis[:1].lower()
        flipped = axis[:1].lower() in ("c", "y")  # x stays first: it may be the row or the column
        cells.append((int(second), int(first)) if flipped else (int(first), int(second)))
    return cells, axes.replace("y", "x")


def _by_axis(text: str) -> tuple[list[Cell], list[Cell], str]:
    values: dict[tuple[bool, str], int] = {}
    for start, axis, number in re.findall(_BY_AXIS, text):
        values.setdefault((bool(start), axis[0].lower()), int(number))
    starts, goals = (
        [
            (values[is_start, first], values[is_start, second])
            for first, second in ("rc", "xy")
            if (is_start, first) in values and (is_start, second) in values
        ][:1]
        for is_start in (True, False)
    )
    return starts, goals, "".join(axis for _, axis in values)


def _bare_ends(found: FileGrid) -> Stated | None:
    """`0 0` or `0 0 4 4` under the grid, or the same after its size above it."""
    x_first = found.style.header.startswith("C") and "R" in found.style.header
    numbers, line = _numbers(found.below)
    if len(numbers) in (2, 4):
        return Stated(_ends_of(numbers, line), x_first, start_line=True)
    numbers, line = _numbers(found.above)
    numbers = numbers[sum(map(found.style.header.count, "RC")) :]
    if len(numbers) == 4 or (len(numbers) == 2 and "R" in found.style.header):
        return Stated(_ends_of(numbers, line), x_first, tentative=len(numbers) == 2)
    return None


def _numbers(lines: Sequence[Line]) -> tuple[list[int], Line | None]:
    held = [(numbers_in(line.text), line) for line in lines[:50]]
    held = [(numbers, line) for numbers, line in held if numbers][:6]
    return [number for numbers, _ in held for number in numbers], held[-1][1] if held else None


def _ends_of(numbers: list[int], line: Line | None) -> Ends:
    start, *goals = zip(numbers[::2], numbers[1::2], strict=True)
    return Ends(start, tuple(goals), line)


def has_stray_numbers(found: FileGrid) -> bool:
    """Whether lines of bare numbers hold more than the grid's size."""
    size = sum(map(found.style.header.count, "RC"))
    return not found.in_code and len(_numbers(found.above)[0] + _numbers(found.below)[0]) > size


def stated_roles(found: FileGrid) -> dict[str, Role]:
    """The legend in a file's text or comments, for the symbols that the grid holds."""
    roles: dict[str, Role] = {}
    for line in (*found.above[-60:], *found.below[:60]):
        for pattern in _LEGENDS if len(line.source) > 5 else ():
            for match in re.finditer(pattern, line.source[:300]):
                if match["symbol"] in found.grid.counts:
                    role = next(role for role in _ROLE_WORDS if match[role])
                    roles.setdefault(match["symbol"], role)
    return roles
