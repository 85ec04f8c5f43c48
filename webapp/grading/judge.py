"""Judging an answer: is it a path, is it a shortest one, and where does it first go wrong?"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import permutations

import numpy as np

from webapp.core.errors import MazeError, counted, quoted
from webapp.core.maze import Cell, Cells, Mask, Maze, cell_at, first_cell, mask_of, named
from webapp.core.search import kernels
from webapp.core.search.blockage import cheapest_route
from webapp.core.search.solve import Search, cost_of, solve
from webapp.core.search.workspace import DIAGONAL_STEPS, Workspace, steps_in
from webapp.grading.one_path import MAX_THREADED_CELLS, can_thread
from webapp.grading.verdict import (
    Answer,
    Marks,
    Problem,
    Route,
    Verdict,
    crosses,
    cuts,
    dead_end,
    gap,
    misses,
    undecided,
    wrong,
)

REQUIREMENTS = ("shortest", "backtrack", "dfs")
ORDERS = tuple(dict.fromkeys(["RLDU", "RDLU", *map("".join, permutations("UDLR"))]))


def _fingerprint(cells: Cells, cols: int) -> int:
    return hash(np.sort(cells[:, 0].astype(np.int64) * cols + cells[:, 1]).tobytes())


class Checker:
    """Judges any number of answers to one maze."""

    def __init__(self, maze: Maze, search: Search, require: str = "") -> None:
        if require and require not in REQUIREMENTS:
            raise MazeError(
                f"There is no requirement {quoted(require)}. Choose from {', '.join(REQUIREMENTS)}."
            )
        search = Search(diagonal=search) if isinstance(search, bool) else search
        self.maze, self.search, self.require = maze, search, require
        self.diagonal = search.diagonal
        self.start = maze.require_start()
        self.best = solve(maze, Search(diagonal=self.diagonal))
        self._goals = mask_of(maze.goals, maze.walls.shape)

    def judge(self, readings: Iterable[Answer]) -> Verdict:
        """An answer is right if any reading is; otherwise the likeliest, the first, speaks."""
        verdicts = []
        for answer in readings:
            verdict = replace(self._verdict(answer), reading=answer.reading)
            if verdict.valid:
                return verdict
            verdicts.append(verdict)
        return next((verdict for verdict in verdicts if verdict.valid is None), verdicts[0])

    def _verdict(self, answer: Answer) -> Verdict:
        if isinstance(answer, Route):
            return replace(self._judge_route(answer.cells), cells=answer.cells, ordered=True)
        if isinstance(answer, Marks):
            cells = np.argwhere(answer.cells).astype(np.int32)
            return replace(self._judge_marks(answer), cells=cells)
        if self.best.moves is None:
            return Verdict("valid", True)
        length = counted(self.best.moves, "move")
        return wrong(
            "claim", f"The answer says there is no solution, but there is one of {length}."
        )

    def _valid(self, cells: Cells, cost: float) -> Verdict:
        order, _ = self._backtracking.get(_fingerprint(cells, self.maze.cols), ("", 0))
        shortest, moves = cost <= (self.best.cost or 0) + 1e-6, len(cells) - 1
        verdict = Verdict("valid", shortest, moves, cost if cost < np.inf else None, order=order)
        if self.require == "shortest":
            met = shortest
        elif self.require:
            wanted = solve(self.maze, replace(self.search, algorithm=self.require)).path
            met = _fingerprint(wanted, self.maze.cols) == _fingerprint(cells, self.maze.cols)
        if self.require and not met:
            kind = "longer" if self.require == "shortest" else "different"
            problem = Problem(kind, f"This is not the path that {self.require} gives.")
            return replace(verdict, outcome="invalid", problem=problem)
        return verdict

    @cached_property
    def _backtracking(self) -> dict[int, tuple[str, float]]:
        """The order and cost of each path that backtracking gives."""
        known: dict[int, tuple[str, float]] = {}
        for order in ORDERS:
            path = solve(self.maze, Search("backtrack", order, self.diagonal)).path
            known.setdefault(_fingerprint(path, self.maze.cols), (order, cost_of(path)))
        return known

    def _judge_route(self, cells: Cells) -> Verdict:
        if cell_at(cells, 0) != self.start:
            return misses("start", self.start)
        seen, before = {self.start}, self.start
        for row, col in cells[1:].tolist():
            if fault := self._fault_in_step(before, (row, col), seen):
                return fault
            before = (row, col)
            seen.add(before)
        if not self._goals[before]:
            passed = next((goal for goal in self.maze.goals if goal in seen), None)
            if passed:
                return wrong("end", f"The path runs on past the goal {named(passed)}.", passed)
            return misses("goal", self.best.goal or self.maze.goals[0])
        return self._valid(cells, cost_of(cells))

    def _fault_in_step(self, before: Cell, cell: Cell, seen: set[Cell]) -> Verdict | None:
        down, across = cell[0] - before[0], cell[1] - before[1]
        if not self.maze.contains(cell):
            return wrong("wall", f"The path leaves the grid after {named(before)}.", before)
        if self.maze.walls[cell]:
            return crosses(cell)
        if cell in seen:
            return dead_end(before)
        if abs(down) + abs(across) == 1:
            return None
        if abs(down) == abs(across) == 1:
            sides = [
                s for s in ((cell[0], before[1]), (before[0], cell[1])) if self.maze.is_open(s)
            ]
            if self.diagonal and len(sides) == 2:
                return None
            return cuts(before, cell, sides[0] if len(sides) == 1 else cell)
        if any((cell[0] + dr, cell[1] + dc) in seen for dr, dc in steps_in("RDLU", False)):
            return dead_end(before)
        bridge = solve(replace(self.maze, start=before, goals=(cell,))).path
        return gap(cell_at(bridge, 1) if len(bridge) else cell)

    def _judge_marks(self, answer: Marks) -> Verdict:
        marked = answer.cells
        if (crossed := marked & self.maze.walls).any():
            cells = np.argwhere(crossed)
            order = self._walk_order(marked)[crossed]
            return crosses(cell_at(cells, int(order.argmin())))
        if answer.altered:
            message = f"The maze was altered: {named(answer.altered)} differs from the original."
            return wrong("altered", message, answer.altered)
        if not marked[self.start]:
            return misses("start", self.start)
        verdicts = []
        for goal, whole in self._endings(marked):
            verdicts.append(self._judge_cells(whole, goal))
            if verdicts[-1].valid is not False:
                return verdicts[-1]
        return verdicts[0] if verdicts else self._first_break(marked)

    def _walk_order(self, marked: Mask) -> Cells:
        """Each cell's rank in a spread from the start over the marks; unreached ones come last."""
        space = Workspace(~marked, diagonal=self.diagonal)
        space.state[space.index(self.start)] = 0
        reached = space.cells(space.flood(self.start))
        order = np.full(marked.shape, marked.size, np.int32)
        order[reached[:, 0], reached[:, 1]] = np.arange(len(reached))
        return order

    def _workspace_over(self, marked: Mask, goals: Iterable[Cell] = ()) -> Workspace:
        """A workspace where only marked cells can be entered, but only walls have corners."""
        space = Workspace(self.maze.walls, goals, diagonal=self.diagonal)
        space.grid[~marked & ~self.maze.walls] = kernels.FILLED
        return space

    def _endings(self, marked: Mask) -> Iterator[tuple[Cell, Mask]]:
        """Each goal that the marks lead to, with the cells that would then make the path."""
        standing = self._goals if self.maze.style.goal else self._goals & marked
        space = self._workspace_over(marked | standing)
        reached = space.cells(space.flood(self.start))
        goals = reached[standing[reached[:, 0], reached[:, 1]]]
        for index in range(min(len(goals), 16)):
            whole = marked.copy()
            whole[cell_at(goals, index)] = True
            if self._workspace_over(whole, [cell_at(goals, index)]).reaches_goal(self.start):
                yield cell_at(goals, index), whole

    def _judge_cells(self, marked: Mask, goal: Cell) -> Verdict:
        """Judge marks that do join the start to the goal."""
        cells = np.argwhere(marked).astype(np.int32)
        space = self._workspace_over(marked, [goal])
        queue = space.buffer()
        direct = space.cells(space.path_to(space.spread(space.index(self.start), queue)[0], queue))
        if len(direct) == len(cells):
            return self._valid(cells, cost_of(direct))
        if known := self._backtracking.get(_fingerprint(cells, self.maze.cols)):
            return self._valid(cells, known[1])
        order = self._walk_order(marked)
        space = self._workspace_over(marked, [goal])
        kernels.fill_dead_ends(space.state, space.offsets, space.index(self.start), space.log)
        stray = marked & (order == marked.size)
        spurs = marked & (space.grid == kernels.FILLED) & ~stray
        if stray.any() and not spurs.any():
            cell = first_cell(stray)
            return wrong(
                "dead-end", f"{named(cell)} is marked but is not joined to the path.", cell
            )
        threaded = False if spurs.any() else self._thread(cells, goal)
        if threaded:
            return self._valid(cells, np.inf)
        if threaded is None:
            message = "The marks touch so often that we could not tell whether they make one path."
            return undecided(message)
        extra = spurs if spurs.any() else marked & ~mask_of(direct, marked.shape)
        return dead_end(cell_at(np.argwhere(extra), int(order[extra].argmin())))

    def _thread(self, cells: Cells, goal: Cell) -> bool | None:
        if goal == self.start:
            return False
        if not self.diagonal:
            # A path alternates colours on a chequerboard, which fixes how many it has of each.
            colours = 1 - 2 * (cells.sum(axis=1) % 2)
            if colours.sum() != 1 - sum(self.start) % 2 - sum(goal) % 2:
                return False
            followed = solve(self.maze, Search("wall-follower")).path
            if _fingerprint(followed, self.maze.cols) == _fingerprint(cells, self.maze.cols):
                return True
        if len(cells) > MAX_THREADED_CELLS:
            return None
        index = {(row, col): number for number, (row, col) in enumerate(cells.tolist())}
        onwards = ((0, 1), (1, 0), *(DIAGONAL_STEPS[:2] if self.diagonal else ()))
        links = [
            (number, index[row + down, col + across])
            for (row, col), number in index.items()
            for down, across in onwards
            if (row + down, col + across) in index
            and not (self.maze.walls[row + down, col] or self.maze.walls[row, col + across])
        ]
        return can_thread(len(index), links, index[self.start], index[goal])

    def _first_break(self, marked: Mask) -> Verdict:
        """Judge marks that do not join the start to a goal."""
        reached = self._walk_order(marked) < marked.size
        route = cheapest_route(self.maze.walls, ~marked, self.start, self.maze.goals)
        on_path = marked[route[:, 0], route[:, 1]]
        if not len(route):
            goal = self.maze.goals[0]
            return wrong("end", f"The path misses the goal {named(goal)}: no path exists.", goal)
        step = int(on_path.argmin())
        missing = cell_at(route, step)
        if not on_path[step:].any():
            return misses("goal", missing)
        beyond = np.pad(marked & ~reached, 1)
        for down, across in DIAGONAL_STEPS:
            rows, cols = reached.shape
            slips = reached & beyond[1 + down : 1 + down + rows, 1 + across : 1 + across + cols]
            if slips.any():
                before = first_cell(slips)
                after = (before[0] + down, before[1] + across)
                corner = missing in ((before[0], after[1]), (after[0], before[1]))
                if corner or not on_path[step + 1]:
                    return cuts(before, after, missing if corner else after)
        return gap(missing)
