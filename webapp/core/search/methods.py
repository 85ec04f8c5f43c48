"""Each way of searching: it makes the arrays that its kernel needs, and reads the path back."""

from math import isqrt

import numpy as np

from webapp.core.search.kernels import (
    NOWHERE,
    OUT_OF_ROOM,
    WALL,
    heap,
    jumping,
    ranking,
    spreading,
    walking,
)
from webapp.core.search.workspace import CLOCKWISE, Indices, Workspace

Found = tuple[Indices, int]  # the path (empty if there is none) and the cells explored

LARGE_GRID = 10_000  # cells; below this, choosing a method costs more than it saves
POCKET = 48  # cells
BUCKET_ROOM = 16  # times the grid's side: only a fractal has more cells of one total cost
DEAR = 16  # in corridors, prices above this leave most buckets empty


def depth_first(space: Workspace, start: int) -> Found:
    stack = space.buffer()
    end, explored = walking.depth_first(space.state, space.moves, start, stack, space.log)
    return space.path_to(end, stack), explored


def breadth_first(space: Workspace, start: int) -> Found:
    queue = space.buffer()
    end, explored = space.spread(start, queue)
    return space.path_to(end, queue), explored


def follow_wall(space: Workspace, start: int) -> Found:
    space.aim(CLOCKWISE)
    end, explored = walking.follow_wall(space.state, space.moves, start, space.log)
    return space.path_to(end), explored


def fill_dead_ends(space: Workspace, start: int) -> Found:
    filled = space.fill_dead_ends(start)
    path, explored = breadth_first(space, start)
    return path, filled + explored


def best_first(
    space: Workspace, start: int, weights: tuple[int, int], from_both_ends: bool = False
) -> Found:
    backwards = [goal for goal in space.goals if goal != start] if from_both_ends else []
    origins = np.array([start, *backwards], np.int64)
    rows, cols = zip(*(divmod(goal, space.width) for goal in space.goals), strict=True)
    box = min(rows), min(cols), max(rows), max(cols)
    given = space.moves, origins, weights, space.jumps, space.width, box, space.prices()
    cost = np.empty(space.area, np.int64)
    room = space.area // 16 + len(origins) + 64
    while True:
        pairs = np.empty(2 * room, np.int64)
        end, far_end, explored = heap.best_first(space.state, *given, cost, pairs, space.log)
        if end != OUT_OF_ROOM:
            break
        space.reset()
        room *= 8
    if space.jumps and end != NOWHERE:
        jumping.join_jumps(space.state, space.offsets, cost, end)
    return space.path_to(end, far_end=far_end), explored


def astar(space: Workspace, start: int) -> Found:
    return best_first(space, start, (1, 1))


def jump_point(space: Workspace, start: int) -> Found:
    space.jumps = space.costs is None and not space.has_rooms
    return astar(space, start)


def from_both_ends(space: Workspace, start: int) -> Found:
    space.aim(CLOCKWISE)
    # A side takes at most half the cells, and after its first each adds at most three.
    queues = np.empty(3 * space.open_cells + 16, np.int32)
    near_end, far_end, explored = spreading.from_both_ends(
        space.state, space.moves, start, space.goals[0], queues, space.log
    )
    return space.path_to(near_end, queues, far_end), explored


def two_stack_astar(space: Workspace, start: int) -> Found:
    """A* leaves a pocket at once, but tries every direct way before it goes round into one."""
    space.aim(CLOCKWISE)
    way = -1 if _is_in_a_pocket(space, space.goals[0], start) else 1
    origin, target = (start, space.goals[0])[::way]
    now, later = space.buffer(), space.buffer()
    end, explored = ranking.two_stack_astar(
        space.state, space.width, origin, target, now, later, space.log
    )
    return space.path_to(end, now)[::way], explored


def _is_in_a_pocket(space: Workspace, cell: int, target: int) -> bool:
    """Whether every way from `cell` straight towards `target` is soon blocked."""
    (row, col), (target_row, target_col) = divmod(cell, space.width), divmod(target, space.width)
    steps = space.width if target_row > row else -space.width, 1 if target_col > col else -1
    state, stack = space.state.data, [cell]
    seen: set[int] = set()
    while stack and len(seen) < POCKET:
        if (cell := stack.pop()) not in seen and state[cell] != WALL:
            seen.add(cell)
            stack += cell + steps[0], cell + steps[1]
    return not stack


def ring_of_buckets(space: Workspace, start: int) -> Found:
    prices = space.prices()
    sizes = np.zeros(1 << int(prices.max()).bit_length(), np.int64)
    room = BUCKET_ROOM * isqrt(space.area)
    buckets, found = np.empty(len(sizes) * room, np.int32), np.empty(4 * room + 1, np.int32)
    end, explored = ranking.ring_of_buckets(
        space.state, space.moves, start, prices, sizes, buckets, found, space.log
    )
    if end == OUT_OF_ROOM:
        space.reset()
        return astar(space, start)
    return space.path_to(end), explored


def _is_roomy(space: Workspace) -> bool:
    """Whether a sample of rows has open 2×2 squares, which a maze of corridors lacks."""
    if space.has_rooms:
        return False
    stride = max(1, len(space.grid) // 16)
    pairs = space.grid[:-1:stride] | space.grid[1::stride]
    squares = pairs[:, :-1] | pairs[:, 1:]
    return int(np.count_nonzero(squares)) < 0.9 * squares.size


def shortest(space: Workspace, start: int) -> Found:
    """The exact method that is fastest on a maze like this one."""
    is_large = space.grid.size > LARGE_GRID
    if len(space.moves) > 4:
        method = jump_point if is_large else astar
    elif space.costs is not None:
        buckets_pay = is_large and (_is_roomy(space) or space.costs.max() <= DEAR)
        method = ring_of_buckets if buckets_pay else astar
    elif is_large and len(space.goals) == 1 and start not in space.goals:
        method = two_stack_astar if _is_roomy(space) else from_both_ends
    else:
        method = breadth_first
    return method(space, start)
