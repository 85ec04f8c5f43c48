"""Searches that keep a heap of (key, item) pairs."""

from webapp.core.jit import Ints, SlowKernel, helper
from webapp.core.search.kernels import (
    ARRIVAL,
    DIAGONAL,
    DONE,
    FAR_SIDE,
    FIRST_MOVE,
    GOAL,
    NOWHERE,
    ORIGIN,
    OUT_OF_ROOM,
    PUSH,
    STRAIGHT,
    TAKE,
    WALL,
    Moves,
    record,
)
from webapp.core.search.kernels.jumping import jump

Box = tuple[int, int, int, int]
LOW_HALF = 0xFFFFFFFF


@helper
def heap_place(heap: Ints, hole: int, key: int, item: int) -> None:
    """Put a (key, item) pair in the heap, from `hole` upwards."""
    while hole:
        parent = (hole - 1) >> 1
        above = heap[2 * parent]
        if above < key or (above == key and heap[2 * parent + 1] < item):
            break
        heap[2 * hole] = above
        heap[2 * hole + 1] = heap[2 * parent + 1]
        hole = parent
    heap[2 * hole] = key
    heap[2 * hole + 1] = item


@helper
def heap_sink(heap: Ints, size: int) -> int:
    """Remove the least pair by moving its hole down to a leaf, which is returned."""
    hole, child = 0, 1
    while child < size:
        if child + 1 < size:
            first, second = heap[2 * child], heap[2 * child + 2]
            child += (second < first) | (
                (second == first) & (heap[2 * child + 3] < heap[2 * child + 1])
            )
        heap[2 * hole] = heap[2 * child]
        heap[2 * hole + 1] = heap[2 * child + 1]
        hole, child = child, 2 * child + 1
    return hole


@helper
def distance_to(box: Box, width: int, cell: int, eight_way: bool) -> int:
    """The cost to the box (top, left, bottom, right) around the goals, were there no walls."""
    row = cell // width
    col = cell - row * width
    down, across = max(box[0] - row, row - box[2], 0), max(box[1] - col, col - box[3], 0)
    saving = min(down, across) * (2 * STRAIGHT - DIAGONAL) if eight_way else 0
    return (down + across) * STRAIGHT - saving


@SlowKernel
def best_first(
    state: Ints,
    moves: Moves,
    origins: Ints,
    weights: tuple[int, int],
    jumps: bool,
    width: int,
    box: Box,
    prices: Ints,
    cost: Ints,
    heap: Ints,
    log: Ints,
) -> tuple[int, int, int]:
    """Take the cell with the least weighted sum of cost so far and distance left.

    Weights (1, 0) are Dijkstra, (1, 1) A* and (0, 1) greedy. Origins after the first search
    backwards, and then the result is the two cells where the sides best meet. With `jumps`, a
    move is repeated as far as the next jump point.
    """
    logging = len(log) > 1
    by_cost, by_distance = weights
    eight_way = len(moves) > 4
    # Among equal keys, a guided search takes the newest cell and Dijkstra the oldest.
    ticket, ticket_step = 0, -1 if by_distance else 1
    size = explored = 0
    best, near_end, far_end = 1 << 62, NOWHERE, NOWHERE
    for index in range(len(origins)):
        cell = origins[index]
        state[cell] |= ORIGIN | (FAR_SIDE if index else 0)
        cost[cell] = 0
        key = by_distance * distance_to(box, width, cell, eight_way)
        ticket += ticket_step
        heap_place(heap, size, key, ticket << 32 | cell)
        size += 1
        if logging:
            record(log, PUSH, cell, (key * 10 + STRAIGHT // 2) // STRAIGHT)
    while size and 2 * heap[0] <= best:
        if 2 * (size + 8) > len(heap):
            return OUT_OF_ROOM, NOWHERE, explored
        cell = heap[1] & LOW_HALF
        size -= 1
        heap_place(heap, heap_sink(heap, size), heap[2 * size], heap[2 * size + 1])
        if state[cell] & DONE:
            continue
        state[cell] |= DONE
        side = state[cell] & FAR_SIDE
        explored += 1
        if logging:
            record(log, TAKE, cell, 0)
        if state[cell] & GOAL and not side:
            return cell, NOWHERE, explored
        for move, (offset, left, right) in enumerate(moves):
            if state[cell + offset] == WALL:
                continue
            if left and (state[cell + left] == WALL or state[cell + right] == WALL):
                continue
            length = jump(state, moves, width, cell, (offset, left, right)) if jumps else 1
            if not length:
                continue
            near = cell + length * offset
            seen = state[near]
            # Searching backwards, the cell that a walker would enter is the one being left.
            price = prices[cell if side else near] if len(prices) else length
            total = cost[cell] + price * (STRAIGHT if move < 4 else DIAGONAL)
            if seen & DONE:
                if seen & FAR_SIDE != side and total + cost[near] < best:
                    best = total + cost[near]
                    near_end, far_end = (near, cell) if side else (cell, near)
            elif not seen & ARRIVAL or (by_cost and total < cost[near]):
                state[near] = seen & GOAL | side | (FIRST_MOVE + 2 * move)
                cost[near] = total
                key = by_cost * total
                if by_distance:
                    key += distance_to(box, width, near, eight_way)
                ticket += ticket_step
                heap_place(heap, size, key, ticket << 32 | near)
                size += 1
                if logging:
                    record(log, PUSH, near, (key * 10 + STRAIGHT // 2) // STRAIGHT)
    return near_end, far_end, explored
