"""An answer, drawn on the board."""

from flask import Blueprint, Response, request

from webapp.web.board.answer import answer_scene
from webapp.web.replies import board_reply
from webapp.web.state import PageState

answers = Blueprint("answers", __name__)


@answers.post("/answer")
def show_answer() -> Response:
    file = request.files.get("answer")
    data = file.read() if file is not None else request.form.get("text", "").encode()
    return board_reply(answer_scene(PageState.from_form(), request.form.get("name", ""), data))
