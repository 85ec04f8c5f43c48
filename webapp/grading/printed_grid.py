"""Finding a known maze in a program's output, and the cells marked on it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from webapp.core.maze import Mask, Maze, first_cell
from webapp.formats.read.alphabet import DRAWING
from webapp.formats.read.legend import SOLID
from webapp.formats.read.table import Codes, encode
from webapp.grading.verdict import Marks

_BRACKETS = str.maketrans("", "", "[]{}\"'")
_WINDOWS = 4  # tried for each way of splitting lines


@dataclass(frozen=True, eq=False)
class Printed:
    """Lines that look like the maze, with how badly they fit (less is better)."""

    codes: Codes
    walls: Mask
    lines: range
    misfit: int


def _strided(line: str, indent: int, stride: int) -> str | None:
    if line[:indent].strip():
        return None
    line = line[indent:].rstrip()
    cells = line[::stride]
    return (
        cells
        if stride == 1 or len(line) - line.count(" ") == len(cells) - cells.count(" ")
        else None
    )


def _split(line: str, delimiter: str | None) -> str:
    tokens = line.translate(_BRACKETS).split(delimiter)
    return "".join(_symbol(token.strip(" \t,;")) for token in tokens).rstrip()


def _symbol(token: str) -> str:
    """A cell of several characters is a number written as 1.0, or else a mark."""
    return (token or " ") if len(token) < 2 else token[0] if token[1:] in (".", ".0") else "*"


def _splitters(lines: list[str], cols: int) -> Iterator[Callable[[str], str | None]]:
    long = [line for line in lines if len(line) >= cols and not line.isspace()][-200:]
    indents = sorted(len(line) - len(line.lstrip(" ")) for line in long) or [0]
    sample = "\n".join(line[:200] for line in long or lines[-200:])
    for delimiter in "\t,;|":
        if delimiter in sample:
            yield partial(_split, delimiter=delimiter)
    for stride in (1, 2, 3, 4) if " " in sample else (1,):
        for indent in dict.fromkeys([0, indents[len(indents) // 2]]):
            yield partial(_strided, indent=indent, stride=stride)
    if " " in sample:
        yield partial(_split, delimiter=None)


def _printings(lines: list[str], maze: Maze, wall_symbols: str) -> Iterator[Printed]:
    """The likeliest places of the maze, for each way of splitting lines."""
    row_keys = [hash(row.tobytes()) for row in maze.walls]
    shortest = maze.cols / 2 if maze.walls[:, -1].all() else 0
    for splitter in _splitters(lines, maze.cols):
        split = [splitter(line) if len(line) <= 8 * maze.cols + 80 else None for line in lines]
        kept = {
            number: cells
            for number, cells in enumerate(split)
            if cells is not None and shortest <= len(cells) <= maze.cols
        }
        if len(kept) < maze.rows or len(kept) * maze.cols > 8 * maze.walls.size + 20_000_000:
            continue
        every = np.array(list(kept))
        text = "".join(cells.ljust(maze.cols) for cells in kept.values())
        codes = encode(text).reshape(-1, maze.cols)
        walls = np.zeros(codes.shape, np.bool_)
        for symbol in filter(text.__contains__, wall_symbols):
            walls |= codes == ord(symbol)
        keys = np.array([hash(row.tobytes()) for row in walls])
        filled = np.flatnonzero([bool(lines[number]) for number in kept])
        for chosen in (np.arange(len(kept)), filled)[: 1 + (len(filled) < len(kept))]:
            for offset in _best_offsets(keys[chosen], row_keys):
                window = chosen[offset : offset + maze.rows]
                misfit = int(np.count_nonzero(walls[window] != maze.walls))
                if misfit <= max(1, min(maze.walls.size / 8, np.count_nonzero(maze.walls) / 2)):
                    span = range(every[window[0]], every[window[-1]] + 1)
                    yield Printed(codes[window], walls[window], span, misfit)


def _best_offsets(keys: NDArray[np.int64], row_keys: list[int]) -> list[int]:
    """Where most of a sample of rows have their walls in the right places, later places first."""
    places = len(keys) - len(row_keys) + 1
    if places < 1:
        return []
    votes = np.zeros(places, np.int64)
    for row in range(0, len(row_keys), len(row_keys) // 32 + 1):
        votes += keys[row : row + places] == row_keys[row]
    ranked: list[int] = np.argsort(votes, kind="stable")[::-1][:_WINDOWS].tolist()
    return [offset for offset in ranked if 2 * votes[offset] >= votes[ranked[0]]]


def find_printings(lines: list[str], maze: Maze) -> list[Printed]:
    """Try the maze's own wall symbol, then those that programs print instead."""
    for wall_symbols in (maze.wall_symbol, SOLID + DRAWING, "1", "X"):
        if found := list(_printings(lines, maze, wall_symbols)):
            return found
    return []


class Marking(NamedTuple):
    printed: Printed
    misfit: int  # the printing's, and one for each symbol that a plain answer would not have
    readings: list[Marks]  # each way to take its symbols as the path
    untouched: bool  # just the maze, printed again


def marks_on(printed: Printed, maze: Maze) -> Marking:
    codes, style = printed.codes, maze.style
    counts = _tally(codes[~printed.walls & ~maze.walls])
    own_symbols = bool((codes[printed.walls] == ord(maze.wall_symbol[0])).all())
    floors = [code for code in counts if chr(code) in " .0_"]
    floor = ord(maze.floor_symbol[0]) if own_symbols or not floors else floors[0]
    start = maze.require_start()
    plain = ~printed.walls & (codes != floor)
    for goal in maze.goals:
        if style.goal and codes[goal] == ord(style.goal) and goal != start:
            plain[goal] = False
    ends = np.zeros_like(plain)
    for end in maze.ends:
        ends[end] = plain[end]
    symbols = list(_tally(codes[plain & ~ends & ~maze.walls]))
    start_untouched = not plain[start] or chr(codes[start]) == style.start
    untouched = not symbols and start_untouched and np.count_nonzero(ends) <= plain[start]
    changed = (printed.walls & ~maze.walls) | (maze.walls & (codes == floor))
    altered = first_cell(changed) if changed.any() else None
    readings = [Marks(plain, altered, "Read as a grid with the path marked.")]
    for code in symbols[:3] if len(symbols) > 1 else ():
        reading = f"Read as a grid with the path marked “{chr(code)}”."
        readings.append(Marks((codes == code) | ends, altered, reading))
    strays = sum(chr(code) in f"{style.start}{style.goal},;\t" for code in symbols)
    return Marking(
        printed, printed.misfit + max(0, len(symbols) - 1) + strays, readings, bool(untouched)
    )


def _tally(codes: Codes) -> dict[int, int]:
    """Character codes and their counts, commonest first."""
    found, counts = np.unique(codes, return_counts=True)
    return dict(sorted(zip(found.tolist(), counts.tolist(), strict=True), key=lambda n: -n[1]))
