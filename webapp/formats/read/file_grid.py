"""What a format's reader is given, and what it gives back.

A format is a function from a Source to a FileGrid. It returns None if the text is not in that
format, and raises MazeError, with the line, if it is in that format but broken.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from webapp.core.errors import MazeError
from webapp.core.limits import MAX_CELLS
from webapp.core.maze import Cell, Style
from webapp.core.meaning import Meaning, SymbolGrid
from webapp.formats.read.choices import Choices
from webapp.formats.read.lines import Line, numbered


@dataclass(frozen=True)
class Source:
    """A file's text. Our closing line, if it had one, has been read and blanked."""

    text: str
    choices: Choices = field(default_factory=Choices)
    max_cells: int = MAX_CELLS

    @classmethod
    def of_lines(cls, lines: list[Line], choices: Choices, max_cells: int) -> "Source":
        """Part of a file, such as the strings in some code, with its own line numbers."""
        source = cls("".join(line.text + "\n" for line in lines), choices, max_cells)
        vars(source)["lines"] = lines
        return source

    @cached_property
    def lines(self) -> list[Line]:
        return numbered(self.text)

    def chosen_grid(self, count: int) -> int:
        """The index of the grid that the `grid` option asks for, in a file of `count`."""
        if not 1 <= self.choices.grid <= count:
            raise MazeError(f"There is no grid {self.choices.grid}: the file holds {count:,}.")
        return self.choices.grid - 1


@dataclass(frozen=True)
class Ends:
    """Ends that a file gives as positions, here always row, col from 0."""

    start: Cell | None = None
    goals: tuple[Cell, ...] = ()
    line: Line | None = None  # where it says so
    final: bool = False  # whether an end that is missing here is not to be looked for


@dataclass(frozen=True)
class FileGrid:
    """One grid of a file, before its symbols have a meaning. A room with nothing in it is " "."""

    grid: SymbolGrid
    style: Style = field(default_factory=Style)
    # Lines that are not rows. They are searched for ends and for a legend.
    above: Sequence[Line] = ()
    below: Sequence[Line] = ()
    ends: Ends | None = None  # only where the format itself defines them
    meaning: Meaning | None = None  # likewise
    notes: Sequence[str] = ()
    grids: int = 1  # how many the file holds
    locate: Callable[[Cell], tuple[Line, int]] | None = None  # a cell's line, and index in its text
    flaw: MazeError | None = None  # damage that was mended by a guess, which the user must accept
    padded: bool = False  # whether short rows were filled with the code 0, which is to be wall
    in_code: bool = False  # there a bare pair of numbers states no end, and a named one may not

    def error(self, message: str, cell: Cell) -> MazeError:
        if self.locate is None:
            return MazeError(message)
        line, position = self.locate(cell)
        return line.error(message, position)


Format = Callable[[Source], FileGrid | None]
