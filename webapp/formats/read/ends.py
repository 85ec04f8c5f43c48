"""Where a maze starts and ends: each from the first rule that supplies it."""

from webapp.core.errors import MazeError, TooLargeError
from webapp.core.maze import MAX_GOALS, Cell, Maze
from webapp.core.openings import natural_ends
from webapp.formats.read.legend import Legend, cells_of, spoken
from webapp.formats.read.stated import Stated
from webapp.formats.read.table import NOTHING, Table


def place_ends(
    table: Table, legend: Legend, start: Cell | None, goal: Cell | None
) -> tuple[Maze, list[str]]:
    """Options, then what the file states, then markers, then openings or corners."""
    walls, stated = table.where(*legend.walls, NOTHING), table.stated
    notes: list[str] = []
    if stated.in_code and (stated.start or stated.goals) and not (start and goal):
        try:
            Maze(walls, stated.start, stated.goals)
            notes.append("The ends named beside the array were read as row, col from 0.")
        except MazeError:
            notes.append("The ends named beside the array are not open cells, so were not used.")
            stated = Stated()
    if start is None and stated.start_line:
        line = stated.start_line.line
        try:
            Maze(walls, stated.start, () if goal else stated.goals)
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
        return Maze(walls, start, goals), notes
    if legend.guessed and not (start and goals):
        first, second = spoken(legend.start), spoken(legend.goals[0])
        notes.append(f"{first} and {second} occur once each, so they were read as start and goal.")
    if start is None and legend.start:
        start = table.first(legend.start)
    if not goals and len(goals := cells_of(table, legend.goals)) > 1:
        notes.append(f"There are {len(goals):,} goals; reaching any one solves the maze.")
    Maze(walls, start, goals)  # a bad end is reported before others are sought
    start, goals, note = natural_ends(walls, start, goals)
    return Maze(walls, start, goals), [*notes, note] if note else notes
