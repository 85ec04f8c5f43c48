"""Searches that go from each cell to one beside it, as a person would."""

from webapp.core.jit import Ints, Kernel
from webapp.core.search.kernels import (
    ARRIVAL,
    FILL,
    FILLED,
    FIRST_MOVE,
    GOAL,
    NOWHERE,
    ORIGIN,
    POP,
    PUSH,
    TAKE,
    WALL,
    Moves,
    is_barred,
    record,
)


@Kernel
def depth_first(state: Ints, moves: Moves, start: int, stack: Ints, log: Ints) -> tuple[int, int]:
    """Step to the first unvisited neighbour of the top of the stack; pop when there is none."""
    logging = len(log) > 1
    state[start] |= ORIGIN
    stack[0] = start
    depth = explored = 1
    if logging:
        record(log, PUSH, start, 0)
    while depth:
        cell = stack[depth - 1]
        if state[cell] & GOAL:
            return cell, explored
        chosen = NOWHERE
        for move, (offset, left, right) in enumerate(moves):
            if state[cell + offset] & ARRIVAL:
                continue
            if not left or (state[cell + left] != WALL and state[cell + right] != WALL):
                chosen = cell + offset
                state[chosen] |= FIRST_MOVE + 2 * move
                break
        if chosen == NOWHERE:
            depth -= 1
            if logging:
                record(log, POP, cell, 0)
        else:
            stack[depth] = chosen
            depth += 1
            explored += 1
            if logging:
                record(log, PUSH, chosen, 0)
    return NOWHERE, explored


@Kernel
def follow_wall(state: Ints, clockwise: Moves, start: int, log: Ints) -> tuple[int, int]:
    """Walk right until a wall is in touch, then keep it on the right until a step repeats."""
    logging = len(log) > 1
    state[start] |= ORIGIN
    cell, explored, heading = start, 1, 0
    following, first_step = False, NOWHERE
    if logging:
        record(log, TAKE, start, 0)
    while not state[cell] & GOAL:
        if not following:
            for side in range(4):
                if is_barred(state, cell, clockwise[side]):
                    following, heading = True, (side + 3) & 3
        if following:
            turns = 0
            heading = (heading + 1) & 3
            while turns < 4 and is_barred(state, cell, clockwise[heading]):
                heading = (heading + 3) & 3
                turns += 1
            if turns == 4 or first_step == cell * 4 + heading:
                return NOWHERE, explored
            if first_step == NOWHERE:
                first_step = cell * 4 + heading
        cell += clockwise[heading][0]
        if not state[cell] & ARRIVAL:
            state[cell] |= FIRST_MOVE + 2 * heading
            explored += 1
        if logging:
            record(log, TAKE, cell, 0)
    return cell, explored


@Kernel
def fill_dead_ends(state: Ints, moves: Moves, start: int, area: int, log: Ints) -> int:
    """Fill each cell, the ends apart, that has at most one way out, and count them."""
    logging = len(log) > 1
    filled = 0
    for first in range(area):
        cell = first
        while cell != start and not state[cell]:
            ways, way_out = 0, cell
            for move in moves:
                if not state[cell + move[0]] & ARRIVAL and not is_barred(state, cell, move):
                    ways += 1
                    way_out = cell + move[0]
            if ways > 1:
                break
            state[cell] = FILLED
            filled += 1
            if logging:
                record(log, FILL, cell, 0)
            cell = way_out
    return filled
