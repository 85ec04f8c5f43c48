"""Sorted lines to the grids of a file, each with the header above it and the lines below."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from webapp.core.errors import counted
from webapp.core.maze import HEADER
from webapp.formats.read.alphabet import DRAWING, SPACING, numbers_in
from webapp.formats.read.rows import Entry, Kind


@dataclass
class Block:
    rows: list[Entry]
    above: list[Entry]
    below: list[Entry] = field(default_factory=list)
    header: str = ""  # as Style keeps it
    notes: list[str] = field(default_factory=list)

    @property
    def width(self) -> int:
        return max(len(row.cells) for row in self.rows[:: len(self.rows) // 50 + 1])

    @property
    def size_lines(self) -> list[str]:
        return [entry.line.text for entry in self.above if entry.kind == Kind.NUMBERS][:6]


def find_blocks(entries: list[Entry]) -> list[Block]:
    blocks: list[Block] = []
    for run in _runs(entries):
        if blocks and _continues(blocks[-1], run):
            blocks[-1].notes = blocks[-1].notes or _notes_on_joining(blocks[-1], run)
            blocks[-1].rows += run.rows
            blocks[-1].below = run.below
        else:
            blocks.append(run)
    return [part for block in _without_lone_rows(blocks) for part in _sized(block)]


def _without_lone_rows(blocks: list[Block]) -> list[Block]:
    """A row on its own is a banner, not a grid; but if it could be its neighbour's, say so."""
    for pair in pairwise(blocks):
        for lone, grid in (pair, pair[::-1]):
            if len(lone.rows) == 1 < len(grid.rows) and abs(lone.width - grid.width) <= 1:
                number = lone.rows[0].line.number
                grid.notes.append(f"Line {number} looks like a row, but is cut off and not used.")
    return [block for block in blocks if len(block.rows) > 1] or blocks


def _notes_on_joining(block: Block, run: Block) -> list[str]:
    for entry in run.above:
        if entry.kind == Kind.BLANK and entry.line.text.strip(SPACING):
            return [f"Line {entry.line.number} is inside the grid, but was not read as a row."]
    if len(block.rows) == len(run.rows) > 2:
        return [f"The rows either side of line {run.above[0].line.number} were read as one maze."]
    return []


def _runs(entries: list[Entry]) -> list[Block]:
    runs: list[Block] = []
    between: list[Entry] = []
    for entry in entries:
        if entry.kind != Kind.ROW:
            between.append(entry)
        elif runs and not between:
            runs[-1].rows.append(entry)
        else:
            runs.append(Block([entry], between))
            between = []
    if runs:
        runs[-1].below = between
    for run, following in pairwise(runs):
        run.below = [entry for entry in following.above if entry.kind == Kind.TEXT]
    return runs


def _continues(block: Block, run: Block) -> bool:
    """Whether a run of rows belongs to the grid above it, rather than being a maze of its own."""
    alike = block.width == run.width
    kinds = {entry.kind for entry in run.above}
    if _is_shut(block, -1) and _is_shut(run, 0):
        return False
    if kinds == {Kind.BLANK}:
        return (
            alike
            or min(len(block.rows), len(run.rows)) < 2
            or not (_is_even(block) and _is_even(run))
        )
    if alike and len(run.above) == 1 and len(numbers_in(run.above[0].line.text)) != 2:
        line = run.above[0].line
        if Kind.TEXT in kinds and not block.above:
            raise line.error(f"Line {line.number} is inside the grid but is not a row of cells.")
        if Kind.NUMBERS in kinds and not block.size_lines:
            block.rows.append(run.above[0])  # a row cut short, to be reported as one
            return True
    return False


def _is_even(block: Block) -> bool:
    """Whether it has one width, near enough, so that a difference in width means something."""
    width, rows = block.width, block.rows[:50]
    return 2 * sum(len(row.cells) == width for row in rows) > len(rows)


def _is_shut(block: Block, facing: int) -> bool:
    """Whether a block is walled, on the side that faces its neighbour above all."""
    if len(block.rows) < 3:
        return False
    edge, far_edge = block.rows[facing].cells.strip(), block.rows[-1 - facing].cells.strip()
    if edge and edge[0] in DRAWING and far_edge[:1] in DRAWING:
        return edge.count(" ") <= 4 and edge[0] not in "|│"
    wall = Counter(far_edge[:200] or " ").most_common(1)[0][0]
    sides = "".join(row.cells[:1] + row.cells[-1:] for row in block.rows[:200])
    gaps = len(edge) - edge.count(wall)
    solid = gaps <= 1 or (gaps <= 2 and 4 * gaps < len(edge))
    return wall not in " ._0" and solid and 3 * sides.count(wall) > 2 * len(sides)


def _sized(block: Block) -> list[Block]:
    """Apply a size header: keep it for downloads, and end the grid where it says."""
    _reclaim_size_line(block)
    _reclaim_start_line(block)
    block.notes += [
        f"Line {entry.line.number} is as wide as a row, but was not read as one."
        for entry in (*block.above[-1:], *block.below[:1])
        if entry.kind != Kind.NUMBERS and len(entry.cells) == block.width
    ]
    lines = block.size_lines
    numbers = [number for text in lines for number in numbers_in(text)]
    width, height = block.width, len(block.rows)
    pairs = list(pairwise(numbers))[:2]
    if (height, width) in pairs or (width, height) in pairs:
        block.header = _template(lines, "RC" if (height, width) in pairs else "CR")
    elif numbers in ([height], [width]):
        block.header = "R" if numbers == [height] else "C"
    elif len(numbers) == 2 and width in numbers:
        order = "RC" if numbers[1] == width else "CR"
        return _cut(block, numbers[order.index("R")], _template(lines, order))
    if numbers and (not block.header or len(numbers) > 2):
        block.notes.append("Numbers above the grid that are not its size were not used.")
    return [block]


def _reclaim_size_line(block: Block) -> None:
    """A header with as many numbers as a row has cells looks like one, until rows are counted."""
    first, *rows = block.rows
    height, width = [*numbers_in(first.line.text), 0, 0][:2]
    fits = height > 0 and height in (len(rows), len(rows) - 1) and width == len(first.cells)
    if (
        fits
        and not block.size_lines
        and (width == 2 or all(str(width) not in r.cells for r in rows))
    ):
        block.above, block.rows = [*block.above, first._replace(kind=Kind.NUMBERS)], rows


def _reclaim_start_line(block: Block) -> None:
    """Under rows of three, `0 0` is a start line rather than a short row if there is a goal."""
    *rows, last = block.rows
    pair = len(last.cells) == 2 and len(numbers_in(last.line.text)) == 2
    if pair and block.width > 2 and any("2" in row.cells for row in rows):
        block.rows, block.below = rows, [last._replace(kind=Kind.NUMBERS), *block.below]


def _template(lines: list[str], order: str) -> str:
    letters = iter(order)
    text = "\n".join(line.strip(" \t,;") for line in lines)
    template = re.sub(r"\d+", lambda _: next(letters, "?"), text)
    return template if HEADER.fullmatch(template) else " ".join(order)


def _cut(block: Block, height: int, header: str) -> list[Block]:
    block.header, extra = header, block.rows[height:]
    claim = f"The size line says {counted(height, 'row')}, but the grid has {len(block.rows):,}"
    if not extra or not height:
        block.notes.append(f"{claim}. The file may have been cut short.")
        return [block]
    del block.rows[height:]
    if len(extra) == 1 and len(numbers_in(extra[0].line.text)) == 2:
        block.below = [extra[0]._replace(kind=Kind.NUMBERS), *block.below]
        return [block]
    # This replaces any note on joining the rows, which the cut has just undone.
    block.notes = [f"{claim}, so it ends before line {extra[0].line.number}."]
    if len(extra) == 1:
        return [block]
    rest, block.below = Block(extra, [], block.below), []
    return [block, rest]
