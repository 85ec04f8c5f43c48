"""Options, named and parsed once for the command line, the API and links."""

import secrets
from dataclasses import dataclass

from webapp.core import ALGORITHMS, GENERATORS, MazeError, Recipe, Search
from webapp.core.errors import quoted
from webapp.formats import Choices, Layout
from webapp.formats.read.values import Values as Values
from webapp.formats.read.values import cell as cell
from webapp.formats.read.values import whole as whole

FLAG = ""
SEARCH_OPTIONS = {
    "algorithm": ("NAME", f"One of {', '.join(ALGORITHMS)}. The default is shortest."),
    "order": ("RDLU", "The order in which neighbours are tried."),
    "diagonal": (FLAG, "Allow eight-way moves, at cost √2, never past a wall's corner."),
}
READING_OPTIONS = {
    "start": ("ROW,COL", "The start, counted from 0. It overrides the file."),
    "goal": ("ROW,COL", "The goal, counted from 0. It overrides the file."),
    "wall": ("CHARS", "The characters that mean wall; all others are then open."),
    "cost": ("numbers|PAIRS", "What cells cost: each its own number, or as in ~:5,^:10."),
    "markers": ("START,GOAL", "The symbols that mark the ends, as in S,E. Either may be empty."),
    "box": ("L,T,R,B", "The part of a picture that holds the maze, in pixels."),
    "grid": ("N", "Which grid to read from a file that holds several, counted from 1."),
}
OUTPUT_OPTIONS = {
    "mark": ("blank|star", "How to mark the path."),
    "spaced": (FLAG, "Put one space between cells, whatever the file used."),
    "summary": (FLAG, "Leave the path and the text out."),
}
RECIPE_OPTIONS = {
    "rows": ("N", "The number of rows."),
    "cols": ("N", "The number of columns."),
    "generator": ("NAME", f"One of {', '.join(GENERATORS)}. The default is backtracker."),
    "seed": ("N", "The same seed gives the same maze everywhere. The default is random."),
    "loops": ("FRACTION", "The share of inner walls to knock through, from 0 to 1."),
    "unsolvable": (FLAG, "Block every route on purpose."),
}


def flag(values: Values, name: str) -> bool:
    text = values.get(name, "").lower()
    if text not in ("", "0", "false", "no", "off", "1", "true", "yes", "on"):
        raise MazeError(f"{name} is 1 or 0, not {quoted(text)}.")
    return text in ("1", "true", "yes", "on")


def search_from(values: Values) -> Search:
    algorithm = values.get("algorithm", "").strip().lower() or "shortest"
    return Search(algorithm, values.get("order", "").strip().upper(), flag(values, "diagonal"))


def search_values(search: Search) -> dict[str, str]:
    """The options that name a search, leaving out the defaults."""
    algorithm = "" if search.algorithm == "shortest" else search.algorithm
    values = {"algorithm": algorithm, "order": search.order, "diagonal": "1" * search.diagonal}
    return {name: value for name, value in values.items() if value}


def recipe_from(values: Values) -> Recipe:
    try:
        loops = float(values.get("loops") or 0)
    except ValueError:
        loops = -1
    return Recipe(
        whole(values, "rows"),
        whole(values, "cols"),
        values.get("generator") or "backtracker",
        whole(values, "seed", secrets.randbelow(1_000_000)),
        loops,
        flag(values, "unsolvable"),
    )


@dataclass(frozen=True)
class Options:
    search: Search
    choices: Choices
    layout: Layout
    summary: bool

    @classmethod
    def parse(cls, values: Values) -> "Options":
        return cls(
            search_from(values),
            Choices.parse(values),
            Layout(values.get("mark", ""), flag(values, "spaced")),
            flag(values, "summary"),
        )
