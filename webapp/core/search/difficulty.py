"""What makes a maze hard."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from webapp.core.jit import Ints, Kernel
from webapp.core.maze import Cells, Maze, mask_of
from webapp.core.search.kernels import DONE, GOAL, WALL, Moves
from webapp.core.search.solve import Search, solve
from webapp.core.search.workspace import Workspace


@dataclass(frozen=True)
class Difficulty:
    moves: int | None
    dead_ends: int
    junctions: int
    unique: bool | None


@Kernel
def _has_detour(state: Ints, moves: Moves, path: Ints, stack: Ints) -> bool:
    """Whether a branch off a path of fewest moves rejoins it elsewhere or finds another goal."""
    for step in range(len(path) - 1):
        root = path[step]
        stack[0] = root
        depth = 1
        while depth:
            depth -= 1
            cell = stack[depth]
            for offset, side, _ in moves:
                near = cell + offset
                if side and state[cell + side] == WALL:
                    continue
                if not state[near]:
                    state[near] = WALL
                    stack[depth] = near
                    depth += 1
                elif state[near] == GOAL or (state[near] == DONE and root != cell and root != near):
                    return True
    return False


def _is_only_route(maze: Maze, path: Cells) -> bool:
    space = Workspace.of(maze, maze.goals)
    indices = ((path[:, 0] + 1) * space.width + path[:, 1] + 1).astype(np.int32)
    space.state[indices] = DONE
    return not _has_detour(space.state, space.moves, indices, space.buffer())


def _ways_out(maze: Maze) -> NDArray[np.uint8]:
    free = ~maze.walls
    across, down = free[:, :-1] & free[:, 1:], free[:-1] & free[1:]
    if maze.lattice is not None:
        across &= ~maze.lattice[1::2, 2:-1:2]
        down &= ~maze.lattice[2:-1:2, 1::2]
    ways = np.zeros(maze.shape, np.uint8)
    for part, links in (
        (ways[:, :-1], across),
        (ways[:, 1:], across),
        (ways[:-1], down),
        (ways[1:], down),
    ):
        part += links.view(np.uint8)
    return ways


def difficulty(maze: Maze) -> Difficulty:
    """Count over four-way moves. The ends are never dead ends."""
    ways = _ways_out(maze)
    dead_ends = int(np.count_nonzero((ways == 1) & ~mask_of(maze.ends, ways.shape)))
    junctions = int(np.count_nonzero(ways > 2))
    solution = None if maze.missing_ends else solve(maze)
    if solution is None or solution.moves is None:
        return Difficulty(None, dead_ends, junctions, None)
    direct = solution if maze.costs is None else solve(maze, Search("bfs"))
    return Difficulty(solution.moves, dead_ends, junctions, _is_only_route(maze, direct.path))
