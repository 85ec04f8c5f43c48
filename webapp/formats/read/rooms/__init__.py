"""Formats in which the walls stand between the cells."""

from webapp.formats.read.file_grid import FileGrid, Format, Source
from webapp.formats.read.rooms.codes import read_codes
from webapp.formats.read.rooms.drawings import read_drawing
from webapp.formats.read.rooms.flags import read_flags
from webapp.formats.read.rooms.pyamaze import read_pyamaze
from webapp.formats.read.rooms.sheet import read_mouse_list, read_sheet
from webapp.formats.read.rooms.tables import read_tables

# Codes come before drawings: a file with both drew the picture from the codes.
ROOM_FORMATS: tuple[Format, ...] = (
    read_pyamaze,
    read_sheet,
    read_mouse_list,
    read_tables,
    read_flags,
    read_codes,
    read_drawing,
)


def read_rooms(source: Source) -> FileGrid | None:
    """Named walls make each character a cell. Numbers that are costs are no wall codes."""
    if source.choices.wall:
        return None
    formats = (read_drawing,) if source.choices.cost == "numbers" else ROOM_FORMATS
    return next(filter(None, (read(source) for read in formats)), None)
