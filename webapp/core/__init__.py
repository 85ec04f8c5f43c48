"""Mazes, searches, generators and answer checking. Nothing here does I/O."""

from webapp.core.errors import MazeError, TooLargeError
from webapp.core.generators.recipes import GENERATORS, Recipe, generate
from webapp.core.maze import Cell, Maze, Style
from webapp.core.search.algorithms import ALGORITHMS
from webapp.core.search.solve import Search, Solution, solve

__all__ = [
    "ALGORITHMS",
    "GENERATORS",
    "Cell",
    "Maze",
    "MazeError",
    "Recipe",
    "Search",
    "Solution",
    "Style",
    "TooLargeError",
    "generate",
    "solve",
]
