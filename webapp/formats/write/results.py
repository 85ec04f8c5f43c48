"""Results as JSON objects, the same for the API and the command line."""

import json
from typing import TYPE_CHECKING, Any

import numpy as np

from webapp.core.errors import MazeError, TooLargeError, counted
from webapp.core.maze import Maze
from webapp.core.search.blockage import explain
from webapp.core.search.difficulty import Difficulty
from webapp.core.search.solve import Search, Solution
from webapp.formats.read.question import NeedsChoiceError
from webapp.formats.write.text import Layout, solution_text

if TYPE_CHECKING:
    from webapp.formats.picture.reading import Picture

Json = dict[str, Any]

MAX_JSON_PATH = 10_000_000  # cells


def json_text(value: Json | list[Json]) -> str:
    """Arrays of cells are written a slice at a time: as lists they take twenty times the room."""
    if isinstance(value, list):
        return json.dumps(value) + "\n"
    fields = (f'"{name}": {json_value(item)}' for name, item in value.items())
    return "{" + ", ".join(fields) + "}\n"


def json_value(item: object) -> str:
    if not isinstance(item, np.ndarray):
        return json.dumps(item)
    if len(item) > MAX_JSON_PATH:
        raise TooLargeError(
            f"This path has {len(item):,} cells, and JSON lists up to {MAX_JSON_PATH:,}. "
            "Ask for the summary, or for the solution as text."
        )
    slices = (item[first : first + 20_000] for first in range(0, len(item), 20_000))
    texts = (", ".join(["[%d, %d]"] * len(s)) % tuple(s.ravel().tolist()) for s in slices)
    return f"[{', '.join(texts)}]"


def solution_json(
    maze: Maze,
    search: Search,
    solution: Solution,
    notes: list[str],
    layout: Layout | None,
    picture: "Picture | None" = None,
) -> Json:
    """Without a layout, the result is a summary: no path and no text."""
    result: Json = {
        "status": solution.status,
        "algorithm": search.algorithm,
        "rows": maze.rows,
        "cols": maze.cols,
        "start": maze.start,
        "goal": solution.goal or maze.goals[0],
        "moves": solution.moves,
        "cost": solution.cost,
        "explored": solution.explored,
        "notes": [*notes, solution.caveat] if solution.caveat else notes,
    }
    if solution.status == "gave-up":
        result["explanation"] = {"message": solution.reason}
    elif solution.status == "no-path":
        blockage = explain(maze)
        result["explanation"] = {
            "message": " ".join([blockage.summary, *blockage.hints.values()]),
            "reachable": blockage.reached,
            "walls": blockage.listed_walls.tolist(),
            "diagonal": blockage.diagonal,
            "inverted": blockage.inverted,
            "openings": blockage.other_ends,
        }
    if layout:
        result["path"] = solution.path
        result["text"] = solution_text(maze, solution, layout)
        if picture:
            result["picture_path"] = picture.pixels(solution.path)
    return result


def error_json(error: MazeError) -> Json:
    details: Json = {"line": error.line, "column": error.column} if error.line else {}
    if isinstance(error, NeedsChoiceError):
        details["readings"] = [{"label": r.label, "options": r.options} for r in error.readings]
    return {"error": {"message": error.message, **details}}


def difficulty_line(facts: Difficulty) -> str:
    route = "no solution"
    if facts.moves is not None:
        route = (
            f"{counted(facts.moves, 'move')}, {'one route' if facts.unique else 'several routes'}"
        )
    return (
        f"{route}, {counted(facts.dead_ends, 'dead end')}, {counted(facts.junctions, 'junction')}"
    )
