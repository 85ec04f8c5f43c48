"""The table of text formats. A new format is one file, and one row here."""

from pkgutil import resolve_name

from webapp.formats.read.file_grid import FileGrid, Format, Source
from webapp.formats.read.foreign import not_a_grid

# The strictest come first. One that finds its format broken raises, so none falls to a looser one.
# Each is imported only when a file gets as far as it, which the commonest files never do.
FORMATS = (
    "grids.binary:read_binary",
    "grids.moving_ai:read_moving_ai",
    "grids.exported:read_export",
    "rooms:read_rooms",
    "grids.typed:read_typed",
    "grids.solved:read_solved",
    "grids.json_grid:read_json",
    "grids.code:read_code",
    "grids.text:read_text",
)


def find_grid(source: Source) -> FileGrid:
    for name in FORMATS:
        read: Format = resolve_name(f"{__package__}.{name}")
        if found := read(source):
            return found
    raise not_a_grid(
        "No grid of cells was found in this text. If it is a program, paste just its array."
    )
