"""The Text tab."""

from flask import Blueprint, render_template

from webapp.formats import maze_text, solution_text
from webapp.web.state import PageState

text = Blueprint("text", __name__)

MAX_PAGE_TEXT = 100_000  # cells


@text.post("/panel/text")
def as_text() -> str:
    state = PageState.from_form()
    fits = state.maze.size <= MAX_PAGE_TEXT
    solvable = fits and not state.maze.missing_ends
    return render_template(
        "_text.html",
        state=state,
        maze_text=maze_text(state.maze) if fits else None,
        solution_text=solution_text(state.maze, state.solution()) if solvable else None,
    )
