"""The symbols and costs written on the board, as lines of text that CSS spaces over the cells."""

from typing import NamedTuple

import numpy as np
from markupsafe import Markup, escape
from numpy.typing import NDArray

from webapp.core.legend import spoken
from webapp.core.maze import Cells, Maze
from webapp.core.meaning import symbols_of
from webapp.formats.write.shapes import runs
from webapp.web.board.layers import Window

MAX_MARKED_RUNS = 1_500
LONGEST_SHOWN = 5  # characters of a symbol


class Lettering(NamedTuple):
    """Each cell takes `span` characters of a line."""

    html: Markup = Markup()
    span: int = 1


def symbol_lettering(maze: Maze, window: Window, path: Cells) -> Lettering:
    """The file's own symbols, with each run of the path in a <mark>."""
    grid = symbols_of(maze, *window.slices)
    longest = min(max(map(len, grid.texts.values())), LONGEST_SHOWN)
    span = 1 if longest == 1 else (longest + 2) | 1  # odd, so that one character is centred
    fitted = [
        (text if len(text) <= longest else text[: longest - 1] + "…").center(span)
        for text in grid.texts.values()
    ]
    text = _lines(grid.codes, fitted)
    on_path = np.zeros((window.rows, window.cols), np.bool_)
    on_path[window.within(path)] = True
    spans = runs(on_path)[:MAX_MARKED_RUNS]
    cuts = (spans[:, :1] * (window.cols * span + 1) + spans[:, 1:] * span).ravel().tolist()
    # Control characters are never symbols, so they can hold the tags' places during escaping.
    pieces = [text[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]
    marked = "".join(f"{a}\1{b}\2" for a, b in zip(pieces[::2], pieces[1::2], strict=False))
    html = str(escape(marked + pieces[-1]))
    return Lettering(Markup(html.replace("\1", "<mark>").replace("\2", "</mark>")), span)


def cost_lettering(maze: Maze, window: Window) -> Lettering:
    """In its corner, the cost of each cell of terrain whose symbol is not already that number."""
    figures = ["" if cost == 1 or text == str(cost) else cost for text, _, cost in maze.legend]
    if not any(figures):
        return Lettering()
    lines = _lines(maze.cells[window.slices], [f"{figure:>4} " for figure in figures])
    return Lettering(Markup(lines), 5)


def legend_facts(maze: Maze) -> list[str]:
    """The legend in a few words, such as "# is wall" and "~ costs 5"."""
    walls = [spoken(symbol.text) for symbol in maze.legend if symbol.wall]
    terrain = sorted((symbol for symbol in maze.legend if symbol.cost > 1), key=lambda s: s.cost)
    facts = [f"{' '.join(walls[:4])}{' …' * (len(walls) > 4)} {'are' if walls[1:] else 'is'} wall"]
    if not terrain:
        facts[0] += f", {spoken(maze.floor_symbol)} is open"
    elif len(terrain) > 3 or all(symbol.text == str(symbol.cost) for symbol in terrain):
        facts.append(f"costs up to {terrain[-1].cost}")
    else:
        facts.append(", ".join(f"{spoken(symbol.text)} costs {symbol.cost}" for symbol in terrain))
    return facts if maze.lattice is None else facts[1:]


def _lines(codes: NDArray[np.unsignedinteger], texts: list[str]) -> str:
    """A line for each row. The texts, one for each code, are all of one length."""
    points = np.array([list(map(ord, text)) for text in texts], "<u4")
    rows = points[codes].reshape(len(codes), -1)
    ended = np.column_stack([rows, np.full(len(rows), ord("\n"), "<u4")])
    return ended.tobytes().decode("utf-32-le")
