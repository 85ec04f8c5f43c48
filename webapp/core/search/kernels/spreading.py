"""Searches that take cells in the order they were found.

No processor can guess whether a neighbour is open, and a wrong guess costs more than the rest of
the step. So these loops write every neighbour to the queue, and move its tail only past open ones.
"""

from webapp.core.jit import Ints, Kernel, helper, is_plain
from webapp.core.search.kernels import (
    ARRIVAL,
    DONE,
    FAR_SIDE,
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


@helper
def add_neighbours(
    state: Ints, moves: Moves, cell: int, queue: Ints, tail: int, plain: bool
) -> int:
    """Mark and queue the unseen neighbours of a cell, and give the queue's new tail."""
    for move, (offset, left, right) in enumerate(moves):
        seen = state[cell + offset]
        shut = seen & ARRIVAL
        if shut and plain:
            continue
        if left:
            shut |= (state[cell + left] | state[cell + right]) & WALL
        state[cell + offset] = seen | (0 if shut else FIRST_MOVE + 2 * move)
        queue[tail] = cell + offset
        tail += not shut
    return tail


@Kernel
def breadth_first(state: Ints, moves: Moves, start: int, queue: Ints, log: Ints) -> tuple[int, int]:
    """Take cells in the order they were found. `queue` keeps that order afterwards."""
    logging, plain = len(log) > 1, is_plain()
    state[start] |= ORIGIN
    queue[0] = start
    head, tail = 0, 1
    if logging:
        record(log, PUSH, start, 0)
    while head < tail:
        cell, added = queue[head], tail
        head += 1
        if logging:
            record(log, TAKE, cell, 0)
        if state[cell] & GOAL:
            return cell, head
        tail = add_neighbours(state, moves, cell, queue, tail, plain)
        if logging:
            for place in range(added, tail):
                record(log, PUSH, queue[place], 0)
    return NOWHERE, head


@helper
def take_turn(
    state: Ints, moves: Moves, side: int, queue: Ints, head: int, tail: int, log: Ints, plain: bool
) -> tuple[int, int, bool]:
    """Take one side's next new cell. Gives the new head and tail, and whether to go on."""
    while True:
        if head == tail:
            return head, tail, False
        entry = queue[head]
        cell = entry >> 2
        if not state[cell] & ARRIVAL:
            break
        if not state[cell] & side:
            return head, tail, False
        head += 1
    state[cell] = side | (FIRST_MOVE + 2 * (entry & 3))
    added, barrier = tail, side | WALL
    for move, (offset, gate, _) in enumerate(moves):
        shut = state[cell + offset] & barrier
        if shut and plain:
            continue
        if gate:
            shut |= state[cell + gate]
        queue[tail] = 4 * (cell + offset) + move
        tail += not shut
    if len(log) > 1:
        record(log, TAKE, cell, 0)
        for place in range(added, tail):
            record(log, PUSH, queue[place] >> 2, 0)
    return head + 1, tail, True


@helper
def take_turns(
    state: Ints, moves: Moves, start: int, goal: int, queues: Ints, log: Ints
) -> tuple[int, int, int]:
    plain, going, explored = is_plain(), True, 0
    head, tail, far_head, far_tail = 0, 1, len(queues) // 2, len(queues) // 2 + 1
    queues[head], queues[far_head] = 4 * start, 4 * goal
    if len(log) > 1:
        record(log, PUSH, start, 0)
        record(log, PUSH, goal, 0)
    while going:
        head, tail, going = take_turn(state, moves, DONE, queues, head, tail, log, plain)
        if not going:
            break
        far_head, far_tail, going = take_turn(
            state, moves, FAR_SIDE, queues, far_head, far_tail, log, plain
        )
        explored += 1 + going
    if explored & 1:  # it was the far side that stopped
        head, tail = far_head, far_tail
    if head == tail:
        return NOWHERE, NOWHERE, explored
    state[start] = state[goal] = ORIGIN
    met = queues[head] >> 2
    before = met - moves[queues[head] & 3][0]
    return (met, before, explored) if explored & 1 else (before, met, explored)


@Kernel
def from_both_ends(
    state: Ints, moves: Moves, start: int, goal: int, queues: Ints, log: Ints
) -> tuple[int, int, int]:
    """Four-way breadth first, a cell from each end in turn. Gives the two cells where they meet.

    Each side has half of `queues`, where an entry is 4 × cell + the move that reached it, and marks
    a cell only on taking it. The first meeting is at most one move longer than the best. But on a
    chequerboard all paths between two cells are odd or all are even, so it is the best.
    """
    if len(log) > 1 or moves[0][1]:
        return take_turns(state, moves, start, goal, queues, log)
    # The same again, but here the compiler can see that there is no log and no thin wall.
    width = moves[1][0]
    clockwise = (1, 0, 0), (width, 0, 0), (-1, 0, 0), (-width, 0, 0)
    return take_turns(state, clockwise, start, goal, queues, log)
