"""Bytes to a Maze and back: text, pictures, link tokens, SVG and PDF."""

from webapp.formats.read.choices import Choices
from webapp.formats.read.link import StoredLinkError
from webapp.formats.read.question import Candidate, NeedsChoiceError
from webapp.formats.read.reader import Reading, read_maze
from webapp.formats.write.text import Layout, maze_text, solution_text

__all__ = [
    "Candidate",
    "Choices",
    "Layout",
    "NeedsChoiceError",
    "Reading",
    "StoredLinkError",
    "maze_text",
    "read_maze",
    "solution_text",
]
