"""Exact four-way searches whose few distinct priorities need no heap."""

from webapp.core.jit import Ints, Kernel
from webapp.core.search.kernels import (
    ARRIVAL,
    DONE,
    FAR_SIDE,
    FIRST_MOVE,
    NOWHERE,
    ORIGIN,
    PUSH,
    TAKE,
    WALL,
    record,
)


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
                    state[near] = side | (FIRST_MOVE + move)
                    now[waiting] = near
                    waiting += 1
                    if logging:
                        record(log, PUSH, near, estimate * 10)
            elif not seen & ARRIVAL:
                state[near] = (side ^ FAR_SIDE) | (FIRST_MOVE + move)
                later[postponed] = near
                postponed += 1
                if logging:
                    record(log, PUSH, near, estimate * 10 + 20)
    return NOWHERE, explored
