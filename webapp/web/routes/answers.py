"""An answer, drawn on the board."""

from dataclasses import replace

from flask import Blueprint, Response, request

from webapp.grading.classes.files import File
from webapp.web.board.scenes import scene_for
from webapp.web.grading import admitted, posted_rules
from webapp.web.replies import board_reply, steps_reply
from webapp.web.state import PageState, link_values

answers = Blueprint("answers", __name__, url_prefix="/answer")


@answers.post("/text")
def check_text() -> Response:
    """Judge what a program printed."""
    state = PageState.from_form()
    file = request.files.get("text")  # as a file, it may be longer than a field can be
    data = request.form.get("text", "").encode() if file is None else file.read()
    grading = admitted(state.complete_maze, [File("", data)], posted_rules(link_values()))
    return board_reply(scene_for(replace(state, answer=grading.grades()[0].packed, step=None)))


@answers.post("")
def show_answer() -> Response:
    """Show the packed `answer`, which may be too long for a link, or a `step` of its visits."""
    state = PageState.from_form()
    if "step" in request.form:
        return steps_reply(lambda step: scene_for(replace(state, step=step)))
    return board_reply(scene_for(replace(state, step=None)))
