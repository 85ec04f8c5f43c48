"""Each of these starts a process, since a process compiles a kernel only once."""

import os
import subprocess
import sys

import pytest

from tests.helpers import ROOT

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
