"""Setting and grading: sets of mazes, and verdicts on answers."""

import base64

from flask import Blueprint, Response, render_template, request

from webapp import options
from webapp.core import MazeError
from webapp.core.generators.recipes import generate_set
from webapp.grading import reports
from webapp.grading.answers import check_answer, grade_answer
from webapp.grading.classes.sets import booklet_of, zip_of
from webapp.web.grading import checker_for
from webapp.web.hosting.admission import admit
from webapp.web.routes.api import json_reply, posted_maze
from webapp.web.routes.downloads import attachment, paper, thin_walls
from webapp.web.state import PageState

grading = Blueprint("grading", __name__)


@grading.post("/api/check")
def check_answers() -> Response:
    if request.mimetype != "multipart/form-data" or "answer" not in request.files:
        raise MazeError("Send two multipart files, named maze and answer.")
    reading, parsed, _ = posted_maze()
    files = request.files.getlist("answer")
    checker = checker_for(reading.maze, parsed.search, len(files))
    judge = check_answer if len(files) == 1 else grade_answer
    verdicts = [(file.filename or "", judge(checker, file.read()).undrawn) for file in files]
    return json_reply(reports.verdicts_json(verdicts, checker.best))


@grading.post("/panel/grades")
def grades() -> str:
    state, files = PageState.from_form(), request.files.getlist("answer")
    checker = checker_for(state.complete_maze, state.search, len(files))
    rows = [reports.grade_row(f.filename or "", grade_answer(checker, f.read())) for f in files]
    sheet = base64.b64encode(reports.grades_csv(rows).encode("utf-8-sig")).decode()
    return render_template("_grades.html", rows=rows, csv=f"data:text/csv;base64,{sheet}")


@grading.get("/api/set.<any(zip, pdf):kind>")
def maze_set(kind: str) -> Response:
    mazes = generate_set(options.recipe_from(request.args), options.whole(request.args, "count"))
    admit("set")
    if kind == "zip":
        return attachment(zip_of(mazes), "mazes.zip", "application/zip")
    return attachment(booklet_of(mazes, thin_walls(), paper()), "mazes.pdf", "application/pdf")
