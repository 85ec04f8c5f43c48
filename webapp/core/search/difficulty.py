"""What makes a maze hard."""

from dataclasses import dataclass

import numpy as np

from webapp.core.jit import Ints, Kernel
from webapp.core.maze import Cells, Maze, mask_of
from webapp.core.search.kernels import DONE, GOAL, WALL
from webapp.core.search.solve import solve
from webapp.core.search.workspace import Workspace


@dataclass(frozen=True)
class Difficulty:
    moves: int | None
    dead_ends: int
    junctions: int
    unique: bool | None


@Kernel
def _has_detour(state: Ints, offsets: Ints, path: Ints, stack: Ints) -> bool:
    """Whether a side branch off a shortest path rejoins it elsewhere or finds another goal."""
    for step in range(len(path) - 1):
        root = path[step]
        stack[0] = root
        depth = 1
        while depth:
            depth -= 1
            cell = stack[depth]
            for move in range(4):
                near = cell + offsets[move]
                if not state[near]:
                    state[near] = WALL
                    stack[depth] = near
                    depth += 1
                elif state[near] == GOAL or (state[near] == DONE and root != cell and root != near):
                    return True
    return False


def _is_only_route(maze: Maze, path: Cells) -> bool:
    space = Workspace(maze.walls, maze.goals)
    indices = ((path[:, 0] + 1) * space.width + path[:, 1] + 1).astype(np.int32)
    space.state[indices] = DONE
    return not _has_detour(space.state, space.offsets, indices, space.buffer())


def difficulty(maze: Maze) -> Difficulty:
    """Count over four-way moves. The ends are never dead ends."""
    free = np.pad(~maze.walls, 1).view(np.uint8)
    ways = (free[:-2, 1:-1] + free[2:, 1:-1] + free[1:-1, :-2] + free[1:-1, 2:]) * free[1:-1, 1:-1]
    dead_ends = int(np.count_nonzero((ways == 1) & ~mask_of(maze.ends, ways.shape)))
    junctions = int(np.count_nonzero(ways > 2))
    solution = None if maze.missing_ends else solve(maze)
    if solution is None or solution.moves is None:
        return Difficulty(None, dead_ends, junctions, None)
    return Difficulty(solution.moves, dead_ends, junctions, _is_only_route(maze, solution.path))
