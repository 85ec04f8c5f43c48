"""The example mazes, and the static files that the page loads."""

import hashlib
from functools import cache

from webapp.core import MazeError
from webapp.formats import Reading, read_maze
from webapp.shipped import ROOT

EXAMPLES = {
    "maze": "Classroom maze",
    "loops": "Loops: many routes",
    "goal-2": "A goal marked 2",
    "unsolvable": "No way through",
    "island": "An island that fools the wall follower",
    "terrain": "Terrain: the short way costs more",
    "micromouse": "Micromouse: walls between rooms",
    "rooms": "Chambers, drawn with #",
    "labyrinth": "Labyrinth, 41 × 61",
}


@cache
def example(name: str) -> Reading:
    if name not in EXAMPLES:
        raise MazeError("There is no such example.")
    return read_maze((ROOT / "mazes" / f"{name}.txt").read_bytes())


def stylesheets() -> list[str]:
    """Every stylesheet: the shared ones first, and last the one for paper and no scripts."""
    first, last = ["base.css", "layout.css", "strip.css", "board.css", "panel.css"], ["plain.css"]
    found = {file.name for file in (ROOT / "static" / "css").glob("*.css")}
    return first + sorted(found - {*first, *last}) + last


def modules() -> list[str]:
    """Every script, ending with the one that starts the page."""
    found = (file.name for file in (ROOT / "static" / "js").glob("*.js"))
    return sorted(found, key=lambda name: (name == "main.js", name))


def static_version() -> str:
    """A hash of all static files. It is a folder in their URLs, so modules' imports get it too."""
    digest = hashlib.sha256()
    for file in sorted((ROOT / "static").rglob("*.*")):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:10]
