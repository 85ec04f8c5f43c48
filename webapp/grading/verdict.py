"""Answers as they were read, and verdicts on them in plain words."""

from dataclasses import dataclass, replace

from webapp.core.errors import counted
from webapp.core.maze import Cell, Cells, Mask, named


@dataclass(frozen=True, eq=False)
class Marks:
    """An answer printed on the grid. Goal markers that were left standing are not in `cells`."""

    cells: Mask
    altered: Cell | None = None
    reading: str = ""


@dataclass(frozen=True, eq=False)
class Route:
    """An answer listed cell by cell."""

    cells: Cells
    reading: str = ""


@dataclass(frozen=True)
class NoSolution:
    reading: str = ""


Answer = Marks | Route | NoSolution


@dataclass(frozen=True)
class Problem:
    kind: str
    message: str
    cell: Cell | None = None


@dataclass(frozen=True, eq=False)
class Verdict:
    """`valid` is None if it could not be decided. `order` is one whose backtracking matches."""

    valid: bool | None
    shortest: bool | None = False
    moves: int | None = None
    problem: Problem | None = None
    order: str = ""
    reading: str = ""
    cells: Cells | None = None  # the answer, to be drawn
    ordered: bool = False

    @property
    def headline(self) -> str:
        if not self.valid:
            return "Could not decide" if self.valid is None else "Not valid"
        if self.moves is None:
            return "Valid: the maze has no solution"
        length = counted(self.moves, "move")
        return (
            f"Valid and shortest: {length}" if self.shortest else f"Valid, not shortest: {length}"
        )

    @property
    def undrawn(self) -> "Verdict":
        """Without the answer's cells, which a table of many has no use for."""
        return replace(self, cells=None)

    def remarks(self, best: int | None) -> list[str]:
        remarks = [self.problem.message] if self.problem else []
        if self.valid and not self.shortest and best is not None:
            remarks.append(f"The best takes {counted(best, 'move')}.")
        if self.order:
            remarks.append(f"This is what backtracking gives with the order {self.order}.")
        return [*remarks, self.reading] if self.reading else remarks


def wrong(kind: str, message: str, cell: Cell | None = None) -> Verdict:
    return Verdict(False, problem=Problem(kind, message, cell))


def gap(cell: Cell) -> Verdict:
    return wrong("gap", f"The path has a gap at {named(cell)}.", cell)


def crosses(cell: Cell) -> Verdict:
    return wrong("wall", f"The path crosses a wall at {named(cell)}.", cell)


def dead_end(cell: Cell) -> Verdict:
    hint = "Unmark a cell when you back out of it."
    return wrong("dead-end", f"A dead end is left marked at {named(cell)}. {hint}", cell)


def misses(end: str, cell: Cell) -> Verdict:
    return wrong("end", f"The path misses the {end}: {named(cell)} is not on it.", cell)


def cuts(before: Cell, after: Cell, cell: Cell) -> Verdict:
    return wrong(
        "diagonal", f"The path moves diagonally from {named(before)} to {named(after)}.", cell
    )
