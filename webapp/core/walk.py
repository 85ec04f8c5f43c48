"""A person's walk through a challenge, kept as a string of R, D, L and U."""

from itertools import pairwise, starmap

import numpy as np

from webapp.core.errors import MazeError, TooLargeError
from webapp.core.maze import Cell, Cells, Maze
from webapp.core.search.workspace import STEPS

MAX_WALK = 100_000


def cells_along(start: Cell, moves: str) -> Cells:
    """The cells that a string of moves visits, walls or not."""
    table = np.zeros((128, 2), np.int32)
    for letter, step in STEPS.items():
        table[ord(letter)] = step
    steps = table[np.frombuffer(moves.encode("ascii"), np.uint8)]
    return np.cumsum(np.vstack([start, steps]), axis=0).astype(np.int32)


class Walk:
    """Moves into walls, and moves after the goal, are ignored."""

    def __init__(self, maze: Maze, moves: str = "") -> None:
        if len(moves) > MAX_WALK:
            raise TooLargeError(f"A walk has at most {MAX_WALK:,} moves.")
        self._maze, self._goals = maze, set(maze.goals)
        self._moves: list[str] = []
        self.at = maze.require_start()
        for letter in moves:
            self.step(letter)

    @property
    def moves(self) -> str:
        return "".join(self._moves)

    @property
    def cells(self) -> Cells:
        return cells_along(self._maze.require_start(), self.moves)

    @property
    def arrived(self) -> bool:
        return self.at in self._goals

    def _beside(self, letter: str) -> Cell:
        if letter not in STEPS:
            raise MazeError("A move is R, D, L or U.")
        return self.at[0] + STEPS[letter][0], self.at[1] + STEPS[letter][1]

    def step(self, letter: str) -> bool:
        near = self._beside(letter)
        if self.arrived or not self._maze.can_step(self.at, near):
            return False
        self.at = near
        self._moves.append(letter)
        return True

    def slide(self, letter: str) -> None:
        """Go straight on until a wall or a side turning."""
        sides = "UD" if letter in "LR" else "LR"
        while self.step(letter):
            if any(self._maze.can_step(self.at, self._beside(side)) for side in sides):
                break

    def follow(self, cells: Cells) -> None:
        """Follow a finger, which may clip a corner: step to each cell that is within two moves."""
        for row, col in cells.tolist():
            down, across = row - self.at[0], col - self.at[1]
            if abs(down) + abs(across) > 2 or not self._maze.is_open((row, col)):
                continue
            way = ("D" * down + "U" * -down) + ("R" * across + "L" * -across)
            for letters in filter(self._is_clear, (way, way[::-1])):
                for letter in letters:
                    self.step(letter)
                break

    def _is_clear(self, letters: str) -> bool:
        cells = [(row, col) for row, col in cells_along(self.at, letters).tolist()]
        return all(starmap(self._maze.can_step, pairwise(cells)))
