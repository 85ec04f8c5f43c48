"""Putting marks in the order that they were walked, which a printed grid does not show."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from math import inf, sqrt

import numpy as np

from webapp.core.maze import Cell
from webapp.core.search.algorithms import ALGORITHMS
from webapp.core.search.solve import Search, solve
from webapp.core.search.workspace import steps_in
from webapp.grading.paths import one_path
from webapp.grading.paths.ground import AROUND, Patch


def path_through(patch: Patch, goal: Cell, orders: Sequence[str]) -> Sequence[int] | None:
    """Every place of a patch as one path to `goal`: empty if there is none, None if undecided.

    Marks that touch may be walked several ways. The cheapest is preferred where it is a best path,
    then the way that backtracking would go with each of `orders`.
    """
    ground = patch.ground
    start, end = ground.place(ground.start), ground.place(goal)
    if len(patch.spread) < patch.size or (start == end and patch.size > 1):
        return []
    tips = patch.degrees == 1
    tips[ground.start] = tips[goal] = False
    if tips.any():
        return []
    if patch.degrees.max() <= 2 and patch.degrees[ground.start] <= 1:
        return patch.spread  # one line, whose far tip can only be the goal
    if not (ground.diagonal or _colours_balance(patch, goal)):
        return []
    for walk in _likely_walks(patch, end, orders):
        if len(walk) == patch.size and walk[-1] == end:
            return walk
    threaded = _threaded(patch, start, end)
    return _our_own(patch, goal) if threaded is None else threaded


def _colours_balance(patch: Patch, goal: Cell) -> bool:
    """A path alternates colours on a chequerboard, which fixes how many it has of each."""
    dark = np.count_nonzero(patch.cells[::2, 1::2]) + np.count_nonzero(patch.cells[1::2, ::2])
    return bool(patch.size - 2 * dark == 1 - sum(patch.ground.start) % 2 - sum(goal) % 2)


def _likely_walks(patch: Patch, end: int, orders: Sequence[str]) -> Iterator[list[int]]:
    if patch.ground.diagonal:  # going round a corner may cost less than cutting it
        yield _cheapest_walk(patch, end)
    for order in orders:
        yield _greedy_walk(patch, end, order)


def _cheapest_walk(patch: Patch, end: int) -> list[int]:
    ground = patch.ground
    prices = None if ground.maze.costs is None else ground.maze.costs.tobytes()
    start, cols = ground.place(ground.start), ground.maze.cols
    paid, parents, heap = {start: 0.0}, {start: start}, [(0.0, start)]
    while heap and heap[0][1] != end:
        cost, place = heappop(heap)
        for near in patch.beside(place) if cost == paid[place] else ():
            slanted = near // cols != place // cols and near % cols != place % cols
            total = cost + (prices[near] if prices else 1) * (sqrt(2) if slanted else 1)
            if total < paid.get(near, inf):
                paid[near], parents[near] = total, place
                heappush(heap, (total, near))
    walk = [end]
    while walk[-1] != start:
        walk.append(parents[walk[-1]])
    return walk[::-1]


def _greedy_walk(patch: Patch, end: int, order: str) -> list[int]:
    """Backtracking, kept to the cells of its own final path, never has to back up."""
    ground, links = patch.ground, patch.links.tobytes()
    moves = [(1 << AROUND.index(s), ground.place(s)) for s in steps_in(order, ground.diagonal)]
    walk = {(place := ground.place(ground.start)): None}  # a set that keeps its order
    while place != end:
        for bit, offset in moves:
            if links[place] & bit and place + offset not in walk:
                walk[place := place + offset] = None
                break
        else:
            break
    return list(walk)


def _threaded(patch: Patch, start: int, end: int) -> list[int] | None:
    if patch.size > one_path.MAX_THREADED_CELLS:
        return None
    places = np.flatnonzero(patch.cells).tolist()
    numbers = {place: number for number, place in enumerate(places)}
    links = [(numbers[p], numbers[near]) for p in places for near in patch.beside(p) if near > p]
    order = one_path.thread(len(places), links, numbers[start], numbers[end])
    return order and [places[number] for number in order]


def _our_own(patch: Patch, goal: Cell) -> list[int] | None:
    """The path of whichever of our algorithms marks just these cells."""
    ground = patch.ground
    for name, method in ALGORITHMS.items():
        found = solve(ground.maze, Search(name, "", ground.diagonal and not method.no_diagonals))
        places = ground.places(found.path)
        if found.goal == goal and len(places) == patch.size and patch.cells.flat[places].all():
            return list(places.tolist())
    return None
