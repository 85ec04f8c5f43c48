"""One decorator that runs a loop as plain Python or compiled, whichever answers sooner.

Kernels allocate nothing and only index the flat arrays they are given, never from the end. As plain
Python they get memoryviews, whose items are ordinary integers, so both ways give the same result.
Importing numba takes longer than solving a small maze, so it waits for enough work to pay for it.
"""

import sys
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from importlib.util import find_spec
from typing import Any, Generic, Protocol, TypeVar

import numpy as np

Result = TypeVar("Result")
Function = TypeVar("Function", bound=Callable[..., Any])

SMALL_JOB = 30_000  # cells: milliseconds as plain Python
PATIENCE = 300_000  # cells of small jobs, after which a process is likely to bring many more
ONE_OFF_JOB = 2_500_000  # cells: as plain Python, about as long as loading numba
HAS_NUMBA = find_spec("numba") is not None

_compiling = threading.Lock()
_unregistered: list[Callable[..., Any]] = []
_forced: ContextVar[bool | None] = ContextVar("forced", default=None)
_one_off: ContextVar[bool] = ContextVar("one_off", default=False)


class Ints(Protocol):
    """All that a kernel may do with an array."""

    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> int: ...
    def __setitem__(self, index: int, value: int, /) -> None: ...


def helper(function: Function) -> Function:
    """Mark a function that kernels call."""
    _unregistered.append(function)
    return function


def is_plain() -> bool:
    """Within a kernel, whether it is running as plain Python."""
    return True


@contextmanager
def compiled(wanted: bool) -> Iterator[None]:
    """Run kernels one way whatever the size of the job."""
    previous = _forced.set(wanted)
    try:
        yield
    finally:
        _forced.reset(previous)


@contextmanager
def one_off() -> Iterator[None]:
    """Say that the process ends after this work, so that numba must pay for itself within it."""
    previous = _one_off.set(True)
    try:
        yield
    finally:
        _one_off.reset(previous)


def _kind_of(arg: object) -> object:
    """What compiled code must know of an array, a tuple or a number."""
    if isinstance(arg, np.ndarray):
        return arg.dtype, arg.ndim, arg.flags.c_contiguous
    return len(arg) if isinstance(arg, tuple) else type(arg)


class Kernel(Generic[Result]):
    """A loop over flat arrays, the first of which gives the size of the job unless `size` does."""

    effort = 1  # for each cell, beside a breadth-first search

    def __init__(self, function: Callable[..., Result]) -> None:
        self._plain = function
        self._fast: dict[Hashable, Callable[..., Result]] = {}  # by the kinds of its arguments
        self._spent = 0

    def __call__(self, *args: Any, size: int = 0) -> Result:
        if not self._should_compile(size or len(args[0])):
            return self._plain(*(arg.data if isinstance(arg, np.ndarray) else arg for arg in args))
        kinds = tuple(map(_kind_of, args))
        return (self._fast.get(kinds) or self._compile(kinds, args))(*args)

    def _should_compile(self, size: int) -> bool:
        if not HAS_NUMBA:
            return False
        if (forced := _forced.get()) is not None:
            return forced
        if self._fast:
            return True
        self._spent += size * self.effort
        if _one_off.get() and "numba" not in sys.modules:
            return self._spent > ONE_OFF_JOB
        return size > SMALL_JOB or (self._spent > PATIENCE and not _compiling.locked())

    def _compile(self, kinds: Hashable, args: tuple[Any, ...]) -> Callable[..., Result]:
        with _compiling:
            if kinds not in self._fast:
                from webapp.core import compiler

                while _unregistered:
                    compiler.register_helper(_unregistered.pop())
                self._fast[kinds] = compiler.compile_for(self._plain, args)
            return self._fast[kinds]


class SlowKernel(Kernel[Result]):
    """One that keeps a heap or rolls dice for each cell."""

    effort = 5
