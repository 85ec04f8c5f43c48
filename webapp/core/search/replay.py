"""A search step by step, read from the log of the kernel that ran it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from webapp.core.errors import TooLargeError
from webapp.core.maze import Cell, Cells, Maze, named
from webapp.core.search.kernels import (
    ARRIVAL,
    CELL_BITS,
    EVENT_BITS,
    FILL,
    FIRST_MOVE,
    POP,
    PUSH,
    TAKE,
)
from webapp.core.search.solve import Search, explore

MAX_STUDIED_CELLS = 20_000_000
SHOWN = 12  # entries of the stack or queue
LOOK_AHEAD = 9 * SHOWN  # events, enough for that many steps
DIRECTIONS = {
    (0, 1): "right",
    (1, 0): "down",
    (0, -1): "left",
    (-1, 0): "up",
    (1, 1): "down-right",
    (1, -1): "down-left",
    (-1, -1): "up-left",
    (-1, 1): "up-right",
}


def _way(cell: Cell, towards: Cell) -> str:
    down, across = np.sign(np.subtract(towards, cell)).tolist()
    return DIRECTIONS[down, across]


def check_studied_size(maze: Maze) -> None:
    if maze.size > MAX_STUDIED_CELLS:
        most = MAX_STUDIED_CELLS // (1 if maze.lattice is None else 4)
        raise TooLargeError(f"Replay and comparison take up to {most:,} {maze.unit}s.")


@dataclass(frozen=True, eq=False)
class Frame:
    """The search just after one step."""

    step: int
    last_events: NDArray[np.uint8]  # for each cell: 0, PUSH, TAKE, POP or FILL
    current: Cell | None
    waiting: int
    next_up: list[str]  # the first few that wait, next one first
    trail: Cells  # the stack from the bottom, where the frontier is a stack
    sentence: str


class Replay:
    """A step is one push or pop of a stack, or one cell taken with the pushes that it caused."""

    def __init__(self, maze: Maze, search: Search) -> None:
        check_studied_size(maze)
        self.maze = maze
        self.solution, space = explore(maze, search, logged=True)
        log = space.log[1 : space.log[0] + 1]
        self._directions, self._width, self._arrivals = space.steps, space.width, space.grid
        self._events = (log & (1 << EVENT_BITS) - 1).astype(np.uint8)
        self._indices = (log >> EVENT_BITS & (1 << CELL_BITS) - 1).astype(np.int32)
        tenths = log >> EVENT_BITS + CELL_BITS
        highest = tenths.max()
        prioritised = search.method.frontier == "priority queue" or highest > 0
        self._tenths = tenths.astype(np.min_scalar_type(highest)) if prioritised else None
        self._jumps = space.jumps
        self._oldest_first = search.algorithm in ("dijkstra", "bidirectional")
        self.frontier = "priority queue" if prioritised else search.method.frontier
        begins = (self._events != PUSH) | (self.frontier == "stack")
        begins[0] = True
        begins[1:] |= self._events[:-1] == FILL
        self._bounds = np.append(np.flatnonzero(begins), len(log)).astype(np.int32)

    def __len__(self) -> int:
        return len(self._bounds) - 1

    @property
    def nbytes(self) -> int:
        per_event = 5 + (0 if self._tenths is None else self._tenths.itemsize)
        return len(self._events) * per_event + self._bounds.nbytes + self._arrivals.size

    def frame(self, step: int) -> Frame:
        step = min(step, len(self) - 1)
        end = self._bounds[step + 1]
        indices, events = self._indices[:end], self._events[:end]
        last = np.zeros((self.maze.rows + 2) * self._width, np.uint8)
        # A cell's events only ever rise (PUSH, then TAKE or POP), so the greatest is the last.
        np.maximum.at(last, indices, events)
        pushes = np.flatnonzero(last[indices] == PUSH)
        stack = indices[pushes if self.frontier == "stack" else pushes[:0]]
        pushes = self._in_taking_order(pushes, end)
        if self.frontier == "stack":
            current = self._cell(pushes[0]) if len(pushes) else None
        else:
            current = self._cell(self._bounds[step])
        return Frame(
            step,
            last.reshape(-1, self._width)[1:-1, 1:-1],
            current,
            len(pushes),
            [self._entry(event) for event in pushes[:SHOWN]],
            np.column_stack(np.divmod(stack, self._width)) - 1,
            self._sentence(step),
        )

    def sentences(self) -> Iterator[str]:
        return map(self._sentence, range(len(self)))

    def _in_taking_order(self, pushes: NDArray[np.intp], now: int) -> NDArray[np.intp]:
        if self.frontier == "stack":
            return pushes[::-1]
        if self._tenths is None:
            # Two ends take turns, and may each have added a cell: the log's next events tell.
            soon = slice(now, now + LOOK_AHEAD)
            taken = self._indices[soon][self._events[soon] == TAKE].tolist()
            oldest = np.sort(pushes[np.unique(self._indices[pushes], return_index=True)[1]])
            turns = np.full(len(oldest), len(taken))
            for turn, index in enumerate(taken):
                turns[self._indices[oldest] == index] = turn
            return oldest[np.argsort(turns, kind="stable")]
        newest = pushes[::-1]  # a cell pushed again, at a better priority, waits once
        newest = newest[np.unique(self._indices[newest], return_index=True)[1]]
        ties = newest if self._oldest_first else -newest
        return newest[np.lexsort((ties, self._tenths[newest]))]

    def _cell(self, event: int) -> Cell:
        row, col = divmod(int(self._indices[event]), self._width)
        return row - 1, col - 1

    def _entry(self, event: int) -> str:
        priority = "" if self._tenths is None else f" at {self._tenths[event] / 10:.12g}"
        return named(self._cell(event)) + priority

    def _sentence(self, step: int) -> str:
        first, end = int(self._bounds[step]), int(self._bounds[step + 1])
        event, cell = self._events[first], self._cell(first)
        if event == FILL:
            text = f"{named(cell)}: a dead end: fill"
        elif event == POP:
            text = f"{named(cell)}: {self._surroundings(cell, set())}: pop"
        elif event == TAKE and self.frontier == "none":
            text = self._stride(first)
        elif event == TAKE:
            text = self._taking(cell, range(first + 1, end))
        elif self.frontier == "stack" and step:
            top = self._came_from(cell)
            text = f"{named(top)}: {self._surroundings(top, {cell})}: push {named(cell)}"
        else:
            verb = "push" if self.frontier == "stack" else "add"
            text = f"Start: {verb} {', '.join(map(self._entry, range(first, end)[:SHOWN]))}"
        return text + self._ending() if step == len(self) - 1 else text

    def _came_from(self, cell: Cell) -> Cell:
        down, across = self._directions[((self._arrivals[cell] & ARRIVAL) - FIRST_MOVE) // 2]
        return cell[0] - down, cell[1] - across

    def _taking(self, cell: Cell, pushes: range) -> str:
        if not pushes and pushes.stop == len(self._events) and self._ends_path(cell):
            return f"{named(cell)}: take it"
        if self._jumps:
            leaps = (f"{_way(cell, self._cell(push))} to {self._entry(push)}" for push in pushes)
            found = f"jump {', '.join(leaps)}" if pushes else "no new jump point: add nothing"
            return f"{named(cell)}: {found}"
        around = self._surroundings(cell, set(map(self._cell, pushes)))
        return f"{named(cell)}: {around}: add {', '.join(map(self._entry, pushes)) or 'nothing'}"

    def _ends_path(self, cell: Cell) -> bool:
        return self.solution.goal is not None and cell in (self.maze.start, self.solution.goal)

    def _stride(self, event: int) -> str:
        cell = self._cell(event)
        if not event:
            return f"Start at {named(cell)}"
        before = self._cell(event - 1)
        return f"{named(before)}: go {_way(before, cell)} to {named(cell)}"

    def _surroundings(self, cell: Cell, chosen: set[Cell]) -> str:
        """Each neighbour in the order tried, as far as the search looked."""
        clauses = []
        for down, across in self._directions:
            near = (cell[0] + down, cell[1] + across)
            if near in chosen:
                verdict = "open"
            elif not self.maze.contains(near):
                verdict = "outside"
            elif not self.maze.can_step(cell, near):
                is_corner = down and across and self.maze.is_open(near)
                verdict = "round a corner" if is_corner else "a wall"
            else:
                verdict = "visited"
            clauses.append(f"{DIRECTIONS[down, across]} is {verdict}")
            if verdict == "open" and self.frontier == "stack":
                break
        return ", ".join(clauses)

    def _ending(self) -> str:
        return (
            f". {self.solution.headline}. {self.solution.reason or self.solution.caveat}".rstrip()
        )
