"""Files, folders and zips named on the command line, as uploads."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from webapp.cli.console import read_bytes
from webapp.core import MazeError, TooLargeError
from webapp.grading.classes.files import MAX_ENTRIES, File, is_litter
from webapp.settings import Settings


def is_bundle(name: str) -> bool:
    """Whether this is a folder or a zip, which in the maze's place means a set."""
    return os.path.isdir(name) or name.lower().endswith(".zip")  # noqa: PTH112 (a link is too long)


def uploads_from(names: Sequence[str], settings: Settings) -> list[File]:
    """One of several files that cannot be opened is a row like any other. A zip must open."""
    files: list[File] = []
    for name in names:
        if name != "-" and Path(name).is_dir():
            files += _folder(Path(name), settings)
        elif len(names) == 1 or is_bundle(name):
            files.append(File(_shown(name), read_bytes(name, settings)))
        else:
            files.append(_file(name, _shown(name), settings, loose=True))
    return files


def _shown(name: str) -> str:
    return click.format_filename(name).replace(os.sep, "/")


def _file(name: str, shown: str, settings: Settings, loose: bool) -> File:
    try:
        return File(shown, read_bytes(name, settings), loose)
    except MazeError as error:
        return File(shown, loose=loose, trouble=error.message)


def _folder(folder: Path, settings: Settings) -> Iterator[File]:
    """It has the limits of a zip. Its own name stays in each path, since it may be a student's."""
    top, size = folder.resolve().name.lstrip("."), 0
    for count, path in enumerate(_paths_in(folder), 1):
        shown = _shown(str(Path(top, path.relative_to(folder))))
        file = _file(str(path), shown, settings, loose=False)
        size += len(file.data)
        if count > MAX_ENTRIES or size > settings.max_bytes:
            raise TooLargeError(
                f"The folder {_shown(str(folder))} is past the limit of {MAX_ENTRIES:,} files "
                f"or {settings.max_upload_mb:,} MB."
            )
        yield file


def _paths_in(folder: Path) -> Iterator[Path]:
    """Only ordinary files: a student's link could lead to the keys, and a pipe would never end."""

    def refuse(error: OSError) -> None:
        raise MazeError(f"Cannot open {_shown(error.filename)}: {error.strerror}.")

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = sorted(name for name in folders if not is_litter(f"{name}/"))
        paths = (Path(parent, name) for name in sorted(names) if not is_litter(name))
        yield from (path for path in paths if path.is_file() and not path.is_symlink())
