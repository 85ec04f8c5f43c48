"""The files that a maze, or a set of mazes, can be saved as."""

import io
import json
import zipfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from webapp.core.generators.recipes import Recipe
from webapp.core.maze import Maze
from webapp.core.meaning import symbols_of
from webapp.core.search.difficulty import difficulty
from webapp.core.search.solve import solve
from webapp.formats.write.results import json_value
from webapp.formats.write.shapes import Sheet
from webapp.formats.write.svg import svg_file
from webapp.formats.write.text import as_ones_and_zeros, grid_text, marked, maze_text, solution_text


@dataclass(frozen=True)
class Export:
    media_type: str
    write: Callable[[Sheet, str], bytes]  # given the paper, which only a PDF uses


def _png(sheet: Sheet, _: str) -> bytes:
    from webapp.formats.write.png import png_file  # Pillow and ReportLab are slow to import

    return png_file(sheet)


def _pdf(sheet: Sheet, paper: str) -> bytes:
    from webapp.formats.write.pdf import pdf_file

    return pdf_file([sheet], paper)


def _csv(sheet: Sheet, _: str) -> bytes:
    maze = as_ones_and_zeros(sheet.maze, ",")
    if sheet.path is None:
        return maze_text(maze).encode()
    return grid_text(marked(maze, sheet.path, "*"), ",").encode()


def _json(sheet: Sheet, _: str) -> bytes:
    maze = sheet.maze
    facts = {"rows": maze.rows, "cols": maze.cols, "start": maze.start, "goals": maze.goals}
    rows = grid_text(symbols_of(as_ones_and_zeros(maze)), ",")[:-1].replace("\n", "],\n[")
    path = "" if sheet.path is None else f',\n"path": {json_value(sheet.path)}'
    return f'{json.dumps(facts)[:-1]},\n"grid": [\n[{rows}]\n]{path}}}\n'.encode()


EXPORTS = {
    "txt": Export("text/plain", lambda sheet, _: maze_text(sheet.maze).encode()),
    "png": Export("image/png", _png),
    "svg": Export("image/svg+xml", lambda sheet, _: svg_file(sheet)),
    "pdf": Export("application/pdf", _pdf),
    "json": Export("application/json", _json),
    "csv": Export("text/csv", _csv),
}


def zip_of(mazes: Iterable[tuple[Recipe, Maze]]) -> bytes:
    """Each maze and its solution, in folders apart, with an index of seeds and difficulty."""
    out = io.BytesIO()
    index = ["maze,seed,moves,dead ends,junctions"]
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for number, (recipe, maze) in enumerate(mazes, 1):
            solution, facts = solve(maze), difficulty(maze)
            key = "No solution\n" if solution.moves is None else solution_text(maze, solution)
            archive.writestr(f"mazes/maze-{number:03}.txt", maze_text(maze))
            archive.writestr(f"solutions/solution-{number:03}.txt", key)
            moves = "" if facts.moves is None else facts.moves
            index.append(f"{number},{recipe.seed},{moves},{facts.dead_ends},{facts.junctions}")
        archive.writestr("index.csv", "\n".join(index) + "\n")
    return out.getvalue()


def booklet_of(mazes: Iterable[tuple[Recipe, Maze]], thin: bool, paper: str) -> bytes:
    """One maze to a page, then the answer keys."""
    from webapp.formats.write.pdf import pdf_file

    def pages() -> Iterable[Sheet]:
        keys = []
        for number, (_, maze) in enumerate(mazes, 1):
            yield Sheet(maze, None, thin, f"Maze {number}")
            solution = solve(maze)
            title = f"Answer key {number}: {solution.headline.lower()}"
            keys.append(Sheet(maze, solution.path, thin, title))
        yield from keys

    return pdf_file(pages(), paper)
