"""Which cells of a printed maze are marked as the path."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

import numpy as np

from webapp.core.maze import Mask, Maze, first_cell, mask_of
from webapp.core.meaning import symbols_of
from webapp.grading.paths.ground import SIDES, shifted
from webapp.grading.statements.colours import is_colour
from webapp.grading.statements.printings import LINES, Printing, holds, tally, tolerance
from webapp.grading.statements.statement import Marks
from webapp.grading.statements.tables import Points, Symbols

FLOORS = " .0_·-⬜□░"  # what programs print for open floor
MAX_KINDS = 4  # of mark, that are tried apart

_POINTERS = "<>^vVUDLRNSEW↑↓←→↗↘↙↖⬆⬇⬅➡▲▼◀▶►◄/\\" + LINES


class Marking(NamedTuple):
    readings: list[Marks]  # each way to take its symbols as the path, likeliest first
    marked: bool  # if not, the readings count only where they make a path
    is_map: bool = False  # numbers that repeat, as distances from the start do


class Marker:
    """Reads printings of one maze."""

    def __init__(self, maze: Maze, symbols: Symbols) -> None:
        self.maze, self.symbols = maze, symbols
        grid = symbols_of(maze)
        texts = [grid.texts[code] for code in range(len(grid.texts))]
        self.own: Points = np.array([ord(symbols[text]) for text in texts], np.uint32)[grid.codes]
        self.floor = symbols[maze.floor_symbol]
        self.goals = mask_of(maze.goals, maze.shape)
        self.ends = mask_of(maze.ends, maze.shape)
        self.markers = grid.codes >= len(maze.legend)

    def marking(self, printing: Printing) -> Marking:
        """Cells that differ from the maze's own are marks, but for those of a new floor symbol."""
        maze, points = self.maze, printing.points
        if self._has_a_step_like_a_wall(printing):
            printing = replace(printing, walls=printing.walls & maze.walls)
        inner = ~printing.walls & ~self.ends
        kept = (points == self.own)[printing.walls & maze.walls]
        own_walls = bool(kept.all() and (kept.size or maze.lattice is not None))
        changed = inner & (points != self.own)
        own_floor = self.floor
        if not own_walls and self._has_new_floor(points[changed], inner & ~changed):
            changed |= inner & (points == ord(own_floor))
            own_floor = ""
        keeps_floor = bool((inner & ~changed).any())
        present = "".join(map(chr, tally(points[changed & ~maze.walls])))
        if printing.sketch or (len(present) == 1 and not keeps_floor and not own_walls):
            return self._sketch(printing)
        floors = "" if keeps_floor else "".join(s for s in present if self._is_floor(s))[:1]
        marks = "".join(symbol for symbol in present if symbol not in floors)
        sunk = "".join(map(chr, tally(points[changed & maze.walls])))
        marks += "".join(s for s in sunk if s not in marks + floors + own_floor)
        options = [(selection, floors + own_floor) for selection in self._selections(marks)]
        if floors == " " and own_walls:  # every open cell is blank or marked as a dead end
            options.append((" ", self.floor))
        elif len(marks) == 1 and marks in FLOORS:  # either symbol could be the floor
            options.append((floors or self.floor, marks))
        readings = [self._marks(printing, *option, len(options) > 1) for option in options]
        if len(readings) > 1 and marks:
            readings.sort(key=lambda reading: _raggedness(reading.cells | reading.standing))
        if not marks and (printing.walls & ~maze.walls).any():  # dead ends may have been walled up
            readings += self._sketch(printing).readings
        numbers = [point for point in marks if self.symbols.text(ord(point)).isdecimal()]
        repeats = np.count_nonzero(holds(points[changed], "".join(numbers))) > len(numbers)
        return Marking(readings, bool(marks), len(numbers) > 3 and bool(repeats))

    def _has_a_step_like_a_wall(self, printing: Printing) -> bool:
        """Where steps are numbered among walls of 1, the first looks like one more wall."""
        added = printing.points[printing.walls & ~self.maze.walls]
        is_numbered = (holds(printing.points, step).sum() == 1 for step in "23")
        return added.tolist() == [ord("1")] and all(is_numbered)

    def _is_floor(self, symbol: str) -> bool:
        return symbol in FLOORS or self.symbols.text(ord(symbol)).lower() == "false"

    def _has_new_floor(self, changed: Points, unchanged: Mask) -> bool:
        """Whether the program has a floor of its own, so that ours may be one of its marks."""
        counts = tally(changed)
        new_floor = max(counts.get(ord(symbol), 0) for symbol in FLOORS)
        kept = int(np.count_nonzero(unchanged))
        return new_floor > kept or (not kept and len(counts) > 2)  # steps numbered in every cell

    def _selections(self, marks: str) -> Iterator[str]:
        """All the marks; then, since some may show dead ends, each kind, and all but each kind."""
        yield marks
        pointers = "".join(symbol for symbol in marks if symbol in _POINTERS)
        numbers = "".join(s for s in marks if self.symbols.text(ord(s)).isdecimal())
        # Arrows make one path between them, and so do numbered steps.
        kinds = [pointers] * (len(pointers) > 1) + [numbers] * (len(numbers) > 2)
        kinds += [symbol for symbol in marks if not any(symbol in kind for kind in kinds)]
        for kind in kinds[:MAX_KINDS] if len(kinds) > 1 else ():
            yield kind
            if len(kinds) > 2:
                yield marks.translate(dict.fromkeys(map(ord, kind)))

    def _marks(self, printing: Printing, marks: str, floors: str, named: bool) -> Marks:
        """The reading in which some symbols mark the path, and others are plain floor."""
        maze, points = self.maze, printing.points
        floors = floors.replace(marks, "") if marks else floors
        is_mark, is_floor = holds(points, marks) & ~printing.walls, holds(points, floors)
        is_own = (points == self.own) & (is_floor | (points != ord(self.floor)))
        if len(marks) > 1:
            is_mark &= ~is_own
        # An end that has a symbol of its own, the maze's or the program's, is on the path.
        flagged = self.ends & ~printing.walls & ~is_floor & (self.markers | ~is_own)
        standing = flagged & self.goals & ~(is_mark & ~is_own)
        standing[maze.require_start()] = False
        changed = (printing.walls & ~maze.walls) | (maze.walls & is_floor & ~printing.walls)
        altered = first_cell(changed) if changed.any() else printing.altered
        how = ""
        if len(marks) == 1 and is_colour(marks):
            how = " by colour"
        elif named and marks == " ":
            how = " by blanks"
        elif named and len(marks) == 1:
            how = f" “{self.symbols.text(ord(marks))}”"
        reading = f"Read as a grid with the path marked{how}."
        return Marks((is_mark | flagged) & ~standing, standing, reading, altered, printing.breaches)

    def _sketch(self, printing: Printing) -> Marking:
        """Two symbols: the path against all else, or just the maze in other symbols."""
        maze, cells = self.maze, ~printing.walls
        standing = cells & self.goals & self.markers & (printing.points == self.own)
        marks = Marks(cells & ~standing, standing, "Read as a grid that shows only the path.")
        if (printing.walls & ~maze.walls).any() or printing.misfit > tolerance(maze.walls):
            return Marking([marks], marked=True)
        texts = {self.symbols.text(point).lower() for point in tally(printing.points[cells])}
        shows_floor = texts & {*FLOORS, self.maze.floor_symbol} or any(
            is_colour(text[0]) for text in texts
        )
        return Marking([] if shows_floor else [marks], marked=False)


def _raggedness(cells: Mask) -> float:
    """The share of cells that do not lie between exactly two others, as those of a line do."""
    neighbours = reduce(np.add, (shifted(cells, *side).view(np.uint8) for side in SIDES))
    return int(np.count_nonzero(cells & (neighbours != 2))) / max(1, int(np.count_nonzero(cells)))
