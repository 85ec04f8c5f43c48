"""Files: a link's downloads, and sets of generated mazes."""

from flask import Blueprint, Response, abort, request

from webapp import options
from webapp.core import MazeError
from webapp.core.generators.recipes import generate_set
from webapp.formats import solution_text
from webapp.formats.write.exports import EXPORTS, booklet_of, zip_of
from webapp.formats.write.png import preview_file
from webapp.formats.write.shapes import Sheet
from webapp.web.hosting.admission import admit
from webapp.web.state import PageState

downloads = Blueprint("downloads", __name__)


def _attachment(data: bytes, name: str, media_type: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(data, mimetype=media_type, headers=headers)


def _thin_walls() -> bool:
    style = request.args.get("style") or "blocks"
    if style not in ("blocks", "thin"):
        raise MazeError("style is blocks or thin.")
    return style == "thin"


def _paper() -> str:
    return request.args.get("paper", "").lower() or "a4"


@downloads.get("/m/<token>/maze.<kind>")
def maze_file(token: str, kind: str) -> Response:
    if kind not in EXPORTS:
        abort(404)
    state = PageState.open(token, request.args)
    admit("draw", state.maze.size)
    solved = options.flag(request.args, "solution") and not state.maze.missing_ends
    sheet = Sheet(state.maze, state.solution().path if solved else None, _thin_walls())
    export = EXPORTS[kind]
    return _attachment(export.write(sheet, _paper()), f"maze.{kind}", export.media_type)


@downloads.get("/m/<token>/solution.txt")
def solution_file(token: str) -> Response:
    state, layout = PageState.open(token, request.args), options.Options.parse(request.args).layout
    text = solution_text(state.maze, state.solution(), layout)
    return _attachment(text.encode(), "solution.txt", "text/plain")


@downloads.get("/m/<token>/preview.png")
def preview(token: str) -> Response:
    state = PageState.open(token, request.args)
    admit("draw", state.maze.size)
    hidden = state.challenge or state.maze.missing_ends
    sheet = Sheet(state.maze, None if hidden else state.solution().path)
    return Response(preview_file(sheet), mimetype="image/png")


@downloads.get("/api/set.<any(zip, pdf):kind>")
def maze_set(kind: str) -> Response:
    mazes = generate_set(options.recipe_from(request.args), options.whole(request.args, "count"))
    admit("set")
    if kind == "zip":
        return _attachment(zip_of(mazes), "mazes.zip", "application/zip")
    return _attachment(booklet_of(mazes, _thin_walls(), _paper()), "mazes.pdf", "application/pdf")
