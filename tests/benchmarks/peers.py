"""Against other libraries. Those that take a weight array get it ready made, untimed."""

import io
from dataclasses import replace
from functools import partial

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

from tests.benchmarks.measure import SEED, file_of, maze_of, milliseconds, table
from tests.helpers import SHARED
from webapp.core import Recipe, Search, generate, solve
from webapp.core.search.solve import cost_of
from webapp.formats import read_maze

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


def four_way_peers(maze):
    weights = np.where(maze.walls, np.inf, 1).astype(np.float32)
    ends, costs = (maze.start, maze.goals[0]), (~maze.walls).astype(np.int8)
    columns = np.asfortranarray(weights)
    return {
        "pyastar2d": lambda: pyastar2d.astar_path(weights, *ends),
        "dijkstra3d": lambda: dijkstra3d.dijkstra(columns, *ends, connectivity=4, compass=True),
        "tcod": lambda: tcod_path(maze, costs),
        "SciPy": lambda: scipy_path(maze, sparse_graph(maze.walls), csgraph.breadth_first_order),
    }


def shortest():
    names = ("pyastar2d", "dijkstra3d", "tcod", "SciPy")
    row = table("Grid to path, mean ms over seeds", "Grid", "Ours", *names, "Ratio", "Worst seed")
    for side, seeds, repeats in ((1001, 10, 2), (4001, 3, 1)):
        for kind in ("perfect", "loops", "field"):
            times = []
            for offset in range(seeds):
                maze = maze_of(kind, side, offset)
                peers = four_way_peers(maze)
                assert len(peers["SciPy"]()) == len(solve(maze).path)
                ours = milliseconds(partial(solve, maze), 3)
                times.append([ours, *(milliseconds(peers[name], repeats) for name in names)])
            means = np.mean(times, axis=0).tolist()
            worst = min(min(theirs) / ours for ours, *theirs in times)
            row(f"{kind} {side}²", *means, f"{min(means[1:]) / means[0]:.1f}x", f"{worst:.1f}x")


def diagonal():
    if not SHARED.is_dir():
        print("\nThe Moving AI maps are not in ../shared/data, so diagonal moves were not timed.")
        return
    row = table("Diagonal moves, ms a scenario", "Map", "Ours", "Fastest optimal peer", "Ratio")
    for file in sorted((SHARED / "movingai").glob("*.map")):
        base = read_maze(file.read_bytes()).maze
        lines = file.with_suffix(".map.scen").read_text().splitlines()[1::4]
        cases = [[float(word) for word in line.split()[4:]] for line in lines]
        mazes = [
            replace(base, start=(int(y1), int(x1)), goals=((int(y2), int(x2)),))
            for x1, y1, x2, y2, _ in cases
        ]
        ours = milliseconds(lambda ms=mazes: [solve(m, Search(diagonal=True)) for m in ms], 3)
        optimal = {
            name: milliseconds(lambda peer=peer, ms=mazes: list(map(peer, ms)), 1)
            for name, peer in eight_way_peers(base).items()
            if np.allclose([cost_of(peer(maze)) for maze in mazes], [c[4] for c in cases], 1e-5)
        }
        name = min(optimal, key=optimal.get)
        theirs = f"{name} {optimal[name] / len(mazes):.2f}"
        row(file.stem, f"{ours / len(mazes):.2f}", theirs, f"{optimal[name] / ours:.1f}x")


def eight_way_peers(base):
    weights = np.where(base.walls, np.inf, 1).astype(np.float32)
    graph, costs = sparse_graph(base.walls, diagonal=True), (~base.walls).astype(np.int8)
    return {
        "pyastar2d": lambda m: pyastar2d.astar_path(weights, *m.ends, allow_diagonal=True),
        "dijkstra3d": lambda m: dijkstra3d.dijkstra(weights, *m.ends, connectivity=8),
        "tcod": lambda m: tcod_path(m, costs, 99),
        "SciPy": lambda m: np.column_stack(np.divmod(scipy_path(m, graph, scipy_dijkstra), m.cols)),
    }


def reading():
    maze = maze_of("loops", 1001)
    data = file_of(maze, " ")

    def theirs():
        weights = np.where(np.loadtxt(io.BytesIO(data)), np.inf, 1).astype(np.float32)
        return pyastar2d.astar_path(weights, *maze.ends)

    ours, peer = milliseconds(lambda: solve(read_maze(data).maze)), milliseconds(theirs)
    row = table("Bytes to path, ms", "File", "Ours", "loadtxt + pyastar2d", "Ratio")
    row("spaced 1001², loops", ours, peer, f"{peer / ours:.1f}x")


def generators():
    row = table("Generating, ms", "Generator", "201²", "mazelib 201²", "Ratio", "2001²")
    for name, peer in MAZELIB.items():
        ours, large = (
            milliseconds(partial(generate, Recipe(n, n, name, SEED)), 3) for n in (201, 2001)
        )
        theirs = milliseconds(peer(100, 100).generate, 1)
        row(name, f"{ours:.2f}", theirs, f"{theirs / ours:,.0f}x", large)


def run(_):
    shortest()
    diagonal()
    reading()
    generators()
