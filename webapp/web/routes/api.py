"""The JSON API."""

from flask import Blueprint, Response, request

from webapp import options
from webapp.core import MazeError, generate, solve
from webapp.formats import Reading, maze_text
from webapp.formats.write import results
from webapp.web.services import link_to, read_upload, services
from webapp.web.state import PageState

api = Blueprint("api", __name__)


def json_reply(value: results.Json | list[results.Json]) -> Response:
    return Response(results.json_text(value), mimetype="application/json")


def posted_maze() -> tuple[Reading, options.Options, options.Values]:
    """The maze, as the multipart file `maze` or else the raw body, whatever its content type."""
    values = request.args.to_dict()
    if request.mimetype != "multipart/form-data":
        data = request.get_data(cache=False)
    elif "maze" in request.files or "maze" in request.form:
        values |= request.form.to_dict()
        data = request.files["maze"].read() if "maze" in request.files else values["maze"].encode()
    else:
        raise MazeError("Send the maze as the request's body, or as a multipart file named maze.")
    parsed = options.Options.parse(values)
    return read_upload(data, parsed.choices), parsed, values


@api.post("/api/solve")
def solve_maze() -> Response:
    reading, parsed, _ = posted_maze()
    maze, layout = reading.maze, None if parsed.summary else parsed.layout
    if reading.picture:
        reading.picture.require_ends()
    solution = solve(maze, parsed.search)
    notes, picture = reading.notes, reading.picture
    return json_reply(results.solution_json(maze, parsed.search, solution, notes, layout, picture))


@api.post("/api/share")
def share_maze() -> Response:
    reading, parsed, values = posted_maze()
    state = PageState(
        link_to(reading.maze), parsed.search, challenge=options.flag(values, "challenge")
    )
    services().links.keep(state.linked)
    return json_reply({"url": state.url(), "notes": reading.notes})


@api.get("/api/generate")
def generate_maze() -> Response:
    recipe = options.recipe_from(request.args)
    maze = generate(recipe, services().settings.max_cells)
    return Response(maze_text(maze), mimetype="text/plain", headers={"Maze-Seed": str(recipe.seed)})


@api.get("/healthz")
def health() -> Response:
    return Response("ok\n", mimetype="text/plain")
