"""Opening a file, and reading it again another way."""

from dataclasses import replace

from flask import Blueprint, Response, request

from webapp import options
from webapp.core import Cell, edits
from webapp.core.meaning import Meaning
from webapp.core.openings import doors
from webapp.formats import Reading
from webapp.web.board.scenes import scene_for
from webapp.web.replies import board_reply
from webapp.web.services import read_upload
from webapp.web.state import PageState

files = Blueprint("files", __name__)

OFFERED_OPENINGS = 12


@files.post("/open")
def open_file() -> Response:
    reading = _uploaded()
    scene = scene_for(PageState.fresh(reading.maze), reading.notes)
    return board_reply(scene, "_opened.html", reading=reading, doors=_doors(reading))


def _uploaded() -> Reading:
    file = request.files.get("maze")
    data = file.read() if file is not None else request.form.get("text", "").encode()
    reading = read_upload(data, options.Options.parse(request.form).choices)
    roles = dict(zip(request.form.getlist("symbol"), request.form.getlist("role"), strict=False))
    if not roles:
        return reading
    walls, starts, goals = (
        tuple(symbol for symbol, chosen in roles.items() if chosen == role)
        for role in ("wall", "start", "goal")
    )
    maze = edits.reread(reading.maze, Meaning(walls, "", next(iter(starts), ""), goals))
    return replace(reading, maze=maze)


def _doors(reading: Reading) -> list[Cell]:
    """The openings to choose from, where there are more than the two that were taken."""
    found = doors(reading.maze)
    return [door[0] for door in found[:OFFERED_OPENINGS]] if len(found) > 2 else []
