"""What the user says about a maze, which overrides its file or its link."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace

from webapp.core.errors import MazeError, quoted
from webapp.core.legend import MAX_COST, check_cost, spoken
from webapp.core.maze import Cell, Maze, first_cell, named
from webapp.core.meaning import Meaning, SymbolGrid, meaning_of, symbols_of
from webapp.core.roles import reread
from webapp.formats.read.values import Values, box, cell, whole

NO_WALL = "none"

_COST_PAIR = re.compile(r"(?:\s*([^\s:,]+|[:,])| )\s*:\s*(-?[0-9]{1,9})\s*(?:,|$)")
_NUMBER = re.compile(r"[-+]?[0-9]+(\.[0-9]*)?([eE][-+]?[0-9]{1,3})?")


@dataclass(frozen=True)
class Choices:
    start: Cell | None = None
    goal: Cell | None = None
    wall: str = ""
    grid: int = 1
    cost: str = ""
    box: tuple[int, int, int, int] | None = None  # left, top, right, bottom, in a picture
    markers: str = ""  # the start's symbol, a comma, and the goal's

    @property
    def names_cells(self) -> bool:
        """Whether they give each character or number a meaning, so that none is a room's code."""
        return bool(self.wall) or self.cost == "numbers"

    @classmethod
    def parse(cls, values: Values) -> "Choices":
        wall, cost, markers = (values.get(name, "") for name in ("wall", "cost", "markers"))
        if len(wall) > 200:
            raise MazeError("wall names at most 200 characters.")
        ends = cell(values, "start"), cell(values, "goal")
        return cls(*ends, wall, whole(values, "grid", 1), cost, box(values, "box"), markers)


class CostError(MazeError):
    """A number in the grid that cannot be a cost. `cell` is the first that holds it."""

    def __init__(self, text: str, cell: Cell) -> None:
        super().__init__(
            f"The cell {named(cell)} holds {text}, "
            f"but costs are whole numbers from 1 to {MAX_COST}."
        )
        self.cell = cell


def named_walls(wall: str, symbols: Collection[str]) -> tuple[str, ...]:
    """The symbols that the `wall` option names: `+-|`, `100`, `-1,100`, `space` or `none`."""
    if wall in symbols:
        return (wall,)
    if wall in (NO_WALL, "space"):
        return () if wall == NO_WALL else (" ",)
    listed = wall.split(",")
    is_list = max(map(len, listed)) > 1 and all(symbol in symbols for symbol in listed)
    return tuple(dict.fromkeys(listed if is_list else wall))


def wall_option(walls: tuple[str, ...], symbols: Collection[str]) -> str:
    """The reverse of `named_walls`."""
    packed = "".join(walls) or NO_WALL
    return packed if named_walls(packed, symbols) == walls else ",".join(walls)


def named_markers(markers: str, symbols: Collection[str] | None) -> tuple[str, str]:
    """The start's symbol and the goal's, which must be among any `symbols`."""
    if not (pair := re.fullmatch(r"(,(?=,)|[^,]*),(,|[^,]*)", markers)):
        raise MazeError(f"Give markers as two symbols, such as S,E, not {quoted(markers)}.")
    start, goal = pair.groups()
    for marker in filter(None, (start, goal)):
        if symbols is not None and marker not in symbols:
            raise MazeError(f"markers names {quoted(marker)}, which no open cell holds.")
    if start and start == goal:
        raise MazeError("markers names one symbol for both ends. Give the start and goal options.")
    return start, goal


def with_costs(meaning: Meaning, grid: SymbolGrid, cost: str, keep_walls: bool) -> Meaning:
    """Apply the `cost` option. With `numbers`, 0 and less become the walls, unless kept."""
    if not cost:
        return meaning
    if cost != "numbers":
        costs = cost_pairs(cost)
        for text in costs.keys() & set(meaning.walls) & grid.counts.keys():
            raise MazeError(f"{spoken(text)} is a wall here, so it cannot have a cost.")
        return replace(meaning, costs=costs)
    numbers = {text: float(text) for text in grid.counts if _NUMBER.fullmatch(text)}
    walls = meaning.walls
    if not keep_walls:
        drawn = (text for text in walls if text in grid.counts and text not in numbers)
        walls = (*(text for text, number in numbers.items() if number <= 0), *drawn)
    numbers = {text: number for text, number in numbers.items() if text not in walls}
    if bad := [text for text, n in numbers.items() if not (1 <= n <= MAX_COST and n.is_integer())]:
        first = first_cell(grid.where(*bad))
        raise CostError(grid.texts[grid.codes[first]], first)
    return Meaning(
        walls,
        start="" if meaning.start in (*numbers, *walls) else meaning.start,
        goals=tuple(goal for goal in meaning.goals if goal not in (*numbers, *walls)),
        costs={text: int(number) for text, number in numbers.items()},
    )


def cost_pairs(option: str) -> dict[str, int]:
    costs, place = {}, 0
    while place < len(option):
        if not (pair := _COST_PAIR.match(option, place)):
            raise MazeError(
                f"Give cost as numbers, or as pairs such as ~:5,^:10, not {quoted(option[place:])}."
            )
        text = " " if pair[1] in (None, "space") else pair[1].replace("␣", " ")
        costs[text], place = int(pair[2]), pair.end()
        check_cost(costs[text], spoken(text))
    return costs


def with_chosen_ends(maze: Maze, choices: Choices) -> Maze:
    if not (choices.start or choices.goal):
        return maze
    goals = (choices.goal,) if choices.goal else maze.goals
    return replace(maze, start=choices.start or maze.start, goals=goals)


def overridden(maze: Maze, choices: Choices) -> Maze:
    """Apply the choices to a maze that is already open, such as the one in a link."""
    if choices.wall or choices.cost or choices.markers:
        maze = reread(maze, with_choices(meaning_of(maze), symbols_of(maze), choices))
    return with_chosen_ends(maze, choices)


def with_choices(meaning: Meaning, grid: SymbolGrid, choices: Choices) -> Meaning:
    """Apply the `wall`, `markers` and `cost` options to a meaning that is already known."""
    symbols = set(grid.texts.values())
    if choices.wall:
        named = named_walls(choices.wall, symbols)
        walls = tuple(text for text in named if text in symbols)
        if named and not walls and not grid.counts.keys().isdisjoint(meaning.walls):
            raise absent_wall(choices.wall, grid)
        meaning = _with_walls(meaning, walls)
    if choices.markers:
        start, goal = named_markers(choices.markers, symbols - set(meaning.walls))
        floor = "" if meaning.floor in (start, goal) else meaning.floor
        meaning = replace(meaning, floor=floor, start=start, goals=(goal,) if goal else ())
    return with_costs(meaning, grid, choices.cost, keep_walls=bool(choices.wall))


def absent_wall(wall: str, grid: SymbolGrid) -> MazeError:
    held = ", ".join(map(spoken, list(grid.counts)[:8]))
    return MazeError(
        f"wall names none of the symbols in this maze: {quoted(wall)} is not among {held}."
    )


def _with_walls(meaning: Meaning, walls: tuple[str, ...]) -> Meaning:
    """Make these symbols the walls, and no others."""
    return Meaning(
        walls,
        "" if meaning.floor in walls else meaning.floor,
        "" if meaning.start in walls else meaning.start,
        tuple(goal for goal in meaning.goals if goal not in walls),
        meaning.costs,
    )
