"""Opening a file, and giving the symbols of the maze on screen another meaning."""

from flask import Blueprint, Response, render_template, request

from webapp import options
from webapp.core import Cell, MazeError, roles
from webapp.core.meaning import ROLES
from webapp.core.openings import doors
from webapp.formats import Candidate, Choices, NeedsChoiceError, Reading
from webapp.web.board.readings import reading_cards
from webapp.web.board.scenes import scene_for
from webapp.web.replies import board_reply
from webapp.web.services import read_upload
from webapp.web.state import PageState

files = Blueprint("files", __name__)

OFFERED_OPENINGS = 12
MAX_REREAD = 250_000  # cells; a larger maze is not read several ways just to offer them


@files.post("/open")
def open_file() -> Response:
    file = request.files.get("maze")
    data = file.read() if file is not None else request.form.get("text", "").encode()
    choices = options.Options.parse(request.form).choices
    reading = read_upload(data, choices)
    return board_reply(
        scene_for(PageState.fresh(reading.maze), reading.notes),
        "_opened.html",
        reading=reading,
        grid=choices.grid,
        doors=_doors(reading),
        others=reading_cards(_other_readings(data, choices, reading)),
    )


@files.post("/panel/legend")
def legend() -> str:
    return render_template("_legend.html", maze=PageState.from_form().maze)


@files.post("/edit/role")
def change_role() -> Response:
    state, role = PageState.from_form(), request.form.get("role")
    if role not in ROLES:
        raise MazeError(f"A role is one of {', '.join(ROLES)}.")
    maze = roles.with_role(state.maze, request.form.get("symbol", ""), role)
    return board_reply(scene_for(state.showing(maze)))


@files.post("/edit/cost")
def change_cost() -> Response:
    state, price = PageState.from_form(), options.whole(request.form, "price")
    maze = roles.with_cost(state.maze, request.form.get("symbol", ""), price)
    return board_reply(scene_for(state.showing(maze)))


def _other_readings(data: bytes, choices: Choices, chosen: Reading) -> list[Candidate]:
    """The runners-up; or, once the user has chosen among readings, those that they passed over."""
    if chosen.maze.size > MAX_REREAD or chosen.picture:
        return []
    if choices == (unaided := Choices(grid=choices.grid)):
        return list(chosen.others)
    try:
        first = read_upload(data, unaided)
        readings = [Candidate("As first read", {}, first.maze), *first.others]
    except NeedsChoiceError as question:
        readings = question.readings
    except MazeError:
        return []
    return [reading for reading in readings if reading.maze != chosen.maze]


def _doors(reading: Reading) -> list[Cell]:
    """The openings to choose from, where there are more than the two that were taken."""
    found = doors(reading.maze)
    return [door[0] for door in found[:OFFERED_OPENINGS]] if len(found) > 2 else []
