"""New mazes: the table of generators, and the recipe that names one maze for good."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from math import ceil

import numpy as np
from numpy.typing import NDArray

from webapp.core.errors import MazeError, TooLargeError, quoted
from webapp.core.generators import carvers
from webapp.core.jit import Kernel
from webapp.core.limits import MAX_CELLS, check_size, expect_work
from webapp.core.maze import Mask, Maze
from webapp.core.search.blockage import cheapest_route
from webapp.core.search.solve import solve
from webapp.core.search.workspace import Indices, Workspace

Dice = NDArray[np.int64]
Grid = NDArray[np.uint8]

MAX_GENERATED_SIDE = 10_001  # a random walk along a thin maze takes the square of its length
MAX_SET = 200
MAX_SET_CELLS = 10_000_000
MAX_SET_WANDERING = 500_000_000  # steps of Wilson's walks: some seconds
OBSTACLES_PER_THOUSAND = 300


def _shut_doors(grid: Grid, dice: Dice) -> Indices:
    """The walls that part two rooms, shuffled."""
    doors = np.zeros_like(grid)
    doors[1::2, 2:-1:2] = doors[2:-1:2, 1::2] = 1
    shut = np.flatnonzero(doors & grid).astype(np.int32)
    carvers.shuffle(shut, dice)
    return shut


def _carve(kernel: Kernel[None], grid: Grid, dice: Dice, steps: int = 0) -> None:
    kernel(grid.reshape(-1), grid.shape[1], dice, np.empty(grid.size, np.int32), size=steps)


def _wandering(rows: int, cols: int) -> int:
    """About how many steps Wilson's walks take to find their way along a maze, however thin."""
    return max(rows, cols) ** 2 // 2


def _wilson(grid: Grid, dice: Dice) -> None:
    _carve(carvers.wilson, grid, dice, grid.size + _wandering(*grid.shape))


def _kruskal(grid: Grid, dice: Dice) -> None:
    grid[1::2, 1::2] = carvers.OPEN
    leaders = np.arange(grid[1::2, 1::2].size, dtype=np.int32)
    carvers.kruskal(grid.reshape(-1), grid.shape[1], _shut_doors(grid, dice), leaders)


@dataclass(frozen=True)
class Generator:
    label: str
    explanation: str
    carve: Callable[[Grid, Dice], None] | None  # None: not a maze of rooms and doors


GENERATORS = {
    "backtracker": Generator(
        "Backtracker",
        "Long winding corridors with few branches.",
        partial(_carve, carvers.backtracker),
    ),
    "prim": Generator(
        "Prim", "Many short dead ends that fan out from one spot.", partial(_carve, carvers.prim)
    ),
    "kruskal": Generator("Kruskal", "Short dead ends, evenly spread.", _kruskal),
    "wilson": Generator("Wilson", "Every possible maze is equally likely.", _wilson),
    "division": Generator(
        "Recursive division",
        "Chambers within chambers, with long straight walls.",
        partial(_carve, carvers.division),
    ),
    "binary-tree": Generator(
        "Binary tree",
        "Easy: every room opens upwards or to the left.",
        partial(_carve, carvers.binary_tree),
    ),
    "obstacles": Generator("Random obstacles", "An open field with scattered walls.", None),
}


@dataclass(frozen=True)
class Recipe:
    """`loops` is the share of the inner walls that is knocked through afterwards."""

    rows: int
    cols: int
    generator: str = "backtracker"
    seed: int = 0
    loops: float = 0.0
    unsolvable: bool = False

    def __post_init__(self) -> None:
        if self.generator not in GENERATORS:
            raise MazeError(
                f"There is no generator {quoted(self.generator)}. "
                f"Choose from {', '.join(GENERATORS)}."
            )
        if min(self.rows, self.cols) < 3:
            raise MazeError("A generated maze needs at least 3 rows and 3 columns.")
        if max(self.rows, self.cols) > MAX_GENERATED_SIDE:
            raise TooLargeError(
                f"A generated maze has at most {MAX_GENERATED_SIDE:,} rows or columns."
            )
        if not 0 <= self.loops <= 1:
            raise MazeError("loops is a fraction from 0 to 1, such as 0.1.")

    @property
    def wandering(self) -> int:
        """The steps that making this maze takes beyond those for its cells."""
        return _wandering(self.rows, self.cols) if self.generator == "wilson" else 0


def generate(recipe: Recipe, max_cells: int = MAX_CELLS) -> Maze:
    """A walled maze of exactly the size asked, entered at the top left and left bottom right."""
    check_size(recipe.rows, recipe.cols, max_cells)
    expect_work(recipe.rows * recipe.cols + recipe.wandering)
    digest = hashlib.sha256(str(recipe.seed).encode()).digest()
    dice = np.array([int.from_bytes(digest[:4])], np.int64)
    carve = GENERATORS[recipe.generator].carve
    maze = _corridors(recipe, dice, carve) if carve else _obstacles(recipe, dice)
    return _severed(maze) if recipe.unsolvable else maze


def _corridors(recipe: Recipe, dice: Dice, carve: Callable[[Grid, Dice], None]) -> Maze:
    rows, cols = (recipe.rows - 1) | 1, (recipe.cols - 1) | 1
    grid = np.ones((rows, cols), np.uint8)
    carve(grid, dice)
    if recipe.loops:
        doors = _shut_doors(grid, dice)
        grid.reshape(-1)[doors[: ceil(recipe.loops * len(doors))]] = carvers.OPEN
    grid[1, 0] = grid[-2, -1] = carvers.OPEN
    # An even size doubles the last wall.
    walls = np.pad(grid, ((0, recipe.rows - rows), (0, recipe.cols - cols)), "edge")
    return Maze(walls, (1, 0), ((rows - 2, recipe.cols - 1),))


def _obstacles(recipe: Recipe, dice: Dice) -> Maze:
    grid = np.empty((recipe.rows - 2, recipe.cols - 2), np.uint8)
    carvers.scatter(grid.reshape(-1), dice, round(OBSTACLES_PER_THOUSAND * (1 - recipe.loops)))
    inner = grid.view(np.bool_)
    far_corner = (recipe.rows - 3, recipe.cols - 3)
    route = cheapest_route(np.zeros_like(inner), inner, (0, 0), (far_corner,))
    inner[route[:, 0], route[:, 1]] = False
    walls = np.pad(grid, 1, constant_values=carvers.SOLID)
    walls[1, 0] = walls[-2, -1] = carvers.OPEN
    return Maze(walls, (1, 0), ((recipe.rows - 2, recipe.cols - 1),))


def _severed(maze: Maze) -> Maze:
    """Wall off each place where the start's half of the maze meets the goal's."""
    path = solve(maze).path
    row, col = path[len(path) // 2]
    space = Workspace(maze.walls, [(row, col)])
    half = space.flood(maze.require_start())
    nearer = np.zeros(len(space.state), np.bool_)
    nearer[half] = True
    near: Mask = nearer.reshape(-1, space.width)[1:-1, 1:-1]
    beyond = Workspace(maze.walls | near)
    beyond.flood(maze.goals[0])
    far = np.pad(beyond.seen(), 1)
    touching = far[:-2, 1:-1] | far[2:, 1:-1] | far[1:-1, :-2] | far[1:-1, 2:]
    return replace(maze, cells=maze.cells | (near & touching))


def check_set(recipe: Recipe, count: int) -> None:
    """Refuse a set that is too much work, and announce the work of one that is not."""
    if count < 1:
        raise MazeError("A set needs at least one maze.")
    if count * recipe.rows * recipe.cols > MAX_SET_CELLS:
        raise TooLargeError(f"A set holds up to {MAX_SET_CELLS:,} cells in all.")
    if count * recipe.wandering > MAX_SET_WANDERING:
        raise TooLargeError(
            f"Wilson is slow on long mazes, so a set of this length holds up to "
            f"{MAX_SET_WANDERING // recipe.wandering}. Choose fewer, or another generator."
        )
    expect_work(count * (recipe.rows * recipe.cols + recipe.wandering))


def generate_set(recipe: Recipe, count: int) -> Iterator[tuple[Recipe, Maze]]:
    """`count` different mazes, from the recipe's seed upwards."""
    if count > MAX_SET:
        raise TooLargeError(f"A set holds up to {MAX_SET} mazes.")
    check_set(recipe, count)
    made: set[Maze] = set()
    tries = min(3 * count + 20, MAX_SET_WANDERING // max(recipe.wandering, 1))
    for seed in range(recipe.seed, recipe.seed + tries):
        variant = replace(recipe, seed=seed)
        maze = generate(variant)
        if maze not in made:
            made.add(maze)
            yield variant, maze
            if len(made) == count:
                return
    raise MazeError(
        f"This recipe gave only {len(made)} different mazes. Choose a larger size or fewer loops."
    )
