"""One guess at the walls, followed through to the mazes that it gives."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from webapp.core.errors import MazeError
from webapp.core.maze import Cell, Maze
from webapp.core.meaning import Meaning, Role, SymbolGrid, maze_from
from webapp.core.openings import doors, is_walled
from webapp.core.search.solve import Solution, solve
from webapp.formats.read.choices import Choices, named_markers, with_costs
from webapp.formats.read.conventions import (
    MARGIN,
    USUAL,
    goal_points,
    is_floor,
)
from webapp.formats.read.file_grid import FileGrid
from webapp.formats.read.meanings.captions import Stated
from webapp.formats.read.meanings.ends import Positions, positions, with_ends
from webapp.formats.read.meanings.markers import Marking, markings
from webapp.formats.read.meanings.old_path import OldPath, find_old_path
from webapp.formats.read.meanings.walls import Guess
from webapp.formats.read.question import MAX_READINGS


class Facts(NamedTuple):
    """What every trial of one file shares."""

    found: FileGrid
    choices: Choices
    stated: Stated | None
    roles: dict[str, Role]


@dataclass(frozen=True, eq=False)
class Outcome:
    """A maze, and how its ends were found."""

    maze: Maze
    marking: Marking
    positions: Positions
    note: str

    @cached_property
    def solution(self) -> Solution | None:
        return None if self.maze.missing_ends else solve(self.maze)


def filled(found: FileGrid, meaning: Meaning) -> tuple[SymbolGrid, Meaning]:
    """The grid with wall in the cells that its short rows lack."""
    if not found.padded:
        return found.grid, meaning
    meaning = replace(meaning, walls=meaning.walls or ("█",))
    return replace(found.grid, texts={**found.grid.texts, 0: meaning.walls[0]}), meaning


@dataclass(frozen=True, eq=False)
class Trial:
    """Each fact is worked out when it is first needed, since most trials are soon given up."""

    facts: Facts
    guess: Guess

    @property
    def grid(self) -> SymbolGrid:
        return self.facts.found.grid

    @cached_property
    def old_path(self) -> OldPath | None:
        return None if self._is_pacman else find_old_path(self.grid, self._unmarked.walls)

    @property
    def _is_pacman(self) -> bool:
        """`%P ..%`, where the dots are the goals even if they outnumber the floor."""
        counts = self.grid.counts
        has_exit = " " not in counts and (counts.get("G") == 1 or counts.get("E") == 1)
        return "%" in self.guess.walls and counts.get("P") == 1 and "." in counts and not has_exit

    @cached_property
    def _unmarked(self) -> Meaning:
        choices = self.facts.choices
        cost = "numbers" if self.guess.numbers else choices.cost
        return with_costs(Meaning(self.guess.walls), self.grid, cost, keep_walls=bool(choices.wall))

    @cached_property
    def _opens(self) -> dict[str, int]:
        """The open symbols that are not terrain or an old path, commonest first."""
        meaning = self._unmarked
        taken = {*meaning.walls, *meaning.costs, self.old_path and self.old_path.symbol}
        return {symbol: count for symbol, count in self.grid.counts.items() if symbol not in taken}

    @cached_property
    def floor(self) -> str:
        opens = self._opens
        if self._is_pacman or (self.grid.lattice is not None and " " in self.grid.texts.values()):
            return " " if " " not in self._unmarked.walls else ""
        if "0" in opens and (opens["0"] > 1 or self.guess.walls in ((), ("1",))):
            return "0"
        floors = [s for s, count in opens.items() if count > 1 or s in (" ", ".", "_")]
        # The commonest is the floor. But in `SGGG` or `.EEE`, a great many G or E are goals.
        if ("S" in opens and floors == ["G"] and "E" not in opens) or any(map(is_floor, floors)):
            floors = [s for s in floors if goal_points(s) < USUAL and s != "2"]
        return next(iter(floors), "1" if "1" in opens and "0" in self.guess.walls else "")

    @cached_property
    def marks(self) -> dict[str, int]:
        """The symbols that may be markers. Dots may be, beside Pacman's P or alone among blanks."""
        dots = "P" in self._opens or (self.floor == " " and self._opens.get(".") == 1)
        blanks = (self.floor, " ", "_", ",", *(() if dots else "."))
        arrows = tuple("<>^v") if sum(self._opens.get(s, 0) for s in "<>^v") > 2 else ()  # a route
        return {s: count for s, count in self._opens.items() if s not in (*blanks, *arrows)}

    @cached_property
    def bare(self) -> Maze:
        """The maze with no markers and no ends."""
        return self._maze(Marking())

    @cached_property
    def doors(self) -> list[list[Cell]] | None:
        """None if there is no outer wall."""
        return doors(self.bare) if is_walled(self.bare.blocks) else None

    def _maze(self, marking: Marking) -> Maze:
        goals = (marking.goal,) if marking.goal else ()
        floor = "" if self.floor in (marking.start, marking.goal) else self.floor
        meaning = replace(self._unmarked, floor=floor, start=marking.start, goals=goals)
        found, stated = self.facts.found, self.facts.stated
        start_line = bool(stated and stated.start_line and not stated.ends.goals)
        style = replace(found.style, start_line=True) if start_line else found.style
        return maze_from(*filled(found, meaning), style)

    @cached_property
    def markings(self) -> list[Marking]:
        if chosen := self.facts.choices.markers:
            opens = self.grid.counts.keys() - set(self._unmarked.walls)
            return [Marking(*named_markers(chosen, opens))]
        if self._is_pacman:
            return [Marking("P", ".")]
        return markings(self.grid, self.marks, self.doors if self.marks else None, self.facts.roles)

    def outcomes(self, marking: Marking) -> list[Outcome]:
        """A maze for each way to take the stated ends."""
        maze = self._maze(marking) if marking.start or marking.goal else self.bare
        choices, found = self.facts.choices, []
        tips = self.old_path.tips if self.old_path and self.old_path.shows_ends else ()
        for way in positions(self.facts.stated, maze, bool(marking.start), choices):
            start = way.ends.start or next(iter(marking.cells), None)
            ends = replace(way.ends, start=start, goals=way.ends.goals or marking.cells[1:])
            placed, note = with_ends(maze, ends, tips, choices)
            found.append(Outcome(placed, marking, way, note))
        return found

    @cached_property
    def result(self) -> list[Outcome] | MazeError:
        """The mazes whose ends are about equally likely, best first; or why there is none."""
        try:
            best, *rest = self.markings
            close = [marking for marking in rest if best.points - marking.points < MARGIN]
            found = list(chain(*map(self.outcomes, [best, *close[: 2 * MAX_READINGS]])))
        except MazeError as error:
            return error
        distinct: dict[frozenset[Cell], Outcome] = {}
        for outcome in found:
            if len(outcome.maze.missing_ends) <= len(found[0].maze.missing_ends):
                distinct.setdefault(frozenset(outcome.maze.ends), outcome)
        return list(distinct.values())

    @property
    def best(self) -> Outcome | None:
        return None if isinstance(self.result, MazeError) else self.result[0]

    def unexplained(self, outcome: Outcome) -> list[str]:
        """The symbols that are open only because nothing says what else they are."""
        start, goal, _, cells = outcome.marking
        used = {start, goal, self.floor, *self.facts.roles}
        used.update(self.grid.texts[self.grid.codes[cell]] for cell in cells)
        return [symbol for symbol in self._opens if symbol not in used]
