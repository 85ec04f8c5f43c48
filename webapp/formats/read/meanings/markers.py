"""Which symbols mark the ends: each possible pair, with points for how usual it is."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from webapp.core.maze import Cell
from webapp.core.meaning import Role, SymbolGrid
from webapp.formats.read.conventions import USUAL, goal_points, is_pair, start_points

_MOST_SINGLES = 8
_FEW_GOALS = 4  # more cells than this, of a letter such as T, are trees rather than targets


class Marking(NamedTuple):
    """An end with no symbol is left to a door or a corner. `cells` picks among a symbol's cells."""

    start: str = ""
    goal: str = ""
    points: int = 0
    cells: tuple[Cell, ...] = ()  # the start, and perhaps the goal


def markings(
    grid: SymbolGrid,
    marks: Mapping[str, int],
    doors: list[list[Cell]] | None,
    roles: Mapping[str, Role],
) -> list[Marking]:
    """Best first. `marks` counts the possible markers. `doors` is None with no outer wall."""
    if not marks:
        return [Marking()]
    as_start = {s: 3 * USUAL * (roles.get(s) == "start") or start_points(s) for s in marks}
    as_goal = {s: 3 * USUAL * (roles.get(s) == "goal") or goal_points(s) for s in marks}
    singles = sorted((s for s in marks if marks[s] == 1), key=lambda s: -as_start[s] - as_goal[s])
    singles = singles[:_MOST_SINGLES]
    if "2" in marks and not any(s.isdecimal() and s != "2" for s in singles) and "3" not in marks:
        as_goal["2"] = max(as_goal["2"], USUAL)  # the second classroom program's goal
    # Where nothing else tells, 1 comes before 2, and otherwise the start is the first in the file.
    places = {symbol: grid.cells_of(symbol)[0] for symbol in singles}
    singles.sort(key=lambda s: (s.zfill(9) if all(map(str.isdecimal, places)) else "", places[s]))
    has_single_goal = any(as_goal[symbol] >= USUAL for symbol in singles)
    in_doors = [{grid.texts[grid.codes[cell]] for cell in door} for door in (doors or [])[:50]]

    def scored(start: str, goal: str) -> Marking:
        points = as_start.get(start, 0) + as_goal.get(goal, 0) + 2 * is_pair(start, goal)
        # Two odd symbols are a pair. One alone may be a key, a monster or a slip.
        points += 4 if start and goal else 2 * (points > 0)
        points += bool(as_start.get(start) and as_goal.get(goal))
        points -= 3 * (marks.get(goal, 0) > 1 and has_single_goal)
        points += sum(any(end in door for door in in_doors) for end in (start, goal))
        free = sum(door.isdisjoint((start, goal)) for door in in_doors)
        return Marking(
            start, goal, points + _unmarked_points((not start) + (not goal), free, doors)
        )

    def may_be_goals(start: str, goal: str) -> bool:
        usual = as_goal[goal] >= USUAL or is_pair(start, goal)
        return usual or (as_goal[goal] > 0 and marks[goal] <= _FEW_GOALS)

    repeated = [symbol for symbol in marks if marks[symbol] > 1]
    found = [
        scored(start, goal)
        for start in ("", *singles)
        for goal in (*singles, *(s for s in repeated if may_be_goals(start, s)), "")
        if start != goal or not start
    ]
    if not (best := max(found, key=lambda marking: marking.points)).start:
        found += _among_repeats(grid, marks, best)
    return sorted(found, key=lambda marking: -marking.points)


def _unmarked_points(needed: int, free: int, doors: list[list[Cell]] | None) -> int:
    """For the ends that have no marker: a door that is surely theirs, one of several, or none."""
    if doors is None:
        return -needed  # corners
    taken = min(needed, free)
    return taken * (2 if free <= needed else 1) - 2 * (needed - taken)


def _among_repeats(grid: SymbolGrid, marks: Mapping[str, int], best: Marking) -> Iterator[Marking]:
    """Where no symbol marks one start: either of two S, or two cells of a symbol as both ends."""
    for symbol, count in marks.items():
        if start_points(symbol) >= USUAL and 1 < count <= _FEW_GOALS and best.goal:
            yield from (
                Marking("", best.goal, best.points + 6, (c,)) for c in grid.cells_of(symbol)
            )
        elif count == 2 and best.goal == symbol != "2":  # `#E###` over `###E#`
            yield Marking(points=6, cells=grid.cells_of(symbol))
        elif count == 2 and not best.goal:  # two doors are likelier than two cells of `~`
            yield Marking(points=1, cells=grid.cells_of(symbol))
