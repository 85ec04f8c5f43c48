"""Finding a known maze of rooms in an output: drawn with lines, or with a cell for each wall."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from webapp.core.legend import two_symbols
from webapp.core.maze import Cell, Mask, Maze, Style
from webapp.formats.write.rooms.pens import LinePen
from webapp.grading.statements.marks import FLOORS, Marker
from webapp.grading.statements.printings import (
    LINES,
    Finder,
    Printing,
    best_tops,
    holds,
    tally,
    tolerance,
)
from webapp.grading.statements.tables import Points, Table

MAX_WIDTH, MAX_HEIGHT = 32, 6  # of a room, in characters

_LEVEL, _UPRIGHT, _BLANK = "-_=─━═", "|│┃║", " ,;\t"
_SPACE = np.uint32(ord(" "))


class RoomFinder:
    """Gives printings that have one symbol for each room, as a grid's have for each cell."""

    def __init__(self, marker: Marker) -> None:
        self.marker, self.maze = marker, (maze := marker.maze)
        self.sides = np.ones(maze.blocks.shape, np.bool_)  # where a thin wall can stand
        self.sides[::2, ::2] = self.sides[1::2, 1::2] = False
        self.walls = maze.blocks & self.sides
        self.tolerance = tolerance(self.walls) / 2
        pen = LinePen.of(maze.style)
        self.level = (_LEVEL + pen.level + pen.outer_level).replace(" ", "")
        self.upright = (_UPRIGHT + pen.uprights[:2]).replace(" ", "")
        self.blank = _BLANK + pen.gap.replace(maze.floor_symbol, "")
        solid = maze.blocks.copy()
        solid[::2, ::2] = True
        start, *goals = ((2 * row + 1, 2 * col + 1) for row, col in maze.ends)
        blocks = Maze(solid.view(np.uint8), start, tuple(goals), Style(), two_symbols("#", " "))
        self.as_blocks, self.as_cells = Finder(blocks, marker.symbols), Finder(maze, marker.symbols)

    def printings(self, table: Table) -> Iterator[Printing]:
        drawn = list(self._drawings(table)) if table.pitched else []
        if not any(printing.misfit == 0 for printing in drawn):
            drawn += (p for p in self.as_blocks.printings(table) if not p.sketch)
        yield from map(self._in_rooms, drawn)
        if not drawn:  # a symbol for each room and no walls, but not the file's own wall codes
            plain = filter(self._is_plain, self.as_cells.printings(table))
            yield from (replace(p, misfit=int(np.count_nonzero(self.walls))) for p in plain)

    def _is_plain(self, printing: Printing) -> bool:
        symbols = {chr(point) for point in tally(printing.points[~self.marker.ends])}
        return len(symbols) == 2 and not symbols.isdisjoint(FLOORS) and symbols.isdisjoint(LINES)

    def _drawings(self, table: Table) -> Iterator[Printing]:
        rows, cols = self.maze.shape
        lines = [row.text.rstrip() for row in table.rows if row.text.strip()]
        indents = sorted({len(line) - len(line.lstrip()) for line in lines})[:2]
        lengths = sorted({len(line) for line in lines})[-4:]
        for left in {*indents, *(max(0, indent - 1) for indent in indents), 0}:
            widths = {-((left + 1 - length) // cols) for length in lengths}
            for width in widths & set(range(2, MAX_WIDTH + 1)):
                canvas = table.points(left + width * cols + 1)[:, left:]
                uprights = holds(canvas[1:, ::width], self.upright)
                lowest = 1 if holds(canvas, "_").any() else 2
                for height in range(lowest, min(MAX_HEIGHT, (len(canvas) - 1) // rows) + 1):
                    fitting = uprights[: len(uprights) - height + 1]
                    for top in best_tops(fitting, self.walls[1::2, ::2], height):
                        bottom = top + height * rows
                        span = table.rows[top].span[0], table.rows[bottom].span[1]
                        points, shown = self._lattice(canvas[top : bottom + 1], height, width)
                        misfit = int(np.count_nonzero((shown != self.walls) & self.sides))
                        if misfit <= self.tolerance and (shown & self.sides).any():
                            yield Printing(points, shown, span, misfit)

    def _lattice(self, canvas: Points, height: int, width: int) -> tuple[Points, Mask]:
        """A symbol for each room and each wall's place, and where walls stand unmarked."""
        rows, cols = self.maze.shape
        inside = canvas[:, :-1].reshape(len(canvas), cols, width)[:, :, 1:]
        inside = np.where(holds(inside, self.blank), _SPACE, inside)
        strokes = holds(inside[::height], self.level)
        on_levels = np.where(strokes, _SPACE, inside[::height]).max(axis=2)
        body = inside[1:].reshape(rows, height, cols, width - 1).copy()
        # In |_| drawings a room's last line holds its floor, and its symbol may hide that.
        has_floors = bool((inside[::height][strokes] == ord("_")).any())
        body[:, -1] = np.where(strokes[1:] | (not has_floors), _SPACE, body[:, -1])
        points = np.full(self.walls.shape, _SPACE)
        points[1::2, 1::2], points[::2, 1::2] = self._symbols(body), on_levels
        sides = canvas[1:, ::width].reshape(rows, height, cols + 1)[:, : max(1, height - 1)]
        upright = holds(sides, self.upright)
        points[1::2, ::2] = np.where(upright, _SPACE, sides).max(axis=1)
        shown = np.zeros_like(self.walls)
        shown[1::2, ::2] = upright.all(axis=1)
        if has_floors:
            shown[::2, 1::2] = strokes.any(axis=2) | (self.walls[::2, 1::2] & (on_levels > _SPACE))
        else:
            shown[::2, 1::2] = strokes.any(axis=2) & (on_levels == _SPACE)
        labelled = self.walls & ~shown & (points > _SPACE)
        labelled[1:-1, 1:-1] = False
        if np.count_nonzero(labelled) <= 2:  # the ends may be marked in the outer wall
            shown |= labelled
        shown[1::2, 1::2] = self.maze.walls & (points[1::2, 1::2] == self.marker.own)
        return points, shown

    def _symbols(self, body: Points) -> Points:
        """For each room, a character in it that is not part of its own symbol; else that symbol."""
        own = self.marker.own
        is_own = np.zeros(body.shape, np.bool_)
        for point in tally(own):
            text = self.marker.symbols.text(point).strip()
            is_own |= (own == point)[:, None, :, None] & holds(body, text)
        other = np.where(is_own, _SPACE, body).max(axis=(1, 3))
        return np.where((other == _SPACE) & is_own.any(axis=(1, 3)), own, other)

    def _in_rooms(self, printing: Printing) -> Printing:
        points, shown = printing.points, printing.walls
        rooms = points[1::2, 1::2].copy()
        for row, col in self.maze.ends:  # a marker in the doorway stands for the room behind it
            for place in self._doorways(2 * row + 1, 2 * col + 1):
                if (
                    chr(rooms[row, col]) in FLOORS
                    and not shown[place]
                    and chr(points[place]) != " "
                ):
                    rooms[row, col] = points[place]
        differs = (shown != self.walls) & self.sides
        differs[[0, -1]] = differs[:, [0, -1]] = False
        breached = differs & self.walls & ~holds(points, FLOORS)
        altered = next(iter(_rooms_beside(differs & ~breached)), [None])[0]
        return replace(
            printing,
            points=rooms,
            walls=shown[1::2, 1::2],
            altered=altered,
            breaches=_rooms_beside(breached),
        )

    def _doorways(self, row: int, col: int) -> list[Cell]:
        height, width = self.walls.shape
        beside = (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)
        return [(r, c) for r, c in beside if r in (0, height - 1) or c in (0, width - 1)]


def _rooms_beside(places: Mask) -> tuple[tuple[Cell, Cell], ...]:
    """The two rooms on either side of each of some places on a lattice."""
    return tuple(
        (((row - 1) // 2, (col - 1) // 2), (row // 2, col // 2))
        for row, col in np.argwhere(places).tolist()
    )
