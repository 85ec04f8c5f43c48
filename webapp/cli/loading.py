"""Importing code only when it is wanted, and quickly."""

import gc
import pkgutil
from functools import cache
from typing import Any


@cache
def load(name: str) -> Any:
    """Import what is named as `package.module:name`.

    Importing makes many lasting objects and no garbage. Searching them for some, then and at exit,
    would take a fifth of a short command's time.
    """
    gc.disable()
    try:
        return pkgutil.resolve_name(name)
    finally:
        gc.freeze()
        gc.enable()
