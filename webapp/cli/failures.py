"""How a command ends when its input is not at fault. Scripts must never take that for a verdict.

This imports only the standard library, so that it can also report a broken installation.
"""

import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

FAILED = 4
INTERRUPTED, PIPE_CLOSED = 130, 141  # as a shell reports SIGINT and SIGPIPE


@contextmanager
def exit_on_failure(expected: tuple[type[Exception], ...] = ()) -> Iterator[None]:
    if sys.stdout is None:
        _stop(FAILED, "Failed: standard output is closed.\n")
    try:
        try:
            yield
        finally:
            sys.stdout.flush()  # results that cannot be written are a failure too
    except expected:
        raise
    except KeyboardInterrupt:
        _stop(INTERRUPTED, "\nInterrupted.\n")
    except BrokenPipeError:  # as after `| head`, which has all that it wanted
        _stop(PIPE_CLOSED)
    except MemoryError:
        _stop(FAILED, "Failed: this computer has too little free memory for the job.\n")
    except OSError as error:
        _stop(FAILED, f"Failed: {error}\n")
    except Exception:
        blame = "Failed: this is a fault in Maze Solver or its installation, not in your input.\n"
        _stop(FAILED, traceback.format_exc() + blame)


def _stop(status: int, message: str = "") -> NoReturn:
    for stream, text in ((sys.stdout, ""), (sys.stderr, message)):
        with suppress(AttributeError):  # a stream that was closed at the start is None
            try:
                stream.write(text)
                stream.flush()
            except OSError:
                # Python flushes again as it exits, and a second failure would replace the status.
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(status)
