"""One outline read as a maze: an exact grid if it is one, and otherwise a tracing."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from webapp.core.maze import Cell, Mask
from webapp.core.openings import is_walled
from webapp.formats.picture import masks, straighten
from webapp.formats.picture.borders import (
    MOST_DOORS,
    are_corridors,
    doors_of,
    is_inside_out,
    within_solid_margin,
)
from webapp.formats.picture.ends import Mark, choose_ends
from webapp.formats.picture.marks import Spot, coloured_spots, loose_things
from webapp.formats.picture.masks import Pixels
from webapp.formats.picture.outline import Outline
from webapp.formats.picture.placement import Placement
from webapp.formats.picture.square import Grid, exact_grid, is_right_angled, tiled_grid
from webapp.formats.picture.trace import traced


@dataclass(frozen=True, eq=False)
class Attempt:
    outline: Outline
    walls: Mask
    at: Placement  # in the outline's window
    doors: list[Cell]
    marks: list[Mark]
    exact: bool
    squarish: bool  # whether its walls meet at right angles, so that it may yet be read exactly

    @cached_property
    def ends(self) -> tuple[Cell | None, Cell | None]:
        return choose_ends(self.marks, self.doors)

    @cached_property
    def _areas(self) -> masks.Pieces:
        return masks.pieces_of(~self.walls, 4)

    @property
    def is_solvable(self) -> bool:
        start, goal = self.ends
        return bool(start and goal and self._areas.labels[start] == self._areas.labels[goal])

    @property
    def joined_share(self) -> float:
        """How much of the open ground is in its largest stretch."""
        return float(self._areas.areas.max() / max(self._areas.areas.sum(), 1))

    @property
    def centre(self) -> Cell | None:
        """The middle of a maze that has one door and no goal, if it is round and leads there."""
        start, goal = self.ends
        if self.squarish or start is None or goal or len(self.doors) != 1:
            return None
        x, y = masks.pieces_of(self.outline.inside).middles[1]
        elsewhere = self._areas.labels != self._areas.labels[start]
        return self.at.open_cell_near(
            elsewhere, x, y, round(2 * self.outline.pitch / self.at.spacing())
        )


def read_outline(outline: Outline, hidden: Mask, colours: Pixels, whole: bool) -> Attempt | None:
    """`hidden` is the colour that was taken out of the ink; `whole`, that there is no outside."""
    loose = loose_things(outline, colours)
    spots = coloured_spots(outline, hidden, colours)
    # A dot on a patch of colour, like the eye of a drawn animal, is no second mark.
    patches = masks.filled(masks.contours_of(hidden), hidden.shape)
    spots += [dot for dot in loose.dots if not patches[int(dot.y), int(dot.x)]]
    squarish = False
    for mesh in straighten.meshes(outline.inside):
        rim = np.concatenate([mesh[0], mesh[:, -1], mesh[-1, ::-1], mesh[::-1, 0]])
        region = masks.filled([rim.astype(np.int32)], hidden.shape)
        ink = outline.ink_within(region)
        flat = straighten.straightened(ink & ~loose.short, mesh)
        if not is_right_angled(flat):
            continue
        squarish = True
        covered = straighten.straightened(hidden, mesh) if hidden.any() else flat & False
        # Among tiles, even what is short may be a wall.
        grid = tiled_grid(straighten.straightened(ink, mesh), covered) or exact_grid(flat, covered)
        if grid and min(grid.walls.shape) >= 7:
            if is_inside_out(grid.walls):
                return None
            grid = _with_outer_wall(grid, covered, outline.wall > 0.6 * outline.corridor)
            at = Placement(mesh, grid.ys / flat.shape[0], grid.xs / flat.shape[1])
            if found := _from_grid(outline, grid, at, spots, whole):
                return found
            squarish = False
            break
    if loose.signs.any():
        outline = outline.without(loose.signs)
    if len(outline.doors) > MOST_DOORS or outline.open_share > 0.25 or not outline.is_winding():
        return None
    # A pen that runs over a wall does not open it.
    ink = outline.ink | (hidden & masks.bridged(outline.ink, 0.25 * outline.corridor))
    walls, at = traced(outline, ink)
    reach = round(0.5 * outline.corridor / at.spacing()) + 1
    doors = [cell for x, y in outline.doors if (cell := at.open_cell_near(walls, x, y, reach))]
    marks = _marks(spots, outline, walls, at, doors)
    found = Attempt(outline, walls, at, doors, marks, exact=False, squarish=squarish)
    # Much that is no maze can be traced, so without a way through the rest must be convincing.
    plain = outline.wall < 1.3 * outline.corridor and outline.corridor >= 4
    connected = outline.joined_share > 0.75 or len(doors) == 2
    return found if found.is_solvable or (plain and connected) else None


def _with_outer_wall(grid: Grid, covered: Mask, thick: bool) -> Grid:
    """The grid up to its outer wall, which may be the colour of all that is round it."""
    marked = covered[np.ix_(grid.ys.astype(int), grid.xs.astype(int))]
    if thick and are_corridors(grid.walls, marked):
        walls = np.pad(~grid.walls & ~marked, 1, constant_values=True)
        ys, xs = (np.pad(p, 1, "reflect", reflect_type="odd") for p in (grid.ys, grid.xs))
        return Grid(walls, ys, xs)
    rows, cols = within_solid_margin(grid.walls)
    lined = grid.lined and rows.start % 2 == cols.start % 2 == 0
    return Grid(grid.walls[rows, cols], grid.ys[rows], grid.xs[cols], lined)


def _from_grid(
    outline: Outline, grid: Grid, at: Placement, spots: list[Spot], whole: bool
) -> Attempt | None:
    """None for a grid that is no maze, such as a crossword, or that takes in the maze's outside."""
    if not whole and outline.open_share < 0.15:
        x, y = at.points(np.argwhere(~grid.walls[1:-1, 1:-1]) + 1).astype(int).T
        if not outline.inside[y, x].all():
            return None
    doors = doors_of(grid.walls)
    if len(doors) > 2:  # some may be mere notches
        areas = masks.pieces_of(~grid.walls, 4)
        doors = [
            door for door in doors if areas.areas[areas.labels[door]] > 0.25 * areas.areas.max()
        ]
    marks = _marks(spots, outline, grid.walls, at, doors, grid.lined)
    found = Attempt(outline, grid.walls, at, doors, marks, exact=True, squarish=True)
    marked = sum(mark.inside for mark in marks) == 2
    bounded = (is_walled(grid.walls) and len(doors) <= MOST_DOORS) or marked or whole
    return found if bounded and grid.walls[1:-1, 1:-1].any() and found.joined_share > 0.3 else None


def _marks(
    spots: list[Spot],
    outline: Outline,
    walls: Mask,
    at: Placement,
    doors: list[Cell],
    lined: bool = False,
) -> list[Mark]:
    """The spots that are in the maze, or just outside a door."""
    marks = []
    within = masks.filled([masks.hull_of(outline.inside)], outline.inside.shape)
    not_rooms = np.ones_like(walls)
    not_rooms[1::2, 1::2] = walls[1::2, 1::2]
    reach = round(0.5 * outline.pitch / at.spacing())
    for x, y, hue in spots:
        cell = at.open_cell_near(walls, x, y, reach)
        off = at.distance(cell, x, y) if cell else np.inf
        if cell and (off < at.spacing() / 2 or within[int(y), int(x)]):
            if lined and off > outline.wall / 2 + 0.05 * outline.corridor:
                cell = at.open_cell_near(not_rooms, x, y, 1) or cell
            marks.append(Mark(cell, hue))
        elif doors:
            distances = np.linalg.norm(at.points(np.array(doors)) - (x, y), axis=1)
            if distances.min() < 2.5 * outline.pitch:
                marks.append(Mark(doors[distances.argmin()], hue, inside=False))
    return marks
