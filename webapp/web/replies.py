"""HTML replies. Each partial serves both the whole page and its htmx fragment."""

from typing import Any

from flask import Response, make_response, redirect, render_template, request

from webapp.web.board.board import Board
from webapp.web.board.scenes import Scene


def from_htmx() -> bool:
    return "HX-Request" in request.headers


def page(scene: Scene, status: int = 200, **context: Any) -> Response:
    html = render_template("page.html", board=Board.framing(scene, {}), **context)
    return make_response(html, status)


def board_reply(scene: Scene, **context: Any) -> Response:
    """The new board; or, for a form posted without JavaScript, the way to its link."""
    if not from_htmx():
        return make_response(redirect(scene.state.path(), 303))
    board = Board.framing(scene, request.form)
    template = "_opened.html" if context else "_board.html"
    return make_response(render_template(template, board=board, **context))
