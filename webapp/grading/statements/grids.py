"""Printed grids: each time that the maze appears in an output, with what is marked on it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain

import numpy as np

from webapp.grading.paths.ground import Ground
from webapp.grading.statements.colours import colours_as_symbols
from webapp.grading.statements.drawings import MAX_WIDTH, RoomFinder
from webapp.grading.statements.labels import label_before
from webapp.grading.statements.marks import Marker, Marking
from webapp.grading.statements.printings import FEW_WALLS, Finder, Printing, tally
from webapp.grading.statements.printout import GARBLED, NOT_UNICODE, Rest, Span, tidied
from webapp.grading.statements.statement import Label, Marks, Shown, Unmarked
from webapp.grading.statements.tables import (
    MAX_MARGIN,
    Symbols,
    Table,
    blocks_in,
    literals_in,
    tables_of,
)

MAX_PRINTINGS = 8  # the last so many are read
MAX_RIVALS = 4  # placings of one printing that fit equally well


class GridReader:
    """Reads the grids in outputs for one maze."""

    def __init__(self, ground: Ground) -> None:
        self.ground, self.maze, self.symbols = ground, ground.maze, Symbols()
        self.marker = Marker(self.maze, self.symbols)
        self.finder: Finder | RoomFinder
        if self.maze.lattice is None:
            self.finder = Finder(self.maze, self.symbols)
            self.shortest, self.distinctive = self.finder.shortest, self.finder.wall_count
        else:
            self.finder = RoomFinder(self.marker)
            self.shortest, self.distinctive = 0, self.maze.size

    def take(self, rest: Rest, coloured: str) -> tuple[list[Shown], list[Unmarked], Rest]:
        """`coloured` is the output with its terminal's colour codes, if it has any."""
        places = self._places(rest.text)
        if coloured:
            walls = "".join(symbol.text for symbol in self.maze.legend if symbol.wall)
            painted = tidied(colours_as_symbols(coloured, walls + "#█,;|+-"))
            for rivals in self._places(painted) if len(painted) == len(rest.text) else ():
                same = (old for old in places if _overlap(old[0].span, rivals[0].span))
                if place := next(same, None):
                    place += rivals
                else:
                    places.append(rivals)
        statements = [self._statement(rivals, rest.text) for rivals in places]
        return (
            [statement for statement in statements if isinstance(statement, Shown)],
            [statement for statement in statements if isinstance(statement, Unmarked)],
            rest.without(rivals[0].span for rivals in places),
        )

    def _places(self, text: str) -> list[list[Printing]]:
        """For each place where the maze is printed, the ways to read it that fit best."""
        maze, found = self.maze, list[list[Printing]]()
        longest = MAX_WIDTH * maze.cols + MAX_MARGIN
        for block in blocks_in(text, maze, maze.rows, self.shortest, longest):
            if text.isspace() or any(row.text.strip(" []|") for row in block):
                printings = self._printings(tables_of(block, maze, self.symbols), len(block))
                found += _fittest(printings, self.marker)
            if len(found) >= MAX_PRINTINGS:
                return found
        rest = Rest(text).without(rivals[0].span for rivals in found)
        tables = literals_in(rest.text, maze, self.symbols)
        for rivals in _fittest(chain(*map(self.finder.printings, tables)), self.marker):
            start, stop = rivals[0].span
            span = rest.origin(start), rest.origin(stop)
            found.append([replace(printing, span=span) for printing in rivals])
        return found

    def _printings(self, tables: Iterator[Table], lines: int) -> Iterator[Printing]:
        """Stop cutting a block new ways once exact printings leave no room for another."""
        exact: set[Span] = set()
        for table in tables:
            for printing in self.finder.printings(table):
                yield printing
                if not (printing.misfit or printing.sketch):
                    exact.add(printing.span)
            height = self.maze.rows if self.maze.lattice is None else 2 * self.maze.rows + 1
            if exact and self.distinctive >= FEW_WALLS and (len(exact) + 1) * height > lines:
                return

    def _statement(self, rivals: list[Printing], text: str) -> Shown | Unmarked:
        markings: list[Marking] = list(map(self.marker.marking, rivals))
        markings.sort(key=lambda marking: not marking.marked)
        readings = tuple(reading for marking in markings for reading in marking.readings)
        start, stop = rivals[0].span
        illegible = NOT_UNICODE if (rivals[0].points == ord(GARBLED)).any() else ""
        if not markings[0].marked:
            is_ours = all((rival.points == self.marker.own).all() for rival in rivals)
            return Unmarked(start, readings, is_ours or self.distinctive >= FEW_WALLS, illegible)
        label = Label.LOG if markings[0].is_map else label_before(text, start)
        complete = any(map(partial(_meets_ends, self.ground), readings))
        return Shown(stop - 1, "grid", max(label, Label.LOG), complete, readings, illegible)


def _meets_ends(ground: Ground, marks: Marks) -> bool:
    if not marks.cells[ground.start]:
        return False
    if (marks.cells & ground.goals).any():
        return True
    goals = map(ground.cell, np.flatnonzero(marks.standing).tolist())
    return any(marks.cells[near] for goal in goals for near in ground.exits_from(goal))


def _overlap(first: Span, second: Span) -> bool:
    return first[0] <= second[1] and second[0] <= first[1]


def _fittest(printings: Iterable[Printing], marker: Marker) -> list[list[Printing]]:
    """Of printings that overlap, keep those that fit best: the walls, all the ink, the markers."""

    def misfit(printing: Printing) -> tuple[int, ...]:
        ink = int(np.count_nonzero(printing.points != ord(" ")))
        markers = int(np.count_nonzero(marker.markers & (printing.points == marker.own)))
        walls = 0 if printing.sketch else printing.misfit
        return printing.sketch, walls, -ink, -markers, printing.padding

    places: list[list[Printing]] = []
    for printing in sorted(printings, key=lambda p: (misfit(p), len(tally(p.points)), -p.span[1])):
        place = next((p for p in places if _overlap(p[0].span, printing.span)), None)
        if place is None:
            places.append([printing])
        elif misfit(printing) == misfit(place[0]) and len(place) < MAX_RIVALS:
            is_new = not any(np.array_equal(printing.points, rival.points) for rival in place)
            place += [printing] * is_new
    return sorted(places, key=lambda place: -place[0].span[1])
