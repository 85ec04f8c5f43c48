"""A picture to a Maze, and to where that maze lies in the picture."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import numpy as np

from webapp.core.errors import MazeError
from webapp.core.limits import check_size
from webapp.core.maze import Cell, Cells, Maze, Style, named
from webapp.core.openings import is_walled, with_natural_ends
from webapp.formats.picture.borders import has_margin
from webapp.formats.picture.centring import TRACED, centred
from webapp.formats.picture.decoding import Decoded, decode
from webapp.formats.picture.drawing import Overlay, drawn_on, encoded
from webapp.formats.picture.lattice import PIXEL_NOTE
from webapp.formats.picture.placement import Placement
from webapp.formats.picture.sharp import Sharp, read_sharp
from webapp.formats.picture.signatures import NoMazeError
from webapp.formats.read.choices import Choices, overridden
from webapp.formats.read.question import Candidate, NeedsChoiceError

if TYPE_CHECKING:
    from webapp.formats.picture.finding import Finding

_BLOCKED = (
    "No way between the ends could be traced. A blot or a pen stroke may close a corridor, "
    "or the maze may have no solution."
)


@dataclass(frozen=True, eq=False)
class Picture:
    maze: Maze
    notes: list[str]
    at: Placement  # in pixels of the picture as it is displayed
    size: tuple[int, int]  # its width and height
    data: bytes = field(repr=False)  # its file
    centre: Cell | None = None  # the likely goal of a round maze with one door

    def pixels(self, path: Cells) -> list[list[int]]:
        """A path as x, y pixels of the picture as it is displayed."""
        return list(self.at.points(centred(self.maze, path)).astype(int).tolist())

    def solved(self, path: Cells, kind: str) -> bytes:
        """The picture at its full size with the path on it, in one of Pillow's formats."""
        picture = decode(self.data, self.size[0] * self.size[1], reduce=False)
        return encoded(drawn_on(picture, Overlay.of(self.maze, path, self.at)), kind)

    def require_ends(self) -> None:
        """Ask for the ends that the picture does not settle."""
        if self.centre and self.maze.missing_ends == ["goal"]:
            label, goal = f"The goal is the centre, {named(self.centre)}", self.centre
            offer = Candidate(
                label, {"goal": f"{goal[0]},{goal[1]}"}, replace(self.maze, goals=(goal,))
            )
            raise NeedsChoiceError("This maze has one door, and no mark for its goal.", [offer])
        if _BLOCKED in self.notes and self.maze.missing_ends:
            raise MazeError(_BLOCKED)
        self.maze.require_start()


def read_picture(data: bytes, choices: Choices, max_cells: int) -> Picture:
    """In a picture's grid, 1 is the wall. The `wall` option says that dark (1) or light (0) is."""
    decoded = decode(data, max_cells, choices.box)
    sharp = read_sharp(decoded, dark_walls=bool(choices.wall))
    if sharp and (sharp.sure or choices.wall):
        return _from_sharp(sharp, decoded, choices, max_cells)
    from webapp.formats.picture.finding import find_maze  # OpenCV is slow to import

    found = find_maze(decoded.image, {"0": True, "1": False}.get(choices.wall))
    if sharp and _is_map(sharp, found, choices):
        return _from_sharp(sharp, decoded, choices, max_cells)
    if not found:
        raise NoMazeError(decoded.size, boxed=bool(choices.box))
    return _from_finding(found, decoded, choices, max_cells)


def _is_map(sharp: Sharp, found: "Finding | None", choices: Choices) -> bool:
    """Whether a sharp picture is best read as it stands, like a game's map of caves and fields."""
    on_paper = has_margin(sharp.walls)
    if not found:
        return not on_paper or bool(
            (sharp.start or choices.start) and (sharp.goals or choices.goal)
        )
    if sharp.start and sharp.goals and not found.maze.is_solvable:
        return True
    if on_paper:
        return False
    if sharp.note != PIXEL_NOTE:
        return not (found.maze.exact or found.maze.is_solvable)
    coarser = found.maze.exact and 9 * found.maze.walls.size < sharp.walls.size
    drawn = found.has_thin_walls and bool(
        found.maze.is_solvable or found.maze.centre or found.light
    )
    return not (drawn or (coarser and (found.maze.is_solvable or found.maze.joined_share > 0.99)))


def _from_sharp(sharp: Sharp, decoded: Decoded, choices: Choices, max_cells: int) -> Picture:
    check_size(len(sharp.at.ys), len(sharp.at.xs), max_cells)
    maze, note = overridden(Maze(sharp.walls.view(np.uint8), sharp.start, sharp.goals), choices), ""
    # The corners of a drawing are likelier to be outside its maze than to be its ends.
    if sharp.note != PIXEL_NOTE or choices.wall or not has_margin(maze.walls):
        maze, note = with_natural_ends(maze)
    notes = [text for text in (sharp.note, note) if text]
    return Picture(maze, notes, _displayed(sharp.at, decoded), decoded.size, decoded.data)


def _from_finding(found: "Finding", decoded: Decoded, choices: Choices, max_cells: int) -> Picture:
    read, notes = found.maze, []
    check_size(len(read.at.ys), len(read.at.xs), max_cells)
    start, goal = read.ends
    if start and goal and not (read.exact or read.is_solvable):
        goal = None  # a tracing cannot tell a blot from a wall, so it does not say "no path"
        notes.append(_BLOCKED)
    if found.without_pen:
        notes.append("Lines of another colour than the walls were read as open.")
    if read.outline.has_rival:
        notes.append("The picture may hold more than one maze. To read another, give its box.")
    style = Style(notation="" if read.exact else TRACED)
    maze = Maze(read.walls.view(np.uint8), start, (goal,) if goal else (), style)
    maze = overridden(maze, replace(choices, wall=""))
    if read.exact and not is_walled(read.walls):
        maze, note = with_natural_ends(maze)
        notes += filter(None, [note])
    return Picture(
        maze, notes, _displayed(found.at, decoded), decoded.size, decoded.data, read.centre
    )


def _displayed(at: Placement, decoded: Decoded) -> Placement:
    left, top, right, bottom = decoded.box
    scale = np.divide((right - left, bottom - top), decoded.image.size)
    return at.moved(scale, np.array([left, top], np.float64))
