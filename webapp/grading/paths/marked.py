"""The first fault in marks on a grid, which do not make one path from the start to a goal."""

import numpy as np

from webapp.core.maze import Cell, Mask, cell_at, first_cell, named
from webapp.core.search.blockage import cheapest_route
from webapp.grading.paths.ground import AROUND, CORNERS, NEVER, SIDES, Patch, shifted
from webapp.grading.statements.statement import Marks
from webapp.grading.verdict import (
    Verdict,
    crosses,
    crosses_between,
    cuts,
    dead_end,
    gap,
    misses,
    wrong,
)

MAX_TIPS = 64  # the farthest so many are searched for a hole

Break = tuple[Cell, Verdict]  # a fault, and the last sound cell before it


def fault_in_marks(patch: Patch, marks: Marks, goal: Cell | None) -> Verdict:
    """`goal` is the one that the marks lead to, if they lead to any."""
    ground = patch.ground
    before, fault = _wall_crossed(patch, marks) or (
        (goal, None) if goal else _hole(patch, marks.cells) or _break_in(patch, marks.cells)
    )
    kept = ground.mask(map(ground.place, (ground.start, before, goal or before)))
    spurs = patch.spurs(kept)
    if spurs.any() and (not fault or patch.ranks[patch.first(spurs)] <= patch.ranks[before]):
        return dead_end(patch.first(spurs))
    if fault:
        return fault
    if (sunk := marks.cells & ground.maze.walls).any():
        return crosses(first_cell(sunk))
    if marks.breaches:
        return crosses_between(*marks.breaches[0])
    if (stray := patch.cells & (patch.ranks == NEVER)).any():
        cell = first_cell(stray)
        return wrong("dead-end", f"{named(cell)} is marked but is not joined to the path.", cell)
    return dead_end(patch.first(patch.cells & ~_direct_way(patch, before)))


def _direct_way(patch: Patch, goal: Cell) -> Mask:
    ranks, way = patch.ranks.flat, [patch.ground.place(goal)]
    while ranks[way[-1]]:
        way.append(min(patch.beside(way[-1]), key=ranks.__getitem__))
    return patch.ground.mask(way)


def _wall_crossed(patch: Patch, marks: Marks) -> Break | None:
    """The first marked wall that the path runs into."""
    reached, sunk = patch.ranks < NEVER, marks.cells & patch.ground.maze.walls
    found = [
        (before, crosses_between(before, after))
        for pair in marks.breaches
        for before, after in (pair, pair[::-1])
        if patch.ground.maze.contains(before) and reached[before]
    ]
    for down, across in patch.ground.steps if sunk.any() else ():
        if (facing := reached & shifted(sunk, down, across)).any():
            before = patch.first(facing)
            found.append((before, crosses((before[0] + down, before[1] + across))))
    # A tip that faces a wall is where the path went in; other cells may only be passing by.
    return min(found, key=lambda f: (patch.degrees[f[0]] > 1, patch.ranks[f[0]]), default=None)


def _break_in(patch: Patch, marked: Mask) -> Break:
    """Where marks stop short, judged by the route to a goal that needs the fewest more of them."""
    ground, maze = patch.ground, patch.ground.maze
    free = marked.copy()
    for down, across in CORNERS if ground.diagonal else ():  # that route has no diagonal moves
        free |= shifted((patch.links >> AROUND.index((down, across)) & 1).view(np.bool_), -down, 0)
    route = cheapest_route(maze.walls, ~free, ground.start, maze.goals, maze.lattice)
    farthest = ground.cell(patch.spread[-1])
    if not len(route):
        message = f"The path misses the goal {named(maze.goals[0])}: no path exists."
        return _leap(patch) or (farthest, wrong("end", message, maze.goals[0]))
    covered = free[route[:, 0], route[:, 1]]
    step = int(covered.argmin())
    before, missing = cell_at(route, step - 1), cell_at(route, step)
    if not covered[step:].any():
        return _leap(patch) or (farthest, misses("goal", missing))
    return _leap(patch) or (before, gap(missing))


def _tips(patch: Patch) -> Mask:
    """The ends of the marks that are joined to the start."""
    tips: Mask = (patch.degrees <= 1) & (patch.ranks < NEVER)
    tips[patch.ground.start] = len(patch.spread) == 1
    return tips


def _hole(patch: Patch, marked: Mask) -> Break | None:
    """A single missing cell, beyond which the marks go on."""
    ground = patch.ground
    beyond = marked & (patch.ranks == NEVER)
    tips = np.flatnonzero(_tips(patch))
    for before in map(ground.cell, tips[np.argsort(-patch.ranks.flat[tips])][:MAX_TIPS].tolist()):
        for missing in ground.exits_from(before):
            onward = (cell for cell in ground.exits_from(missing) if beyond[cell])
            if not marked[missing] and (after := next(onward, None)):
                if abs(before[0] - after[0]) == abs(before[1] - after[1]) == 1:
                    return before, cuts(before, after, missing, ground.diagonal)
                return before, gap(missing)
    return None


def _leap(patch: Patch) -> Break | None:
    """A tip of the path from which the marks go on through a thin wall, or past a corner."""
    beyond = patch.cells & (patch.ranks == NEVER)
    tips = _tips(patch)
    for down, across in AROUND:
        if (facing := tips & shifted(beyond, down, across)).any():
            before = patch.first(facing)
            after = before[0] + down, before[1] + across
            if (down, across) in SIDES:
                return before, crosses_between(before, after)
            return before, cuts(before, after, after, patch.ground.diagonal)
    return None
