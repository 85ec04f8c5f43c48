"""Files that are not a grid of cells, and what to tell their owners."""

from webapp.core.errors import MazeError
from webapp.core.meaning import SymbolGrid

WE_READ = (
    "We read a grid with one symbol per cell, such as rows of 1 (wall) and 0 (open), "
    "a drawing of rooms, or a picture."
)
A_LIST = "This looks like a list of numbers or positions, not a grid of cells."
_OFFICE = "In Word, use Save As, Plain Text (.txt). In Excel, use Save As, CSV, or paste the cells."
_SIGNATURES = {
    b"PK\x03\x04": f"a Word, Excel or zip file. {_OFFICE}",
    b"\xd0\xcf\x11\xe0": f"a Word or Excel file. {_OFFICE}",
    b"{\\rtf": "a rich text (RTF) file. In TextEdit, choose Format, Make Plain Text, and save "
    "again; in WordPad, use Save As, Text Document.",
    b"%PDF": "a PDF. Copy the maze's text and paste it, or save a screenshot of it as PNG.",
    b"\x1f\x8b": "a gzip archive. Unpack it first.",
}


def not_a_grid(what: str) -> MazeError:
    return MazeError(f"{what} {WE_READ}")


def refuse_documents(data: bytes) -> None:
    for signature, what in _SIGNATURES.items():
        if data.startswith(signature):
            raise not_a_grid(f"This is {what}")


def refuse_lists(grid: SymbolGrid) -> None:
    """Refuse a grid whose symbols are too varied to be walls and floor, and are not costs."""
    counts, (rows, cols) = grid.counts, grid.codes.shape
    if len(counts) < 3 or grid.lattice is not None:
        return
    commonest = list(counts.values())
    if all(symbol.lstrip("-").isdecimal() for symbol in counts):
        # `4 2` over `3 7`, or one number to a line
        if cols <= 2 and rows >= 4 and 2 * (counts.get("0", 0) + counts.get("1", 0)) <= rows * cols:
            raise not_a_grid(A_LIST)
    elif len(counts) > 8 and 2 * sum(commonest[:3]) < rows * cols:
        words = sum(n for symbol, n in counts.items() if symbol.isalpha())
        if 5 * words > rows * cols:  # `D5553` over `9A53C`, or lines of prose
            raise not_a_grid("This looks like text or a code for each cell, not a grid of cells.")
