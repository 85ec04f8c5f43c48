"""The page, and the two endpoints that replace its board: /open and /solve."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import numpy as np
from flask import Blueprint, Response, request

from webapp import options
from webapp.core import Cell, Maze, MazeError, TooLargeError, edits, generate
from webapp.core.errors import UnavailableError
from webapp.core.maze import Cells, cell_at
from webapp.core.meaning import Meaning
from webapp.core.openings import doors
from webapp.core.walk import Walk
from webapp.formats import Reading
from webapp.web.assets import example
from webapp.web.board.scenes import Scene, answer_scene, challenge_scene, scene_for
from webapp.web.replies import board_reply, page
from webapp.web.services import link_to, read_upload, services
from webapp.web.state import PageState, link_values

pages = Blueprint("pages", __name__)

MAX_STROKE = 200_000  # cells
OFFERED_OPENINGS = 12


def first_scene() -> Scene:
    return scene_for(PageState(link_to(example("maze").maze), options.search_from({})))


@pages.get("/")
def home() -> Response:
    return page(scene_for(PageState.open(link_to(example("maze").maze).token, request.args)))


@pages.get("/m/<token>")
def shared(token: str) -> Response:
    state = PageState.open(token, request.args)
    with suppress(UnavailableError):  # a full disk must not stop a maze from being seen
        services().links.keep(state.linked)
    return page(scene_for(state))


@pages.post("/open")
def open_maze() -> Response:
    """Put another maze on the board: a file, an example, a generated one or a blank."""
    search, form = options.search_from(link_values()), request.form
    if "maze" in request.files or "text" in form:
        reading = _uploaded()
        state = PageState(link_to(reading.maze), search)
        return board_reply(scene_for(state, reading.notes), reading=reading, doors=_doors(reading))
    notes = []
    if "example" in form:
        maze = example(form["example"]).maze
    elif "generator" in form:
        recipe = options.recipe_from(form)
        maze = generate(recipe, services().settings.max_cells)
        notes = [f"Made with seed {recipe.seed}."]
    else:
        maze = edits.blank(*_size(), services().settings.max_cells)
    return board_reply(scene_for(PageState(link_to(maze), search), notes), reading=None)


@pages.post("/solve")
def edit_and_solve() -> Response:
    """Apply at most one edit to the maze on screen, and answer with the new board."""
    state = PageState.from_form()
    if state.challenge:
        return board_reply(challenge_scene(state, _walk(state.maze)))
    if answer := request.files.get("answer"):
        return board_reply(answer_scene(state, request.form.get("name", ""), answer.read()))
    if name := request.form.get("edit"):
        if name not in EDITS:
            raise MazeError("There is no such edit.")
        state = state.showing(EDITS[name](state))
    return board_reply(scene_for(state))


def _uploaded() -> Reading:
    file = request.files.get("maze")
    data = file.read() if file is not None else request.form["text"].encode()
    reading = read_upload(data, options.Options.parse(request.form).choices)
    roles = dict(zip(request.form.getlist("symbol"), request.form.getlist("role"), strict=False))
    if not roles:
        return reading
    walls, starts, goals = (
        tuple(symbol for symbol, chosen in roles.items() if chosen == role)
        for role in ("wall", "start", "goal")
    )
    maze = edits.reread(reading.maze, Meaning(walls, "", next(iter(starts), ""), goals))
    return replace(reading, maze=maze)


def _doors(reading: Reading) -> list[Cell]:
    """The openings to choose from, where there are more than the two that were taken."""
    found = doors(reading.maze)
    return [door[0] for door in found[:OFFERED_OPENINGS]] if len(found) > 2 else []


def _cells() -> Cells:
    text = request.form.get("cells", "")
    if text.count(",") >= 2 * MAX_STROKE:
        raise TooLargeError(f"A stroke covers at most {MAX_STROKE:,} cells.")
    if not re.fullmatch(r"(?:[0-9]{1,7},[0-9]{1,7}(?:,(?!$)|$))++", text):
        raise MazeError("cells must be a list of row,col pairs.")
    return np.array(text.split(","), np.int32).reshape(-1, 2)


def _walk(maze: Maze) -> Walk:
    form = request.form
    walk = Walk(maze, form.get("walk", ""))
    if "go" in form:
        walk.step(form["go"])
    elif "slide" in form:
        walk.slide(form["slide"])
    elif "cells" in form:
        walk.follow(_cells())
    return walk


def _size() -> tuple[int, int]:
    return options.whole(request.form, "rows"), options.whole(request.form, "cols")


def _unblocked(state: PageState) -> Maze:
    walls = state.blockage().walls
    return edits.painted(state.maze, walls, wall=False) if len(walls) else state.maze


def _with_ends(state: PageState) -> Maze:
    cells = _cells()
    return edits.with_goal(edits.with_start(state.maze, cell_at(cells, 0)), cell_at(cells, -1))


EDITS: dict[str, Callable[[PageState], Maze]] = {
    "paint": lambda state: edits.painted(state.maze, _cells()),
    "start": lambda state: edits.with_start(state.maze, cell_at(_cells(), 0)),
    "goal": lambda state: edits.with_goal(
        state.maze, cell_at(_cells(), 0), options.cell(request.form, "moved")
    ),
    "ends": _with_ends,
    "swap": lambda state: edits.swapped(state.maze),
    "clear": lambda state: edits.cleared(state.maze),
    "invert": lambda state: edits.inverted(state.maze),
    "border": lambda state: edits.bordered(state.maze, services().settings.max_cells),
    "resize": lambda state: edits.resized(state.maze, *_size(), services().settings.max_cells),
    "open-walls": _unblocked,
}
