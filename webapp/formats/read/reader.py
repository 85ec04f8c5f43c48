"""Bytes to a Maze: lines → rows → blocks → table → legend → ends."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from webapp.core.errors import MazeError, counted
from webapp.core.legend import spoken
from webapp.core.limits import MAX_CELLS
from webapp.core.maze import Maze, Style, named
from webapp.core.meaning import Meaning, SymbolGrid, maze_from
from webapp.core.openings import is_walled
from webapp.core.search.solve import solve
from webapp.formats.picture.signatures import is_picture
from webapp.formats.read import legend as legends
from webapp.formats.read.arrays import array_lines, named_ends
from webapp.formats.read.blocks import Block, find_blocks
from webapp.formats.read.cells import Splitter
from webapp.formats.read.choices import Choices, named_walls, with_costs
from webapp.formats.read.ends import place_ends
from webapp.formats.read.foreign import WE_READ, not_a_grid, refuse_documents, refuse_numbers
from webapp.formats.read.legend import Legend, Symbol
from webapp.formats.read.lines import decode, numbered, without_labels, without_quotes
from webapp.formats.read.link import linked_maze
from webapp.formats.read.question import Candidate, NeedsChoiceError
from webapp.formats.read.rows import Entry, Kind, Sorter
from webapp.formats.read.stated import Stated
from webapp.formats.read.table import NOTHING, Table, make_table

if TYPE_CHECKING:
    from webapp.formats.picture.reading import Picture

_MOVING_AI = re.compile(r"\s*type \w+\s+height (\d{1,9})\s+width (\d{1,9})\s+map *\n")
_NO_GRID = "No grid of cells was found in this text. If it is a program, paste just its array."


@dataclass(frozen=True)
class Reading:
    maze: Maze
    notes: list[str]  # each choice made where the file allowed several readings
    symbols: list[Symbol]
    grids: int
    others: Sequence[Candidate] = ()  # the runners-up, likeliest first
    picture: "Picture | None" = None


def read_maze(data: bytes, choices: Choices | None = None, max_cells: int = MAX_CELLS) -> Reading:
    """Read any maze file. Raises MazeError, and nothing else, for one that cannot be read."""
    choices = choices or Choices()
    if is_picture(data):
        from webapp.formats.picture.reading import read_picture  # Pillow is slow to import

        picture = read_picture(data, choices, max_cells)
        return Reading(picture.maze, list(picture.notes), [], 1, picture=picture)
    refuse_documents(data)
    text = decode(data)
    if linked := linked_maze(text, choices, max_cells):
        return Reading(linked, [], [], 1)
    table, grids = _text_table(text, choices, max_cells)
    try:
        legend = _legend(table, choices)
    except NeedsChoiceError as error:
        readings = [
            Candidate(
                f"{spoken(s)} is the wall",
                {"wall": s},
                read_maze(data, replace(choices, wall=s, start=None, goal=None), max_cells).maze,
            )
            for s in list(table.counts)[:2]
        ]
        raise NeedsChoiceError(error.doubt, readings) from None
    maze, notes = place_ends(
        _maze(table, legend, choices), table, legend, choices.start, choices.goal
    )
    told = choices.wall or choices.cost or table.stated.wall
    return Reading(
        maze,
        table.notes + ([] if told else _notes_on_others(table, legend)) + notes,
        [Symbol(text, count, legend.role(text)) for text, count in table.counts.items()],
        grids,
    )


def _text_table(text: str, choices: Choices, max_cells: int) -> tuple[Table, int]:
    if not text or text.isspace():
        raise MazeError(f"The file is empty. {WE_READ}")
    if header := _MOVING_AI.match(text):
        return _moving_ai_table(text, header, max_cells), 1
    arrays = array_lines(text)
    lines, notes = without_labels(arrays or without_quotes(numbered(text)))
    sorter = Sorter(lines)
    if not (choices.wall or choices.cost):
        refuse_numbers(sorter.sample)
    entries = sorter.sort(lines)
    blocks = find_blocks(entries)
    prose = sum(entry.kind == Kind.TEXT for entry in entries)
    if not blocks or (prose > 1 and not sorter.alphabet.numeric and _is_scrap(blocks[0], prose)):
        raise not_a_grid(_NO_GRID)
    if not 1 <= choices.grid <= len(blocks):
        raise MazeError(f"There is no grid {choices.grid}: the file holds {len(blocks):,}.")
    if len(blocks) > 1:
        notes.append(f"The file holds {len(blocks):,} grids; this is number {choices.grid}.")
    table = make_table(blocks[choices.grid - 1], sorter.splitter, max_cells)
    table.notes += notes
    if arrays:
        table.stated = Stated(*named_ends(text), in_code=True)
    return table, len(blocks)


def _is_scrap(block: Block, prose: int) -> bool:
    """Whether rows are just the braces and banners among lines of code or prose."""
    symbols = set("".join(row.cells[:200] for row in block.rows[:20]))
    return len(block.rows) < 2 or (len(block.rows) < prose and not symbols.isdisjoint("{}();="))


def _moving_ai_table(text: str, header: re.Match[str], max_cells: int) -> Table:
    lines = numbered(text)[header[0].count("\n") :]
    rows = [Entry(Kind.ROW, line, line.text.strip()) for line in lines if line.text.strip()]
    height, width = int(header[1]), int(header[2])
    if not rows or len(rows) != height:
        raise MazeError(f"The header says {counted(height, 'row')}, but the map has {len(rows):,}.")
    for row in rows:
        if len(row.cells) != width:
            found = f"Line {row.line.number} has {counted(len(row.cells), 'cell')}"
            raise row.line.error(f"{found}, but the header says {width:,}.", len(row.cells))
    table = make_table(Block(rows, []), Splitter(), max_cells)
    table.stated = Stated(wall=tuple("@OTW"), markers=False)
    return table


def _legend(table: Table, choices: Choices) -> Legend:
    if choices.cost == "numbers" and not choices.wall:
        return Legend(("0",), "")
    if choices.wall:
        return legends.legend_for(table, named_walls(choices.wall, table.counts))
    if table.stated.wall:
        return legends.legend_for(table, table.stated.wall)
    walls = legends.find_walls(table)
    if walls == ("1",) and _zero_may_be_the_wall(table, choices):
        raise NeedsChoiceError(
            "This file could mean two mazes: 1 is usually the wall, "
            "but here the 0s form an outer wall with a way through.",
            [],
        )
    return legends.legend_for(table, walls)


def _zero_may_be_the_wall(table: Table, choices: Choices) -> bool:
    if "1" not in table.counts or not is_walled(table.where("0")):
        return False
    with suppress(MazeError):
        legend = legends.legend_for(table, ("0",))
        maze, _ = place_ends(
            _maze(table, legend, choices), table, legend, choices.start, choices.goal
        )
        return solve(maze).status == "solved"
    return False


def _other_open_symbols(table: Table, legend: Legend) -> list[str]:
    return [s for s in table.counts if legend.role(s) == "open" and s != legend.open]


def _notes_on_others(table: Table, legend: Legend) -> list[str]:
    others = _other_open_symbols(table, legend)
    notes = []

    def listed(symbols: list[str]) -> str:
        places = [
            f"{spoken(s)} ({counted(table.counts[s], 'cell')}, first at {named(table.first(s))})"
            for s in symbols[:6]
        ]
        return ", ".join(places) + (", and others" if len(symbols) > 6 else "")

    if legends.is_digit_grid(table.counts):
        if old_path := [symbol for symbol in others if symbol in legends.OLD_PATH]:
            notes.append(f"Read as an old path, and so as open: {listed(old_path)}.")
        others = [symbol for symbol in others if symbol not in old_path]
    if others:
        notes.append(f"Also read as open: {listed(others)}.")
        if sum(table.counts[s] for s in others if s.isdecimal()) > table.codes.size / 5:
            notes.append("If these numbers are codes for each cell's walls, this is not the maze.")
    return notes


def _maze(table: Table, legend: Legend, choices: Choices) -> Maze:
    walls = tuple(symbol for symbol in legend.walls if symbol in table.counts) or legend.walls[:1]
    texts = {ord(table.stand_ins.get(symbol, symbol)): symbol for symbol in table.counts}
    grid = SymbolGrid(table.codes, texts | {ord(NOTHING): walls[0]})
    meaning = Meaning(walls, legend.open, legend.start, legend.goals)
    style = Style(table.separator, header=table.header, start_line=bool(table.stated.start_line))
    return maze_from(grid, with_costs(meaning, grid, choices), style)
