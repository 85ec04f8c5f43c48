"""Points for a trial, from the shape of the maze that it gives. They add to its guess's own."""

from dataclasses import replace

import numpy as np

from webapp.core.errors import TooLargeError
from webapp.core.maze import Cells, Mask, first_cell
from webapp.core.meaning import SymbolGrid
from webapp.core.openings import ring
from webapp.core.search.solve import solve
from webapp.formats.read.conventions import is_floor
from webapp.formats.read.meanings.trial import Trial
from webapp.formats.read.meanings.walls import Guess

OUTER_WALL, ENDS, ROUTE = 6, 2, 4  # the most that each kind of evidence gives
_LARGE = 7  # rows and columns. In a smaller grid, any shape may come about by chance


def ceiling(grid: SymbolGrid, guess: Guess) -> int:
    """The most that a guess could score, from a glance at the border."""
    could_be_walled = guess.numbers or _border_share(grid, guess.walls) > 2 / 3
    return guess.points + OUTER_WALL * could_be_walled + ENDS + ROUTE


def looks(trial: Trial) -> int:
    """The score without the route, which takes a search to find."""
    if isinstance(trial.result, TooLargeError):  # too many goals is no reason to read it otherwise
        return ceiling(trial.grid, trial.guess)
    return trial.guess.points + outer_wall(trial) + _ends(trial) - 3 * (not explains_most(trial))


def outer_wall(trial: Trial) -> int:
    """A thin wall round the maze, with a few narrow doors."""
    walls = trial.guess.walls
    share = _border_share(trial.grid, walls)
    if share <= 2 / 3 or min(trial.grid.codes.shape) < 3:
        return 0
    if not is_floor(walls[0]) and trial.guess.points >= 5 and share >= 0.9:
        return OUTER_WALL  # however thick: `#####` is never a field
    # Where 1 is the floor, as in `101111` over `111011`, it fills most of the border too.
    doors, most_doors = trial.doors or [], 2 if walls == ("1",) else 4
    if share < 0.9 and (len(doors) > most_doors or _has_wide_door(trial)):
        return 0
    thickness = _thickness(trial.bare.walls)
    if is_floor(walls[0]):
        return OUTER_WALL * (
            thickness < 0.25 and len(doors) <= 3 and _is_carved(trial, share, thickness)
        )
    return OUTER_WALL if thickness < 0.25 or trial.guess.points >= 4 else 2


def _is_carved(trial: Trial, share: float, thickness: float) -> bool:
    """Whether corridors run through a wall of 0s. Every open field has a border of 0s too."""
    maze, best = trial.bare, trial.best
    if best and best.solution and _winds(best.solution.path):
        return True
    if share < 0.9:
        return False
    if best and best.marking.goal and not best.maze.missing_ends:  # unsolvable, with its goal shown
        corners = {(row, col) for row in (0, maze.rows - 1) for col in (0, maze.cols - 1)}
        return corners.isdisjoint(best.maze.ends)
    if min(maze.shape) < _LARGE or thickness > 0.05:
        return False
    if len(trial.doors or ()) == 2:
        return True
    # With no doors, see whether the corridors hang together.
    last = first_cell(~maze.walls[::-1, ::-1])
    across = (maze.rows - 1 - last[0], maze.cols - 1 - last[1])
    return solve(replace(maze, start=first_cell(~maze.walls), goals=(across,))).status == "solved"


def _ends(trial: Trial) -> int:
    """Ends that are there to be found, and stated ones that land on open cells."""
    if not (best := trial.best) or not best.positions.fits:
        return -4
    if best.maze.missing_ends:
        return 0
    choices, stated = trial.facts.choices, best.positions.ends
    given = (
        bool(best.marking.start or best.marking.cells or stated.start or choices.start),
        bool(best.marking.goal or best.marking.cells or stated.goals or choices.goal),
    )
    if all(given):
        return ENDS
    if trial.doors is None:
        return ENDS - any(given)  # a marker and a corner are an odd pair
    return 0 if _has_wide_door(trial) else ENDS


def explains_most(trial: Trial) -> bool:
    """False if over a fifth of the cells are open only for want of a meaning."""
    strays = trial.unexplained(trial.best) if trial.best else []
    count = sum(trial.grid.counts[symbol] for symbol in strays if not is_floor(symbol))
    return count <= max(3, trial.grid.codes.size / 5)


def route(trial: Trial) -> int:
    """A route, and more so one that winds; but not one that only runs along a large grid's edge."""
    solution = trial.best and trial.best.solution
    if not solution or solution.status != "solved":
        return 0
    path, shape = solution.path, trial.bare.shape
    on_edge = ((path == 0) | (path == np.array(shape) - 1)).any(axis=1)
    if on_edge.all() and min(shape) >= _LARGE and trial.guess.walls and not trial.old_path:
        return 0
    return ROUTE - (_bends(path) < 4)


def _border_share(grid: SymbolGrid, walls: tuple[str, ...]) -> float:
    border = replace(grid, codes=grid.codes[ring(grid.codes.shape)]).where(*walls)
    return np.count_nonzero(border) / len(border)


def _has_wide_door(trial: Trial) -> bool:
    return any(len(door) > 2 for door in trial.doors or ())


def _thickness(walls: Mask) -> float:
    """The share of 2 × 2 squares that are all wall."""
    pairs = walls[1:] & walls[:-1]
    squares = pairs[:, 1:] & pairs[:, :-1]
    return np.count_nonzero(squares) / squares.size


def _winds(path: Cells) -> bool:
    """Like a Z or more. An L or a U is as likely to be a wall that stands in a field."""
    return _bends(path) > 2 or (
        _bends(path) == 2 and (path[1] - path[0] == path[-1] - path[-2]).all()
    )


def _bends(path: Cells) -> int:
    steps = np.diff(path, axis=0)
    return int(np.count_nonzero((steps[1:] != steps[:-1]).any(axis=1)))
