"""The table of algorithms, which feeds the menus, `--help` and the API."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

from webapp.core.search.methods import (
    Found,
    astar,
    best_first,
    breadth_first,
    depth_first,
    fill_dead_ends,
    follow_wall,
    jump_point,
    shortest,
)
from webapp.core.search.workspace import CLOCKWISE, Workspace

Frontier = Literal["stack", "queue", "priority queue", "none"]


@dataclass(frozen=True)
class Algorithm:
    label: str
    explanation: str
    run: Callable[[Workspace, int], Found]
    frontier: Frontier
    optimal: bool = False  # it finds the best path where every move costs the same
    weighs_costs: bool = False  # and also where they differ
    order: str = CLOCKWISE
    no_diagonals: str = ""  # why `diagonal` means nothing to it
    gives_up: str = ""  # why it can fail on a solvable maze
    plain_grids_only: str = ""  # what it does on terrain and rooms


ALGORITHMS = {
    "shortest": Algorithm(
        "Shortest path",
        "Picks the fastest exact method for this maze.",
        shortest,
        "queue",
        optimal=True,
        weighs_costs=True,
    ),
    "backtrack": Algorithm(
        "Stack backtracking",
        "Pushes the first unvisited neighbour (right, left, down, up) and pops at a dead end.",
        depth_first,
        "stack",
        order="RLDU",
    ),
    "dfs": Algorithm(
        "Depth-first",
        "Goes as deep as it can (right, down, left, up) before it backs up.",
        depth_first,
        "stack",
    ),
    "bfs": Algorithm(
        "Breadth-first",
        "Spreads out from the start one move at a time.",
        breadth_first,
        "queue",
        optimal=True,
    ),
    "astar": Algorithm(
        "A*",
        "Takes the cell with the least cost so far plus distance left.",
        astar,
        "priority queue",
        optimal=True,
        weighs_costs=True,
    ),
    "dijkstra": Algorithm(
        "Dijkstra",
        "Takes the cell that is cheapest to reach from the start.",
        partial(best_first, weights=(1, 0)),
        "priority queue",
        optimal=True,
        weighs_costs=True,
    ),
    "greedy": Algorithm(
        "Greedy best-first",
        "Takes the cell that looks nearest to the goal.",
        partial(best_first, weights=(0, 1)),
        "priority queue",
    ),
    "bidirectional": Algorithm(
        "Bidirectional",
        "Spreads out from both ends until the two searches meet.",
        partial(best_first, weights=(1, 0), from_both_ends=True),
        "priority queue",
        optimal=True,
        weighs_costs=True,
    ),
    "jump-point": Algorithm(
        "Jump point",
        "A* that jumps along straight lines, and stops only where a path may have to turn.",
        jump_point,
        "priority queue",
        optimal=True,
        weighs_costs=True,
        plain_grids_only="Jumps would skip over costs and thin walls, so this search ran as A*.",
    ),
    "wall-follower": Algorithm(
        "Wall follower",
        "Walks with its right hand on the wall.",
        follow_wall,
        "none",
        no_diagonals="its hand would leave the wall",
        gives_up="It went all the way round its wall, which never touches the goal: "
        "the start or the goal is on an island.",
    ),
    "dead-end-fill": Algorithm(
        "Dead-end filling",
        "Fills in every dead end, then takes the fewest moves through what is left.",
        fill_dead_ends,
        "queue",
        optimal=True,
        no_diagonals="a dead end is defined by its four sides",
    ),
}
