"""The path on the user's own picture.

The server keeps neither the picture nor where the maze lies in it. The page holds both, and
sends back the second as `frame`. Pillow is imported only where it is used, since it is slow to.
"""

import json
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from flask import Blueprint, Response, render_template, request

from webapp import options
from webapp.core import Cell, Maze, MazeError, edits
from webapp.formats.picture.placement import Placement
from webapp.formats.picture.signatures import format_of
from webapp.web.board.scenes import scene_for
from webapp.web.replies import board_reply
from webapp.web.services import services
from webapp.web.state import PageState

if TYPE_CHECKING:
    from webapp.formats.picture.decoding import Decoded
    from webapp.formats.picture.drawing import Overlay
    from webapp.formats.picture.reading import Picture

pictures = Blueprint("pictures", __name__)

PREVIEW_SIDE = 2400  # pixels
MAX_POINTS = 50_000  # of a path in the page; a longer one is finer than a screen can show
TAP_REACH = 3  # cells from a tap on a wall to the open cell that was meant


class Frame(NamedTuple):
    at: Placement
    size: tuple[int, int]
    centre: Cell | None


@pictures.app_template_filter("frame")
def frame_text(picture: "Picture") -> str:
    at = picture.at
    numbers = [at.mesh.round(2).tolist(), at.ys.round(7).tolist(), at.xs.round(7).tolist()]
    return json.dumps([*numbers, picture.size, picture.centre], separators=(",", ":"))


def _posted_frame(maze: Maze) -> Frame:
    try:
        *numbers, (width, height), centre = json.loads(request.form.get("frame", ""))
        at = Placement(*(np.array(part, np.float64) for part in numbers))
        size = int(width), int(height)
        if at.fits(maze.shape, size):
            return Frame(at, size, (int(centre[0]), int(centre[1])) if centre else None)
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError):
        pass
    raise MazeError("This maze no longer matches its picture. Open the picture again.")


def _posted_picture() -> tuple["Decoded", str]:
    from webapp.formats.picture.decoding import decode

    data = request.files["maze"].read() if "maze" in request.files else b""
    if not (kind := format_of(data)):
        raise MazeError("Send the picture as a multipart file named maze.")
    return decode(data, services().settings.max_cells), kind


def _overlay(state: PageState, frame: Frame) -> "Overlay":
    from webapp.formats.picture.drawing import Overlay

    return Overlay.of(state.maze, scene_for(PageState(state.linked, state.search)).path, frame.at)


@pictures.post("/picture/overlay")
def overlay() -> str:
    state = PageState.from_form()
    frame = _posted_frame(state.maze)
    drawn = _overlay(state, frame)
    line = np.vstack([drawn.line[:: len(drawn.line) // MAX_POINTS + 1], drawn.line[-1:]])
    return render_template(
        "_picture_overlay.html",
        overlay=drawn,
        points=" ".join(map(str, line.round(1).ravel().tolist())),
        size=frame.size,
        centre=frame.centre if state.maze.missing_ends == ["goal"] else None,
    )


@pictures.post("/picture/tap")
def tap() -> Response:
    """Put the `end` at the pixel `x`, `y`."""
    state = PageState.from_form()
    maze, at = state.maze, _posted_frame(state.maze).at
    x, y = (options.whole(request.form, axis) + 0.5 for axis in "xy")
    cell = at.open_cell_near(maze.walls, x, y, TAP_REACH)
    if cell is None or at.distance(cell, x, y) > TAP_REACH * at.spacing():
        raise MazeError("That is outside the maze. Choose a place in one of its corridors.")
    place = edits.with_start if request.form.get("end") == "start" else edits.with_goal
    return board_reply(scene_for(state.showing(place(maze, cell))))


@pictures.post("/picture/preview")
def preview() -> Response:
    """A JPEG of a picture that the browser cannot show, as few can show HEIC."""
    from webapp.formats.picture.drawing import encoded

    image = _posted_picture()[0].image
    image.thumbnail((PREVIEW_SIDE, PREVIEW_SIDE))
    return Response(encoded(image, "JPEG"), mimetype="image/jpeg")


@pictures.post("/picture/solved")
def solved() -> Response:
    from webapp.formats.picture.drawing import drawn_on, encoded

    state = PageState.from_form()
    frame, (picture, source) = _posted_frame(state.maze), _posted_picture()
    if picture.size != frame.size:
        raise MazeError("This is not the picture that the maze came from.")
    kind, suffix = ("JPEG", "jpg") if source in ("JPEG", "HEIF") else ("PNG", "png")
    return Response(
        encoded(drawn_on(picture, _overlay(state, frame)), kind),
        mimetype=f"image/{kind.lower()}",
        headers={"Content-Disposition": f'attachment; filename="maze-solved.{suffix}"'},
    )
