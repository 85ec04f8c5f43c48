"""Files that are not a grid of cells, and what to tell their owners."""

import re
from collections import Counter

from webapp.core.errors import MazeError

WE_READ = (
    "We read a grid with one symbol per cell, such as rows of 1 (wall) and 0 (open), "
    "a drawing of rooms, or a picture."
)
WALL_CODES = (
    "This looks like a code for each cell's walls, or a list of numbers, not a grid of cells. "
    "Print each wall as a cell of its own."
)
_CODES = re.compile(r"(?:0x|[0-9a-fA-F\s,;()-])++")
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


def refuse_numbers(sample: list[str]) -> None:
    """Refuse lines that are mostly numbers too varied to be walls and open cells."""
    numeric = [text for text in sample if _CODES.fullmatch(text) and re.search(r"\d", text)]
    lines = [re.findall(r"-?\w+", text) for text in numeric]
    if 2 * len(lines) <= len(sample) or len(lines) < 4:
        return
    usual, alike = Counter(map(len, lines)).most_common(1)[0]
    tokens = [token for line in lines if len(line) == usual for token in line]
    if usual > 2 and all(re.fullmatch("[01]{4}", token) for token in tokens):
        raise not_a_grid(WALL_CODES)
    packed = usual == 1 and Counter(map(len, tokens)).most_common(1)[0][0] > 2
    counts = Counter("".join(tokens) if packed else tokens)
    usual_share = sum(count for _, count in counts.most_common(2)) / counts.total()
    hexadecimal = any(symbol.isalpha() for symbol in counts) and not counts.keys().isdisjoint(
        "5679"
    )
    enough = 0.8 if hexadecimal or len(counts) > 10 else 0.5
    if len(counts) > 5 and (usual_share < enough or (usual == 1 and not packed)):
        raise not_a_grid(WALL_CODES)
    if (
        2 <= usual <= 4 <= alike
        and 2 * alike > len(lines)
        and all(token.isdecimal() for token in counts)
    ):
        beyond_markers = set(counts) - set("0123") or (
            usual == 2 and min(counts["2"], counts["3"]) > 1
        )
        if len(counts) > 2 and beyond_markers and counts["0"] + counts["1"] <= counts.total() / 2:
            raise not_a_grid("This looks like a list of coordinates, not a grid of cells.")
