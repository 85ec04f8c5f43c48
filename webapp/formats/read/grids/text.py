"""A grid typed or saved as lines: packed, spaced or delimited, with any text round it."""

import re
from dataclasses import replace
from itertools import islice

from webapp.formats.read.file_grid import FileGrid, Source
from webapp.formats.read.foreign import A_LIST, not_a_grid
from webapp.formats.read.grids.blocks import Block, find_blocks
from webapp.formats.read.grids.edges import with_edges
from webapp.formats.read.grids.labels import without_labels
from webapp.formats.read.grids.rectangle import file_grid
from webapp.formats.read.grids.rows import Kind, RowPattern, without_remark
from webapp.formats.read.grids.separators import likely_rows, splitter_for
from webapp.formats.read.lines import Line


def read_text(source: Source) -> FileGrid | None:
    lines, notes = without_labels(list(map(without_remark, source.lines)))
    if not (sample := likely_rows([line.text for line in lines])):
        return None
    pattern = RowPattern(sample, splitter_for(sample))
    entries = pattern.sort(lines)
    blocks = find_blocks(entries, pattern)
    prose = sum(entry.kind == Kind.TEXT for entry in entries)
    if not blocks or (prose > 1 and not pattern.numeric and _is_scrap(blocks[0], prose)):
        return None
    if _is_list(source.lines):
        raise not_a_grid(A_LIST)
    block = with_edges(blocks[source.chosen_grid(len(blocks))], pattern)
    if not (source.choices.wall or source.choices.cost) and _is_wall_bits(block):
        raise not_a_grid("This looks like a code for each cell's walls, not a grid of cells.")
    found = file_grid(block, pattern.splitter, source.max_cells)
    return replace(found, notes=[*found.notes, *notes], grids=len(blocks))


def _is_scrap(block: Block, prose: int) -> bool:
    """Whether rows are just the braces and banners among lines of code or prose."""
    symbols = set("".join(row.cells[:200] for row in block.rows[:20]))
    return len(block.rows) < 2 or (len(block.rows) < prose and not symbols.isdisjoint("{}();="))


def _is_list(lines: list[Line]) -> bool:
    """One short number to a line, as in `-1` over `7` over `12`; or `(4, 2)` on each."""
    sample = list(islice((line.text for line in lines if line.text.strip()), 60))
    if all(re.fullmatch(r"\s*\(\d+, ?\d+\),?\s*", text) for text in sample):
        return True
    numbers = [text.strip() for text in sample if re.fullmatch(r"\s*-?[0-9]{1,3}\s*", text)]
    uneven = len(set(map(len, numbers))) > 1 and len(set("".join(numbers))) > 4
    return uneven and len(numbers) > max(3, 0.7 * len(sample))


def _is_wall_bits(block: Block) -> bool:
    """`1001 1010 0011`, which would have been read as rooms if its neighbours had agreed."""
    rows = [row.line.text[:200].split()[:20] for row in block.rows[:20]]
    return all(
        len(row) > 2 and all(len(bits) == 4 and not bits.strip("01") for bits in row)
        for row in rows
    )
