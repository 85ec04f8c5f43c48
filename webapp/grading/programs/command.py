"""A command as the user typed it, made to run in a scratch folder."""

import os
import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from webapp.core.errors import MazeError, quoted

MAZE_FILE, PLACEHOLDER = "maze.txt", "{}"

_CODE = re.compile(
    r"[^\s\"';(]+\.(py[cwz]?|[cm]?js|ts|rb|pl|php|lua|r|jl|sh|ps1|java|jar|kts?|go|hs|swift|scala"
    r"|rkt|scm|lisp|clj|exs|dart|awk|tcl|dll|exe|csproj)",
    re.IGNORECASE,
)
_BEFORE_FOLDERS = ("-cp", "-classpath", "--class-path", "--project", "--manifest-path", "-I")
_OPTION = re.compile(r"(-[\w-]+=)?(.*)", re.DOTALL)


@dataclass(frozen=True)
class Command:
    """Code runs where it is. Any other file that is named is copied, in case it gets written."""

    words: tuple[str, ...]
    copies: tuple[Path, ...]
    home: Path  # the folder in which the command was typed

    @classmethod
    def of(cls, typed: Sequence[str]) -> "Command":
        words, copies = [_program(typed[0])], []
        for before, word in pairwise(typed):
            option, value = (_OPTION.findall(word) or [("", "")])[0]
            path = Path(value)
            if (option.rstrip("=") or before) in _BEFORE_FOLDERS:
                value = os.pathsep.join(
                    str(Path(part).absolute()) for part in value.split(os.pathsep)
                )
            elif before == "-m" or value == MAZE_FILE:
                pass
            elif _is_code(path):
                value = str(path.absolute())
            elif os.path.isfile(value) and not path.is_absolute():  # noqa: PTH113
                copies.append(path.absolute())
                value = path.name
            elif _CODE.fullmatch(value) and not option and not before.startswith("-"):
                raise MazeError(f"Cannot find {quoted(value)}, which the command names.")
            words.append(option + value)
        return cls(tuple(words), tuple(copies), Path.cwd())

    def prepared(self, folder: Path, maze_text: str) -> list[str]:
        """Fill a scratch folder, and give the words to run there."""
        for path in self.copies:
            shutil.copyfile(path, folder / path.name)
        maze_file = folder / MAZE_FILE
        maze_file.write_bytes(maze_text.encode())
        # Beside a {} that stands alone, one within a word is code: python -c "seen = {}" {}
        stands_alone = PLACEHOLDER in self.words
        return [
            word
            if stands_alone and word != PLACEHOLDER
            else word.replace(PLACEHOLDER, str(maze_file))
            for word in self.words
        ]

    @property
    def environment(self) -> dict[str, str]:
        """`python -m solver` and `java Solver` look in the folder in which they were typed."""
        paths = {
            name: os.pathsep.join(
                str(self.home / part) for part in ["", *os.environ.get(name, "").split(os.pathsep)]
            )
            for name in ("PYTHONPATH", "CLASSPATH")
        }
        return {"PYTHONIOENCODING": "utf-8", **os.environ, **paths, "PYTHONDONTWRITEBYTECODE": "1"}


def _program(word: str) -> str:
    if found := shutil.which(word):
        return str(Path(found).absolute())
    hint = ""
    if " " in word:
        hint = " No shell is used, so give the command's words without quotes round them all."
    elif os.path.isfile(word):  # noqa: PTH113
        hint = " Name its interpreter first, or make it executable and write ./ before it."
    raise MazeError(f"Cannot run {quoted(word)}: there is no such program.{hint}")


def _is_code(path: Path) -> bool:
    # Unlike Path's, these tests answer False for a word that is too long to be a name.
    if os.path.isfile(path):  # noqa: PTH113
        return bool(_CODE.fullmatch(path.name.replace(" ", ""))) or (
            not path.suffix and os.access(path, os.X_OK)
        )
    return path.name != "" and os.path.isfile(path / "__main__.py")  # noqa: PTH113
