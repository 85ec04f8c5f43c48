"""The search loops. Each works on a flat grid with a border of wall, one byte a cell.

The byte's low bits say how the search arrived at the cell, so the path is rebuilt afterwards by
`walk_back`. A move is (offset, side, side), and needs both its sides free of wall: see `Workspace`.
With a log longer than one item, a kernel also records what it does, for replay and trace.
"""

from webapp.core.jit import Ints, Kernel, SlowKernel, helper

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
                state[chosen] |= FIRST_MOVE + move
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
def distance_to(box: Ints, width: int, cell: int, eight_way: bool) -> int:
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
    width: int,
    box: Ints,
    prices: Ints,
    cost: Ints,
    heap: Ints,
    log: Ints,
) -> tuple[int, int, int]:
    """Take the cell with the least weighted sum of cost so far and distance left.

    Weights (1, 0) are Dijkstra, (1, 1) A* and (0, 1) greedy. Origins after the first search
    backwards, and then the result is the two cells where the sides best meet.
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
            return HEAP_FULL, NOWHERE, explored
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
            near = cell + offset
            seen = state[near]
            if seen == WALL:
                continue
            if left and (state[cell + left] == WALL or state[cell + right] == WALL):
                continue
            # Searching backwards, the cell that a walker would enter is the one being left.
            price = prices[cell if side else near] if len(prices) else 1
            total = cost[cell] + price * (STRAIGHT if move < 4 else DIAGONAL)
            if seen & DONE:
                if seen & FAR_SIDE != side and total + cost[near] < best:
                    best = total + cost[near]
                    near_end, far_end = (near, cell) if side else (cell, near)
            elif not seen & ARRIVAL or (by_cost and total < cost[near]):
                state[near] = seen & GOAL | side | (FIRST_MOVE + move)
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
            state[cell] |= FIRST_MOVE + heading
            explored += 1
        if logging:
            record(log, TAKE, cell, 0)
    return cell, explored


@Kernel
def fill(state: Ints, moves: Moves, start: int, area: int, log: Ints) -> int:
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
