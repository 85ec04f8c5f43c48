"""A set's index.csv, which says whose each maze is. Checking reads a set back through it."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from unicodedata import normalize

from webapp.core.errors import MazeError, TooLargeError, quoted
from webapp.core.search.difficulty import Difficulty
from webapp.formats.read.lines import decode
from webapp.grading.classes.files import File
from webapp.grading.classes.names import tidied
from webapp.grading.classes.roster import MAX_NAME, MAX_ROSTER_BYTES, MAX_STUDENTS, Student
from webapp.grading.classes.spreadsheet import Value, as_written, csv_bytes

INDEX, MAZES, KEYS = "index.csv", "mazes", "solutions"
COLUMNS = (
    *("maze", "seed", "moves", "dead ends", "junctions"),
    *("student", "file", "canvas id", "other ids", "set seed"),
)


@dataclass(frozen=True)
class Place:
    """A line of the index. In a numbered set the student has no name."""

    number: int
    student: Student
    file: str

    @property
    def stem(self) -> str:
        return self.file.rpartition("/")[2].rsplit(".", 1)[0]

    @property
    def title(self) -> str:
        return self.student.name or f"Maze {self.number}"


@dataclass(frozen=True)
class MazeSet:
    mazes: Mapping[Place, File]
    keys: Sequence[File]
    index: File

    @property
    def is_generated(self) -> bool:
        """Whether we made it, and so know that 1 is the wall."""
        return _is_ours(self.index)

    def others_in(self, files: Sequence[File]) -> list[File]:
        own = {self.index, *self.keys, *self.mazes.values()}
        return [file for file in files if file not in own]


def index_csv(set_seed: int, entries: Iterable[tuple[Place, int, Difficulty]]) -> bytes:
    def row(place: Place, seed: int, facts: Difficulty) -> list[Value]:
        student, site_id = place.student, place.student.canvas_id
        return [
            *(place.number, seed, facts.moves, facts.dead_ends, facts.junctions),
            *(student.name, place.file, site_id, " ".join(student.other_ids), set_seed),
        ]

    return csv_bytes([COLUMNS, *(row(*entry) for entry in entries)])


def find_set(files: Sequence[File]) -> MazeSet | None:
    """The set among these files. It may have been unzipped, and zipped again in a folder."""
    indexes = [file for file in files if _is_index(file)]
    if len(indexes) > 1:
        raise MazeError("These files hold several sets. Give one, and only the answers to it.")
    if not indexes:
        return None
    # macOS stores the accents in a file's name apart from their letters.
    index, folder = indexes[0], normalize("NFC", indexes[0].path.removesuffix(INDEX))
    by_path = {normalize("NFC", file.path): file for file in files if file.outer == index.outer}
    mazes = {}
    for place in _places(index.data):
        if folder + place.file not in by_path:
            raise MazeError(f"The set's index names {quoted(place.file)}, which is not in it.")
        mazes[place] = by_path[folder + place.file]
    keys = [file for path, file in by_path.items() if path.startswith(f"{folder}{KEYS}/")]
    return MazeSet(mazes, keys, index)


def require_set(files: Sequence[File]) -> MazeSet:
    if found := find_set(files):
        return found
    raise MazeError(
        f"This is not a set of mazes: it has no {INDEX}. "
        "Give the maze or the whole set first, and the answers after it."
    )


def _is_index(file: File) -> bool:
    if file.name != INDEX:
        return False
    headings = file.data[:200].partition(b"\n")[0]
    return _is_ours(file) or (b"student" in headings and b"file" in headings)


def _is_ours(index: File) -> bool:
    return b"dead ends" in index.data[:200]


def _places(data: bytes) -> list[Place]:
    if len(data) > MAX_ROSTER_BYTES or data.count(b"\n") > MAX_STUDENTS + 1:
        raise TooLargeError(f"A set holds up to {MAX_STUDENTS:,} mazes.")
    text = decode(data)
    if "\ufffd" in text:
        raise MazeError(f"The set's {INDEX} is no longer UTF-8. In Excel, save it as CSV UTF-8.")
    delimiter = max(",;", key=text[:200].partition("\n")[0].count)  # Excel's may be either
    try:
        rows = list(csv.DictReader(io.StringIO(text), delimiter=delimiter, restval=""))
    except csv.Error:
        raise MazeError(f"The set's {INDEX} is damaged.") from None
    places = [_place(row, line) for line, row in enumerate(rows, 1) if any(row.values())]
    if not 0 < len(places) <= MAX_STUDENTS:
        raise MazeError(f"The set's {INDEX} must list from 1 to {MAX_STUDENTS:,} mazes.")
    return places


def _place(row: Mapping[str, str], line: int) -> Place:
    def field(column: str) -> str:
        return tidied(as_written(row.get(column, ""))[: 2 * MAX_NAME])

    number = int(field("maze")) if field("maze").isdecimal() else line
    student = Student(field("student"), field("canvas id"), tuple(field("other ids").split()))
    return Place(number, student, field("file") or f"{MAZES}/maze-{number:03}.txt")
