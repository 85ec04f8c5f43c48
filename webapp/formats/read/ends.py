"""Where a maze starts and ends: each from the first rule that supplies it."""

from dataclasses import replace

from webapp.core.errors import MazeError, TooLargeError
from webapp.core.legend import spoken
from webapp.core.limits import MAX_GOALS
from webapp.core.maze import Cell, Maze
from webapp.core.openings import with_natural_ends
from webapp.formats.read.legend import Legend, cells_of
from webapp.formats.read.stated import Stated
from webapp.formats.read.table import Table


def place_ends(
    maze: Maze, table: Table, legend: Legend, start: Cell | None, goal: Cell | None
) -> tuple[Maze, list[str]]:
    """Options, then what the file states, then markers, then openings or corners."""

    def placed(start: Cell | None, goals: tuple[Cell, ...]) -> Maze:
        return replace(maze, start=start, goals=goals)

    stated = table.stated
    notes: list[str] = []
    if stated.in_code and (stated.start or stated.goals) and not (start and goal):
        try:
            placed(stated.start, stated.goals)
            notes.append("The ends named beside the array were read as row, col from 0.")
        except MazeError:
            notes.append("The ends named beside the array are not open cells, so were not used.")
            stated = Stated()
    if start is None and stated.start_line:
        line = stated.start_line.line
        try:
            placed(stated.start, () if goal else stated.goals)
            if legend.start and table.first(legend.start) != stated.start:
                notes.append(f"Line {line.number} gives the start, in place of its marker.")
        except MazeError as error:
            if not legend.start:
                raise line.error(f"Line {line.number} gives the start. {error.message}") from None
            notes.append(f"Line {line.number} is no open cell, so the markers give the ends.")
            stated = Stated()
    start, goals = start or stated.start, (goal,) if goal else stated.goals
    if len(goals) > MAX_GOALS:
        raise TooLargeError(f"A maze has at most {MAX_GOALS:,} goals.")
    if stated.final:
        return placed(start, goals), notes
    if legend.guessed and not (start and goals):
        first, second = spoken(legend.start), spoken(legend.goals[0])
        notes.append(f"{first} and {second} occur once each, so they were read as start and goal.")
    if start is None and legend.start:
        start = table.first(legend.start)
    if not goals and len(goals := cells_of(table, legend.goals)) > 1:
        notes.append(f"There are {len(goals):,} goals; reaching any one solves the maze.")
    maze, note = with_natural_ends(placed(start, goals))
    return maze, [*notes, note] if note else notes
