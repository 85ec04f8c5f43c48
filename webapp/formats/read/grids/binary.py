"""Nothing but even rows of 1s and 0s: the commonest file, read without a step for each line."""

import re

import numpy as np

from webapp.core.limits import check_size
from webapp.core.maze import Style
from webapp.core.meaning import SymbolGrid
from webapp.formats.read.file_grid import FileGrid, Source

_OPENING = re.compile(r"[01](|[ ,;\t]|, )[01]\1[01]")


def read_binary(source: Source) -> FileGrid | None:
    text = source.text  # with no 0, it may be a solution: `1 1` over `1 1`
    if not (opening := _OPENING.match(text)) or not text.isascii() or "0" not in text:
        return None
    separator, data = opening[1], (text if text.endswith("\n") else text + "\n").encode()
    length, stride = data.index(b"\n") + 1, len(separator) + 1
    if len(data) % length or (length - 2) % stride:
        return None
    lines = np.frombuffer(data, np.uint8).reshape(-1, length)
    # Setting the lowest bit turns each 0 into a 1, so every line should then be the same.
    width = (length - 2) // stride + 1
    model = np.frombuffer(f"{separator.join('1' * width)}\n".encode(), np.uint8)
    cell_bits = (model == ord("1")).view(np.uint8)
    if not ((lines | cell_bits) == model).all():
        return None
    source.chosen_grid(1)
    check_size(len(lines), width, source.max_cells)
    codes = (lines[:, :-1:stride] & 1).view(np.uint8)
    return FileGrid(SymbolGrid(codes, {0: "0", 1: "1"}), Style(separator))
