"""A person's walk through a challenge, kept as a string of R, D, L and U."""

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
            self._step(letter)

    @property
    def moves(self) -> str:
        return "".join(self._moves)

    @property
    def cells(self) -> Cells:
        return cells_along(self._maze.require_start(), self.moves)

    @property
    def arrived(self) -> bool:
        return self.at in self._goals

    def _step(self, letter: str) -> None:
        if letter not in STEPS:
            raise MazeError("A move is R, D, L or U.")
        near = self.at[0] + STEPS[letter][0], self.at[1] + STEPS[letter][1]
        if not self.arrived and self._maze.can_step(self.at, near):
            self.at = near
            self._moves.append(letter)
