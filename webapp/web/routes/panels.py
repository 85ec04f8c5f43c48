"""Fragments for the side panel and the share card, each loaded only when it is wanted."""

from dataclasses import replace

from flask import Blueprint, render_template, request

from webapp.core.search.compare import compare
from webapp.core.search.difficulty import difficulty
from webapp.web.board.layers import Window, tints_picture, walls_picture
from webapp.web.hosting.admission import admit
from webapp.web.hosting.network import hostname, is_only_local
from webapp.web.services import services
from webapp.web.state import PageState

panels = Blueprint("panels", __name__, url_prefix="/panel")

MAX_QR_LINK = 900  # characters; a denser code is hard to scan from a screen
THUMBNAIL = 144  # pixels


@panels.post("/difficulty")
def hardness() -> str:
    return render_template("_difficulty.html", facts=difficulty(PageState.from_form().maze))


@panels.post("/compare")
def comparison() -> str:
    state = PageState.from_form()
    maze = state.complete_maze
    admit("compare", maze.size)
    window = Window.thumbnail(maze.rows, maze.cols, THUMBNAIL)
    cards = [
        {
            "search": trial.search,
            "status": trial.solution.headline.removeprefix("Solved in "),
            "explored": trial.solution.explored,
            "milliseconds": 1000 * trial.seconds,
            "tints": tints_picture(window, {"visited": trial.seen}, {"path": trial.solution.path}),
        }
        for trial in compare(maze, state.search)
    ]
    walls = walls_picture(maze, window)
    return render_template("_compare.html", cards=cards, walls=walls, chosen=state.search)


@panels.post("/share")
def share() -> str:
    import segno

    state = PageState.from_form()
    services().links.keep(state.linked)
    wanted = request.form.get("as", "challenge" if state.challenge else "solved")
    state = replace(state, challenge=wanted == "challenge" and not state.maze.missing_ends)
    url = state.url()
    local = is_only_local(hostname(url))
    code = None
    if len(url) <= MAX_QR_LINK:
        code = segno.make_qr(url, error="L", mask=0).png_data_uri(border=3)
    return render_template("_share.html", state=state, url=url, local=local, code=code)
