"""HTML replies. Each partial serves both the whole page and its htmx fragment."""

import time
from collections.abc import Callable
from typing import Any

import numpy as np
from flask import Response, jsonify, make_response, redirect, render_template, request

from webapp import options
from webapp.core import MazeError
from webapp.web.board.board import Board
from webapp.web.board.scene import Scene

MAX_FRAMES = 60  # in one reply
FRAME_BUDGET = 0.3  # seconds of drawing for one reply


def from_htmx() -> bool:
    return "HX-Request" in request.headers


def page(scene: Scene, status: int = 200, **context: Any) -> Response:
    html = render_template("page.html", board=Board.framing(scene, {}), **context)
    return make_response(html, status)


def board_reply(scene: Scene, template: str = "_board.html", **context: Any) -> Response:
    """The new board; or, for a form posted without JavaScript, the way to its link.

    Another `template` includes _board.html, and fills other places with <hx-partial>.
    """
    if not from_htmx():
        return make_response(redirect(scene.state.path(), 303))
    return Response(_drawn(scene, template, **context))


def error_reply(error: MazeError, template: str, target: str) -> Response:
    """An error shown in `target`, so that what the request would have replaced stays."""
    response = make_response(render_template(template, error=error), error.status)
    response.headers.update({"HX-Retarget": target, "HX-Reswap": "innerHTML"})
    return response


def steps_reply(scene_at: Callable[[int], Scene]) -> Response:
    """The board at `step`; or, for the player, a list of [step, board] from there to `until`.

    The list is evenly spaced, and as long as time allows: slow boards make for fewer frames.
    """
    first = options.whole(request.form, "step", 0)
    scene = scene_at(first)
    if "until" not in request.form:
        return board_reply(scene)
    first, last = scene.step or 0, min(options.whole(request.form, "until"), scene.last_step)
    began = time.thread_time()
    frames = [(first, _drawn(scene_at(first)))]
    affordable = int(FRAME_BUDGET / max(time.thread_time() - began, 1e-4))
    count = max(2, min(options.whole(request.form, "frames", 0), MAX_FRAMES, affordable))
    steps = np.unique(np.linspace(first, max(first, last), count).round().astype(int)).tolist()
    return jsonify(frames + [(step, _drawn(scene_at(step))) for step in steps[1:]])


def _drawn(scene: Scene, template: str = "_board.html", **context: Any) -> str:
    return render_template(template, board=Board.framing(scene, request.form), **context)
