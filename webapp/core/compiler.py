"""Turning a kernel into machine code. Only `jit` imports this, and late: numba is slow to load."""

import hashlib
import operator
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import FunctionType
from typing import Any

import numba
from numba import types
from numba.extending import lower_builtin, models, overload, register_jitable, register_model

from webapp.core.jit import is_plain

Function = Callable[..., Any]

# Kernels allocate nothing, and counting references to each array would triple a helper's time.
OPTIONS = {"_nrt": False}


class ForwardArray(types.Array):  # type: ignore[misc]
    """An array whose indices are never negative, which saves a test and an addition on each."""


def _without_wrapping(operation: Function) -> Function:
    """Index a ForwardArray as numba does an ordinary array, were the index unsigned."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        array, index, *value = signature.args
        ordinary = types.Array(array.dtype, array.ndim, array.layout)
        unsigned = signature.return_type(ordinary, types.uintp, *value)
        place = context.cast(builder, args[1], index, types.intp)
        return context.get_function(operation, unsigned)(builder, (args[0], place, *args[2:]))

    return lower


register_model(ForwardArray)(models.ArrayModel)
lower_builtin(operator.getitem, ForwardArray, types.Integer)(_without_wrapping(operator.getitem))
lower_builtin(operator.setitem, ForwardArray, types.Integer, types.Any)(
    _without_wrapping(operator.setitem)
)


overload(is_plain)(lambda: lambda: False)


def register_helper(function: Function) -> None:
    register_jitable(forceinline=True, **OPTIONS)(function)


def _type_of(arg: object) -> Any:
    kind = numba.typeof(arg)
    if not isinstance(kind, types.Array):
        return kind
    return ForwardArray(kind.dtype, kind.ndim, kind.layout, name=f"forward {kind.name}")


def _edition() -> str:
    """A digest of every file that holds a kernel or a helper."""
    sources = (file.read_bytes() for file in sorted(Path(__file__).parent.rglob("*.py")))
    kernels = b"".join(source for source in sources if b"core.jit import" in source)
    return hashlib.sha256(kernels).hexdigest()[:8]


EDITION = _edition()


def _dispatcher(function: Function, cache: bool) -> Any:
    # numba's cache watches only the kernel's own file. The name makes it notice the others too.
    copy = FunctionType(function.__code__, function.__globals__)
    copy.__qualname__ = f"{function.__name__}_{EDITION}"
    return numba.njit(cache=cache, nogil=True, **OPTIONS)(copy)


def compile_for(function: Function, args: tuple[Any, ...]) -> Function:
    """Machine code for arguments of just these types. The cache on disk is only ever a help."""
    signature = tuple(map(_type_of, args))
    with suppress(Exception):  # no folder is writable, or not even an empty cache can be written
        cached = _dispatcher(function, cache=True)
        try:
            return _entry(cached, signature)
        except Exception:
            # A damaged file can raise anything, and a write that failed can leave the index
            # pointing at other code. With nothing to recompile, this only empties the index.
            _dispatcher(function, cache=True).recompile()
            return _entry(cached, signature)
    return _entry(_dispatcher(function, cache=False), signature)


_dispatchers: list[object] = []  # each owns the code behind its entry point


def _entry(dispatcher: Any, signature: tuple[Any, ...]) -> Function:
    entry: Function = dispatcher.compile(signature)
    _dispatchers.append(dispatcher)
    return entry
