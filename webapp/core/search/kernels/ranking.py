"""Exact four-way searches whose few distinct priorities need no heap."""

from webapp.core.jit import Ints, Kernel, is_plain
from webapp.core.search.kernels import (
    ARRIVAL,
    DONE,
    FAR_SIDE,
    FIRST_MOVE,
    GOAL,
    NOWHERE,
    ORIGIN,
    OUT_OF_ROOM,
    PUSH,
    TAKE,
    WALL,
    Moves,
    record,
)
from webapp.core.search.kernels.spreading import add_neighbours


@Kernel
def two_stack_astar(
    state: Ints, width: int, start: int, goal: int, now: Ints, later: Ints, log: Ints
) -> tuple[int, int]:
    """Four-way A* with two stacks for a heap, its moves numbered right, down, left, up.

    A move keeps the estimate (towards the goal) or adds two, so only two values ever wait.
    FAR_SIDE, whose sense flips each round, tells which stack a waiting cell is on.
    """
    logging = len(log) > 1
    goal_row, goal_col = divmod(goal, width)
    estimate = abs(goal_row - start // width) + abs(goal_col - start % width)
    state[start] |= ORIGIN
    now[0] = start
    waiting, postponed, explored, side = 1, 0, 0, 0
    if logging:
        record(log, PUSH, start, estimate * 10)
    while waiting or postponed:
        if not waiting:
            now, later = later, now
            waiting, postponed = postponed, 0
            side ^= FAR_SIDE
            estimate += 2
        waiting -= 1
        cell = now[waiting]
        if state[cell] & DONE:
            continue
        state[cell] |= DONE
        explored += 1
        if logging:
            record(log, TAKE, cell, 0)
        if cell == goal:
            return cell, explored
        row = cell // width
        down, across = goal_row - row, goal_col - (cell - row * width)
        # The longer axis goes on top, which keeps the search near the straight line.
        flip = 1 if abs(across) > abs(down) else 0
        for turn in range(4):
            move = turn ^ flip
            sign = 1 - (move & 2)
            near = cell + sign * (width if move & 1 else 1)
            seen = state[near]
            if seen == WALL or seen & DONE:
                continue
            if sign * (down if move & 1 else across) > 0:
                if not seen & ARRIVAL or seen & FAR_SIDE != side:
                    state[near] = side | (FIRST_MOVE + 2 * move)
                    now[waiting] = near
                    waiting += 1
                    if logging:
                        record(log, PUSH, near, estimate * 10)
            elif not seen & ARRIVAL:
                state[near] = (side ^ FAR_SIDE) | (FIRST_MOVE + 2 * move)
                later[postponed] = near
                postponed += 1
                if logging:
                    record(log, PUSH, near, estimate * 10 + 20)
    return NOWHERE, explored


@Kernel
def ring_of_buckets(
    state: Ints,
    moves: Moves,
    start: int,
    prices: Ints,
    sizes: Ints,
    buckets: Ints,
    found: Ints,
    log: Ints,
) -> tuple[int, int]:
    """Four-way Dijkstra with a bucket of cells for each total cost.

    A price belongs to the cell entered, so a cell's first arrival is its cheapest. There are more
    buckets than the highest price, a power of two of them, and they are reused in a ring. Finding
    all of a bucket's neighbours before pricing any lets the waits for memory overlap.
    """
    logging, plain = len(log) > 1, is_plain()
    last, room = len(sizes) - 1, len(buckets) // len(sizes)
    state[start] |= ORIGIN
    buckets[0], sizes[0] = start, 1
    cost, waiting, explored = 0, 1, 0
    if logging:
        record(log, PUSH, start, 0)
    while waiting:
        while not sizes[cost & last]:
            cost += 1
        bottom, size, count = (cost & last) * room, sizes[cost & last], 0
        for place in range(bottom + size - 1, bottom - 1, -1):
            cell, added = buckets[place], count
            explored += 1
            if logging:
                record(log, TAKE, cell, 0)
            if state[cell] & GOAL:
                return cell, explored
            count = add_neighbours(state, moves, cell, found, count, plain)
            if logging:
                for new in range(added, count):
                    record(log, PUSH, found[new], 10 * (cost + prices[found[new]]))
        sizes[cost & last] = 0
        waiting += count - size
        for new in range(count):
            bucket = (cost + prices[found[new]]) & last
            if sizes[bucket] == room:
                return OUT_OF_ROOM, explored
            buckets[bucket * room + sizes[bucket]] = found[new]
            sizes[bucket] += 1
    return NOWHERE, explored
