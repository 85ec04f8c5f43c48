"""A maze's legend: the symbol behind each code that its cells hold."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from webapp.core.errors import MazeError, TooLargeError, quoted

Codes = NDArray[np.uint8]  # for each cell, its symbol's place in the legend

# The first two symbols of every legend are the ones that drawing writes.
FLOOR, WALL = 0, 1
MAX_SYMBOLS, MAX_SYMBOL_LENGTH, MAX_COST = 256, 24, 255


class Symbol(NamedTuple):
    """`cost` is the price of entering a cell that is not a wall."""

    text: str
    wall: bool = False
    cost: int = 1


Legend = tuple[Symbol, ...]


def two_symbols(wall: str, floor: str) -> Legend:
    return Symbol(floor), Symbol(wall, wall=True)


ONES_AND_ZEROS = two_symbols(wall="1", floor="0")


def prices_of(legend: Legend) -> list[int]:
    """What it costs to enter each symbol, with 0 for a wall."""
    return [0 if symbol.wall else symbol.cost for symbol in legend]


def spoken(text: str) -> str:
    """A symbol as a message names it."""
    return "space" if text == " " else text if text.isalnum() else quoted(text)


def check_cost(cost: int, whose: str) -> None:
    if not 1 <= cost <= MAX_COST:
        raise MazeError(f"The cost of {whose} is {cost}, but costs run from 1 to {MAX_COST}.")


def check_legend(legend: Legend, markers: Sequence[str]) -> None:
    if len(legend) > MAX_SYMBOLS:
        raise TooLargeError(f"A maze has at most {MAX_SYMBOLS} different symbols.")
    texts = [symbol.text for symbol in legend] + [marker for marker in markers if marker]
    if (
        [symbol.wall for symbol in legend[:2]] != [False, True]
        or not all(0 < len(text) <= MAX_SYMBOL_LENGTH and text.isprintable() for text in texts)
        or len(set(texts)) < len(texts)
    ):
        raise MazeError("These symbols cannot be written as a maze.")
    for symbol in legend:
        check_cost(symbol.cost, spoken(symbol.text))


def looked_up(codes: NDArray[np.unsignedinteger], values: Sequence[int]) -> Codes:
    """Each code replaced by its value, in a new array."""
    if codes.dtype != np.uint8:
        return np.take(np.array(values, np.uint8), codes)
    # NumPy would first widen every code to eight bytes, and take several times as long.
    translated = bytearray(np.ascontiguousarray(codes)).translate(bytes(values).ljust(256)[:256])
    return np.frombuffer(translated, np.uint8).reshape(codes.shape)


def without_unused(cells: Codes, legend: Legend) -> tuple[Codes, Legend]:
    """Drop the symbols, but for the first two, that no cell holds any longer."""
    if len(legend) == 2:
        return cells, legend
    held = cells.tobytes()
    kept = [code for code in range(len(legend)) if code <= WALL or code in held]
    if len(kept) == len(legend):
        return cells, legend
    places = [kept.index(code) if code in kept else FLOOR for code in range(len(legend))]
    return looked_up(cells, places), tuple(legend[code] for code in kept)
