"""Verdicts, in plain words."""

from dataclasses import dataclass, replace
from typing import Literal

from webapp.core.errors import counted
from webapp.core.maze import Cell, Cells, named
from webapp.core.search.solve import Solution, cost_text

Outcome = Literal["valid", "invalid", "undecided", "unreadable", "missing"]

_HEADLINES = {
    "invalid": "Not valid",
    "undecided": "Could not decide",
    "unreadable": "Could not read an answer",
    "missing": "No answer",
}


@dataclass(frozen=True)
class Problem:
    kind: str
    message: str
    cell: Cell | None = None
    before: Cell | None = None  # where the fault is a move, the cell that it leaves


@dataclass(frozen=True, eq=False)
class Verdict:
    """What an answer is worth. Only "valid" and "invalid" are marks; the rest need a person.

    `moves`, `cost` and `shortest` describe any true path, even one that fails a requirement.
    """

    outcome: Outcome
    shortest: bool | None = None  # with costs, cheapest
    moves: int | None = None
    cost: float | None = None
    problem: Problem | None = None
    order: str = ""  # a neighbour order with which backtracking gives this very path
    reading: str = ""
    cells: Cells | None = None  # the answer, to be drawn; some may be off the grid
    ordered: bool = False  # whether `cells` are in the order walked
    visits: Cells | None = None  # the cells of a visit log, in order and all on the grid

    @property
    def valid(self) -> bool | None:
        return {"valid": True, "invalid": False}.get(self.outcome)

    @property
    def headline(self) -> str:
        if self.problem and self.problem.kind == "crash":
            return "The program crashed"
        if not self.valid:
            return _HEADLINES[self.outcome]
        if self.moves is None:
            return "Valid: the maze has no solution"
        length = length_of(self.moves, self.cost)
        return (
            f"Valid and shortest: {length}" if self.shortest else f"Valid, not shortest: {length}"
        )

    @property
    def undrawn(self) -> "Verdict":
        """Without the answer's cells, which a table of many has no use for."""
        return replace(self, cells=None, visits=None)

    def remarks(self, best: Solution) -> list[str]:
        """The sentences that go under the headline."""
        remarks = [self.problem.message] if self.problem else []
        if self.valid and not self.shortest and best.moves is not None:
            remarks.append(f"The best takes {length_of(best.moves, best.cost)}.")
        if self.order:
            remarks.append(f"This is what backtracking gives with the order {self.order}.")
        return [*remarks, self.reading] if self.reading else remarks


MISSING = Verdict("missing", problem=Problem("missing", "Nothing was handed in."))


def length_of(moves: int, cost: float | None) -> str:
    """Write "38 moves" or, where the cost differs, "38 moves, cost 52"."""
    if cost is None or cost == moves:
        return counted(moves, "move")
    return f"{counted(moves, 'move')}, cost {cost_text(cost)}"


def unreadable(message: str) -> Verdict:
    return Verdict("unreadable", problem=Problem("unreadable", message))


def undecided(message: str) -> Verdict:
    return Verdict("undecided", problem=Problem("undecided", message))


def wrong(kind: str, message: str, cell: Cell | None = None, before: Cell | None = None) -> Verdict:
    return Verdict("invalid", False, problem=Problem(kind, message, cell, before))


def gap(cell: Cell) -> Verdict:
    return wrong("gap", f"The path has a gap at {named(cell)}.", cell)


def crosses(cell: Cell) -> Verdict:
    return wrong("wall", f"The path crosses a wall at {named(cell)}.", cell)


def crosses_between(before: Cell, cell: Cell) -> Verdict:
    message = f"The path crosses the wall between {named(before)} and {named(cell)}."
    return wrong("wall", message, cell, before)


def dead_end(cell: Cell) -> Verdict:
    hint = "Unmark a cell when you back out of it."
    return wrong("dead-end", f"A dead end is left marked at {named(cell)}. {hint}", cell)


def misses(end: str, cell: Cell) -> Verdict:
    return wrong("end", f"The path misses the {end}: {named(cell)} is not on it.", cell)


def cuts(before: Cell, after: Cell, cell: Cell, allowed: bool) -> Verdict:
    """`allowed` says that diagonal moves are, so this one must have brushed a wall."""
    move = f"from {named(before)} to {named(after)}"
    how = "cuts the corner of a wall" if allowed else "moves diagonally"
    return wrong("diagonal", f"The path {how} {move}.", cell, before)
