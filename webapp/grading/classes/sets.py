"""A set of mazes, one to a student, as a zip or a booklet."""

import hashlib
import io
import zipfile
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from webapp.core.errors import MazeError, counted, quoted
from webapp.core.generators.recipes import Recipe, check_set, generate, generate_set
from webapp.core.maze import Maze
from webapp.core.search.difficulty import difficulty
from webapp.core.search.solve import solve
from webapp.formats.write.shapes import Sheet
from webapp.formats.write.text import maze_text, solution_text
from webapp.grading.classes.index import INDEX, KEYS, MAZES, Place, index_csv
from webapp.grading.classes.names import file_stem, given_first, unaccented, words_of
from webapp.grading.classes.roster import Student

PARTS = ("mazes", "keys")


@dataclass(frozen=True)
class Handout:
    place: Place
    seed: int  # with it, `maze generate` makes this maze
    maze: Maze


@dataclass(frozen=True)
class NewSet:
    seed: int
    handouts: Sequence[Handout]

    @property
    def notes(self) -> list[str]:
        """Who shares a maze, and what would part them."""
        seeds = Counter(handout.seed for handout in self.handouts)
        namesakes = {h.seed: h.place.title for h in self.handouts if seeds[h.seed] > 1}
        notes = [
            f"{seeds[seed]} students are called {name}, so they have the same maze. "
            "An initial in the roster would give each their own."
            for seed, name in namesakes.items()
        ]
        if (mazes := len({handout.maze for handout in self.handouts})) < len(seeds):
            notes.append(
                f"At this size {counted(len(seeds), 'name')} got only "
                f"{counted(mazes, 'different maze')}. Choose a larger one."
            )
        return notes


def numbered_set(recipe: Recipe, count: int) -> NewSet:
    handouts = [
        Handout(Place(number, Student(""), f"{MAZES}/maze-{number:03}.txt"), variant.seed, maze)
        for number, (variant, maze) in enumerate(generate_set(recipe, count), 1)
    ]
    return NewSet(recipe.seed, handouts)


def named_set(recipe: Recipe, students: Sequence[Student]) -> NewSet:
    check_set(recipe, len(students))
    handouts = []
    for number, (student, stem) in enumerate(zip(students, _stems(students), strict=True), 1):
        own = replace(recipe, seed=seed_for(recipe.seed, student.name))
        handouts.append(
            Handout(Place(number, student, f"{MAZES}/{stem}.txt"), own.seed, generate(own))
        )
    return NewSet(recipe.seed, handouts)


def seed_for(seed: int, name: str) -> int:
    """A student's own seed. Instructors remake sets with it, so it must never change."""
    spelt = " ".join(given_first(name)) or name
    digest = hashlib.sha256(f"{seed} {spelt}".encode()).digest()
    return int.from_bytes(digest[:8]) % 10**10  # a spreadsheet shows ten digits in full


def _stems(students: Sequence[Student]) -> list[str]:
    """Names that any file system or reader could confuse get their maze's number as well."""
    stems = [file_stem(student.name) for student in students]
    keys = [unaccented("".join(words_of(stem))) for stem in stems]
    uses = Counter(keys)
    return [
        stem if uses[key] == 1 and key and not key[-3:].isdigit() else f"{stem or 'maze'}-{n:03}"
        for n, (stem, key) in enumerate(zip(stems, keys, strict=True), 1)
    ]


def _parts(only: str) -> tuple[str, ...]:
    if only and only not in PARTS:
        raise MazeError(f"only is mazes or keys, not {quoted(only)}.")
    return (only,) if only else PARTS


def zip_of(made: NewSet, only: str = "") -> bytes:
    """Mazes and keys in folders apart. Only the whole set has the index, which gives lengths."""
    out, parts = io.BytesIO(), _parts(only)
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for handout in made.handouts:
            if "mazes" in parts:
                archive.writestr(handout.place.file, maze_text(handout.maze))
            if "keys" in parts:
                archive.writestr(_key_file(handout.place), _key(handout.maze))
        if not only:
            entries = [(h.place, h.seed, difficulty(h.maze)) for h in made.handouts]
            archive.writestr(INDEX, index_csv(made.seed, entries))
    return out.getvalue()


def _key_file(place: Place) -> str:
    return f"{KEYS}/{place.stem if place.student.name else f'solution-{place.number:03}'}.txt"


def _key(maze: Maze) -> str:
    solution = solve(maze)
    return "No solution\n" if solution.moves is None else solution_text(maze, solution)


def booklet_of(made: NewSet, thin: bool, paper: str, only: str = "") -> bytes:
    """One maze to a page, then the answer keys."""
    from webapp.formats.write.pdf import pdf_file  # ReportLab is slow to import

    def pages(part: str) -> Iterator[Sheet]:
        for handout in made.handouts:
            place, path, title = handout.place, None, handout.place.title
            if part == "keys":
                solution = solve(handout.maze)
                whose = f"for {title}" if place.student.name else place.number
                path, title = solution.path, f"Answer key {whose}: {solution.headline.lower()}"
            yield Sheet(handout.maze, path, thin, title, f"Seed {made.seed}, maze {place.number}")

    return pdf_file((page for part in _parts(only) for page in pages(part)), paper)
