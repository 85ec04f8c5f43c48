"""The line that ends a download whose grid alone would read back as another maze.

    start 3,0 goal 11,14 wall 1
    start none goal 1,1 goal 2,5 wall # wall % cost ~:5 markers S,E

These are released formats: a clause may be added, but none may change its meaning.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from webapp.core.limits import check_goals
from webapp.core.maze import Cell, Maze
from webapp.core.meaning import Meaning, SymbolGrid
from webapp.formats.read.choices import named_markers, with_costs
from webapp.formats.read.conventions import is_floor
from webapp.formats.read.file_grid import Ends, FileGrid
from webapp.formats.read.grids.lattice import as_rooms
from webapp.formats.read.lines import Line

_CELL = r"(?:none|[0-9]{1,9},[0-9]{1,9})"
_LINE = re.compile(
    rf"start {_CELL}(?: goal {_CELL})++(?: (?:wall|blocked|cost|markers) \S++)*+(?: rooms)?"
    r"[ \t,;]*+$",
    re.MULTILINE,
)
_TYPED_STARTS, _TYPED_GOALS = "Ss", "EGeg"


@dataclass(frozen=True)
class Closing:
    ends: Ends
    walls: tuple[str, ...]  # of a grid
    blocked: tuple[str, ...]  # the symbols of rooms that cannot be entered
    cost: str
    markers: str  # given only where a letter such as S is not a marker
    rooms: bool  # whether the grid is rooms with the walls between them


def closing_line(maze: Maze, markers: bool = False, lattice: bool = False) -> str:
    """With `lattice`, it is for a grid of 2n+1 rows and columns that stands for rooms."""

    def written(cell: Cell | None) -> str:
        return "none" if cell is None else f"{cell[0]},{cell[1]}"

    words = ["start", written(maze.start)]
    words += (f"goal {written(goal)}" for goal in maze.goals or (None,))
    walls = [_spelt(symbol.text) for symbol in maze.legend if symbol.wall]
    if maze.lattice is None or lattice:
        words += (f"wall {wall}" for wall in walls)
    elif maze.walls.any():
        words += (f"blocked {wall}" for wall in walls)
    opens = [symbol for symbol in maze.legend if not symbol.wall]
    if dear := [f"{_spelt(symbol.text)}:{symbol.cost}" for symbol in opens if symbol.cost > 1]:
        numbers = all(symbol.text == str(symbol.cost) for symbol in opens)
        words.append(f"cost {'numbers' if numbers else ','.join(dear)}")
    if markers:
        words.append(f"markers {_spelt(maze.style.start)},{_spelt(maze.style.goal)}")
    return " ".join(words + ["rooms"] * lattice) + "\n"


def _spelt(symbol: str) -> str:
    return "space" if symbol == " " else symbol.replace(" ", "␣")


def _symbols(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(" " if word == "space" else word.replace("␣", " ") for word in words)


def without_closing(text: str, grid: int) -> tuple[str, Closing | None]:
    """The text with its closing lines taken out, and the one for the `grid`th maze."""
    if "start " not in text:
        return text, None
    found = [match for match in _LINE.finditer(text) if _begins_line(text, match.start())]
    if not found:
        return text, None
    chosen = found[min(max(grid, 1), len(found)) - 1]
    line = Line(text.count("\n", 0, chosen.start()) + 1, chosen[0], chosen[0][:200])
    starts, ends = [0, *(match.end() for match in found)], [match.start() for match in found]
    kept = (text[start:end] for start, end in zip(starts, [*ends, None], strict=True))
    # Between several mazes, a line of text keeps them apart.
    return ("end of the maze" if len(found) > 1 else "").join(kept), _parsed(line)


def _begins_line(text: str, position: int) -> bool:
    return not text[max(position - 40, 0) : position].rpartition("\n")[2].strip()


def _parsed(line: Line) -> Closing:
    words = line.text.split()
    clauses: dict[str, list[str]] = {}
    for name, value in zip(words[::2], words[1::2], strict=False):
        # A spreadsheet pads the line with commas.
        padded = len(value) > 1 and name != "markers" and value is words[-1]
        clauses.setdefault(name, []).append(value.rstrip(",;") or value if padded else value)

    def cells(name: str) -> tuple[Cell, ...]:
        pairs = (value.split(",") for value in clauses[name] if value != "none")
        return tuple(dict.fromkeys((int(pair[0]), int(pair[1])) for pair in pairs))

    check_goals(len(clauses["goal"]))
    return Closing(
        Ends(next(iter(cells("start")), None), cells("goal"), line, final=True),
        _symbols(clauses.get("wall", ())),
        _symbols(clauses.get("blocked", ())),
        ",".join(clauses.get("cost", ())),
        clauses.get("markers", [""])[0].replace("␣", " "),
        len(words) % 2 == 1 and words[-1].startswith("rooms"),
    )


def closed(found: FileGrid, closing: Closing) -> FileGrid:
    """A grid with the ends, and any meaning, that its closing line gives it."""
    assert closing.ends.line
    if found.grids > 1 and all(line.number != closing.ends.line.number for line in found.below):
        return found
    if closing.rooms and found.grid.lattice is None:
        found = as_rooms(found, closing.walls)
    meaning = Meaning(closing.walls or closing.blocked)
    meaning = with_costs(meaning, found.grid, closing.cost, keep_walls=True)
    if closing.markers:
        ends, (start, goal) = closing.ends, named_markers(closing.markers, None)
    else:
        ends, start, goal = _with_markers(closing.ends, found.grid, meaning)
    if not closing.walls and found.grid.lattice is None:
        return replace(found, ends=ends)
    meaning = replace(meaning, start=start, goals=(goal,) if goal else ())
    return replace(found, ends=ends, meaning=meaning)


def _with_markers(ends: Ends, grid: SymbolGrid, meaning: Meaning) -> tuple[Ends, str, str]:
    """The symbols that stand on the ends. An S, E or G that was typed elsewhere moves its end."""
    opens = [symbol for symbol in grid.counts if symbol not in meaning.walls]
    floor = opens[:1] if opens and grid.counts[opens[0]] > 1 else []
    marks = {
        symbol: grid.cells_of(symbol)
        for symbol in opens
        if not (symbol in floor or symbol in meaning.costs or (is_floor(symbol) and symbol != "P"))
        and grid.counts[symbol] <= len(ends.goals) + 100
    }
    stated = {ends.start, *ends.goals}
    typed = [symbol for symbol, cells in marks.items() if not stated.issuperset(cells)]
    start = next((s for s in typed if s in _TYPED_STARTS and len(marks[s]) == 1), "")
    goal = next((s for s in typed if s in _TYPED_GOALS), "")
    ends = replace(
        ends,
        start=marks[start][0] if start else ends.start,
        goals=marks[goal] if goal else ends.goals,
    )
    start = start or next((s for s, cells in marks.items() if cells == (ends.start,)), "")
    on_goals = (s for s, cells in marks.items() if s != start and set(cells) <= set(ends.goals))
    return ends, start, goal or next(on_goals, "")
