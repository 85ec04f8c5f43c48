"""Changing the maze on screen: by gestures, which come in batches, or by a button."""

from flask import Blueprint, Response, request

from webapp import options
from webapp.core import Maze, edits
from webapp.web.board.scenes import scene_for
from webapp.web.replies import board_reply
from webapp.web.services import services
from webapp.web.state import PageState
from webapp.web.strokes import drawn

editing = Blueprint("editing", __name__)


@editing.post("/draw")
def draw() -> Response:
    """Apply each `stroke` in turn. The reply lists the link after each, for the undo list."""
    drawing = drawn(request.form.get("link", ""), request.form.getlist("stroke"))
    template = "_stroke_refused.html" if drawing.refusal else "_board.html"
    return board_reply(
        scene_for(drawing.state), template, links=drawing.links, error=drawing.refusal
    )


@editing.post("/edit/ends")
def move_ends() -> Response:
    """Move the `start`, the `goal` or both."""
    state = PageState.from_link(request.form.get("link", ""))
    maze = state.maze
    if start := options.cell(request.form, "start"):
        maze = edits.with_start(maze, start)
    if goal := options.cell(request.form, "goal"):
        maze = edits.with_goal(maze, goal)
    return _edited(state, maze)


@editing.post("/edit/swap")
def swap() -> Response:
    state = PageState.from_form()
    return _edited(state, edits.swapped(state.maze))


@editing.post("/edit/clear")
def clear() -> Response:
    state = PageState.from_form()
    return _edited(state, edits.cleared(state.maze))


@editing.post("/edit/invert")
def invert() -> Response:
    state = PageState.from_form()
    return _edited(state, edits.inverted(state.maze))


@editing.post("/edit/border")
def border() -> Response:
    state = PageState.from_form()
    return _edited(state, edits.bordered(state.maze, services().settings.max_cells))


@editing.post("/edit/resize")
def resize() -> Response:
    state = PageState.from_form()
    rows, cols = options.whole(request.form, "rows"), options.whole(request.form, "cols")
    return _edited(state, edits.resized(state.maze, rows, cols, services().settings.max_cells))


@editing.post("/edit/unblock")
def unblock() -> Response:
    """Open the fewest walls that connect the ends."""
    state = PageState.from_form()
    walls = state.blockage().walls
    return _edited(state, edits.painted(state.maze, walls, False) if len(walls) else state.maze)


def _edited(state: PageState, maze: Maze) -> Response:
    return board_reply(scene_for(state.showing(maze)))
