"""The loops that carve perfect mazes.

Each works on a flat grid of odd size, `width` wide, that starts as all wall. Rooms lie at odd rows
and columns, with a door between each two. The dice use only whole numbers below 2**63, so a seed
gives the same maze on every platform, compiled or not.
"""

from webapp.core.jit import Ints, SlowKernel, helper

OPEN, SOLID, QUEUED = 0, 1, 2
NO_ROOM = -1


@helper
def roll(dice: Ints, sides: int) -> int:
    """A number below `sides`: a 32-bit counter, scrambled."""
    bits = (dice[0] + 0x9E3779B9) & 0xFFFFFFFF
    dice[0] = bits
    bits = ((bits ^ bits >> 16) * 0x21F0AAAD) & 0xFFFFFFFF
    bits = ((bits ^ bits >> 15) * 0x735A2D97) & 0xFFFFFFFF
    return (bits ^ bits >> 15) * sides >> 32


@helper
def next_room(size: int, width: int, room: int, way: int) -> int:
    """The room to the right, below, to the left or above, or NO_ROOM past the edge."""
    if way & 1:
        near = room + (2 * width if way == 1 else -2 * width)
        return near if 0 < near < size else NO_ROOM
    col = room % width + (2 if way == 0 else -2)
    return room + (2 if way == 0 else -2) if 0 < col < width else NO_ROOM


@helper
def any_room(grid: Ints, width: int, dice: Ints) -> int:
    row = 2 * roll(dice, len(grid) // width // 2) + 1
    return row * width + 2 * roll(dice, width // 2) + 1


@helper
def any_neighbour(grid: Ints, width: int, dice: Ints, room: int, kind: int) -> int:
    """One of the neighbouring rooms of that kind, each as likely; or NO_ROOM."""
    chosen, count = NO_ROOM, 0
    for way in range(4):
        near = next_room(len(grid), width, room, way)
        if near != NO_ROOM and grid[near] == kind:
            count += 1
            if roll(dice, count) == 0:
                chosen = near
    return chosen


@SlowKernel
def shuffle(items: Ints, dice: Ints) -> None:
    for last in range(len(items) - 1, 0, -1):
        other = roll(dice, last + 1)
        items[last], items[other] = items[other], items[last]


@SlowKernel
def scatter(grid: Ints, dice: Ints, per_thousand: int) -> None:
    """Make each cell a wall by chance."""
    for cell in range(len(grid)):
        grid[cell] = SOLID if roll(dice, 1000) < per_thousand else OPEN


@SlowKernel
def backtracker(grid: Ints, width: int, dice: Ints, stack: Ints) -> None:
    stack[0] = any_room(grid, width, dice)
    grid[stack[0]] = OPEN
    depth = 1
    while depth:
        room = stack[depth - 1]
        near = any_neighbour(grid, width, dice, room, SOLID)
        if near == NO_ROOM:
            depth -= 1
        else:
            grid[near] = grid[(room + near) // 2] = OPEN
            stack[depth] = near
            depth += 1


@SlowKernel
def prim(grid: Ints, width: int, dice: Ints, frontier: Ints) -> None:
    frontier[0] = any_room(grid, width, dice)
    count = 1
    while count:
        pick = roll(dice, count)
        room = frontier[pick]
        count -= 1
        frontier[pick] = frontier[count]
        inside = any_neighbour(grid, width, dice, room, OPEN)
        grid[room] = OPEN
        if inside != NO_ROOM:
            grid[(room + inside) // 2] = OPEN
        for way in range(4):
            near = next_room(len(grid), width, room, way)
            if near != NO_ROOM and grid[near] == SOLID:
                grid[near] = QUEUED
                frontier[count] = near
                count += 1


@helper
def leader(leaders: Ints, group: int) -> int:
    while leaders[group] != group:
        leaders[group] = leaders[leaders[group]]
        group = leaders[group]
    return group


@SlowKernel
def kruskal(grid: Ints, width: int, doors: Ints, leaders: Ints) -> None:
    """Open each of the shuffled doors whose rooms are not yet joined."""
    for index in range(len(doors)):
        door = doors[index]
        row, col = divmod(door, width)
        across = row & 1
        before = (row - 1) // 2 * (width // 2) + (col - 1) // 2
        first = leader(leaders, before)
        second = leader(leaders, before + (1 if across else width // 2))
        if first != second:
            leaders[max(first, second)] = min(first, second)
            grid[door] = OPEN


@SlowKernel
def wilson(grid: Ints, width: int, dice: Ints, exits: Ints) -> None:
    """Walk at random until the maze is met. Keeping only each room's last exit erases loops."""
    grid[any_room(grid, width, dice)] = OPEN
    for row in range(width, len(grid) - width, 2 * width):
        for first in range(row + 1, row + width, 2):
            room = first
            while grid[room] == SOLID:
                near = next_room(len(grid), width, room, roll(dice, 4))
                if near != NO_ROOM:
                    exits[room] = near
                    room = near
            room = first
            while grid[room] == SOLID:
                grid[room] = grid[(room + exits[room]) // 2] = OPEN
                room = exits[room]


@SlowKernel
def division(grid: Ints, width: int, dice: Ints, stack: Ints) -> None:
    """Split chambers, each held as its first and last room, leaving one door in each split."""
    stack[0], stack[1] = width + 1, len(grid) - width - 2
    depth = 2
    while depth:
        depth -= 2
        first, last = stack[depth], stack[depth + 1]
        tall, wide = (last // width - first // width) // 2, (last % width - first % width) // 2
        if not tall or not wide:
            for cell in range(first, last + 1, width if tall else 1):
                grid[cell] = OPEN
            continue
        if tall > wide or (tall == wide and roll(dice, 2)):
            through, along, length, breadth = width, 1, tall, wide
        else:
            through, along, length, breadth = 1, width, wide, tall
        wall = first + (2 * roll(dice, length) + 1) * through
        grid[wall + 2 * roll(dice, breadth + 1) * along] = OPEN
        stack[depth + 1] = wall - through + 2 * breadth * along
        stack[depth + 2], stack[depth + 3] = wall + through, last
        depth += 4


@SlowKernel
def binary_tree(grid: Ints, width: int, dice: Ints, _: Ints) -> None:
    for row in range(width, len(grid) - width, 2 * width):
        for room in range(row + 1, row + width, 2):
            grid[room] = OPEN
            can_rise, can_go_left = row > width, room > row + 1
            if can_rise and (not can_go_left or roll(dice, 2)):
                grid[room - width] = OPEN
            elif can_go_left:
                grid[room - 1] = OPEN
