"""The question that is asked when a file could mean several mazes."""

from collections.abc import Sequence
from typing import NamedTuple

from webapp.core.errors import MazeError
from webapp.core.maze import Maze

MAX_READINGS = 4


class Candidate(NamedTuple):
    """One maze that a file could mean. Sending the file again with `options` added opens it."""

    label: str
    options: dict[str, str]
    maze: Maze  # its ends may be missing


class NeedsChoiceError(MazeError):
    """The file does not settle what it means. `readings` has the likeliest first."""

    def __init__(self, doubt: str | MazeError, readings: Sequence[Candidate]) -> None:
        """The doubt may be an error, with a place in the file, that each reading gets round."""
        cause = MazeError(doubt) if isinstance(doubt, str) else doubt
        otherwise = "Settle it with options" if isinstance(doubt, str) else "Mend it"
        advice = "Choose a reading." if readings[1:] else f"{otherwise}, or accept this reading."
        super().__init__(f"{cause.message} {advice}", cause.line, cause.column, cause.source)
        self.doubt = cause.message
        self.readings = list(readings[:MAX_READINGS])
