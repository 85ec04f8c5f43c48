"""Where a maze starts and ends: options, stated positions, markers, an old path, then doors."""

from dataclasses import replace
from typing import NamedTuple

from webapp.core.errors import MazeError
from webapp.core.maze import Cell, Maze
from webapp.core.openings import with_natural_ends
from webapp.formats.read.choices import Choices
from webapp.formats.read.file_grid import Ends
from webapp.formats.read.meanings.captions import Stated

_ROW_FIRST, _X_FIRST = "row, col from 0", "x, y from 0"
# The direction in which to read a pair, and the number of the first row.
_WAYS = {_ROW_FIRST: (1, 0), _X_FIRST: (-1, 0), "row, col from 1": (1, 1), "x, y from 1": (-1, 1)}


class Positions(NamedTuple):
    """One way to take the ends that a file states."""

    ends: Ends = Ends()
    note: str = ""
    doubt: MazeError | None = None  # why it cannot be taken without asking
    fits: bool = True  # false if the plain way to take them met a wall or left the grid


def positions(
    stated: Stated | None, bare: Maze, has_start: bool, choices: Choices
) -> list[Positions]:
    """The ways that are worth a question, likeliest first. `has_start` is whether one is marked."""
    if stated is None:
        return [Positions()]
    given = stated.ends
    given = replace(
        given,
        start=None if choices.start else given.start,
        goals=() if choices.goal else given.goals,
    )
    where = f"Line {given.line.number}" if given.line else "The file"
    problem = _problem(bare, given, where)
    if stated.certain:
        if problem:
            raise problem
        return [Positions(given)]
    if not (cells := _cells(given)):
        return [Positions()]
    fitting = {
        way: Positions(ends, f"{where} gives the ends, which were read as {way}.")
        for way, ends in _ways_to_count(given)
        if not _problem(bare, ends, where)
    }
    if stated.x_first and _X_FIRST in fitting:  # `20 7` above 7 rows of 20, or `startX = 3`
        return [fitting[way] for way in (_X_FIRST, _ROW_FIRST) if way in fitting]
    if stated.start_line and cells == ((0, 0),) and has_start and bare.style.header:
        return [Positions()]  # `0 0` ends a contest's input
    if stated.start_line and not given.goals and not problem:
        # After a size line, it is the classroom's format. Otherwise `1 0` may be half a row.
        unsure = not bare.style.header and max(cells[0]) <= 1
        return [Positions(given, f"{where} is read as the start, not a short row." * unsure)]
    if stated.tentative and has_start:
        return [Positions()]
    if not problem:
        return [fitting[_ROW_FIRST], *[Positions()] * stated.tentative]
    unused = Positions(note=f"{where} names no open cell, so was not used.", fits=stated.tentative)
    if has_start or stated.tentative:
        return [unused]
    # Ends that both fit another way, where one is off the grid, show how the file counts.
    signs = (len(cells) > 1) + (not all(map(bare.contains, cells)))
    if fitting and signs:
        doubt = problem if signs == 1 else None
        return [way._replace(doubt=doubt, fits=doubt is None) for way in fitting.values()]
    if stated.start_line:
        raise problem
    return [unused]


def _cells(ends: Ends) -> tuple[Cell, ...]:
    return ends.goals if ends.start is None else (ends.start, *ends.goals)


def _problem(bare: Maze, ends: Ends, where: str) -> MazeError | None:
    try:
        replace(bare, start=ends.start, goals=ends.goals)
    except MazeError as error:
        message = f"{where} gives the {'ends' if ends.goals else 'start'}. {error.message}"
        return ends.line.error(message) if ends.line else MazeError(message)
    return None


def _ways_to_count(ends: Ends) -> list[tuple[str, Ends]]:
    def moved(step: int, origin: int) -> Ends:
        def cell(pair: Cell) -> Cell:
            row, col = pair[::step]
            return row - origin, col - origin

        return replace(
            ends, start=ends.start and cell(ends.start), goals=tuple(map(cell, ends.goals))
        )

    return [(way, moved(step, origin)) for way, (step, origin) in _WAYS.items()]


def with_ends(
    marked: Maze, ends: Ends, tips: tuple[Cell, ...], choices: Choices
) -> tuple[Maze, str]:
    """The maze with each end from the first rule that supplies it, and a note if one guessed."""
    start = choices.start or ends.start or (None if ends.final else marked.start)
    goals = (choices.goal,) if choices.goal else ends.goals or (() if ends.final else marked.goals)
    if (start, goals) != (marked.start, marked.goals):
        marked = replace(marked, start=start, goals=goals)
    if ends.final:
        return marked, ""
    natural, note = with_natural_ends(marked)
    free = [tip for tip in tips if tip not in marked.ends]
    if len(tips) != 2 or len(free) != len(marked.missing_ends) or set(tips) <= set(natural.ends):
        return natural, note
    free.sort(key=lambda tip: (tip != natural.start) + (tip in natural.goals))
    maze = replace(marked, start=start or free[0], goals=goals or (free[-1],))
    return maze, "The ends were taken from the old path." if free else note
