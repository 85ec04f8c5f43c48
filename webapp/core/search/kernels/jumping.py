"""Jumps: on ground of one cost, a search need only stop where a best path may have to turn.

Of all the paths that tie, these rules keep the one that takes its sweeping moves first. Those are
the diagonals or, among four moves, down and up. A sweep looks along two straight lines at each
step. A straight line goes on until a wall beside it ends. (Harabor and Grastien's jump points.)
"""

from webapp.core.jit import Ints, Kernel, helper
from webapp.core.search.kernels import (
    ARRIVAL,
    DIAGONAL,
    DONE,
    FIRST_MOVE,
    GOAL,
    ORIGIN,
    STRAIGHT,
    WALL,
    Move,
    Moves,
    is_barred,
)

# Stopping early loses no path, and keeps a short trip from scanning the whole of an empty map.
LONGEST_JUMP = 64


@helper
def lines_off(move: Move, eight_way: bool) -> tuple[int, int]:
    """The two straight lines that a sweeping move looks along; zeros for any other move."""
    offset, left, right = move
    return (left, right) if eight_way or abs(offset) == 1 else (1, -1)


@helper
def wall_ends_beside(state: Ints, cell: int, offset: int, side: int) -> bool:
    return bool(state[cell + side - offset] & ~state[cell + side] & WALL)


@helper
def is_worth_trying(state: Ints, moves: Moves, width: int, cell: int, offset: int) -> bool:
    """Whether a path that came to this cell as the search did may go on by that offset."""
    arrival = state[cell] & ARRIVAL
    if arrival == ORIGIN:
        return True
    came = moves[(arrival - FIRST_MOVE) // 2]
    left, right = lines_off(came, len(moves) > 4)
    if left or offset == came[0]:
        return offset in (came[0], left, right)
    across = width + 1 - abs(came[0])
    for side in (across, -across):
        if offset in (side, side + came[0]):
            return wall_ends_beside(state, cell, came[0], side)
    return False


@helper
def run_straight(state: Ints, width: int, cell: int, offset: int) -> int:
    across = width + 1 - abs(offset)
    for length in range(1, LONGEST_JUMP + 1):
        cell += offset
        if state[cell] & (WALL | GOAL):
            return 0 if state[cell] == WALL else length
        if wall_ends_beside(state, cell, offset, across) | wall_ends_beside(
            state, cell, offset, -across
        ):
            return length
    return LONGEST_JUMP


@helper
def jump(state: Ints, moves: Moves, width: int, cell: int, move: Move) -> int:
    """How many times to repeat a move to reach the next jump point; 0 if there is none."""
    if not is_worth_trying(state, moves, width, cell, move[0]):
        return 0
    left, right = lines_off(move, len(moves) > 4)
    if not left:
        return run_straight(state, width, cell, move[0])
    for length in range(1, LONGEST_JUMP + 1):
        if is_barred(state, cell, move):
            return 0
        cell += move[0]
        if state[cell] & GOAL:
            return length
        for line in (left, right):
            if run_straight(state, width, cell, line):
                return length
    return LONGEST_JUMP


@Kernel
def join_jumps(state: Ints, offsets: Ints, cost: Ints, cell: int) -> None:
    """Give the cells that the path to `cell` jumped over their arrivals, for `walk_back`."""
    while state[cell] & ARRIVAL != ORIGIN:
        arrival, paid = state[cell] & ARRIVAL, cost[cell]
        move = (arrival - FIRST_MOVE) // 2
        while True:
            cell -= offsets[move]
            paid -= STRAIGHT if move < 4 else DIAGONAL
            if state[cell] & DONE and cost[cell] == paid:
                break
            state[cell] = arrival
