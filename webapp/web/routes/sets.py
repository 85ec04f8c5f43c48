"""Sets of mazes, one to a student."""

from flask import Blueprint, Response, render_template, request

from webapp import options
from webapp.core import MazeError
from webapp.core.errors import UnavailableError
from webapp.grading.classes.roster import read_roster
from webapp.grading.classes.sets import NewSet, booklet_of, named_set, numbered_set, zip_of
from webapp.web.hosting.admission import admit
from webapp.web.routes.downloads import attachment, paper, thin_walls

sets = Blueprint("sets", __name__)


@sets.route("/api/set.<any(zip, pdf):kind>", methods=["GET", "POST"])
def download_set(kind: str) -> Response:
    roster, values = _roster(), request.values
    recipe, only = options.recipe_from(values), values.get("only", "")
    students = read_roster(roster) if roster else None
    count = 0 if students else options.whole(values, "count")
    admit("set")
    made = named_set(recipe, students) if students else numbered_set(recipe, count)
    data = zip_of(made, only) if kind == "zip" else booklet_of(made, thin_walls(), paper(), only)
    name = f"{only or 'set'}-seed-{made.seed}.{kind}"
    response = attachment(data, name, f"application/{kind}")
    response.headers["Maze-Seed"] = str(made.seed)
    return response


@sets.post("/panel/roster")
def describe_roster() -> str:
    """Who the set would be for, so that a misread roster shows before anything is printed."""
    made: NewSet | None = None
    try:
        if roster := _roster():
            recipe, students = options.recipe_from(request.form), read_roster(roster)
            admit("answer", len(students) * recipe.rows * recipe.cols)
            made = named_set(recipe, students)
    except UnavailableError:
        raise
    except MazeError as error:
        return render_template("_roster.html", error=error)
    return render_template("_roster.html", made=made)


def _roster() -> bytes:
    """The file or field `roster`, or else the request's whole body."""
    body = b"" if request.mimetype == "multipart/form-data" else request.get_data()
    if (file := request.files.get("roster")) and file.filename:
        return file.read() or b"\n"  # an empty file is still a roster, to be refused as one
    if request.form.keys() & {"roster", "rows", "count"} or not body:
        return request.values.get("roster", "").strip().encode()
    return body
