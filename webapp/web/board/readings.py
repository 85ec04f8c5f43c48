"""What "Read as" shows: a maze's symbols, and the other mazes that its file could mean."""

import zlib
from collections.abc import Iterable
from typing import NamedTuple

from webapp.core import Maze, solve
from webapp.core.meaning import Role
from webapp.formats import Candidate
from webapp.formats.write.png import thumbnail_file
from webapp.formats.write.shapes import Sheet
from webapp.web.data_urls import data_url


class LegendRow(NamedTuple):
    text: str
    role: Role
    cost: int = 1


def legend_rows(maze: Maze) -> list[LegendRow]:
    """Walls, open symbols from the cheapest, then markers."""
    legend = sorted(maze.legend, key=lambda symbol: (not symbol.wall, symbol.cost))
    if maze.lattice is not None and not maze.walls.any():
        legend = [symbol for symbol in legend if not symbol.wall]  # its walls are not symbols
    rows = [LegendRow(text, "wall" if wall else "open", cost) for text, wall, cost in legend]
    markers = [LegendRow(maze.style.start, "start"), LegendRow(maze.style.goal, "goal")]
    return rows + [marker for marker in markers if marker.text]


def legend_digest(maze: Maze) -> int:
    """Changes with the legend, so that the page asks for the table only when it must."""
    return zlib.crc32(repr((maze.legend, maze.style.start, maze.style.goal)).encode())


class Card(NamedTuple):
    label: str  # such as "0 is the wall: 14 moves"
    options: dict[str, str]
    picture: str  # a data URL


def reading_cards(readings: Iterable[Candidate]) -> list[Card]:
    return [_card(reading) for reading in readings]


def _card(reading: Candidate) -> Card:
    maze = reading.maze
    if maze.missing_ends:
        path, outcome = None, f"you place the {' and '.join(maze.missing_ends)}"
    else:
        solution = solve(maze)
        path, outcome = solution.path, solution.outcome.lower()
    picture = data_url("image/png", thumbnail_file(Sheet(maze, path)))
    return Card(f"{reading.label}: {outcome}", reading.options, picture)
