"""Where a maze starts and ends: options, then stated positions, markers, an old path, doors, corners."""

from dataclasses import replace
from typing import NamedTuple

from webapp.core.errors import MazeError
from webapp.core.maze import Cell, Maze
from webapp.core.openings import with_natural_ends
from webapp.formats.read.choices import Choices
from webapp.formats.read.file_grid import Ends
from webapp.formats.read.meanings.captions import Stated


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
    plain = Positions(given, _note(where, "row, col from 0"))
    if stated.start_line and not given.goals:  # after a size line, that is the classroom's format
        note = f"{where} is read as the start, not a short row."
        plain = Positions(given, "" if bare.style.header or max(given.start or (2,)) > 1 else note)
    if not (given.start or given.goals):
        return [Positions()]
    others = [
        Positions(ends, _note(where, how))
        for how, ends in _other_ways(given)
        if not _problem(bare, ends, where)
    ]
    flipped = [other for other in others if "x, y from 0" in other.note]
    unused = Positions(note=f"{where} names no open cell, so was not used.", fits=stated.tentative)
    if not problem:
        ways = [*flipped, plain] if stated.x_first else [plain]
        return [*ways, Positions()] if stated.tentative else ways
    if stated.x_first and flipped:
        return flipped
    if has_start or stated.tentative:
        return [unused]
    # A position that is off the grid proves that the file counts some other way.
    if others and not all(map(bare.contains, _cells(given))) and len(_cells(given)) > 1:
        return others
    if others and (len(_cells(given)) > 1 or not bare.contains(_cells(given)[0])):
        return [other._replace(doubt=problem, fits=False) for other in others]
    if stated.start_line:
        raise problem
    return [unused]


def _note(where: str, how: str) -> str:
    return f"{where} gives the ends, which were read as {how}."


def _cells(ends: Ends) -> tuple[Cell, ...]:
    return ends.goals if ends.start is None else (ends.start, *ends.goals)


def _problem(bare: Maze, ends: Ends, where: str) -> MazeError | None:
    try:
        replace(bare, start=ends.start, goals=ends.goals)
    except MazeError as error:
        message = f"{where} gives the {'ends' if ends.goals else 'start'}. {error.message}"
        return ends.line.error(message) if ends.line else MazeError(message)
    return None


def _other_ways(ends: Ends) -> list[tuple[str, Ends]]:
    def moved(step: int, origin: int) -> Ends:
        def cell(pair: Cell) -> Cell:
            row, col = pair[::step]
            return row - origin, col - origin

        return replace(
            ends, start=ends.start and cell(ends.start), goals=tuple(map(cell, ends.goals))
        )

    ways = ("x, y from 0", -1, 0), ("row, col from 1", 1, 1), ("x, y from 1", -1, 1)
    return [(how, moved(step, origin)) for how, step, origin in ways]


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
