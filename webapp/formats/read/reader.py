"""Bytes to a Maze, or to a question: find the grid (formats.py), then its meaning (meanings/)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from webapp.core.errors import MazeError
from webapp.core.limits import MAX_CELLS
from webapp.core.maze import Maze
from webapp.core.meaning import Meaning, maze_from
from webapp.formats.picture.signatures import is_picture
from webapp.formats.read.choices import Choices, CostError, with_choices
from webapp.formats.read.closing import closed, without_closing
from webapp.formats.read.file_grid import FileGrid, Source
from webapp.formats.read.foreign import WE_READ, refuse_documents, refuse_lists
from webapp.formats.read.formats import find_grid
from webapp.formats.read.lines import decode
from webapp.formats.read.link import linked_maze
from webapp.formats.read.meanings.captions import stated_ends, stated_roles
from webapp.formats.read.meanings.choose import choose, runners_up
from webapp.formats.read.meanings.ends import positions, with_ends
from webapp.formats.read.meanings.notes import notes_on
from webapp.formats.read.meanings.trial import Facts, filled
from webapp.formats.read.question import Candidate

if TYPE_CHECKING:
    from webapp.formats.picture.reading import Picture


@dataclass(frozen=True)
class Reading:
    maze: Maze
    notes: list[str]  # each choice made where the file allowed several
    grids: int = 1  # how many the file holds
    picture: "Picture | None" = None
    find_others: Callable[[], Sequence[Candidate]] = field(default=tuple, compare=False, repr=False)

    @cached_property
    def others(self) -> Sequence[Candidate]:
        """The runners-up, likeliest first. They are worked out only if they are asked for."""
        return self.find_others()


def read_maze(data: bytes, choices: Choices | None = None, max_cells: int = MAX_CELLS) -> Reading:
    """Read any maze file. Raises MazeError, and nothing else, for one that cannot be read."""
    choices = choices or Choices()
    if is_picture(data):
        from webapp.formats.picture.reading import read_picture  # Pillow is slow to import

        picture = read_picture(data, choices, max_cells)
        return Reading(picture.maze, list(picture.notes), picture=picture)
    refuse_documents(data)
    text = decode(data)
    if not text or text.isspace():
        raise MazeError(f"The file is empty. {WE_READ}")
    if linked := linked_maze(text, choices, max_cells):
        return Reading(linked, [])
    text, closing = without_closing(text, choices.grid)
    # A closing line that names a wall settles the format, as the option does.
    told = replace(choices, wall=closing.walls[0]) if closing and closing.walls else choices
    found = find_grid(Source(text, told, max_cells))
    try:
        found = closed(found, closing) if closing else found
        reading = (
            _known(found, found.meaning, choices) if found.meaning else _weighed(found, choices)
        )
    except CostError as error:
        raise found.error(error.message, error.cell) from None
    several = [f"The file holds {found.grids:,} grids; this is number {choices.grid}."]
    flaw = [found.flaw.message] if found.flaw else []
    notes = [*several * (found.grids > 1), *found.notes, *flaw, *reading.notes]
    return replace(reading, notes=notes, grids=found.grids)


def _known(found: FileGrid, meaning: Meaning, choices: Choices) -> Reading:
    """The maze of a file whose format or closing line says what its symbols mean."""
    if found.flaw and not choices.wall:
        raise found.flaw
    maze = maze_from(*filled(found, with_choices(meaning, found.grid, choices)), found.style)
    stated = None if choices.markers else stated_ends(found)
    way = positions(stated, maze, maze.start is not None, choices)[0]
    maze, note = with_ends(maze, way.ends, (), choices)
    return Reading(maze, [text for text in (way.note, note) if text])


def _weighed(found: FileGrid, choices: Choices) -> Reading:
    if not (choices.wall or choices.cost):
        refuse_lists(found.grid)
    facts = Facts(found, choices, stated_ends(found), stated_roles(found))
    trial, outcome = choose(facts)
    notes = notes_on(trial, outcome)
    return Reading(outcome.maze, notes, find_others=partial(runners_up, facts, trial))
