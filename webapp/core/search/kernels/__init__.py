"""The search loops. Each works on a flat grid with a border of wall, one byte a cell.

The byte's low bits say how the search arrived at the cell, so the path is rebuilt afterwards by
`walk_back`. A move is (offset, side, side), and needs both its sides free of wall: see `Workspace`.
With a log longer than one item, a kernel also records what it does, for replay and trace.
"""

from webapp.core.jit import Ints, Kernel, helper

Move = tuple[int, int, int]
Moves = tuple[Move, ...]

# A cell's byte: one of these under ARRIVAL (0 is open and unseen), then three flags.
WALL, FIRST_MOVE, ORIGIN, FILLED, ARRIVAL = 1, 2, 10, 11, 15
GOAL, DONE, FAR_SIDE = 16, 32, 64

# Logged events.
PUSH, TAKE, POP, FILL = 1, 2, 3, 4

# Whole-number costs whose ratio is √2 to twelve digits, so that equal costs compare equal.
STRAIGHT, DIAGONAL = 470_832, 665_857
NOWHERE, HEAP_FULL = -1, -2
LOW_HALF = 0xFFFFFFFF


@helper
def record(log: Ints, event: int, cell: int, priority: int) -> None:
    """Append to the log, whose first item counts its events."""
    count = log[0] + 1
    log[0] = count
    log[count] = priority << 32 | cell << 3 | event


@helper
def is_barred(state: Ints, cell: int, move: Move) -> bool:
    offset, left, right = move
    return state[cell + offset] == WALL or state[cell + left] == WALL or state[cell + right] == WALL


@Kernel
def walk_back(state: Ints, offsets: Ints, cell: int, path: Ints) -> int:
    """Write the cells from `cell` back to its origin, and count them."""
    length = 0
    while True:
        path[length] = cell
        length += 1
        arrival = state[cell] & ARRIVAL
        if arrival == ORIGIN:
            return length
        cell -= offsets[arrival - FIRST_MOVE]


@Kernel
def fill_dead_ends(state: Ints, offsets: Ints, start: int, log: Ints) -> int:
    """Fill each cell, the ends apart, that has at most one way out, and count them."""
    logging = len(log) > 1
    filled = 0
    for first in range(len(state)):
        cell = first
        while cell != start and not state[cell]:
            ways, way_out = 0, cell
            for move in range(len(offsets)):
                if not state[cell + offsets[move]] & ARRIVAL:
                    ways += 1
                    way_out = cell + offsets[move]
            if ways > 1:
                break
            state[cell] = FILLED
            filled += 1
            if logging:
                record(log, FILL, cell, 0)
            cell = way_out
    return filled
