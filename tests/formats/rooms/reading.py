"""Reading a text with the formats of rooms alone."""

from dataclasses import replace
from textwrap import dedent

from webapp.core.meaning import Meaning, maze_from
from webapp.formats.read.choices import Choices
from webapp.formats.read.file_grid import Source
from webapp.formats.read.rooms import read_rooms


def typed(text):
    """A triple-quoted sample without its first line and its indent."""
    return dedent(text).removeprefix("\n")


def found_in(text, **choices):
    return read_rooms(Source(text, Choices(**choices)))


def rooms_in(text, **choices):
    """S and G are the markers, and a blank is the floor."""
    found = found_in(text, **choices)
    maze = maze_from(found.grid, Meaning(("#",), " ", "S", ("G",)), found.style)
    return replace(maze, start=found.ends.start, goals=found.ends.goals) if found.ends else maze
