"""The table of algorithms, which feeds the menus, `--help` and the API."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np

from webapp.core.search import kernels
from webapp.core.search.kernels import heap, ranking, walking
from webapp.core.search.workspace import CLOCKWISE, Indices, Workspace

Found = tuple[Indices, int]  # the path (empty if there is none) and the cells explored
Frontier = Literal["stack", "queue", "priority queue", "none"]

LARGE_GRID = 10_000  # cells; below this, choosing a method costs more than it saves


def depth_first(space: Workspace, start: int) -> Found:
    stack = space.buffer()
    end, explored = walking.depth_first(space.state, space.moves, start, stack, space.log)
    return space.path_to(end, stack), explored


def breadth_first(space: Workspace, start: int) -> Found:
    queue = space.buffer()
    end, explored = space.spread(start, queue)
    return space.path_to(end, queue), explored


def best_first(
    space: Workspace, start: int, weights: tuple[int, int], from_both_ends: bool = False
) -> Found:
    backwards = [goal for goal in space.goals if goal != start] if from_both_ends else []
    origins = np.array([start, *backwards], np.int64)
    rows, cols = np.divmod(space.goals, space.width)
    box = np.array([rows.min(), cols.min(), rows.max(), cols.max()], np.int64)
    cost = np.empty(space.area, np.int64)
    prices = space.prices()
    room = space.area // 16 + len(origins) + 64
    untouched = space.state.copy()
    while True:
        pairs = np.empty(2 * room, np.int64)
        end, far_end, explored = heap.best_first(
            space.state,
            space.moves,
            origins,
            weights,
            space.width,
            box,
            prices,
            cost,
            pairs,
            space.log,
        )
        if end != kernels.HEAP_FULL:
            return np.concatenate([space.path_to(end), space.path_to(far_end)[::-1]]), explored
        space.state[:], space.log[0], room = untouched, 0, room * 8


def two_stack_astar(space: Workspace, start: int) -> Found:
    space.aim(CLOCKWISE)
    now, later = space.buffer(), space.buffer()
    end, explored = ranking.two_stack_astar(
        space.state, space.width, start, space.goals[0], now, later, space.log
    )
    return space.path_to(end, now), explored


def is_roomy(space: Workspace) -> bool:
    """Whether a sample of rows has open 2×2 squares, which a maze of corridors lacks."""
    stride = max(1, len(space.grid) // 16)
    pairs = space.grid[:-1:stride] | space.grid[1::stride]
    squares = pairs[:, :-1] | pairs[:, 1:]
    return int(np.count_nonzero(squares)) < 0.9 * squares.size


def shortest(space: Workspace, start: int) -> Found:
    """Aiming at the goal pays in open country; among corridors, plain breadth first is faster."""
    if len(space.moves) > 4 or space.costs is not None:
        return best_first(space, start, (1, 1))
    if (
        not space.has_rooms
        and len(space.goals) == 1
        and space.grid.size > LARGE_GRID
        and is_roomy(space)
    ):
        return two_stack_astar(space, start)
    return breadth_first(space, start)


def follow_wall(space: Workspace, start: int) -> Found:
    space.aim(CLOCKWISE)
    end, explored = walking.follow_wall(space.state, space.moves, start, space.log)
    return space.path_to(end), explored


def fill_dead_ends(space: Workspace, start: int) -> Found:
    filled = space.fill_dead_ends(start)
    path, explored = breadth_first(space, start)
    return path, filled + explored


@dataclass(frozen=True)
class Algorithm:
    label: str
    explanation: str
    run: Callable[[Workspace, int], Found]
    frontier: Frontier
    optimal: bool = False  # it finds the best path where every move costs the same
    weighs_costs: bool = False  # and also where they differ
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
        weighs_costs=True,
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
        weighs_costs=True,
    ),
    "dijkstra": Algorithm(
        "Dijkstra",
        "Takes the cell that is cheapest to reach from the start.",
        partial(best_first, weights=(1, 0)),
        "priority queue",
        optimal=True,
        weighs_costs=True,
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
        weighs_costs=True,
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
        "Fills in every dead end, then takes the fewest moves through what is left.",
        fill_dead_ends,
        "queue",
        optimal=True,
        no_diagonals="a dead end is defined by its four sides",
    ),
}
