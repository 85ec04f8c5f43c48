"""File names on Windows, whose shells leave `*.txt`, `~` and variables for programs to expand."""

import glob
import os
import sys

import click

SHELL_EXPANDS = sys.platform != "win32"

Names = str | tuple[str, ...] | None


def expand_files(_: click.Context, __: click.Parameter, given: Names) -> Names:
    """The `callback` of every argument or option that names one file, or several."""
    if SHELL_EXPANDS or given is None:
        return given
    if isinstance(given, tuple):
        return tuple(name for word in given for name in _expanded(word))
    first, *others = _expanded(given)
    if others:
        raise click.BadParameter(f"{given} matches {1 + len(others)} files. Name one.")
    return first


def _expanded(word: str) -> list[str]:
    if os.path.lexists(word):  # such as maze[1].txt, which is not a pattern
        return [word]
    word = os.path.expandvars(os.path.expanduser(word))  # noqa: PTH111
    if os.path.lexists(word):
        return [word]
    return sorted(glob.glob(word, recursive=True)) or [word]  # noqa: PTH207
