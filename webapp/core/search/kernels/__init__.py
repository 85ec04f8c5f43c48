"""The search loops. Each works on a flat grid with a border of wall, one byte a cell.

The byte's low bits say how the search arrived at the cell, so the path is rebuilt afterwards by
`walk_back`. A move is (offset, side, side), and needs both its sides free of wall. On a grid, only
a diagonal has sides, and the others have 0. Among rooms, the side is the thin wall that it crosses.
With a log longer than one item, a kernel also records what it does, for replay and trace.
"""

from webapp.core.jit import Ints, Kernel, helper

Move = tuple[int, int, int]
Moves = tuple[Move, ...]

# A cell's byte has one of these under ARRIVAL, or 0 if it is open and unseen, then three flags.
# Only WALL is odd, so that one bit tells a wall: move n is FIRST_MOVE + 2n.
WALL, FIRST_MOVE, ORIGIN, FILLED, ARRIVAL = 1, 2, 18, 20, 31
GOAL, DONE, FAR_SIDE = 32, 64, 128

# An item of the log holds, from its top bit down: a priority in tenths, a cell, and an event.
PUSH, TAKE, POP, FILL = 1, 2, 3, 4
EVENT_BITS, CELL_BITS = 3, 25

# Whole-number costs whose ratio is √2 to twelve digits, so that equal costs compare equal.
STRAIGHT, DIAGONAL = 470_832, 665_857
NOWHERE, OUT_OF_ROOM = -1, -2


@helper
def record(log: Ints, event: int, cell: int, priority: int) -> None:
    """Append to the log, whose first item counts its events."""
    count = log[0] + 1
    log[0] = count
    log[count] = (priority << CELL_BITS | cell) << EVENT_BITS | event


@helper
def is_barred(state: Ints, cell: int, move: Move) -> bool:
    offset, left, right = move
    return state[cell + offset] == WALL or state[cell + left] == WALL or state[cell + right] == WALL


@helper
def step_back(state: Ints, offsets: Ints, cell: int) -> int:
    arrival = state[cell] & ARRIVAL
    return NOWHERE if arrival == ORIGIN else cell - offsets[(arrival >> 1) - 1]


@Kernel
def walk_back(state: Ints, offsets: Ints, near: int, far: int, path: Ints) -> tuple[int, int]:
    """Follow two cells back to their origins: at once, since each step waits for the one before.

    The way to `near` is left in path[first:], and the way on from `far` in path[:count].
    """
    first, count = len(path), 0
    while near != NOWHERE or far != NOWHERE:
        if near != NOWHERE:
            first -= 1
            path[first] = near
            near = step_back(state, offsets, near)
        if far != NOWHERE:
            path[count] = far
            count += 1
            far = step_back(state, offsets, far)
    return first, count
