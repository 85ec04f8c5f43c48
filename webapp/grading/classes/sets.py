"""A set of mazes as a zip or a booklet."""

import io
import zipfile
from collections.abc import Iterable

from webapp.core.generators.recipes import Recipe
from webapp.core.maze import Maze
from webapp.core.search.difficulty import difficulty
from webapp.core.search.solve import solve
from webapp.formats.write.shapes import Sheet
from webapp.formats.write.text import maze_text, solution_text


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
