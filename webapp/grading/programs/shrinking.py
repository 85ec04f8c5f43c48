"""From a maze on which a program fails to the smallest that can be found on which it still does."""

from collections.abc import Callable, Iterator
from itertools import chain, islice, product

import numpy as np

from webapp.core.maze import Cell
from webapp.grading.programs.sample import Sample, Sketch
from webapp.grading.programs.suite import Case, Sketcher

SMALL = 25  # cells: few enough to trace a program through by hand
_LARGE = 1_000
_TRIES_OF_EACH_SHAPE, _TRIES_OF_LARGE = 12, 16


def shrunk(
    case: Case, sample: Sample, sketcher: Sketcher, fails: Callable[[Case], bool]
) -> Iterator[Case]:
    """Ever smaller cases that fail.

    Cutting out rows and columns can stop short, at a maze that needs every one of them for its
    failure. Fresh tiny mazes then give another place to cut from.
    """
    while True:
        tiny = sketcher.tiny(min(SMALL, case.maze.cells.size - 1), _TRIES_OF_EACH_SHAPE)
        cuts = _cuts(case, sample)
        # A maze that will not halve fails for its very size, and a row less would teach nothing.
        tries = (
            islice(cuts, _TRIES_OF_LARGE) if case.maze.cells.size > _LARGE else chain(cuts, tiny)
        )
        if (smaller := next(filter(fails, tries), None)) is None:
            return
        yield (case := smaller)


def _cuts(case: Case, sample: Sample) -> Iterator[Case]:
    """The case without a band of rows or of columns, widest bands first."""
    rows, cols = (_bands(size, sample) for size in case.sketch.cells.shape)
    none = range(0)
    if sample.is_square:
        cuts = [pair for pair in product(rows, cols) if len(pair[0]) == len(pair[1])]
    else:
        cuts = [(band, none) for band in rows] + [(none, band) for band in cols]
    for cut in sorted(cuts, key=lambda cut: -len(cut[0]) - len(cut[1])):
        sketch = _without(case.sketch, *cut, sample)
        if maze := sample.built(sketch):
            yield Case(case.name, maze, sketch)


def _bands(size: int, sample: Sample) -> list[range]:
    """Halves, quarters and so on, down to single lines. A room goes with one of its walls."""
    margin, step = int(sample.is_walled), 1 + sample.has_rooms
    inside = size - 2 * margin
    widths = {step, 2, *(2 * (inside >> halvings) for halvings in range(2, 6))} - {0}
    return [
        range(first, first + width)
        for width in sorted(widths)
        for first in range(margin, size - margin - width + 1, width if width > 2 else 1)
        if width < inside
    ]


def _without(sketch: Sketch, rows: range, cols: range, sample: Sample) -> Sketch:
    def moved(at: int, band: range, size: int) -> int:
        if at not in band:
            return at - len(band) * (at >= band.stop)
        # To the line that follows the band; or, if that is past the inside, to the one before it.
        at = band.start | sample.has_rooms
        return min(at, size - len(band) - 1 - sample.is_walled)

    def end(cell: Cell) -> Cell:
        height, width = sketch.cells.shape
        return moved(cell[0], rows, height), moved(cell[1], cols, width)

    cells = np.delete(np.delete(sketch.cells, rows, axis=0), cols, axis=1)
    return Sketch(cells, end(sketch.start), end(sketch.goal))
