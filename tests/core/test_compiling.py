import os
import subprocess
import sys

import numpy as np
import pytest

from tests.helpers import ROOT, rooms_from
from webapp.core import Recipe, Search, generate, jit
from webapp.core.edits import with_terrain
from webapp.core.search.compare import compare
from webapp.core.search.replay import Replay
from webapp.web.hosting.warmup import warm_up

SHUFFLE = """
import numpy as np
from webapp.core.generators.carvers import shuffle
from webapp.core.jit import compiled

items = np.arange(6)
with compiled(True):
    shuffle(items, np.array([1]))
print(*items)
"""
SHUFFLED = "1 4 5 3 0 2"  # as plain Python leaves them


def run(cache, first=""):
    """Use a kernel in a new process, since a process compiles it only once."""
    settings = {**os.environ, "NUMBA_CACHE_DIR": str(cache), "PYTHONDONTWRITEBYTECODE": "1"}
    command = [sys.executable, "-c", first + SHUFFLE]
    done = subprocess.run(
        command, env=settings, cwd=ROOT, capture_output=True, text=True, check=False
    )
    assert (done.stderr, done.stdout.strip()) == ("", SHUFFLED)


def test_a_damaged_cache_is_mended(tmp_path):
    run(tmp_path)
    for pattern in ("*.nbi", "*.nbc"):
        (file,) = tmp_path.rglob(pattern)
        file.write_bytes(b"")
        run(tmp_path)
        assert file.stat().st_size


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on a file's size")
@pytest.mark.parametrize("most", [0, 4096], ids=["nothing fits", "only the index fits"])
def test_a_cache_that_cannot_be_written_is_done_without(tmp_path, most):
    run(tmp_path, f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({most}, {most}))")
    assert not any(b".nbc" in index.read_bytes() for index in tmp_path.rglob("*.nbi"))


def test_the_warm_up_leaves_nothing_to_compile(monkeypatch):
    calls, call = set(), jit.Kernel.__call__

    def noted(kernel, *args, **options):
        calls.add((kernel, tuple(map(jit._kind_of, args))))
        return call(kernel, *args, **options)

    monkeypatch.setattr(jit.Kernel, "__call__", noted)
    monkeypatch.setattr(jit, "HAS_NUMBA", False)
    warm_up()
    warmed = set(calls)
    ours = [module for name, module in list(sys.modules.items()) if name.startswith("webapp.core")]
    kernels = {k for module in ours for k in vars(module).values() if isinstance(k, jit.Kernel)}
    assert {kernel for kernel, _ in warmed} == kernels
    maze = generate(Recipe(101, 101))
    swamp = with_terrain(maze, np.array([(1, 1)]), 5)
    for large in (maze, swamp, generate(Recipe(101, 101, "obstacles"))):
        Replay(large, Search())
    for diagonal in (False, True):
        list(compare(rooms_from("#####", "#   #", "#####"), Search(diagonal=diagonal)))
    assert calls == warmed
