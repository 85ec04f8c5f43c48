"""The table of algorithms, which feeds the menus, `--help` and the API."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np

from webapp.core.search import kernels
from webapp.core.search.workspace import CLOCKWISE, Field, Indices

Found = tuple[Indices, int]  # the path (empty if there is none) and the cells explored
Frontier = Literal["stack", "queue", "priority queue", "none"]

LARGE_FIELD = 10_000  # cells; below this, choosing a method costs more than it saves


def depth_first(field: Field, start: int) -> Found:
    stack = field.buffer()
    end, explored = kernels.depth_first(field.state, field.moves, start, stack, field.log)
    return field.path_to(end, stack), explored


def breadth_first(field: Field, start: int) -> Found:
    queue = field.buffer()
    end, explored = field.spread(start, queue)
    return field.path_to(end, queue), explored


def best_first(
    field: Field, start: int, weights: tuple[int, int], from_both_ends: bool = False
) -> Found:
    backwards = [goal for goal in field.goals if goal != start] if from_both_ends else []
    origins = np.array([start, *backwards], np.int64)
    rows, cols = np.divmod(field.goals, field.width)
    box = np.array([rows.min(), cols.min(), rows.max(), cols.max()], np.int64)
    cost = np.empty(len(field.state), np.int64)
    room = len(field.state) // 16 + len(origins) + 64
    untouched = field.state.copy()
    while True:
        heap = np.empty(2 * room, np.int64)
        end, far_end, explored = kernels.best_first(
            field.state, field.moves, origins, weights, field.width, box, cost, heap, field.log
        )
        if end != kernels.HEAP_FULL:
            return np.concatenate([field.path_to(end), field.path_to(far_end)[::-1]]), explored
        field.state[:], field.log[0], room = untouched, 0, room * 8


def beeline(field: Field, start: int) -> Found:
    field.aim(CLOCKWISE)
    now, later = field.buffer(), field.buffer()
    end, explored = kernels.beeline(
        field.state, field.width, start, field.goals[0], now, later, field.log
    )
    return field.path_to(end, now), explored


def is_roomy(field: Field) -> bool:
    """Whether a sample of rows has open 2×2 squares, which a maze of corridors lacks."""
    stride = max(1, len(field.grid) // 16)
    pairs = field.grid[:-1:stride] | field.grid[1::stride]
    squares = pairs[:, :-1] | pairs[:, 1:]
    return int(np.count_nonzero(squares)) < 0.9 * squares.size


def shortest(field: Field, start: int) -> Found:
    """Aiming at the goal pays in open country; among corridors, plain breadth first is faster."""
    if len(field.moves) > 4:
        return best_first(field, start, (1, 1))
    if len(field.goals) == 1 and field.grid.size > LARGE_FIELD and is_roomy(field):
        return beeline(field, start)
    return breadth_first(field, start)


def follow_wall(field: Field, start: int) -> Found:
    field.aim(CLOCKWISE)
    end, explored = kernels.follow_wall(field.state, field.offsets, start, field.log)
    return field.path_to(end), explored


def fill_dead_ends(field: Field, start: int) -> Found:
    filled = kernels.fill_dead_ends(field.state, field.offsets, start, field.log)
    path, explored = breadth_first(field, start)
    return path, filled + explored


@dataclass(frozen=True)
class Algorithm:
    label: str
    explanation: str
    run: Callable[[Field, int], Found]
    frontier: Frontier
    optimal: bool = False
    order: str = CLOCKWISE
    no_diagonals: str = ""  # why `diagonal` means nothing to it
    gives_up: str = ""  # why it can fail on a solvable maze


ALGORITHMS = {
    "shortest": Algorithm(
        "Shortest path",
        "Picks the fastest exact method for this maze.",
        shortest,
        "queue",
        optimal=True,
    ),
    "backtrack": Algorithm(
        "Stack backtracking",
        "Pushes the first unvisited neighbour (right, left, down, up) and pops at a dead end.",
        depth_first,
        "stack",
        order="RLDU",
    ),
    "dfs": Algorithm(
        "Depth-first",
        "Goes as deep as it can (right, down, left, up) before it backs up.",
        depth_first,
        "stack",
    ),
    "bfs": Algorithm(
        "Breadth-first",
        "Spreads out from the start one move at a time.",
        breadth_first,
        "queue",
        optimal=True,
    ),
    "astar": Algorithm(
        "A*",
        "Takes the cell with the least cost so far plus distance left.",
        partial(best_first, weights=(1, 1)),
        "priority queue",
        optimal=True,
    ),
    "dijkstra": Algorithm(
        "Dijkstra",
        "Takes the cell that is cheapest to reach from the start.",
        partial(best_first, weights=(1, 0)),
        "priority queue",
        optimal=True,
    ),
    "greedy": Algorithm(
        "Greedy best-first",
        "Takes the cell that looks nearest to the goal.",
        partial(best_first, weights=(0, 1)),
        "priority queue",
    ),
    "bidirectional": Algorithm(
        "Bidirectional",
        "Spreads out from both ends until the two searches meet.",
        partial(best_first, weights=(1, 0), from_both_ends=True),
        "priority queue",
        optimal=True,
    ),
    "wall-follower": Algorithm(
        "Wall follower",
        "Walks with its right hand on the wall.",
        follow_wall,
        "none",
        no_diagonals="its hand would leave the wall",
        gives_up="It went all the way round its wall, which never touches the goal: "
        "the start or the goal is on an island.",
    ),
    "dead-end-fill": Algorithm(
        "Dead-end filling",
        "Fills in every dead end, then walks the shortest way through what is left.",
        fill_dead_ends,
        "queue",
        optimal=True,
        no_diagonals="a dead end is defined by its four sides",
    ),
}
