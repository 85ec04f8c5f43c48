"""Grading what a request has posted, within the server's limits."""

from collections.abc import Sequence

from flask import request

from webapp import options
from webapp.core import Maze
from webapp.grading.classes.files import MAX_PATH, File
from webapp.grading.classes.grades import Grading, Rules
from webapp.grading.classes.index import MazeSet
from webapp.web.hosting.admission import admit
from webapp.web.services import services


def posted_files(field: str) -> list[File]:
    return [
        File((file.filename or "")[-MAX_PATH:], file.read())
        for file in request.files.getlist(field)
    ]


def posted_rules(values: options.Values) -> Rules:
    parsed, require = options.Options.parse(values), values.get("require", "")
    site, max_cells = services().share_root(), services().settings.max_cells
    return Rules(parsed.search, require, site, parsed.choices, max_cells)


def admitted(against: Maze | MazeSet, files: Sequence[File], rules: Rules) -> Grading:
    admit("answer", 1_000 * len(files))  # sorting them out
    grading = Grading(against, files, rules)
    admit("check", against.size if isinstance(against, Maze) else grading.cells_to_judge)
    admit("answer", grading.cells_to_judge)
    return grading
