"""Sorted lines to the grids of a file, each with the lines above and below it."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from webapp.core.errors import MazeError
from webapp.formats.read.conventions import DRAWING
from webapp.formats.read.grids.rows import Entry, Kind, RowPattern
from webapp.formats.read.tokenizer import numbers_in


@dataclass
class Block:
    rows: list[Entry]
    above: list[Entry] = field(default_factory=list)
    below: list[Entry] = field(default_factory=list)
    header: str = ""  # as Style keeps it
    notes: list[str] = field(default_factory=list)
    flaw: MazeError | None = None

    @property
    def width(self) -> int:
        return max(len(row.cells.strip()) for row in self.rows[:: len(self.rows) // 50 + 1])


def find_blocks(entries: list[Entry], pattern: RowPattern) -> list[Block]:
    blocks: list[Block] = []
    runs = _runs(entries)
    for run, (before, width) in zip(runs, pairwise([0, *(run.width for run in runs)]), strict=True):
        if blocks and _continues(blocks[-1], run, alike=before == width):
            _join(blocks[-1], run, pattern)
        else:
            blocks.append(run)
    for first, second in pairwise(blocks):
        _share_numbers(first, second)
        _note_lone_row(first, second)
    return [block for block in blocks if len(block.rows) > 1] or blocks


def _runs(entries: list[Entry]) -> list[Block]:
    runs: list[Block] = []
    between: list[Entry] = []
    for is_row, group in groupby(entries, lambda entry: entry.kind == Kind.ROW):
        if is_row:
            runs.append(Block(list(group), between))
        else:
            between = list(group)
            if runs:
                runs[-1].below = between
    return runs


def _share_numbers(first: Block, second: Block) -> None:
    """Numbers between grids are the second's size. In `0 0` over `3 3`, the first has its start."""
    numbers = [entry for entry in first.below if entry.kind == Kind.NUMBERS]
    start = numbers[0] if len(numbers) > 1 and len(numbers_in(numbers[0].line.text)) > 1 else None
    first.below = [entry for entry in first.below if entry.kind != Kind.NUMBERS or entry is start]
    second.above = [entry for entry in second.above if entry is not start]


def _note_lone_row(first: Block, second: Block) -> None:
    """A row on its own is a banner, not a grid; but if it could be its neighbour's, say so."""
    for lone, grid in ((first, second), (second, first)):
        if len(lone.rows) == 1 < len(grid.rows) and abs(lone.width - grid.width) <= 1:
            line = lone.rows[0].line
            grid.flaw = line.error(f"Line {line.number} looks like a row, but text cuts it off.")


def _continues(block: Block, run: Block, alike: bool) -> bool:
    """Whether a run of rows belongs to the grid above it, rather than being a maze of its own."""
    if _is_shut(run, 0) and _is_shut(block, -1):
        return False
    if all(entry.kind in (Kind.BLANK, Kind.ASIDE) for entry in run.above):
        return alike or not (_is_even(run) and _is_even(block))
    if not alike or len(run.above) > 1:
        return False
    # One line between like rows: the next grid's title or size, or a damaged row.
    line, titled = run.above[0].line, any(e.kind == run.above[0].kind for e in block.above[:50])
    if len(run.rows) in numbers_in(line.text) or (titled and not is_unfinished(block)):
        return False
    if run.above[0].kind == Kind.TEXT:
        raise line.error(f"Line {line.number} is inside the grid but is not a row of cells.")
    return True


def _join(block: Block, run: Block, pattern: RowPattern) -> None:
    for entry in run.above:
        if entry.kind == Kind.NUMBERS or is_blank_row(entry, pattern):
            block.rows.append(entry)
        elif entry.kind == Kind.ASIDE and not block.notes:
            number = entry.line.number
            block.notes.append(f"Line {number} is inside the grid, but was not read as a row.")
        elif len(block.rows) == len(run.rows) > 2 and not block.notes:
            number = entry.line.number
            block.notes.append(f"The rows either side of line {number} were read as one maze.")
    block.rows += run.rows
    block.below = run.below


def is_blank_row(entry: Entry, pattern: RowPattern) -> bool:
    """`,,,,` or a line of spaces as wide as a row, in a file where blanks can be cells."""
    if entry.kind != Kind.BLANK or len(entry.cells) < pattern.width:
        return False
    return pattern.gapped or entry.line.text == pattern.splitter.separator.join(entry.cells)


def _is_even(block: Block) -> bool:
    """Whether it has one width, near enough, so that a difference in width means something."""
    width, rows = block.width, block.rows[:50]
    return len(rows) > 1 and 2 * sum(len(row.cells.strip()) == width for row in rows) > len(rows)


def _is_shut(block: Block, facing: int) -> bool:
    """Whether a block has walls at its sides, and one along its first (0) or last (-1) row."""
    if len(block.rows) < 3:
        return False
    edge = block.rows[facing].cells.strip()
    if edge[:1] and edge[0] in DRAWING and block.rows[-1 - facing].cells.strip()[:1] in DRAWING:
        return edge.count(" ") <= 4 and edge[0] not in "|│"
    rows = (row.cells.strip() for row in block.rows[:200])
    wall, count = Counter("".join(row[:1] + row[-1:] for row in rows)).most_common(1)[0]
    gaps = len(edge) - edge.count(wall)
    solid = gaps <= 1 or (gaps <= 2 and 4 * gaps < len(edge))  # `#S###`, `###  #######`
    return wall not in " ._0" and solid and 3 * count > 4 * min(len(block.rows), 200)


def is_unfinished(block: Block) -> bool:
    """Whether a walled maze lacks its bottom wall, or that stops short of a corridor above it."""
    if len(block.rows[0].cells.strip()) < max(3, block.width - 2) or not _is_shut(block, 0):
        return False
    before, last = (row.cells.rstrip() for row in block.rows[-2:])
    return not _is_shut(block, -1) or bool(before[len(last) :].strip(last[-1:]))
