"""Against other libraries. Those that take a weight array or a grid get it ready made, untimed."""

import io
import random
from dataclasses import replace
from functools import partial
from itertools import product

import dijkstra3d
import numpy as np
import pyastar2d
import tcod.path
from mazelib.generate.BacktrackingGenerator import BacktrackingGenerator
from mazelib.generate.BinaryTree import BinaryTree
from mazelib.generate.Division import Division
from mazelib.generate.Kruskal import Kruskal
from mazelib.generate.Prims import Prims
from mazelib.generate.Wilsons import Wilsons
from scipy.sparse import csgraph, csr_array
from w9_pathfinding.envs import DiagonalMovement, Grid
from w9_pathfinding.pf import BFS, AStar, BiBFS

from tests.benchmarks.measure import (
    SEED,
    as_rooms,
    file_of,
    maze_of,
    milliseconds,
    race,
    scaled,
    table,
    terrain_of,
)
from tests.helpers import SHARED
from webapp.core import Maze, Recipe, Search, generate, solve
from webapp.core.search.solve import cost_of, path_cost
from webapp.formats import read_maze
from webapp.web.hosting.warmup import warm_up

SIDE, LARGE = scaled(1001), scaled(4001)
MAZELIB = {
    "backtracker": BacktrackingGenerator,
    "prim": Prims,
    "kruskal": Kruskal,
    "wilson": Wilsons,
    "division": Division,
    "binary-tree": BinaryTree,
}


def sparse_graph(walls, diagonal=False):
    free, index = ~walls, np.arange(walls.size, dtype=np.int32).reshape(walls.shape)
    links = [
        (free[:, :-1] & free[:, 1:], index[:, :-1], index[:, 1:], 1),
        (free[:-1] & free[1:], index[:-1], index[1:], 1),
    ]
    if diagonal:
        square = free[:-1, :-1] & free[1:, 1:] & free[:-1, 1:] & free[1:, :-1]
        links.append((square, index[:-1, :-1], index[1:, 1:], 2**0.5))
        links.append((square, index[:-1, 1:], index[1:, :-1], 2**0.5))
    tails = np.concatenate([tail[mask] for mask, tail, _, _ in links])
    heads = np.concatenate([head[mask] for mask, _, head, _ in links])
    costs = np.concatenate([np.full(mask.sum(), cost, float) for mask, _, _, cost in links])
    graph = csr_array((costs, (tails, heads)), (walls.size, walls.size))
    return graph + graph.T


def scipy_path(maze, graph, search):
    start, cell = (row * maze.cols + col for row, col in (maze.start, maze.goals[0]))
    before, path = search(graph, start, return_predecessors=True)[1], []
    while cell >= 0:
        path.append(cell)
        cell = before[cell]
    return path[::-1]


def scipy_dijkstra(graph, start, **options):
    return csgraph.dijkstra(graph, indices=start, **options)


def tcod_path(maze, costs, diagonal=0):
    finder = tcod.path.Pathfinder(tcod.path.SimpleGraph(cost=costs, cardinal=70, diagonal=diagonal))
    finder.add_root(maze.start)
    return finder.path_to(maze.goals[0])


def w9_path(maze, finder):
    return np.fliplr(finder.find_path(maze.start[::-1], maze.goals[0][::-1]))


def w9_grid(walls, **options):
    return Grid(np.where(walls, -1, 1).tolist(), **options)


def weighing_peers(maze):
    costs = (~maze.walls if maze.costs is None else maze.costs).astype(np.int8)
    weights = np.where(maze.walls, np.inf, costs).astype(np.float32)
    ends, columns = maze.ends, np.asfortranarray(weights)
    return {
        "pyastar2d": lambda: pyastar2d.astar_path(weights, *ends),
        "dijkstra3d": lambda: dijkstra3d.dijkstra(columns, *ends, connectivity=4, compass=True),
        "tcod": lambda: tcod_path(maze, costs),
    }


def four_way_peers(maze):
    grid, ends = w9_grid(maze.walls), [end[::-1] for end in maze.ends]
    return weighing_peers(maze) | {
        "SciPy": lambda: scipy_path(maze, sparse_graph(maze.walls), csgraph.breadth_first_order),
        "w9 BFS": partial(BFS(grid).find_path, *ends),
        "w9 BiBFS": partial(BiBFS(grid).find_path, *ends),
    }


def independent_backtracker(side, seed):
    """The textbook recursive backtracker, sharing neither code nor dice with ours."""
    dice, walls = random.Random(seed), np.ones((side, side), bool)
    unseen = set(product(range(1, side, 2), repeat=2)) - {(1, 1)}
    stack, walls[1, 1] = [(1, 1)], False
    while stack:
        row, col = stack[-1]
        around = ((row, col + 2), (row, col - 2), (row + 2, col), (row - 2, col))
        if choices := [room for room in around if room in unseen]:
            room = dice.choice(choices)
            walls[room] = walls[(row + room[0]) // 2, (col + room[1]) // 2] = False
            unseen.remove(room)
            stack.append(room)
        else:
            stack.pop()
    return Maze(walls, (1, 1), ((side - 2, side - 2),))


def timed(maze, peers, rounds=1):
    """Our time, then each peer's. Ours is too short to trust from one run."""
    ours = {"Ours": partial(solve, maze)}
    times = race(ours | peers, rounds)
    return [min(times.pop("Ours"), race(ours, 3)["Ours"]), *times.values()]


def summary(times):
    """Mean times over some mazes, the ratio of ours to the fastest, and that for the worst maze."""
    means = np.mean(times, axis=0).tolist()
    worst = min(min(theirs) / ours for ours, *theirs in times)
    return *means, f"{min(means[1:]) / means[0]:.1f}x", f"{worst:.1f}x"


def shortest():
    names = four_way_peers(maze_of("loops", 5))
    row = table("Grid to path, mean ms of CPU", "Grid", "Ours", *names, "Ratio", "Worst seed")

    def report(name, mazes, rooms=False):
        times = []
        for maze in mazes:
            if rooms:  # the peers know no thin walls, so they get the lattice as a grid
                maze = replace(maze, start=(1, 1), goals=((maze.rows - 2, maze.cols - 2),))
            ours, peers = as_rooms(maze) if rooms else maze, four_way_peers(maze)
            assert len(peers["pyastar2d"]()) - 1 == solve(ours).moves * (1 + rooms)
            times.append(timed(ours, peers))
        row(name, *summary(times))

    for name in MAZELIB:
        report(f"{name} {SIDE}²", (generate(Recipe(SIDE, SIDE, name, SEED + n)) for n in range(3)))
    report(
        f"independent backtracker {SIDE}²",
        (independent_backtracker(SIDE, SEED + n) for n in range(4)),
    )
    report(f"loops {SIDE}²", (maze_of("loops", SIDE, n) for n in range(4)))
    for kind in ("perfect", "loops"):
        report(
            f"{SIDE // 2}² rooms, {kind}", (maze_of(kind, SIDE, n) for n in range(3)), rooms=True
        )
    report(f"field {SIDE}², 40 seeds", (maze_of("field", SIDE, n) for n in range(40)))
    for kind in ("perfect", "loops"):
        report(f"{kind} {LARGE}²", [maze_of(kind, LARGE)])


def terrain():
    names = weighing_peers(maze_of("loops", 5))
    row = table("Costs from 1 to 9, ms of CPU", "Terrain", "Ours", *names, "Ratio")
    for side, kind in product((SIDE, LARGE), ("noise", "hills", "loops")):
        maze = terrain_of(kind, side)
        peers = weighing_peers(maze)
        assert path_cost(maze, peers["pyastar2d"]()) == solve(maze).cost
        row(f"{kind} {side}²", *summary([timed(maze, peers, 2 if side == SIDE else 1)])[:-1])


def diagonal():
    if not SHARED.is_dir():
        print("\nThe Moving AI maps are not in ../shared/data, so diagonal moves were not timed.")
        return
    row = table(
        "Diagonal moves, ms of CPU a scenario", "Map", "Ours", "Fastest optimal peer", "Ratio"
    )
    for file in sorted((SHARED / "movingai").glob("*.map")):
        base = read_maze(file.read_bytes()).maze
        lines = file.with_suffix(".map.scen").read_text().splitlines()[1::4]
        cases = [[float(word) for word in line.split()[4:]] for line in lines]
        mazes = [
            replace(base, start=(int(y1), int(x1)), goals=((int(y2), int(x2)),))
            for x1, y1, x2, y2, _ in cases
        ]
        ours = race({"": lambda ms=mazes: [solve(m, Search(diagonal=True)) for m in ms]}, 3)[""]
        # The longest trips soon show which peers cut corners, or do not find the best path.
        published = [case[4] for case in cases[-8:]]
        peers = {
            name: lambda peer=peer, ms=mazes: list(map(peer, ms))
            for name, peer in eight_way_peers(base).items()
            if np.allclose([cost_of(peer(maze)) for maze in mazes[-8:]], published, 1e-5)
        }
        optimal = race(peers, 1)
        name = min(optimal, key=optimal.get)
        theirs = f"{name} {optimal[name] / len(mazes):.2f}"
        row(file.stem, f"{ours / len(mazes):.2f}", theirs, f"{optimal[name] / ours:.1f}x")


def eight_way_peers(base):
    weights = np.where(base.walls, np.inf, 1).astype(np.float32)
    graph, costs = sparse_graph(base.walls, diagonal=True), (~base.walls).astype(np.int8)
    grid = w9_grid(
        base.walls,
        diagonal_movement=DiagonalMovement.only_when_no_obstacle,
        diagonal_movement_cost_multiplier=2**0.5,
    )
    return {
        "w9 A*": partial(w9_path, finder=AStar(grid)),
        "pyastar2d": lambda m: pyastar2d.astar_path(weights, *m.ends, allow_diagonal=True),
        "dijkstra3d": lambda m: dijkstra3d.dijkstra(weights, *m.ends, connectivity=8),
        "tcod": lambda m: tcod_path(m, costs, 99),
        "SciPy": lambda m: np.column_stack(np.divmod(scipy_path(m, graph, scipy_dijkstra), m.cols)),
    }


def reading():
    maze = maze_of("loops", SIDE)
    data = file_of(maze, " ")

    def theirs():
        weights = np.where(np.loadtxt(io.BytesIO(data)), np.inf, 1).astype(np.float32)
        return pyastar2d.astar_path(weights, *maze.ends)

    ours, peer = milliseconds(lambda: solve(read_maze(data).maze)), milliseconds(theirs)
    row = table("Bytes to path, ms", "File", "Ours", "loadtxt + pyastar2d", "Ratio")
    row(f"spaced {SIDE}², loops", ours, peer, f"{peer / ours:.1f}x")


def generators():
    row = table("Generating, ms", "Generator", "101²", "mazelib 101²", "Ratio", "2001²")
    for name, peer in MAZELIB.items():
        ours, large = (
            milliseconds(partial(generate, Recipe(n, n, name, SEED)), 1) for n in (101, 2001)
        )
        theirs = milliseconds(peer(50, 50).generate, 1)
        row(name, f"{ours:.2f}", theirs, f"{theirs / ours:,.0f}x", large)


def run(_):
    warm_up()
    shortest()
    terrain()
    diagonal()
    reading()
    generators()
