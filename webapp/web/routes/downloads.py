"""A link's downloads."""

from flask import Blueprint, Response, abort, make_response, redirect, request

from webapp import options
from webapp.core import MazeError
from webapp.formats import solution_text
from webapp.formats.write.exports import EXPORTS
from webapp.formats.write.png import preview_file
from webapp.formats.write.shapes import Sheet
from webapp.web.hosting.admission import admit
from webapp.web.state import PageState

downloads = Blueprint("downloads", __name__)


def attachment(data: bytes, name: str, media_type: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(data, mimetype=media_type, headers=headers)


def thin_walls() -> bool:
    style = request.values.get("style") or "blocks"
    if style not in ("blocks", "thin"):
        raise MazeError("style is blocks or thin.")
    return style == "thin"


def paper() -> str:
    return request.values.get("paper", "").lower() or "a4"


def sheet_for(state: PageState) -> Sheet:
    """The maze to draw, with the path and the wall style that the request asks for."""
    admit("draw", state.maze.size)
    solved = options.flag(request.values, "solution") and not state.maze.missing_ends
    return Sheet(state.maze, state.solution().path if solved else None, thin_walls())


@downloads.post("/download")
def download() -> Response:
    """The way to one `file` of the posted link, with the form's options."""
    name = request.form.get("file", "")
    if name not in ("solution.txt", *(f"maze.{kind}" for kind in EXPORTS)):
        abort(404)
    chosen = {
        key: request.form[key] for key in ("style", "paper", "solution") if key in request.form
    }
    return make_response(redirect(PageState.from_form().path(name, **chosen), 303))


@downloads.get("/m/<token>/maze.<kind>")
def maze_file(token: str, kind: str) -> Response:
    if kind not in EXPORTS:
        abort(404)
    sheet, export = sheet_for(PageState.from_address(token)), EXPORTS[kind]
    name = "maze" if sheet.path is None or kind == "txt" else "maze-solution"
    return attachment(export.write(sheet, paper()), f"{name}.{kind}", export.media_type)


@downloads.get("/m/<token>/solution.txt")
def solution_file(token: str) -> Response:
    state, layout = PageState.from_address(token), options.Options.parse(request.args).layout
    text = solution_text(state.maze, state.solution(), layout)
    return attachment(text.encode(), "solution.txt", "text/plain")


@downloads.get("/m/<token>/preview.png")
def preview(token: str) -> Response:
    state = PageState.from_address(token)
    admit("draw", state.maze.size)
    hidden = state.challenge or state.maze.missing_ends
    sheet = Sheet(state.maze, None if hidden else state.solution().path)
    return Response(preview_file(sheet), mimetype="image/png")
