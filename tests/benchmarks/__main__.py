"""`make bench`, or `make bench ARGS="peers clicks"` for some sections.

BENCH_SEED repeats a run's mazes, which are otherwise fresh. BENCH_AGAINST names another checkout
to compare `overheads` with. BENCH_SMOKE=1 only tries that everything runs, at small sizes.
"""

import os
import sys
import tempfile
import time
import traceback
from importlib import import_module
from pathlib import Path

from tests.benchmarks.measure import SEED

SECTIONS = [
    "overheads",
    "clicks",
    "peers",
    "scale",
    "features",
    "programs",
    "classes",
    "pictures",
    "limits",
    "load",
]

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each command would be timed compiling itself
print(f"Seed {SEED}")
failed = []
for name in sys.argv[1:] or SECTIONS:
    began = time.perf_counter()
    try:
        with tempfile.TemporaryDirectory() as folder:
            import_module(f"tests.benchmarks.{name}").run(Path(folder))
    except Exception:  # the other sections are still worth having
        traceback.print_exc()
        failed.append(name)
    print(f"\n({name} took {time.perf_counter() - began:.0f} s)", file=sys.stderr)
sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
