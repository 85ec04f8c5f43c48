"""What a sample file shows about the mazes that a program expects, and making more of that kind.

A program may rely on whatever is true of its sample: that an outer wall keeps it in bounds, that
the ends are the only two openings, that the goal is always the bottom-right corner.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from webapp.core.errors import MazeError
from webapp.core.legend import FLOOR, WALL, Codes, without_unused
from webapp.core.maze import Cell, Maze, named, wall_ends
from webapp.core.openings import doors, is_walled, openings
from webapp.formats import maze_text, read_maze
from webapp.formats.read.lines import decode
from webapp.grading.programs.template import Template

CLASSROOM = b"1111111\n0000101\n1110101\n1000000\n1111111\n"  # written like mazes/maze.txt


class Sketch(NamedTuple):
    """A maze in the making. For rooms, `cells` and the ends are on the lattice."""

    cells: Codes
    start: Cell
    goal: Cell


class EndRule(NamedTuple):
    """Where an end may be."""

    in_door: bool = False  # in a gap in the outer wall, and not within it
    by_scanning: bool = False  # a program finds it by looking along the wall for a gap
    fixed: Cell | None = None  # always here; negative numbers count from the far side


@dataclass(frozen=True, eq=False)
class Sample:
    maze: Maze
    template: Template
    newline: str = "\n"

    @classmethod
    def of(cls, maze: Maze, data: bytes | None = None) -> "Sample":
        """`data` is the maze's file. Without one, as for a picture, it is written plainly."""
        maze.require_start()
        data = data or maze_text(maze).encode()
        sample = cls(maze, Template.of(maze, decode(data)), "\r\n" if b"\r\n" in data else "\n")
        _ = sample.rules
        return sample

    @classmethod
    def classroom(cls) -> "Sample":
        return cls.of(read_maze(CLASSROOM).maze, CLASSROOM)

    def text(self, maze: Maze) -> str:
        return self.template.text(maze).replace("\n", self.newline)

    @property
    def has_rooms(self) -> bool:
        return self.maze.lattice is not None

    @cached_property
    def is_walled(self) -> bool:
        return self.has_rooms or is_walled(self.maze.walls)

    @cached_property
    def is_square(self) -> bool:
        """Whether one number gives both the rows and the columns."""
        sizes = {"rows", "cols"} & set(self.template.blanks.values())
        return len(sizes) == 1 and self.maze.rows == self.maze.cols

    @cached_property
    def terrain(self) -> list[int]:
        """The codes of the open symbols that cost more than the floor."""
        legend = self.maze.legend
        return [code for code, each in enumerate(legend) if each.cost > legend[FLOOR].cost]

    @cached_property
    def rules(self) -> tuple[EndRule, EndRule]:
        """For the start and the goal. An end is shown if moving it would change the file."""
        maze = replace(self.maze, goals=self.maze.goals[:1])
        start, goal = maze.ends
        room = np.zeros((maze.rows + 2, maze.cols + 2), np.uint8)
        lattice = np.ones(2 * np.array(room.shape) + 1, np.bool_) if self.has_rooms else None
        plain = replace(maze, cells=room, lattice=lattice)
        elsewhere = maze.rows + 1, maze.cols + 1
        moved = replace(plain, start=elsewhere), replace(plain, goals=(elsewhere,))
        shown = [self.text(each) != self.text(plain) for each in moved]
        return self._rule("start", start, shown[0]), self._rule("goal", goal, shown[1])

    def _rule(self, name: str, end: Cell, is_shown: bool) -> EndRule:
        in_door = any(end in door for door in doors(self.maze))
        if is_shown or in_door:
            return EndRule(in_door, by_scanning=not is_shown)
        row, col = (
            at if 2 * at < size else at - size
            for at, size in zip(end, self.maze.shape, strict=True)
        )
        margin = int(self.is_walled and not self.has_rooms)
        if not {row, col} <= {margin, -1 - margin}:
            raise MazeError(
                f"A program could not tell that the sample's {name} is {named(end)}: it has no "
                "marker, is not stated, and is neither an opening nor a corner."
            )
        if self.has_rooms:  # on a lattice, the outer wall comes before the first and after the last
            row, col = (1 if at == 0 else -2 for at in (row, col))
        return EndRule(fixed=(row, col))

    def built(self, sketch: Sketch) -> Maze | None:
        """The sketch with its wall closed and its ends opened, if that is a maze of this kind."""
        cells = sketch.cells.copy()
        if self.is_walled:
            cells[[0, -1]] = cells[:, [0, -1]] = WALL
        ends = [
            self._placed(rule, end, cells.shape)
            for rule, end in zip(self.rules, sketch[1:], strict=True)
        ]
        if not self._is_legal(cells.shape, ends):
            return None
        for end in ends:
            cells[end] = FLOOR
        maze = self._as_rooms(cells, ends) if self.has_rooms else self._as_grid(cells, ends)
        return maze if len(set(maze.ends)) == 2 and self._scans_alike(maze, ends) else None

    @staticmethod
    def _placed(rule: EndRule, end: Cell, shape: tuple[int, ...]) -> Cell:
        if rule.fixed is None:
            return end
        return rule.fixed[0] % shape[0], rule.fixed[1] % shape[1]

    def _is_legal(self, shape: tuple[int, ...], ends: list[Cell]) -> bool:
        smallest = 5 if self.has_rooms else 3 if self.is_walled else 2
        if min(shape) < smallest or (self.is_square and shape[0] != shape[1]):
            return False
        for rule, end in zip(self.rules, ends, strict=True):
            on_edges = sum(at in (0, size - 1) for at, size in zip(end, shape, strict=True))
            if self.is_walled and on_edges != rule.in_door:
                return False
            if self.has_rooms and end[0] % 2 + end[1] % 2 != 2 - rule.in_door:
                return False
        return True

    def _as_grid(self, cells: Codes, ends: list[Cell]) -> Maze:
        cells, legend = without_unused(cells, self.maze.legend)
        return Maze(cells, ends[0], (ends[1],), self.maze.style, legend)

    def _as_rooms(self, cells: Codes, ends: list[Cell]) -> Maze:
        assert self.maze.lattice is not None
        lattice, rooms = cells == WALL, cells[1::2, 1::2].copy()
        lattice[1::2, 1::2] = False
        lattice[::2, ::2] = wall_ends(lattice) | (self.maze.lattice[::2, ::2].mean() > 0.99)
        rooms[rooms == WALL] = FLOOR
        behind = [
            (min(row // 2, len(rooms) - 1), min(col // 2, rooms.shape[1] - 1)) for row, col in ends
        ]
        for room in behind:
            rooms[room] = FLOOR
        return replace(self._as_grid(rooms, behind), lattice=lattice)

    def _scans_alike(self, maze: Maze, ends: list[Cell]) -> bool:
        """Whether doors are apart and, if unmarked, come in one order by rows and by columns."""
        wanted = [[end] for rule, end in zip(self.rules, ends, strict=True) if rule.in_door]
        if not wanted:
            return True
        by_columns = openings(maze.blocks)
        if all(rule.by_scanning for rule in self.rules):
            return by_columns == wanted == sorted(wanted)
        return sorted(by_columns) == sorted(wanted)
