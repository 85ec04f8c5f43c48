"""Grading one answer or a whole class, the same for the command line, the API and the page."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache, partial
from typing import NamedTuple

from webapp.core import Maze, MazeError, Search, TooLargeError
from webapp.core.limits import MAX_CELLS, expect_work
from webapp.formats import Choices, maze_text, read_maze
from webapp.formats.tokens import whole_token
from webapp.grading.answers import (
    MAX_ANSWERS,
    MAX_GRADED_CELLS,
    check_answer,
    check_answer_count,
    grade_answer,
)
from webapp.grading.classes.choosing import Judge, choose
from webapp.grading.classes.files import File
from webapp.grading.classes.hand_ins import HandIn, to_a_set, to_one_maze
from webapp.grading.classes.index import MazeSet, Place
from webapp.grading.classes.links import answer_link, pack
from webapp.grading.judge import Checker
from webapp.grading.verdict import MISSING, Problem, Verdict

_LEAST_WORK = 5_000  # cells: the smallest answer takes as long to judge as one of this size


@dataclass(frozen=True)
class Rules:
    search: Search = field(default_factory=Search)
    require: str = ""
    site: str = ""  # the address that links begin with; without one, none is made
    choices: Choices = field(default_factory=Choices)  # for reading a set's mazes
    max_cells: int = MAX_CELLS  # for all of those together


@dataclass(frozen=True, eq=False)
class Grade:
    """A row of the table. A missing or unmatched hand-in has no checker."""

    file: str
    student: str
    verdict: Verdict
    checker: Checker | None = None
    link: str = ""  # empty if the maze and the answer do not fit in one
    packed: str = ""  # the verdict with its cells, as in a link, but of any length
    token: str | None = None  # the maze's, if a link can carry it
    late: bool = False
    note: str = ""

    @property
    def standing(self) -> str:
        """The verdict's outcome, with unmatched files told apart from the undecided."""
        problem = self.verdict.problem
        return "unmatched" if problem and problem.kind == "unmatched" else self.verdict.outcome


class _Task(NamedTuple):
    """What all the answers to one maze share."""

    checker: Checker
    verdict_on: Judge
    token: str | None
    handout: Callable[[], bytes]  # the maze's file, which students often hand back


class Grading:
    """Files, sorted into hand-ins to a maze or a set. Nothing is judged until it is asked for."""

    def __init__(self, against: Maze | MazeSet, files: Sequence[File], rules: Rules) -> None:
        self._against, self._rules = against, rules
        self._tasks: dict[Place | None, _Task] = {}
        self._cells_read = 0
        self.is_one_answer = isinstance(against, Maze) and len(files) == 1 and files[0].loose
        if isinstance(against, Maze):
            self.hand_ins = to_one_maze(files)
            check_answer_count(len(self.hand_ins), against)
        else:
            self.hand_ins = to_a_set(against, files)
        if not self.hand_ins:
            raise MazeError("There are no answers here: the folder or zip is empty.")
        if len(self.hand_ins) > MAX_ANSWERS:
            raise TooLargeError(f"Grade up to {MAX_ANSWERS:,} answers at a time.")
        # Until a set's maze is read, the length of its file stands for its size.
        self.cells_to_judge = 0
        for hand_in in self.hand_ins:
            self._plan(len(hand_in.files) * max(self._likely_size(hand_in.place), _LEAST_WORK))

    def _file_at(self, place: Place | None) -> bytes:
        against = self._against
        return against.mazes[place].data if place and isinstance(against, MazeSet) else b""

    def _likely_size(self, place: Place | None) -> int:
        against = self._against
        return against.cells.size if isinstance(against, Maze) else len(self._file_at(place))

    def _plan(self, cells: int) -> None:
        self.cells_to_judge += cells
        if self.cells_to_judge > MAX_GRADED_CELLS + _LEAST_WORK * MAX_ANSWERS:
            raise TooLargeError("These are too many files to judge at once. Grade them in parts.")

    def _task(self, hand_in: HandIn) -> _Task:
        if hand_in.place not in self._tasks:
            maze = self._maze_at(hand_in.place)
            checker = Checker(maze, self._rules.search, self._rules.require)
            token = whole_token(maze) if self._rules.site else None
            handout = cache(lambda: self._file_at(hand_in.place) or maze_text(maze).encode())
            # Right answers to one maze are often the same, byte for byte.
            verdict_on = lru_cache(16)(partial(grade_answer, checker))
            self._tasks[hand_in.place] = _Task(checker, verdict_on, token, handout)
        task = self._tasks[hand_in.place]
        # A picture or a link holds far more cells than it has bytes.
        if (more := task.checker.maze.cells.size - self._likely_size(hand_in.place)) > 0:
            self._plan(len(hand_in.files) * more)
            expect_work(self.cells_to_judge)
        return task

    def _maze_at(self, place: Place | None) -> Maze:
        if isinstance(self._against, Maze):
            return self._against
        assert place, "an unmatched hand-in is never judged"
        file, rules = self._against.mazes[place], self._rules
        choices = rules.choices
        # Weighing other meanings is half the work of reading. The file may have been edited.
        is_as_made = self._against.is_generated and not file.data.translate(None, b"01\n")
        if is_as_made and choices == Choices():
            choices = Choices(wall="1")
        try:
            maze = read_maze(file.data, choices, rules.max_cells).maze
            maze.require_start()
        except MazeError as error:
            error.message = f"In the set, {place.file}: {file.trouble or error.message}"
            raise
        self._cells_read += maze.size
        if self._cells_read > rules.max_cells:
            raise TooLargeError(f"This set is past the limit of {rules.max_cells:,} cells in all.")
        return maze

    def grade(self, hand_in: HandIn) -> Grade:
        if not hand_in.files:
            return Grade("", hand_in.student, MISSING, note=hand_in.note)
        if hand_in.unmatched:
            verdict = Verdict("undecided", problem=Problem("unmatched", hand_in.unmatched))
            return Grade(hand_in.files[0].file.path, "", verdict, late=hand_in.files[0].late)
        checker, verdict_on, token, handout = self._task(hand_in)
        choice = choose(hand_in, verdict_on, handout)
        site, diagonal = self._rules.site, self._rules.search.diagonal
        packed = pack(choice.verdict) if site else ""
        return Grade(
            choice.sent.file.path,
            hand_in.student,
            choice.verdict,
            checker,
            answer_link(f"{site}/m/{token}", packed, choice.verdict, diagonal) if token else "",
            packed,
            token,
            choice.sent.late,
            " ".join(filter(None, (choice.note, hand_in.note))),
        )

    def grades(self, strict: bool = False) -> list[Grade]:
        """Every row, without the answers' cells. If `strict`, a lone answer must be readable."""
        graded = map(self.grade, self.hand_ins)
        grades = [replace(grade, verdict=grade.verdict.undrawn) for grade in graded]
        if strict and self.is_one_answer and grades[0].standing == "unreadable":
            file = self.hand_ins[0].files[0].file
            if file.trouble:
                raise MazeError(file.trouble)
            check_answer(self._tasks[None].checker, file.data)  # raises the cause, with its status
        return grades


def tally(grades: Iterable[Grade]) -> dict[str, int]:
    """How many rows have each standing, best first."""
    counts = Counter(grade.standing for grade in grades)
    order = ("valid", "invalid", "undecided", "unreadable", "missing", "unmatched")
    return {standing: counts[standing] for standing in order if counts[standing]}
