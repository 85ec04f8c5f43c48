"""A grid's rows to a rectangle of symbols: margins are dropped and short rows filled or refused."""

from collections import Counter
from dataclasses import dataclass, replace

from webapp.core.errors import MazeError, counted, quoted
from webapp.core.legend import MAX_SYMBOL_LENGTH
from webapp.core.limits import check_size
from webapp.core.maze import SEPARATORS, Cell, Style, first_cell
from webapp.formats.read.conventions import is_floor, is_known
from webapp.formats.read.file_grid import FileGrid
from webapp.formats.read.grids.blocks import Block
from webapp.formats.read.grids.rows import Entry
from webapp.formats.read.grids.splitter import NOTHING, Splitter
from webapp.formats.read.lines import Line
from webapp.formats.read.tokenizer import NUMBER


@dataclass
class _Rows:
    entries: list[Entry]
    cells: list[str]
    splitter: Splitter
    left: int = 0  # how many blank cells were cut from the start of each

    def locate(self, cell: Cell) -> tuple[Line, int]:
        line = self.entries[cell[0]].line
        return line, self.splitter.position(line.text, cell[1] + self.left)

    def error(self, problem: str, cell: Cell) -> MazeError:
        line, position = self.locate(cell)
        return line.error(f"Line {line.number} {problem}", position)

    def uneven(self, index: int, length: int, usual: int) -> MazeError:
        problem = f"has {counted(length, 'cell')}, but most have {usual:,}."
        return self.error(problem, (index, min(usual, length)))


def file_grid(
    block: Block, splitter: Splitter, max_cells: int, in_quotes: bool = False
) -> FileGrid:
    """`in_quotes` rows cannot have lost their trailing blanks, and nor can a spreadsheet's."""
    rows = _without_margins(block.rows, splitter)
    width = max(map(len, rows.cells))
    check_size(len(rows.cells), width, max_cells)
    notes, flaw = list(block.notes), block.flaw
    is_ragged = min(map(len, rows.cells)) < width
    if in_quotes or splitter.separator.startswith((",", ";")):
        flaw = flaw or _one_odd_row(rows)
    if is_ragged:
        flaw = _fill(rows, notes, sized="C" in block.header) or flaw
    separator = splitter.separator if splitter.separator in SEPARATORS else " "
    found = FileGrid(
        splitter.stand_ins.grid(rows.cells),
        Style(separator, header=block.header),
        [entry.line for entry in block.above],
        [entry.line for entry in block.below],
        notes=notes,
        locate=rows.locate,
        flaw=flaw,
        padded=is_ragged and any(row.endswith(NOTHING) for row in rows.cells),
    )
    check_symbols(found)
    return found if flaw or not splitter.separator else replace(found, flaw=_odd_cell(found, rows))


def _odd_cell(found: FileGrid, rows: _Rows) -> MazeError | None:
    """One empty cell among 1s and 0s, or a column of remarks beside a spreadsheet's maze."""
    grid = found.grid
    symbols = set(grid.texts.values())
    if {"0", "1", " "} <= symbols and grid.counts[" "] == 1:
        return rows.error("has an empty cell among its 1s and 0s.", first_cell(grid.where(" ")))
    last = {grid.texts.get(code, " ") for code in set(grid.codes[:, -1].tolist())} - {" "}
    if last and all(map(_is_missing_value, last)) and len(next(iter(grid.counts))) == 1:
        cell = first_cell(grid.where(*last))
        return rows.error("ends in a word, which may be a remark rather than a cell.", cell)
    return None


def _without_margins(entries: list[Entry], splitter: Splitter) -> _Rows:
    """Blanks round a grid are a margin, unless they can be corridors with no outer wall."""
    whole = [entry.cells for entry in entries]
    bare = [row.strip() for row in whole]
    even = len(set(map(len, whole))) == 1
    if bare == whole and all(bare):
        return _Rows(entries, whole, splitter)
    if not even and len(set(map(len, bare))) == 1 and not any(" " in row for row in bare):
        return _Rows(entries, bare, splitter)  # `  101` under `101`, which lost its indent
    filled = [index for index, row in enumerate(bare) if row] or [0]
    inner = slice(filled[0], filled[-1] + 1)
    left = min(
        len(row) - len(row.lstrip()) for row in whole[inner] if row.strip() or len(filled) == 1
    )
    content = [row[left:].rstrip() for row in whole[inner]]
    width = max(map(len, content))
    gapped = not all(bare) or any(" " in row or len(row) < width for row in content)
    if not even or not gapped or _outer_wall(content):
        return _Rows(entries[inner], content, splitter, left)
    indent = left if left > 1 and splitter.separator in ("", " ") else 0
    return _Rows(entries, [row[indent:] for row in whole], splitter, indent)


def _outer_wall(rows: list[str]) -> str:
    """The symbol in over two thirds of the border, if it is not a floor such as 0."""
    if len(rows) < 3:
        return ""
    width = sorted(map(len, rows))[-2]  # one row may stick out
    sides = "".join((row[:1] or " ") + (row[width - 1 : width] or " ") for row in rows[1:-1])
    border = Counter(rows[0].ljust(width) + rows[-1].ljust(width) + sides)
    symbol, count = border.most_common(1)[0]
    return symbol if 3 * count > 2 * border.total() and symbol not in " .0_" and width > 2 else ""


def _one_odd_row(rows: _Rows) -> MazeError | None:
    lengths = Counter(len(entry.cells) for entry in rows.entries)
    (usual, count), *_ = lengths.most_common(1)
    if not 2 < count == len(rows.entries) - 1 or not any(" " in row for row in rows.cells):
        return None
    index = next(n for n, entry in enumerate(rows.entries) if len(entry.cells) != usual)
    return rows.uneven(index, len(rows.entries[index].cells), usual)


def _fill(rows: _Rows, notes: list[str], sized: bool) -> MazeError | None:
    """Pad the short rows. Gives the damage, if padding may have hidden some."""
    cells = rows.cells
    width, lengths = max(map(len, cells)), Counter(map(len, cells))
    usual = max(lengths, key=lambda length: (lengths[length], length))
    odd = [index for index, row in enumerate(cells) if len(row) != usual]
    symbols = {rows.splitter.stand_ins.symbol(cell) for cell in set("".join(cells[:50]))}
    numbers = sum(bool(NUMBER.fullmatch(symbol)) for symbol in symbols)
    gapped = any(" " in row or not row for row in cells) or (
        numbers < 2 and not any(map(is_floor, symbols)) and len(symbols) < 4 and len(odd) > 1
    )
    wall = _outer_wall(cells)

    def uneven(index: int) -> MazeError:
        return rows.uneven(index, len(cells[index]), usual)

    rows.cells = [row.ljust(width, " " if gapped else NOTHING) for row in cells]
    if not gapped:
        if numbers > 1 or numbers == len(symbols):
            raise uneven(odd[0])
        # A hand may type a few cells too many. One short row, or two run together, is damage.
        alone = len(odd) == 1 and not usual < len(cells[odd[0]]) < 2 * usual - 2
        if wall or sized or alone:
            return uneven(odd[0])
        notes.append(f"{uneven(odd[0]).message} Missing cells were read as walls.")
        return None
    solid = "01" if {"0", "1"} <= symbols else wall
    damaged = next((index for index in odd if _is_damaged(cells, index, usual, solid)), None)
    if lengths[usual] <= len(cells) / 2 and solid != "01":  # an outline that is not a rectangle
        damaged = None
    if damaged is not None and solid == "01":
        raise uneven(damaged)
    if damaged is None and (usual < width or len(cells[0]) < width or len(cells[-1]) < width):
        notes.append(f"{uneven(odd[0]).message} Missing cells were read as open.")
    return None if damaged is None else uneven(damaged)


def _is_damaged(rows: list[str], index: int, usual: int, solid: str) -> bool:
    """Whether an odd row is more than one that lost its trailing blanks."""
    row, beside = rows[index], rows[max(index - 1, 0) : index] + rows[index + 1 : index + 2]
    if not row or not solid or (row[-1] not in solid and len(row) <= usual + 2):
        return False  # it ends in a marker
    if len(row) > usual:  # `#   ##` sticks out of the outer wall
        return all(len(other) <= usual for other in beside) and len(rows[0]) <= usual + (not index)
    if len(beside) == 1 and len(row) < usual - 1 and not beside[0][len(row) :].strip(solid):
        return False  # the outer wall steps in
    if index == len(rows) - 1 and len(row) < usual - 2 and solid != "01":  # `###`, cut short
        return len(rows[0]) == usual
    # The blanks would be a pocket, joined to no corridor above or below.
    return not any(other.ljust(usual)[len(row) : usual].strip(solid) for other in beside)


def check_symbols(found: FileGrid) -> None:
    symbols = set(found.grid.texts.values())
    for symbol in sorted(symbols):
        if "\ufffd" in symbol:
            problem = "has a character that is not UTF-8. Save the file again as UTF-8 text."
        elif symbol == "\t":
            problem = (
                "has a tab, which could stand for any number of cells. Replace it with spaces."
            )
        elif not symbol.isprintable() or len(symbol) > (1 if "," in symbol else MAX_SYMBOL_LENGTH):
            problem = f"has {quoted(symbol)}, which cannot be a cell."
        elif _is_missing_value(symbol) and {"0", "1"} <= symbols:
            problem = f"has {quoted(symbol)} where a 0 or a 1 should be."
        else:
            continue
        cell = first_cell(found.grid.where(symbol))
        number = found.locate(cell)[0].number if found.locate else cell[0] + 1
        raise found.error(f"Line {number} {problem}", cell)


def _is_missing_value(symbol: str) -> bool:
    """`NaN` or `#REF!`, but not `Start` or `-1`."""
    unknown = not NUMBER.fullmatch(symbol) and not is_known(symbol)
    return len(symbol) > 1 and (unknown or symbol.lower() == "inf")
