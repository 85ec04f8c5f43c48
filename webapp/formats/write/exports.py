"""The files that a maze can be saved as."""

from collections.abc import Callable
from dataclasses import dataclass

from webapp.formats.write.for_code import csv_file, json_file
from webapp.formats.write.shapes import Sheet
from webapp.formats.write.svg import svg_file
from webapp.formats.write.text import maze_text


@dataclass(frozen=True)
class Export:
    media_type: str
    write: Callable[[Sheet, str], bytes]  # given the paper, which only a PDF uses


def _png(sheet: Sheet, _: str) -> bytes:
    from webapp.formats.write.png import png_file  # Pillow and ReportLab are slow to import

    return png_file(sheet)


def _pdf(sheet: Sheet, paper: str) -> bytes:
    from webapp.formats.write.pdf import pdf_file

    return pdf_file([sheet], paper)


EXPORTS = {
    "txt": Export("text/plain", lambda sheet, _: maze_text(sheet.maze).encode()),
    "png": Export("image/png", _png),
    "svg": Export("image/svg+xml", lambda sheet, _: svg_file(sheet)),
    "pdf": Export("application/pdf", _pdf),
    "json": Export("application/json", lambda sheet, _: json_file(sheet)),
    "csv": Export("text/csv", lambda sheet, _: csv_file(sheet)),
}
