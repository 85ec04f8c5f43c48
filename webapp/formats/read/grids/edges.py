"""The lines at a grid's top and bottom, which may be its size, blank rows or damaged ones."""

import re
from itertools import pairwise, takewhile

from webapp.core.errors import counted
from webapp.core.maze import HEADER
from webapp.formats.read.grids.blocks import Block, is_blank_row, is_unfinished
from webapp.formats.read.grids.rows import Entry, Kind, RowPattern
from webapp.formats.read.lines import Line
from webapp.formats.read.tokenizer import numbers_in


def with_edges(block: Block, pattern: RowPattern) -> Block:
    """Settle the lines at the top and bottom of a grid: blank rows, damaged rows and its size."""
    _take_size_line(block)
    numbers = _size_numbers(block)
    if not _apply_size(block, numbers):
        _take_damaged_rows(block, pattern)
        top = list(takewhile(lambda entry: is_blank_row(entry, pattern), reversed(block.above)))
        titled = len(top) < len(block.above) and block.above[-len(top) - 1].kind != Kind.BLANK
        bottom = takewhile(lambda entry: is_blank_row(entry, pattern), block.below)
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
    size = numbers[1:] if len(numbers) == 3 and numbers[0] == 1 else numbers  # after `1` maze
    if any((height, width) in pairs for width in widths):
        order = "RC"
    elif any((width, height) in pairs for width in widths):
        order = "CR"
    elif (
        len(numbers) == 2 and numbers[1] == height in widths
    ):  # how many mazes, and a square's side
        return True
    elif len(numbers) in (1, 5) and numbers[0] in (height, *widths):  # alone, or before two ends
        order = "R" if numbers[0] == height else "C"
        return _set_header(block, order) and numbers[0] == height
    elif len(size) == 2 and widths.intersection(size) and min(size) > 1:
        order = "RC" if size[1] in widths else "CR"
        _cut(block, size[order.index("R")])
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
