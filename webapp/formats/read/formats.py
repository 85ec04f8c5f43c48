"""The table of text formats. A new format is one file, and one row here."""

from webapp.formats.read.file_grid import FileGrid, Format, Source
from webapp.formats.read.foreign import not_a_grid
from webapp.formats.read.grids.binary import read_binary
from webapp.formats.read.grids.code import read_code
from webapp.formats.read.grids.exported import read_export
from webapp.formats.read.grids.json_grid import read_json
from webapp.formats.read.grids.moving_ai import read_moving_ai
from webapp.formats.read.grids.solved import read_solved
from webapp.formats.read.grids.text import read_text
from webapp.formats.read.grids.typed import read_typed
from webapp.formats.read.rooms import read_rooms

# The strictest come first. One that finds its format broken raises, so none falls to a looser one.
FORMATS: tuple[Format, ...] = (
    read_binary,
    read_moving_ai,
    read_export,
    read_rooms,
    read_typed,
    read_solved,
    read_json,
    read_code,
    read_text,
)


def find_grid(source: Source) -> FileGrid:
    for read in FORMATS:
        if found := read(source):
            return found
    raise not_a_grid(
        "No grid of cells was found in this text. If it is a program, paste just its array."
    )
