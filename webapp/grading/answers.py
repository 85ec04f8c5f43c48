"""From a program's output to a verdict: split it into statements, pick the answer, and judge it."""

from webapp.core.errors import MazeError, TooLargeError
from webapp.core.maze import Maze
from webapp.formats.read.foreign import refuse_documents
from webapp.formats.read.lines import decode
from webapp.grading.judge import Checker
from webapp.grading.verdict import Verdict, unreadable

MAX_ANSWERS = 2_000
MAX_GRADED_CELLS = 200_000_000  # the maze's cells times the answers
MAX_PROSE, MAX_BYTES_A_CELL = 2_000_000, 40  # an answer's size is limited to their sum


def check_answer(checker: Checker, data: bytes) -> Verdict:
    """Judge one file. Raises MazeError if no answer can be read from it."""
    # The readers compile many patterns, which commands that check nothing should not wait for.
    from webapp.grading.choose import verdict_on

    refuse_documents(data)
    if len(data) > (most := MAX_PROSE + MAX_BYTES_A_CELL * checker.maze.size):
        raise TooLargeError(f"An answer to this maze has at most {most:,} bytes.")
    try:
        output = decode(data, colours=True)
    except MazeError:
        raise MazeError("This is a binary file, not text. Save the answer as UTF-8.") from None
    return verdict_on(output, checker)


def grade_answer(checker: Checker, data: bytes) -> Verdict:
    """Judge one file of many, where an unreadable one is just one more row."""
    try:
        return check_answer(checker, data)
    except MazeError as error:
        return unreadable(error.message)


def check_answer_count(count: int, maze: Maze) -> None:
    most = max(1, min(MAX_ANSWERS, MAX_GRADED_CELLS // maze.walls.size))
    if count > most:
        raise TooLargeError(f"Grade up to {most:,} answers to this maze at a time.")
