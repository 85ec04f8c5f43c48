"""Why a maze has no path, and what would give it one."""

from dataclasses import dataclass

import numpy as np

from webapp.core.errors import counted
from webapp.core.jit import Ints, Kernel
from webapp.core.maze import Cell, Cells, Mask, Maze, cell_at, mask_of, named
from webapp.core.openings import is_walled, openings, ring
from webapp.core.search.kernels import ARRIVAL, DONE, FIRST_MOVE, GOAL, NOWHERE, ORIGIN
from webapp.core.search.workspace import Workspace

TOLL = DONE  # the flag on a cell that costs one to enter


@Kernel
def _least_tolls(state: Ints, offsets: Ints, start: int, now: Ints, later: Ints) -> int:
    """Breadth first, finishing all that is free to reach before paying one more toll."""
    state[start] |= ORIGIN
    now[0] = start
    head, tail, postponed = 0, 1, 0
    while head < tail or postponed:
        if head == tail:
            now, later = later, now
            head, tail, postponed = 0, postponed, 0
        cell = now[head]
        head += 1
        if state[cell] & GOAL:
            return cell
        for move in range(4):
            near = cell + offsets[move]
            if state[near] & ARRIVAL:
                continue
            state[near] |= FIRST_MOVE + move
            if state[near] & TOLL:
                later[postponed] = near
                postponed += 1
            else:
                now[tail] = near
                tail += 1
    return NOWHERE


def cheapest_route(walls: Mask, tolls: Mask, start: Cell, goals: tuple[Cell, ...]) -> Cells:
    """The path round `walls` that enters the fewest of `tolls`; empty if there is none."""
    space = Workspace(walls, goals)
    space.grid |= (tolls & ~walls).view(np.uint8) * np.uint8(TOLL)
    now, later = space.buffer(), space.buffer()
    end = _least_tolls(space.state, space.offsets, space.index(start), now, later)
    return space.cells(space.path_to(end, now))


def walls_in_the_way(maze: Maze) -> Cells:
    """The fewest walls whose removal connects the ends."""
    route = cheapest_route(np.zeros_like(maze.walls), maze.walls, maze.require_start(), maze.goals)
    blocking: Cells = route[maze.walls[route[:, 0], route[:, 1]]]
    return blocking


@dataclass(frozen=True, eq=False)
class Blockage:
    reachable: Mask
    walls: Cells
    diagonal: bool  # solvable by slipping between two walls' corners
    inverted: bool
    other_ends: tuple[Cell, Cell] | None

    @property
    def reached(self) -> int:
        return int(np.count_nonzero(self.reachable))

    @property
    def summary(self) -> str:
        listed = ", ".join(named(cell_at(self.walls, n)) for n in range(min(len(self.walls), 4)))
        return (
            f"The start reaches {counted(self.reached, 'cell')}. "
            f"Opening {counted(len(self.walls), 'wall')} would connect the ends: "
            f"{listed}{', …' if len(self.walls) > 4 else '.'}"
        )

    @property
    def hints(self) -> dict[str, str]:
        hints = {}
        if self.other_ends:
            first, second = map(named, self.other_ends)
            hints["openings"] = f"There is a path between two other openings, {first} and {second}."
        if self.diagonal:
            hints["diagonal"] = (
                "It would be solvable if diagonal moves could slip between two walls' corners."
            )
        if self.inverted:
            hints["inverted"] = "It would be solvable inverted, with walls and open cells swapped."
        return hints


def explain(maze: Maze) -> Blockage:
    """Examine a maze that has no path."""
    space = Workspace(maze.walls)
    space.flood(maze.require_start())
    return Blockage(
        space.seen(),
        walls_in_the_way(maze),
        _solvable_past_corners(maze),
        _solvable_inverted(maze),
        _connected_openings(maze),
    )


def _solvable_past_corners(maze: Maze) -> bool:
    # A legal diagonal move has two straight moves beside it, so it never connects anything new.
    space = Workspace(maze.walls, maze.goals, diagonal=True)
    space.moves = tuple((offset, 0, 0) for offset, _, _ in space.moves)
    return space.reaches_goal(maze.require_start())


def _solvable_inverted(maze: Maze) -> bool:
    walls = ~maze.walls
    if is_walled(maze.walls):
        walls[ring(walls.shape)] = True  # a stroll along the outer wall solves nothing
    walls &= ~mask_of(maze.ends, walls.shape)
    return Workspace(walls, maze.goals).reaches_goal(maze.require_start())


def _connected_openings(maze: Maze) -> tuple[Cell, Cell] | None:
    if not is_walled(maze.walls):
        return None
    doors = [door[0] for door in openings(maze.walls)]
    space = Workspace(maze.walls, doors)
    queue = space.buffer()
    for door, index in zip(doors, space.goals, strict=True):
        space.state[index] = 0
        end, _ = space.spread(index, queue)
        if end != NOWHERE:
            return door, doors[space.goals.index(end)]
    return None
