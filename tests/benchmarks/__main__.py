"""`make bench`, or `make bench ARGS="peers clicks"` for some sections. Seeds are fresh each run."""

import sys
import tempfile
from pathlib import Path

from tests.benchmarks import (
    classes,
    clicks,
    features,
    limits,
    load,
    peers,
    pictures,
    programs,
    scale,
)
from tests.benchmarks.measure import SEED

SECTIONS = {
    "peers": peers.run,
    "scale": scale.run,
    "clicks": clicks.run,
    "features": features.run,
    "programs": programs.run,
    "classes": classes.run,
    "pictures": pictures.run,
    "limits": limits.run,
    "load": load.run,
}

print(f"Seed {SEED}")
for name in sys.argv[1:] or SECTIONS:
    with tempfile.TemporaryDirectory() as folder:
        SECTIONS[name](Path(folder))
