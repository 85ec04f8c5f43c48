"""Searches that take cells in the order they were found."""

from webapp.core.jit import Ints, Kernel
from webapp.core.search.kernels import (
    ARRIVAL,
    FIRST_MOVE,
    GOAL,
    NOWHERE,
    ORIGIN,
    PUSH,
    TAKE,
    WALL,
    Moves,
    record,
)


@Kernel
def breadth_first(state: Ints, moves: Moves, start: int, queue: Ints, log: Ints) -> tuple[int, int]:
    """Take cells in the order they were found. `queue` keeps that order afterwards."""
    logging = len(log) > 1
    state[start] |= ORIGIN
    queue[0] = start
    head, tail = 0, 1
    if logging:
        record(log, PUSH, start, 0)
    while head < tail:
        cell = queue[head]
        head += 1
        if logging:
            record(log, TAKE, cell, 0)
        if state[cell] & GOAL:
            return cell, head
        for move, (offset, left, right) in enumerate(moves):
            seen = state[cell + offset]
            if seen & ARRIVAL:
                continue
            if not left or (state[cell + left] != WALL and state[cell + right] != WALL):
                state[cell + offset] = seen | (FIRST_MOVE + move)
                queue[tail] = cell + offset
                tail += 1
                if logging:
                    record(log, PUSH, cell + offset, 0)
    return NOWHERE, head
