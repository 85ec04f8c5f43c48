"""Finding a known maze in a table of symbols, by where its walls are."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from webapp.core.legend import FLOOR
from webapp.core.maze import Cell, Mask, Maze
from webapp.grading.statements.printout import Span
from webapp.grading.statements.tables import MAX_PITCH, PAIR, Points, Symbols, Table

LINES = "+-|" + "".join(map(chr, range(0x2500, 0x2580)))
FEW_WALLS = 6  # with fewer, other text can fit them by chance
MAX_WINDOWS = 8  # tried for each layout of a table

_DECORATION = " []|│║"
_NEVER_CELLS = ",;\t\"'"
_USUAL_WALLS = tuple("#█X⬛")
_MARK_WORDS = {*"xXoOPpSsEeGgvAB", "True", "False", "true", "false"}


@dataclass(frozen=True, eq=False)
class Printing:
    """The maze as it was printed. A `sketch` shows only the path, against a plain ground."""

    points: Points
    walls: Mask  # for a sketch, all of the ground
    span: Span
    misfit: int  # the cells that are wall in only one of the printing and the maze
    sketch: bool = False
    padding: int = 0  # characters taken for spacing, before the first cell and after it
    altered: Cell | None = None  # a room, one of whose thin walls differs
    breaches: tuple[tuple[Cell, Cell], ...] = ()  # pairs of rooms whose wall is marked over


def tolerance(walls: Mask) -> float:
    """How many cells may differ in what is still a printing of these walls."""
    return max(1, min(walls.size / 8, np.count_nonzero(walls) / 2))


def holds(points: Points, symbols: str) -> Mask:
    if len(symbols) > 8:
        return np.isin(points, list(map(ord, symbols)))
    mask = np.zeros(points.shape, np.bool_)
    for symbol in symbols:
        mask |= points == ord(symbol)
    return mask


def tally(points: Points) -> dict[int, int]:
    """Characters and their counts, commonest first."""
    if points.size and (points == points.flat[0]).all():
        return {int(points.flat[0]): points.size}
    found, counts = np.unique(points, return_counts=True)
    return dict(sorted(zip(found.tolist(), counts.tolist(), strict=True), key=lambda n: -n[1]))


def best_tops(shown: Mask, walls: Mask, step: int = 1, among: Mask | None = None) -> list[int]:
    """The lines of `shown` from which a sample of the rows of `walls` fit best, later ones first.

    Rows lie `step` lines apart, and all of them must be `among` the lines given.
    """
    places = len(shown) - step * (len(walls) - 1)
    tops = np.arange(places)[::-1]
    if among is not None:
        refused = np.concatenate([[0], np.cumsum(~among)])
        tops = tops[refused[tops + len(walls)] == refused[tops]]
    if len(tops) > 1:
        misfits = np.zeros(places, np.intp)
        for row in range(0, len(walls), len(walls) // 16 + 1):
            misfits += (shown[step * row : step * row + places] != walls[row]).sum(axis=1)
        tops = tops[np.argsort(misfits[tops], kind="stable")[:MAX_WINDOWS]]
    return list(tops.tolist())


class Finder:
    """Looks for one maze, printed a cell to a symbol."""

    def __init__(self, maze: Maze, symbols: Symbols) -> None:
        self.maze, self.symbols = maze, symbols
        self.own_walls = symbols.row([symbol.text for symbol in maze.legend if symbol.wall])
        markers = [marker for marker in (maze.style.start, maze.style.goal) if marker]
        self.own = symbols.row([symbol.text for symbol in maze.legend] + markers)
        self.wall_count = int(np.count_nonzero(maze.walls))
        self.tolerance = tolerance(maze.walls)
        # Blanks at the end of a line may be gone, but each row still reaches its last wall.
        trailing = np.where(maze.walls.any(axis=1), maze.walls[:, ::-1].argmax(axis=1), maze.cols)
        self.shortest = maze.cols - int(trailing.max())
        if self.shortest < maze.cols:
            self.shortest = max(0, self.shortest - 1)  # that wall may be marked over with a blank

    def printings(self, table: Table) -> Iterator[Printing]:
        layouts = list(self._layouts(table))
        if not layouts:
            return
        rows, cols = self.maze.shape
        longest = max(len(row.text) for row in table.rows)
        points = table.points(max(longest, *(left + pitch * (cols + 1) for left, pitch in layouts)))
        ink, usable = ~holds(points, _DECORATION), []
        for left, pitch in layouts:
            columns = slice(left, left + pitch * cols, pitch)
            clean = _decorated_only(points, ink, columns, self.own_walls + "#█")
            if bytes([True] * rows) in clean.tobytes():
                usable.append((columns, clean))
        if not usable:
            return
        for walls in self._wall_symbols(points, np.any([clean for _, clean in usable], axis=0)):
            shown, exact = holds(points, walls), 0
            for columns, clean in usable:
                for top in best_tops(shown[:, columns], self.maze.walls, among=clean):
                    if found := self._printing(table, points, shown, top, columns, walls):
                        exact += not (found.misfit or found.sketch)
                        yield found
            if self.wall_count >= FEW_WALLS and (exact + 1) * self.maze.rows > len(table.rows):
                return

    def _layouts(self, table: Table) -> Iterator[tuple[int, int]]:
        """Each margin and pitch at which enough lines have the length of a row."""
        if len(table.rows) < self.maze.rows:
            return
        lengths = np.array([len(row.text.rstrip()) for row in table.rows])
        filled = [row.text for row in table.rows if row.text.strip()]
        margins = sorted(len(text) - len(text.lstrip(_DECORATION)) for text in filled) or [0]
        margin = margins[len(margins) * 3 // 4]
        widest = lengths.max() // (self.shortest - 1) if self.shortest > 1 else MAX_PITCH
        for pitch in range(1, min(MAX_PITCH, widest) + 1 if table.pitched else 2):
            nearest, farthest = margins[0] - 2 * pitch, min(margin, margins[0] + 8) + pitch
            for left in sorted({0, *range(max(0, nearest), farthest + 1)}):
                least = left + pitch * (self.shortest - 1) + 1 if self.shortest else 0
                fitting = (lengths >= least) & (lengths <= left + pitch * (self.maze.cols + 1) + 2)
                if np.count_nonzero(fitting) >= self.maze.rows - (self.maze.rows > 3):
                    yield left, pitch

    def _wall_symbols(self, points: Points, lines: Mask) -> Iterator[str]:
        """The maze's own, then whatever the program may have drawn walls with instead."""
        yield self.own_walls
        if not self.wall_count:  # a step's number may be the symbol for a wall
            yield ""
        sample = points[np.flatnonzero(lines)[:: len(points) // 64 + 1]]
        common = [
            s for s in map(chr, tally(sample)) if s not in (self.own_walls, *_NEVER_CELLS, " ")
        ]
        yield from dict.fromkeys([*common[:4], *(s for s in _USUAL_WALLS if s in common)])
        if sum(symbol in LINES for symbol in common) > 1:
            yield LINES

    def _printing(
        self, table: Table, points: Points, shown: Mask, top: int, columns: slice, walls: str
    ) -> Printing | None:
        maze, lines = self.maze, slice(top, top + self.maze.rows)
        cells, drawn = points[lines, columns], shown[lines, columns]
        misfit = int(np.count_nonzero(drawn != maze.walls))
        sketch = not self._fits(cells, drawn, walls, misfit)
        if sketch and not self._is_sketch(cells, drawn):
            return None
        rows = table.rows[lines]
        if all(PAIR.fullmatch(row.text) for row in rows) and (
            misfit or not holds(cells, self.own + " ").all()
        ):
            return None  # a list of cells, one to a line
        if not self._are_cells(cells, drawn, misfit):
            return None
        span = rows[0].span[0], rows[-1].span[1]
        return Printing(cells, drawn, span, misfit, sketch, columns.start + columns.step - 1)

    def _fits(self, cells: Points, drawn: Mask, walls: str, misfit: int) -> bool:
        """A path may run over many walls, but it adds none."""
        adds_walls = bool(misfit and (drawn & ~self.maze.walls).any())
        if self.wall_count >= FEW_WALLS:
            return misfit <= (self.tolerance if adds_walls else self.wall_count / 2)
        if not walls:
            return int(np.count_nonzero(holds(cells, self.own_walls))) == 1
        if walls != self.own_walls:
            return bool(drawn.any()) and not (adds_walls or (misfit and walls not in _USUAL_WALLS))
        if adds_walls:
            return self.wall_count > 1 and misfit <= self.tolerance
        # With no wall to be seen, floor in a wall's place means that only the path is shown.
        floors = " " if drawn.any() else " " + self.symbols[self.maze.floor_symbol]
        is_marked_over = not holds(cells[self.maze.walls & ~drawn], floors).any()
        return not misfit or bool(is_marked_over and holds(cells, self.own).any())

    def _is_sketch(self, cells: Points, ground: Mask) -> bool:
        maze = self.maze
        if ground[maze.require_start()] or not ground.any():
            return False
        if np.count_nonzero(maze.walls & ~ground) > max(1, self.wall_count / 2):
            return False
        inner = ~ground
        inner[tuple(np.transpose(maze.ends))] = False
        marks = tally(cells[inner])
        return len(marks) == 1 and ord(" ") not in marks

    def _are_cells(self, cells: Points, walls: Mask, misfit: int) -> bool:
        """Whether what stands between the walls could be floor and marks, rather than text."""
        strange = set(map(chr, tally(cells[~(walls | holds(cells, self.own))])))
        if strange & set(_NEVER_CELLS):
            return False
        texts = [self.symbols.text(ord(symbol)) for symbol in strange]
        letters = {text for text in texts if any(map(str.isalpha, text))} - _MARK_WORDS
        if self.wall_count >= FEW_WALLS:
            return len(letters) <= 8 or not misfit
        odd = any(
            text in "[]{}()|" or (len(text) > 1 and not text.lstrip("-").isalnum())
            for text in texts
        )
        # Blanks may only be the end of a short line, where a marker should be.
        start = self.maze.require_start()
        has_marker = self.maze.style.start and self.maze.cells[start] == FLOOR
        blank_marker = has_marker and cells[start] == ord(" ")
        is_one_column = self.maze.cols > 1 and holds(cells[:, 1:], " ").all()  # a move to a line
        return not (letters or odd or blank_marker or is_one_column)


def _decorated_only(lines: Points, spare: Mask, columns: slice, walls: str) -> Mask:
    """The lines whose `spare` ink, outside their cells, is only a frame or part of a wide cell."""
    spare = spare.copy()
    spare[:, columns] = False
    if not spare.any():
        return np.ones(len(lines), np.bool_)
    cells, pitch = lines[:, columns], columns.step
    for offset in (*range(1 - pitch, 0), *range(1, pitch)):
        first = int(columns.start + offset < 0)
        beside = np.s_[:, columns.start + offset + first * pitch : columns.stop + offset : pitch]
        spare[beside] &= lines[beside] != cells[:, first:]
    # A maze with no outer wall may be printed with one, on both sides.
    if columns.start >= pitch:
        sides = [columns.start - pitch, columns.stop]
        framed = holds(lines[:, sides], walls).all(axis=1)
        for side in sides:
            spare[framed, side : side + pitch] &= ~holds(lines[framed, side : side + pitch], walls)
    return np.asarray(~spare.any(axis=1))
