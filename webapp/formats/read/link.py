"""A pasted link, from any installation. It is decoded, never fetched."""

import re
from dataclasses import replace
from urllib.parse import parse_qsl

from webapp.core.errors import MazeError
from webapp.core.maze import Maze
from webapp.formats import tokens
from webapp.formats.read.choices import Choices, overridden

# Try this: <https://mazes.example/m/AYs2NNYx…?start=3,0>!
_LINK = re.compile(r"/m/([\w-]{8,})(?:/[\w.]*)?(?:\?([^\s#<>\"]*))?", re.ASCII)
_LONGEST_MESSAGE = 10_000  # characters; a longer text is a file that happens to hold a link
_MOST_LINES = 3  # "Try this:", the link, "Good luck"; with more, the link may be a grid's caption


class StoredLinkError(MazeError):
    """The link names a stored maze, which only a caller that has the store can open."""

    def __init__(self, token: str, choices: Choices) -> None:
        super().__init__(
            "This link names a large maze that is kept on the server that made it. "
            "Open the link there, and download the maze."
        )
        self.token = token
        self.choices = choices  # the link's own, under any that came with the text


def linked_maze(text: str, choices: Choices, max_cells: int) -> Maze | None:
    """The maze in a text that is little more than a link; otherwise None."""
    if len(text) > _LONGEST_MESSAGE or not (link := _LINK.search(text)):
        return None
    if sum(bool(line.strip()) for line in text.split("\n")) > _MOST_LINES:
        return None
    query = (link[2] or "").replace("&amp;", "&")
    # Punctuation after a number ends the sentence, but in `wall=.` it is the value.
    query = re.sub(r"(?<=[0-9A-Za-z])[.,;:!?)\]'”’*_`]+$", "", query)
    own = Choices.parse(dict(parse_qsl(query)))
    choices = replace(own, **{name: value for name, value in vars(choices).items() if value})
    found = tokens.read_token(link[1], max_cells)
    if not isinstance(found, Maze):
        raise StoredLinkError(link[1], choices)
    return overridden(found, choices)
