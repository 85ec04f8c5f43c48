"""Sorted lines to the grids of a file, each with the lines above and below it."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby, pairwise, takewhile

from webapp.core.errors import MazeError, counted
from webapp.core.maze import HEADER
from webapp.formats.read.conventions import DRAWING
from webapp.formats.read.grids.rows import Entry, Kind, RowPattern
from webapp.formats.read.lines import Line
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
        if entry.kind == Kind.NUMBERS or _is_blank_row(entry, pattern):
            block.rows.append(entry)
        elif entry.kind == Kind.ASIDE and not block.notes:
            number = entry.line.number
            block.notes.append(f"Line {number} is inside the grid, but was not read as a row.")
        elif len(block.rows) == len(run.rows) > 2 and not block.notes:
            number = entry.line.number
            block.notes.append(f"The rows either side of line {number} were read as one maze.")
    block.rows += run.rows
    block.below = run.below


def _is_blank_row(entry: Entry, pattern: RowPattern) -> bool:
    """`,,,,` or a line of spaces as wide as a row, in a file where blanks can be cells."""
    if entry.kind != Kind.BLANK or len(entry.cells) < pattern.width:
        return False
    spelt_out = entry.line.text == pattern.splitter.separator.join(entry.cells)
    return pattern.gapped or spelt_out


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
    return _is_shut(block, 0) and not _is_shut(block, -1)


def with_edges(block: Block, pattern: RowPattern) -> Block:
    """Settle the lines at the top and bottom of a grid: blank rows, damaged rows and its size."""
    _take_size_line(block)
    numbers = _size_numbers(block)
    if not _apply_size(block, numbers):
        _take_damaged_rows(block, pattern)
        top = list(takewhile(lambda entry: _is_blank_row(entry, pattern), reversed(block.above)))
        titled = len(top) < len(block.above) and block.above[-len(top) - 1].kind != Kind.BLANK
        bottom = takewhile(lambda entry: _is_blank_row(entry, pattern), block.below)
        block.rows = [*([] if titled else top[::-1]), *block.rows, *bottom]
    if not block.flaw and (cut := _cut_row(block)):
        block.flaw = cut.error(f"The outer wall stops at line {cut.number}. Is the file cut short?")
    block.notes += [
        f"Line {entry.line.number} is as wide as a row, but was not read as one."
        for entry in (*block.above[-1:], *block.below[:1])
        if entry.kind in (Kind.TEXT, Kind.ASIDE) and len(entry.cells.strip()) == block.width
    ]
    return block


def _cut_row(block: Block) -> Line | None:
    """The half row at which a maze ends, if it has no bottom wall to go with its other three."""
    last = block.rows[-1]
    scraps = [
        entry for entry in block.below[:1] if entry.cells.strip()[:1] == last.cells.strip()[:1]
    ]
    if len(last.cells) < min(len(row.cells) for row in block.rows[-4:-1] or [last]) - 1:
        scraps.append(last)
    return scraps[0].line if scraps and is_unfinished(block) else None


def _widths(block: Block) -> set[int]:
    """The grid's width, without and with any blank margin."""
    return {block.width, len(block.rows[-1].cells), len(block.rows[-1].cells.rstrip())}


def _size_numbers(block: Block) -> list[int]:
    lines = [entry.line.text for entry in block.above if entry.kind == Kind.NUMBERS]
    return [number for text in lines[:6] for number in numbers_in(text)]


def _take_size_line(block: Block) -> None:
    """`10` or `3 3` looks like a row until the rows under it are counted."""
    first, rest = block.rows[0], Block(block.rows[1:])
    if not rest.rows or not (numbers := numbers_in(first.line.text)):
        return
    height, widths = len(rest.rows), _widths(rest)
    if len(numbers) == 1:
        is_size = numbers == [height] and len(first.cells.strip()) < min(widths) > 2
    else:
        fits = any(numbers[:2] in ([height, width], [width, height]) for width in widths)
        cells = set("".join(row.cells for row in rest.rows[:50]))
        is_size = fits and (len(numbers) == 2 or not set(first.cells) <= cells)
        is_size = is_size and (len(numbers) < max(widths) or len(cells) <= 4)  # not a row of costs
    if is_size:
        block.above, block.rows = [*block.above, first._replace(kind=Kind.NUMBERS)], rest.rows


def _take_damaged_rows(block: Block, pattern: RowPattern) -> None:
    """`1 0` against a grid of 1s and 0s is what is left of a row, unless it can be the start."""

    def may_be_row(entries: list[Entry], index: int) -> bool:
        alone = sum(entry.kind == Kind.NUMBERS for entry in entries) == 1
        return (
            alone
            and entries[index].kind == Kind.NUMBERS
            and not pattern.strangers(entries[index].cells)
        )

    if may_be_row(block.above, -1) and block.above[-1].line.text.strip() != "1":  # 1 counts grids
        block.rows.insert(0, block.above.pop())
    if may_be_row(block.below, 0):
        count = len(numbers_in(block.below[0].line.text))
        is_start = " " in block.below[0].cells.strip() or any("2" in r.cells for r in block.rows)
        if count != 2 or (not is_start and (block.width == 3 or is_unfinished(block))):
            block.rows.append(block.below.pop(0))


def _apply_size(block: Block, numbers: list[int]) -> bool:
    """Keep a size header for downloads, and end the grid where it says. False if there is none."""
    height, widths = len(block.rows), _widths(block)
    pairs = list(pairwise(numbers))[:2]
    if any((height, width) in pairs for width in widths):
        order = "RC"
    elif any((width, height) in pairs for width in widths):
        order = "CR"
    elif (
        len(numbers) == 2 and numbers[1] == height in widths
    ):  # how many mazes, and a square's side
        return True
    elif len(numbers) == 1 and numbers[0] in (height, *widths):
        order = "R" if numbers[0] == height else "C"
        return _set_header(block, order) and numbers[0] == height
    elif len(numbers) == 2 and widths.intersection(numbers) and min(numbers) > 1:
        order = "RC" if numbers[1] in widths else "CR"
        _cut(block, numbers[order.index("R")])
    else:
        return False
    return _set_header(block, order)


def _set_header(block: Block, order: str) -> bool:
    lines = [entry.line.text.strip(" \t,;") for entry in block.above if entry.kind == Kind.NUMBERS]
    letters = iter(order)
    template = re.sub(r"\d+", lambda _: next(letters, "?"), "\n".join(lines[:6]))
    block.header = template if HEADER.fullmatch(template) else " ".join(order)
    return True


def _cut(block: Block, height: int) -> None:
    extra = block.rows[height:]
    claim = f"The size line says {counted(height, 'row')}, but the grid has {len(block.rows):,}"
    if not extra:
        blanks = list(takewhile(lambda entry: len(entry.cells) >= block.width, block.below))
        if len(block.rows) + len(blanks) >= height and blanks[-1].kind == Kind.BLANK:
            block.rows += blanks[: height - len(block.rows)]
        else:
            block.flaw = block.rows[-1].line.error(f"{claim}. The file may have been cut short.")
        return
    del block.rows[height:]
    if len(extra) == 1 and len(numbers_in(extra[0].line.text)) == 2:  # the start, under short rows
        block.below = [extra[0]._replace(kind=Kind.NUMBERS), *block.below]
    else:
        # This replaces any note on joining the rows, which the cut has just undone.
        block.notes, block.below = [f"{claim}, so it ends before line {extra[0].line.number}."], []
        if is_unfinished(block):
            block.flaw = extra[0].line.error(block.notes.pop())
