"""Judging an answer: is it a path, is it a shortest one, and is it the one that was required?"""

import sys
from dataclasses import replace
from functools import cached_property

import numpy as np

from webapp.core.errors import MazeError, quoted
from webapp.core.jit import SMALL_JOB
from webapp.core.maze import Cell, Cells, Maze, named
from webapp.core.search.solve import Search, Solution, path_cost, solve
from webapp.core.search.workspace import CLOCKWISE
from webapp.grading.paths.departures import different, longer, wrong_claim
from webapp.grading.paths.forks import ORDERS, Fork, explains, forks_along
from webapp.grading.paths.ground import NEVER, Ground, Patch, fewest_moves
from webapp.grading.paths.listed import fault_in_list
from webapp.grading.paths.marked import fault_in_marks
from webapp.grading.paths.ordering import path_through
from webapp.grading.statements.statement import Marks, Route
from webapp.grading.verdict import Outcome, Problem, Verdict, misses, undecided, wrong

__all__ = ["ORDERS", "REQUIREMENTS", "Checker"]

REQUIREMENTS = ("shortest", "backtrack", "dfs")
MAX_REMEMBERED = 16  # verdicts on marks
MAX_ENDINGS = 16  # goals tried as the end of one set of marks


class Checker:
    """Judges any number of answers to one maze. It solves the maze only if a verdict needs it."""

    def __init__(self, maze: Maze, search: Search, require: str = "") -> None:
        if require and require not in REQUIREMENTS:
            raise MazeError(
                f"There is no requirement {quoted(require)}. Choose from {', '.join(REQUIREMENTS)}."
            )
        self.maze, self.search, self.require = maze, search, require
        self.ground = Ground(maze, search.diagonal)
        exact = require not in ("", "shortest")
        self._required_order = (search.order or Search(require).method.order) if exact else ""
        self._orders = [*filter(None, [self._required_order or search.order]), *ORDERS]
        self._known: dict[object, Verdict] = {}  # most of a class marks one of a few paths

    @cached_property
    def best(self) -> Solution:
        return solve(self.maze, Search(diagonal=self.search.diagonal))

    @cached_property
    def _least_cost(self) -> float:
        maze = self.maze
        is_plain = maze.costs is None and maze.lattice is None and not self.search.diagonal
        if is_plain and maze.size <= SMALL_JOB and "numba" not in sys.modules:
            return fewest_moves(maze) or 0
        return self.best.cost or 0

    def judge(self, path: Marks | Route) -> Verdict:
        """The verdict on one reading of a path."""
        if isinstance(path, Route):
            verdict = fault_in_list(self.ground, path.cells) or self._true_path(path.cells)
            return replace(verdict, reading=path.reading, cells=path.cells, ordered=True)
        cells = self.ground.cells(np.flatnonzero(path.cells))
        key = np.packbits([path.cells, path.standing]).tobytes(), path.altered, path.breaches
        verdict = self._known.get(key) or self._judge_marks(path)
        if len(self._known) < MAX_REMEMBERED:
            self._known[key] = verdict
        return replace(verdict, reading=path.reading, cells=cells)

    def judge_no_path(self, visits: Cells | None) -> Verdict:
        if self.best.moves is None:
            return Verdict("valid", True)
        problem = wrong_claim(self.ground, self.best, visits, self.search.order or CLOCKWISE)
        return Verdict("invalid", False, problem=problem)

    def _judge_marks(self, marks: Marks) -> Verdict:
        ground, maze = self.ground, self.maze
        if not marks.cells[ground.start]:
            verdict = misses("start", ground.start)
        else:
            patch = Patch(ground, marks.cells | marks.standing)
            goals = np.flatnonzero(ground.goals & (patch.ranks < NEVER))
            farthest = goals[np.argsort(-patch.ranks.flat[goals])][:MAX_ENDINGS]
            endings = (self._judge_ending(patch, marks, ground.cell(goal)) for goal in farthest)
            verdict = min(filter(None, endings), key=_preference, default=None) or fault_in_marks(
                patch, marks, None
            )
        if marks.altered and not (verdict.problem and verdict.problem.kind == "wall"):
            where = f"{'a wall of ' * (maze.lattice is not None)}{named(marks.altered)}"
            message = f"The maze was altered: {where} differs from the original."
            return wrong("altered", message, marks.altered)
        return verdict

    def _judge_ending(self, patch: Patch, marks: Marks, goal: Cell) -> Verdict | None:
        """Judge the marks as a path to one of the goals, if they reach it."""
        whole = marks.cells.copy()
        whole[goal] = True
        if (patch.cells & ~whole).any():
            patch = Patch(self.ground, whole)
        if patch.ranks[goal] == NEVER:
            return None
        blocked = marks.breaches or (marks.cells & self.maze.walls).any()
        places = [] if blocked else path_through(patch, goal, self._orders)
        if places is None:
            return undecided(
                "The marks touch so often that we could not tell whether they make one path."
            )
        if places:
            return self._true_path(self.ground.cells(places))
        return fault_in_marks(patch, marks, goal)

    def _true_path(self, path: Cells) -> Verdict:
        cost, forks = path_cost(self.maze, path), forks_along(self.ground, path)
        passes_goal = self.ground.goals[path[:-1, 0], path[:-1, 1]].any()
        is_the_only = not (forks or passes_goal or self.search.diagonal)
        shortest = is_the_only or cost <= self._least_cost + 1e-6
        order = "" if passes_goal else self._order_that_gives(path, forks)
        problem = self._unmet_requirement(path, shortest, order)
        outcome: Outcome = "invalid" if problem else "valid"
        return Verdict(outcome, shortest, len(path) - 1, cost, problem, order)

    def _order_that_gives(self, path: Cells, forks: set[Fork]) -> str:
        orders = (order for order in self._orders if explains(order, forks))
        if not self.search.diagonal:
            return next(orders, "")
        # Forks overlook ways that begin with a diagonal move, so the order has to be tried.
        order = next(orders, "")
        return order if order and np.array_equal(self._backtracked(order), path) else ""

    def _backtracked(self, order: str) -> Cells:
        return solve(self.maze, Search("backtrack", order, self.search.diagonal)).path

    def _unmet_requirement(self, path: Cells, shortest: bool, order: str) -> Problem | None:
        if self.require == "shortest" and not shortest:
            return longer(self.ground, path, self.best)
        if (wanted := self._required_order) and order != wanted:
            search = f"{Search(self.require).method.label.lower()} with the order {wanted}"
            return different(path, self._backtracked(wanted), search)
        return None


def _preference(verdict: Verdict) -> tuple[int, float]:
    """Where marks could end at several goals, they get the benefit of the doubt."""
    return {True: 0, None: 1, False: 2}[verdict.valid], verdict.cost or np.inf
