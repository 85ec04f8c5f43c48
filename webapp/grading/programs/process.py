"""One run of a program, within limits, after which none of its processes is left."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

import psutil

from webapp.core.errors import MazeError, quoted
from webapp.grading.programs.command import MAZE_FILE, Command

MAX_OUTPUT = 8_000_000  # bytes
MAX_MEMORY = 2_000_000_000
_GLANCE = 0.02  # seconds between looks at a running program

Stop = Literal["", "timeout", "flood", "memory"]


@dataclass(frozen=True)
class Run:
    output: bytes
    errors: bytes
    written: bytes  # the one file that the program made, if it made just one
    status: int
    stopped: Stop  # why it was not left to finish
    seconds: float


def run(command: Command, maze_text: str, timeout: float) -> Run:
    with TemporaryDirectory(prefix="maze-test-", ignore_cleanup_errors=True) as name:
        scratch = Path(name).resolve()
        folder, output, errors = scratch / "work", scratch / "output", scratch / "errors"
        folder.mkdir()
        words = command.prepared(folder, maze_text)
        given, others, began = set(folder.iterdir()), set(psutil.pids()), time.monotonic()
        # Files, unlike pipes, never fill up, and cannot be held open against us by a stray child.
        with (
            (folder / MAZE_FILE).open("rb") as maze,
            output.open("wb") as out,
            errors.open("wb") as err,
        ):
            try:
                process = subprocess.Popen(
                    words,
                    stdin=maze,
                    stdout=out,
                    stderr=err,
                    cwd=folder,
                    env=command.environment,
                    start_new_session=True,
                )
            except OSError as error:
                raise MazeError(
                    f"Cannot run {quoted(Path(words[0]).name)}: {error.strerror}."
                ) from None
        family = _Family(process)
        try:
            stopped = _watch(family, began + timeout, scratch)
        finally:
            family.end(folder, others)
        made = [path for path in folder.iterdir() if path not in given and path.is_file()]
        written = _start_of(made[0]) if len(made) == 1 else b""
        seconds = time.monotonic() - began
        return Run(
            _start_of(output), _start_of(errors), written, process.returncode, stopped, seconds
        )


def _start_of(path: Path) -> bytes:
    with suppress(OSError), path.open("rb") as file:
        return file.read(MAX_OUTPUT)
    return b""


def _watch(family: "_Family", deadline: float, scratch: Path) -> Stop:
    while True:
        has_ended = family.has_ended_within(_GLANCE)
        if _bytes_in(scratch) > MAX_OUTPUT:
            return "flood"
        if has_ended:
            return ""
        if time.monotonic() > deadline:
            return "timeout"
        if family.memory() > MAX_MEMORY:
            return "memory"


def _bytes_in(scratch: Path) -> int:
    total = 0
    for name in ("output", "errors"):
        with suppress(OSError):
            total += (scratch / name).stat().st_size
    return total


class _Family:
    """A process, and all that have been seen to descend from it."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        self._process = process
        self._members: set[psutil.Process] = set()
        with suppress(psutil.Error):
            self._members.add(psutil.Process(process.pid))

    def has_ended_within(self, seconds: float) -> bool:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(seconds)
        return self._process.returncode is not None

    def _find_children(self) -> None:
        found: set[psutil.Process] = set()
        for member in self._members:
            if member not in found:
                with suppress(psutil.Error):
                    found.update(member.children(recursive=True))
        self._members = {member for member in self._members | found if member.is_running()}

    def memory(self) -> int:
        self._find_children()
        total = 0
        for member in self._members:
            with suppress(psutil.Error):
                total += member.memory_info().rss
        return total

    def end(self, folder: Path, others: set[int]) -> None:
        """A child that left its parent unseen is known by being new, and at work in `folder`."""
        for pid in set(psutil.pids()) - others:
            with suppress(psutil.Error):
                if Path((stray := psutil.Process(pid)).cwd()).is_relative_to(folder):
                    self._members.add(stray)
        self._find_children()
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
        for member in self._members:
            with suppress(psutil.Error):
                member.kill()
        self._process.kill()
        self._process.wait()
