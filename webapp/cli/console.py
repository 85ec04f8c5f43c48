"""What the commands share. Results go to standard output; notes and errors to standard error."""

import os
import re
import shlex
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from webapp import options as opts
from webapp.core import MazeError
from webapp.core.jit import one_off
from webapp.formats import Candidate, NeedsChoiceError, Reading, StoredLinkError, read_maze
from webapp.formats.write import results
from webapp.settings import Settings

SOLVED, NOT_SOLVED, BAD_INPUT, UNDECIDED = range(4)

_LINK = re.compile(r"<?(https?://|\S*/m/[\w-]{24,}(\?\S*)?$)")

Command = Callable[..., Any]


def with_options(*tables: Mapping[str, tuple[str, str]]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for name, (metavar, text) in reversed([item for t in tables for item in t.items()]):
            shape: dict[str, Any] = {"metavar": metavar} if metavar else {"is_flag": True}
            command = click.option(f"--{name}", help=text, **shape)(command)
        return command

    return decorate


def option_values(given: dict[str, Any]) -> dict[str, str]:
    return {name: "1" if value is True else value for name, value in given.items() if value}


def listing(title: str, table: Mapping[str, Any]) -> str:
    lines = (f"  {name:<14} {entry.explanation}" for name, entry in table.items())
    return f"\b\n{title}:\n" + "\n".join(lines)


def say(text: str) -> None:
    click.echo(text, err=True)


def print_json(value: results.Json | list[results.Json]) -> None:
    sys.stdout.write(results.json_text(value))


@contextmanager
def reporting(as_json: bool = False) -> Iterator[Settings]:
    try:
        with one_off():
            yield Settings.from_environment()
    except MazeError as error:
        if as_json:
            print_json(results.error_json(error))
        say(f"Error: {error.message}")
        if excerpt := error.excerpt:
            before, at, after = excerpt
            say(f"Line {error.line}, column {error.column}:\n  {before}{at}{after}")
            say(f"  {' ' * len(before)}^")
        if isinstance(error, NeedsChoiceError):
            _offer(error.readings)
        sys.exit(BAD_INPUT)


def _offer(readings: list[Candidate]) -> None:
    """List each reading beside the options that choose it."""
    commands = [
        " ".join(f"--{name}={_as_typed(value)}" for name, value in reading.options.items())
        for reading in readings
    ]
    for command, reading in zip(commands, readings, strict=True):
        say(f"  {command.ljust(max(map(len, commands)))}   {reading.label}")


def _as_typed(value: str) -> str:
    """Quoted, so that the user's shell passes it on as it is."""
    if os.name != "nt" or re.fullmatch(r"[\w.]+", value):
        return shlex.quote(value)
    return '"' + value.replace('"', '\\"') + '"'


def read_bytes(name: str, settings: Settings) -> bytes:
    try:
        if name != "-" and Path(name).stat().st_size > settings.max_bytes:
            raise settings.oversize
        with click.open_file(name, "rb") as file:
            data: bytes = file.read(settings.max_bytes + 1)
    except OSError as error:
        raise MazeError(f"Cannot open {click.format_filename(name)}: {error.strerror}.") from None
    if len(data) > settings.max_bytes:
        raise settings.oversize
    return data


def read_file(name: str, options: opts.Options, settings: Settings) -> Reading:
    """Open a file, standard input, or a link, which is decoded and never fetched."""
    is_link = bool(_LINK.match(name))
    if is_link and "/m/" not in name:
        raise MazeError(
            "This is not a maze's link, and addresses are never fetched. Save the file."
        )
    data = os.fsencode(name) if is_link else read_bytes(name, settings)
    try:
        reading = read_maze(data, options.choices, settings.max_cells)
    except StoredLinkError:
        from webapp.web.links import Links  # slow to import, and only a stored maze needs it

        reading = Links(settings).read(data, options.choices)
    for note in reading.notes:
        say(f"Note: {note}")
    return reading
