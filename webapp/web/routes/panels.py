"""Fragments for the side panel, the share card and the printer, loaded only when wanted."""

from dataclasses import replace

from flask import Blueprint, render_template, request

from webapp.core.search.compare import compare
from webapp.core.search.difficulty import difficulty
from webapp.formats.write.svg import svg_file
from webapp.web.board.layers import Window, terrain_picture, tints_picture, walls_picture
from webapp.web.hosting.admission import admit
from webapp.web.hosting.network import hostname, is_only_local
from webapp.web.routes.downloads import sheet_for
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
            "status": trial.solution.outcome,
            "ignores_costs": bool(trial.solution.caveat),
            "explored": trial.solution.explored,
            "milliseconds": 1000 * trial.seconds,
            "tints": tints_picture(window, {"visited": trial.seen}, {"path": trial.solution.path}),
        }
        for trial in compare(maze, state.search)
    ]
    terrain, walls = terrain_picture(maze, window), walls_picture(maze, window)
    return render_template(
        "_compare.html",
        cards=cards,
        terrain=terrain,
        walls=walls,
        has_rooms=maze.lattice is not None,
        chosen=state.search,
    )


@panels.post("/share")
def share() -> str:
    import segno

    state = PageState.from_form()
    services().links.keep(state.linked)
    wanted = request.form.get("as", "challenge" if state.challenge else "solved")
    state = state.as_challenge() if wanted == "challenge" else replace(state, challenge=False)
    status = "needs-ends" if state.maze.missing_ends else state.solution().status
    url = state.url()
    local = is_only_local(hostname(url))
    code = None
    if len(url) <= MAX_QR_LINK:
        code = segno.make_qr(url, error="L", mask=0).png_data_uri(border=3)
    return render_template(
        "_share.html", state=state, status=status, url=url, local=local, code=code
    )


@panels.post("/paper")
def paper() -> str:
    """The whole maze as it is to be printed."""
    state = PageState.from_form()
    sheet = sheet_for(state)
    caption = "" if sheet.path is None else state.solution().headline
    return render_template("_paper.html", caption=caption, drawing=svg_file(sheet).decode())
