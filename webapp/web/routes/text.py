"""The Text tab."""

from flask import Blueprint, Response, render_template, request

from webapp import options
from webapp.core import MazeError
from webapp.core.errors import UnavailableError
from webapp.formats import maze_text, solution_text
from webapp.web.board.scenes import scene_for
from webapp.web.replies import board_reply, error_reply
from webapp.web.services import read_upload
from webapp.web.state import PageState

text = Blueprint("text", __name__)

MAX_PAGE_TEXT = 100_000  # cells


@text.post("/panel/text")
def as_text() -> str:
    state = PageState.from_form()
    fits = state.maze.size <= MAX_PAGE_TEXT
    solution = None if state.maze.missing_ends else state.solution()
    solved = solution if fits and solution and solution.status == "solved" else None
    return render_template(
        "_text.html",
        state=state,
        solution=solution,
        maze_text=maze_text(state.maze) if fits else None,
        solution_text=solved and solution_text(state.maze, solved),
    )


@text.post("/text")
def read_typed() -> Response:
    """Half-typed text is often unreadable, so the reason goes quietly under the editor."""
    try:
        choices = options.Options.parse(request.form).choices
        reading = read_upload(request.form.get("text", "").encode(), choices)
    except UnavailableError:
        raise
    except MazeError as error:
        return error_reply(error, "_text_problem.html", "#text-problem")
    return board_reply(scene_for(PageState.fresh(reading.maze), reading.notes))
