"""The whole page, and the routes that show its maze another way without changing it."""

from contextlib import suppress
from dataclasses import replace

from flask import Blueprint, Response, request

from webapp import options
from webapp.core.errors import UnavailableError
from webapp.web.assets import example
from webapp.web.board.scenes import scene_for
from webapp.web.replies import board_reply, page, steps_reply
from webapp.web.services import link_to, services
from webapp.web.state import PageState, link_values

pages = Blueprint("pages", __name__)


@pages.get("/")
def home() -> Response:
    return page(scene_for(PageState.open(link_to(example("maze").maze).token, request.args)))


@pages.get("/m/<token>")
def shared(token: str) -> Response:
    state = PageState.from_address(token)
    with suppress(UnavailableError):  # a full disk must not stop a maze from being seen
        services().links.keep(state.linked)
    return page(scene_for(state))


@pages.post("/board")
def show() -> Response:
    """The board of a link. In a challenge, `walk` has the moves that the player has tried."""
    return board_reply(scene_for(PageState.from_form(), walk=request.form.get("walk", "")))


@pages.post("/search")
def search() -> Response:
    """Solve the maze on screen with the posted search options."""
    return board_reply(scene_for(replace(PageState.from_form(), step=None, answer="")))


@pages.post("/replay")
def replay() -> Response:
    """The player steps through whatever is shown; the Replay button begins our own search."""
    state = PageState.from_form()
    if "step" not in request.form:
        state = replace(state, answer="")
    return steps_reply(lambda step: scene_for(replace(state, step=step)))


@pages.post("/play")
def play() -> Response:
    state = PageState.from_form()
    return board_reply(scene_for(state.as_challenge()))


@pages.post("/solution")
def solution() -> Response:
    """Leave a replay, an answer or a challenge."""
    state = PageState(PageState.from_form().linked, options.search_from(link_values()))
    return board_reply(scene_for(state))
