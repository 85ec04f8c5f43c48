"""Gestures as the page sends them: a word for the tool, then what it was used on.

paint 3,4,3,5    toggle these row,col pairs; for rooms they are places on the lattice
terrain 3,4 5    give these cells a cost of 5
start 3,4        move the start
goal 3,4 9,9     move the goal at 9,9; without that, make this the only goal
return /m/…      undo or redo, to a link
return 2         undo or redo, to what an earlier stroke of the batch left, counting from 0
"""

import re
from dataclasses import dataclass

import numpy as np

from webapp.core import Maze, MazeError, TooLargeError, edits
from webapp.core.maze import Cells, cell_at
from webapp.web.hosting.admission import admit
from webapp.web.state import PageState

MAX_STROKES = 100  # in one request
MAX_STROKE = 200_000  # cells


@dataclass(frozen=True)
class Drawing:
    state: PageState
    links: list[str]  # one after each stroke
    refusal: MazeError | None  # why a stroke was left out, if one was


def drawn(link: str, strokes: list[str]) -> Drawing:
    """Apply strokes to a link's maze. One that is refused costs none of the others."""
    if not 0 < len(strokes) <= MAX_STROKES:
        raise TooLargeError(f"Send from 1 to {MAX_STROKES} strokes at a time.")
    links: list[str] = []
    state, refusal = None, None
    for stroke in strokes:
        tool, _, subject = stroke.partition(" ")
        if tool == "return":
            earlier = {str(number): left for number, left in enumerate(links)}
            state = PageState.from_link(earlier.get(subject, subject))
        else:
            state = state or PageState.from_link(link)
            try:
                maze = _applied(state.maze, tool, *subject.partition(" ")[::2])
            except MazeError as error:
                maze, refusal = state.maze, error
            state = state.showing(maze)
        admit("solve", state.maze.size * len(strokes))
        links.append(state.path())
    assert state
    return Drawing(state, links, refusal)


def _applied(maze: Maze, tool: str, places: str, detail: str) -> Maze:
    cells = _cells(places)
    match tool:
        case "paint":
            return edits.painted(maze, cells)
        case "terrain" if re.fullmatch("[0-9]{1,3}", detail):
            return edits.with_terrain(maze, cells, int(detail))
        case "start":
            return edits.with_start(maze, cell_at(cells, 0))
        case "goal":
            moved = cell_at(_cells(detail), 0) if detail else None
            return edits.with_goal(maze, cell_at(cells, 0), moved)
    raise MazeError("There is no such stroke.")


def _cells(text: str) -> Cells:
    if text.count(",") >= 2 * MAX_STROKE:
        raise TooLargeError(f"A stroke covers at most {MAX_STROKE:,} cells.")
    if not re.fullmatch(r"(?:[0-9]{1,7},[0-9]{1,7}(?:,(?!$)|$))++", text):
        raise MazeError("A stroke is a list of row,col pairs.")
    return np.array(text.split(","), np.int32).reshape(-1, 2)
