"""What the choices along a true path show, without searching the maze again.

At a fork, some other move would also have led to a goal, without returning to the path so far.
Backtracking takes the first such move in its order, so the forks tell which orders give this path.
A path with no fork is the only one, and so the shortest.
"""

from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from webapp.core.maze import Cells, Maze
from webapp.core.search.workspace import CLOCKWISE
from webapp.grading.paths.ground import SIDES, Ground, directions

ORDERS = tuple(dict.fromkeys(["RLDU", "RDLU", *map("".join, permutations("UDLR"))]))

Fork = tuple[str, str]  # the move taken (a letter, or "" for a diagonal) and one passed over


def forks_along(ground: Ground, path: Cells) -> set[Fork]:
    """Only the straight moves that were passed over are found."""
    places, taken = ground.places(path), directions(path)
    regions = _regions(ground.maze, path).reshape(-1)
    # Each cell of the path is a region too. A region leads as far as the last cell that it adjoins.
    count = int(regions.max()) + 1
    regions[places] = count + np.arange(len(path))
    leads_to = np.concatenate([np.full(count, -1), np.arange(len(path))])
    exits, beside = ground.exits.flat[places], []
    for bit, side in enumerate(SIDES):
        steps = np.flatnonzero(exits >> bit & 1)
        near = regions[places[steps] + ground.place(side)]
        np.maximum.at(leads_to, near[near < count], steps[near < count])
        beside.append((steps, near))
    holding_goals = regions[ground.goals.reshape(-1)]
    leads_to[holding_goals[holding_goals < count]] = len(path)
    forks = set()
    for bit, (steps, near) in enumerate(beside):
        moves = taken[steps[(leads_to[near] > steps) & (steps < len(taken))]]
        forks |= {(CLOCKWISE[move : move + 1], CLOCKWISE[bit]) for move in set(moves.tolist())}
    return {(move, other) for move, other in forks if move != other}


def explains(order: str, forks: set[Fork]) -> bool:
    return all(move and order.index(move) < order.index(other) for move, other in forks)


def _regions(maze: Maze, path: Cells) -> NDArray[np.int32]:
    """A number for each area of open cells that the path leaves."""
    import cv2

    free = ~maze.blocks
    cells = np.s_[:, :] if maze.lattice is None else np.s_[1::2, 1::2]
    free[cells][path[:, 0], path[:, 1]] = False
    if maze.lattice is not None:
        free[::2, ::2] = False
    labels = cv2.connectedComponents(free.view(np.uint8), connectivity=4)[1]
    return np.ascontiguousarray(labels[cells], np.int32)
