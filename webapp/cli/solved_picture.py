"""`maze solve --output`: the path, drawn on the picture that the maze came from."""

from pathlib import Path

import click

from webapp.core import MazeError, Solution
from webapp.formats import Reading

_KINDS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP", ".bmp": "BMP"}


def save_picture(output: str, source: str, reading: Reading, solution: Solution) -> None:
    """A maze that came from no picture is drawn as its grid, in a PNG."""
    from webapp.formats.write.png import png_file  # Pillow is slow to import
    from webapp.formats.write.shapes import Sheet

    target, name = Path(output), click.format_filename(output)
    suffixes = list(_KINDS) if reading.picture else [".png"]
    if (suffix := target.suffix.lower()) not in suffixes:
        raise MazeError(f"The name for --output must end in {' or '.join(suffixes)}.")
    try:
        if reading.picture and source != "-" and target.exists() and target.samefile(source):
            raise MazeError(f"{name} is the maze itself. Give --output another name.")
        if reading.picture:
            target.write_bytes(reading.picture.solved(solution.path, _KINDS[suffix]))
        else:
            target.write_bytes(png_file(Sheet(reading.maze, solution.path)))
    except OSError as error:
        raise MazeError(f"Cannot write {name}: {error.strerror or error}.") from None
