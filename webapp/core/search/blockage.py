"""Why a maze has no path, and what would give it one."""

from dataclasses import dataclass

import numpy as np

from webapp.core.errors import counted
from webapp.core.jit import Ints, Kernel
from webapp.core.maze import Cell, Cells, Mask, Maze, cell_at, mask_of, named
from webapp.core.openings import doors, is_walled, ring
from webapp.core.search.kernels import ARRIVAL, DONE, FIRST_MOVE, GOAL, NOWHERE, ORIGIN, WALL, Moves
from webapp.core.search.workspace import Workspace

TOLL = DONE  # the flag on a cell that costs one to enter


@Kernel
def _least_tolls(state: Ints, moves: Moves, start: int, now: Ints, later: Ints) -> int:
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
        for move, (offset, side, _) in enumerate(moves):
            near = cell + offset
            if state[near] & ARRIVAL or state[cell + side] == WALL:
                continue
            state[near] |= FIRST_MOVE + 2 * move
            if state[near] & TOLL:
                later[postponed] = near
                postponed += 1
            else:
                now[tail] = near
                tail += 1
    return NOWHERE


def cheapest_route(
    walls: Mask, tolls: Mask, start: Cell, goals: tuple[Cell, ...], lattice: Mask | None = None
) -> Cells:
    """The path round `walls` that enters the fewest of `tolls`; empty if there is none."""
    space = Workspace(walls, goals, lattice=lattice)
    space.grid |= (tolls & ~walls).view(np.uint8) * np.uint8(TOLL)
    now, later = space.buffer(), space.buffer()
    end = _least_tolls(space.state, space.moves, space.index(start), now, later)
    return space.cells(space.path_to(end, now))


def walls_in_the_way(maze: Maze) -> Cells:
    """The fewest walls whose removal connects the ends, as places in `maze.blocks`."""
    ends, fixed = [maze.require_start(), *maze.goals], np.zeros_like(maze.blocks)
    if maze.lattice is not None:
        ends = [(2 * row + 1, 2 * col + 1) for row, col in ends]
        fixed[::2, ::2] = fixed[ring(fixed.shape)] = True  # no way leads through a post, or outside
    route = cheapest_route(fixed, maze.blocks, ends[0], tuple(ends[1:]))
    blocking: Cells = route[maze.blocks[route[:, 0], route[:, 1]]]
    return blocking


@dataclass(frozen=True, eq=False)
class Blockage:
    reachable: Mask
    walls: Cells  # for rooms, places on the lattice
    diagonal: bool = False  # solvable by slipping between two walls' corners
    inverted: bool = False
    other_ends: tuple[Cell, Cell] | None = None
    unit: str = "cell"

    @property
    def reached(self) -> int:
        return int(np.count_nonzero(self.reachable))

    @property
    def listed_walls(self) -> Cells:
        """The walls as users count: each a cell, or the two rooms that it parts.

        A room that is itself solid is given twice.
        """
        if self.unit == "cell":
            return self.walls
        return np.stack([(self.walls - 1) // 2, self.walls // 2], axis=1)

    @property
    def summary(self) -> str:
        listed = ", ".join(map(_wall_name, self.listed_walls[:4]))
        return (
            f"The start reaches {counted(self.reached, self.unit)}. "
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


def _wall_name(wall: Cells) -> str:
    first, second = (named(cell_at(wall.reshape(-1, 2), index)) for index in (0, -1))
    return first if first == second else f"between {first} and {second}"


def explain(maze: Maze) -> Blockage:
    """Examine a maze that has no path."""
    space = Workspace.of(maze)
    space.flood(maze.require_start())
    is_grid = maze.lattice is None
    return Blockage(
        space.seen(),
        walls_in_the_way(maze),
        is_grid and _solvable_past_corners(maze),
        is_grid and _solvable_inverted(maze),
        _connected_openings(maze),
        maze.unit,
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
    ways_in = list(dict.fromkeys(door[0] for door in doors(maze)))
    space = Workspace.of(maze, ways_in)
    queue = space.buffer()
    for door, index in zip(ways_in, space.goals, strict=True):
        space.state[index] = 0
        end, _ = space.spread(index, queue)
        if end != NOWHERE:
            return door, ways_in[space.goals.index(end)]
    return None
