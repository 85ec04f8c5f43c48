"""Mazes that come from no file: an example, a blank, or a generated one."""

from flask import Blueprint, Response, request

from webapp import options
from webapp.core import Maze, edits, generate
from webapp.web.assets import example
from webapp.web.board.scenes import scene_for
from webapp.web.replies import board_reply
from webapp.web.services import services
from webapp.web.state import PageState

sources = Blueprint("sources", __name__, url_prefix="/open")


@sources.post("/example")
def open_example() -> Response:
    return _opened(example(request.form.get("example", "")).maze)


@sources.post("/blank")
def open_blank() -> Response:
    rows, cols = options.whole(request.form, "rows"), options.whole(request.form, "cols")
    return _opened(edits.blank(rows, cols, services().settings.max_cells))


@sources.post("/generated")
def open_generated() -> Response:
    recipe = options.recipe_from(request.form)
    maze = generate(recipe, services().settings.max_cells)
    return _opened(maze, f"Made with seed {recipe.seed}.")


def _opened(maze: Maze, *notes: str) -> Response:
    return board_reply(scene_for(PageState.fresh(maze), list(notes)))
