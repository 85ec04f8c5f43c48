"""What a list of number pairs means: row,col or x,y, counted from 0 or 1, forwards or backwards."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from webapp.core.maze import Cell, Cells, Maze, cell_at
from webapp.grading.statements.statement import Route

Axes = Literal["", "row,col", "col,row", "x,y", "index"]  # as the output names them

# A path with so many turns, and so many walls in its way as row,col, fits x,y by no accident.
CONVINCING_TURNS, CONVINCING_WALLS = 6, 4
EITHER_WAY = (
    "These coordinates meet the start and the goal both as row,col and as x,y, but make a path "
    "only as x,y. Print them as row,col, or name them, as in (x=3, y=0)."
)


class _Reading(NamedTuple):
    cells: Cells
    words: str
    swapped: bool = False


def steps_between(cells: Cells) -> NDArray[np.int32]:
    """How far apart each two are, where a diagonal neighbour is 1 away."""
    moves = np.abs(cells[1:] - cells[:-1])
    return np.asarray(np.maximum(moves[:, 0], moves[:, 1]))


def readings_of(
    pairs: Cells, maze: Maze, axes: Axes, from_start: bool = False, to_goal: bool = False
) -> tuple[tuple[Route, ...], int]:
    """The readings that meet the most ends, likeliest first, and how many ends that is.

    `from_start` and `to_goal` say that the list names that end in words, and may leave it out.
    """
    readings = list(_usual(pairs, axes))
    if from_start:
        readings += [_with_ends(reading, maze, to_goal) for reading in readings]
    readings += map(_backwards, readings.copy())
    if all(_ends_met(reading.cells, maze) < 2 for reading in readings):
        readings += (r for r in _unusual(pairs, maze, axes) if _ends_met(r.cells, maze) == 2)
    met = [_ends_met(reading.cells, maze) for reading in readings]
    if max(met) < 2:  # one end is met too easily by chance, so walls have a say
        best = min(readings, key=lambda reading: _misfit(reading.cells, maze))
        return (Route(best.cells, f"Read as {best.words}."),), _ends_met(best.cells, maze)
    fitting = [reading for reading, ends in zip(readings, met, strict=True) if ends == 2]
    return tuple(_weighed(fitting, maze, axes)), 2


def _usual(pairs: Cells, axes: Axes) -> Iterator[_Reading]:
    if axes == "index":
        yield _Reading(pairs, "cells numbered in reading order")
        return
    for base in (0, 1):
        if axes != "col,row":
            yield _Reading(pairs - base, f"row,col coordinates, counted from {base}")
        if axes != "row,col":
            yield _Reading(pairs[:, ::-1] - base, f"x,y coordinates, counted from {base}", True)


def _with_ends(reading: _Reading, maze: Maze, to_goal: bool) -> _Reading:
    def beside(cell: Cells, ends: Sequence[Cell]) -> Cells:
        near = np.array(ends, np.int32).reshape(-1, 2)
        return near.compress(np.abs(near - cell).max(axis=1) == 1, axis=0)[:1]

    cells = reading.cells
    goals = maze.goals if to_goal and cell_at(cells, -1) not in maze.goals else ()
    whole = beside(cells[0], [maze.require_start()]), cells, beside(cells[-1], goals)
    return reading._replace(cells=np.vstack(whole))


def _backwards(reading: _Reading) -> _Reading:
    words = f"{reading.words}, from the goal back to the start"
    return reading._replace(cells=reading.cells[::-1], words=words)


def _unusual(pairs: Cells, maze: Maze, axes: Axes) -> Iterator[_Reading]:
    if len(pairs) < 6 or axes == "index":
        return
    if axes != "row,col":
        upwards = np.stack([maze.rows - 1 - pairs[:, 1], pairs[:, 0]], axis=1)
        yield _Reading(upwards, "x,y coordinates, counted from 0 at the bottom left")
    if maze.lattice is not None and len(rooms := pairs[(pairs % 2).all(axis=1)] // 2):
        reading = _Reading(rooms, "row,col coordinates that count walls as well as rooms")
        yield from (reading, _backwards(reading))


def _ends_met(cells: Cells, maze: Maze) -> int:
    return (cell_at(cells, 0) == maze.start) + (cell_at(cells, -1) in maze.goals)


def _blocked(cells: Cells, maze: Maze) -> int:
    """How many cells are walls or off the grid, and how many moves cross a thin wall."""
    inside = maze.on_grid(cells)
    count = len(cells) - len(inside) + np.count_nonzero(maze.walls[inside[:, 0], inside[:, 1]])
    if maze.lattice is not None:
        between = (inside[1:] + inside[:-1] + 1)[steps_between(inside) == 1]
        count += np.count_nonzero(maze.lattice[between[:, 0], between[:, 1]])
    return int(count)


def _misfit(cells: Cells, maze: Maze) -> tuple[int, int]:
    """Tenths of the cells that are blocked plus ends missed, then how far off the start it is."""
    blocked = _blocked(cells, maze)
    strayed = int(np.abs(cells[0] - maze.require_start()).sum())
    return 10 * blocked // len(cells) - _ends_met(cells, maze), strayed + blocked


def _weighed(fitting: list[_Reading], maze: Maze, axes: Axes) -> list[Route]:
    """Where both orders of the axes meet the ends, x,y needs some evidence of its own."""
    plain = [reading for reading in fitting if not reading.swapped]
    routes: list[Route] = []
    for reading in fitting:
        doubt, lead = "", False
        if reading.swapped and plain and (walls := _blocked(plain[0].cells, maze)):
            turns = int(np.count_nonzero(np.diff(reading.cells, 2, axis=0).any(axis=1)))
            spared = walls - _blocked(reading.cells, maze)
            lead = spared > 0 and (
                axes == "x,y" or (spared >= CONVINCING_WALLS and turns >= CONVINCING_TURNS)
            )
            doubt = "" if lead else EITHER_WAY
        route = Route(reading.cells, f"Read as {reading.words}.", doubt)
        routes.insert(0 if lead else len(routes), route)
    return routes


def why_not_cells(cells: Cells, maze: Maze, complete: bool) -> str:
    """What a list may be instead of the path's cells, so that a fault in it would prove nothing."""
    if not complete:
        is_too_wide = maze.lattice is not None and 2 * len(maze.on_grid(cells)) < len(cells)
        return "These coordinates seem to count characters. Print those of rooms." * is_too_wide
    if np.count_nonzero(steps_between(cells) > 1) < 3:
        return ""
    ways = np.sign(np.diff(cells, axis=0))
    only_turns = not ways.all(axis=1).any() and np.diff(ways, axis=0).any(axis=1).all()
    return "This seems to list only the turns. Print every cell of the path." * bool(only_turns)


def as_steps(pairs: Cells, maze: Maze) -> Route | None:
    """Pairs such as (0, 1), (0, 1), (1, 0), which are moves and not cells."""
    if len(pairs) < 5 or np.abs(pairs).max() > 1 or not pairs.any(axis=1).all():
        return None
    start = maze.require_start()
    routes = [
        Route(np.vstack([start, steps]).cumsum(axis=0).astype(np.int32), f"Read as {name} steps.")
        for steps, name in ((pairs, "row,col"), (pairs[:, ::-1], "x,y"))
    ]
    return min(routes, key=lambda route: -_ends_met(route.cells, maze))
