"""Settings: each is read from the environment variable MAZE_ and its name in capitals."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any
from urllib.parse import urlsplit

from webapp.core.errors import MazeError, TooLargeError, quoted
from webapp.core.limits import MAX_CELLS

MB = 1024 * 1024


def _setting(default: Any, meaning: str, least: int = 1) -> Any:
    return field(default=default, metadata={"help": meaning, "least": least})


@dataclass(frozen=True)
class Settings:
    database_url: str = _setting(
        "", "Where large mazes are kept; SQLite in the data folder if empty"
    )
    public_url: str = _setting("", "The address that visitors use, with any path prefix")
    proxies: int = _setting(0, "How many proxies in front add to X-Forwarded-For", least=0)
    max_cells: int = _setting(MAX_CELLS, "Cells in a maze, and pixels in a picture")
    max_upload_mb: int = _setting(128, "The size of a file or a request")
    store_mb: int = _setting(4096, "The store's quota")
    client_mb_per_hour: int = _setting(200, "What one address may add to the store in an hour")
    cache_mb: int = _setting(256, "Memory for recent mazes, solutions and replays")
    heavy_jobs: int = _setting(1, "Heavy jobs that run at once")
    heavy_queue: int = _setting(6, "Heavy jobs that may wait; more get 503", least=0)
    warm_up: int = _setting(1, "0 compiles each kernel on first use, not at start", least=0)

    def __post_init__(self) -> None:
        address = urlsplit(self.public_url)
        if self.public_url and (address.scheme not in ("http", "https") or not address.hostname):
            raise MazeError(
                "MAZE_PUBLIC_URL must be a whole address, such as https://example.org/maze."
            )
        if self.max_cells > 200_000_000:  # a search keeps a cell in 29 bits
            raise MazeError("MAZE_MAX_CELLS can be at most 200000000.")

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> "Settings":
        values: dict[str, Any] = {}
        for setting in fields(cls):
            name, least = f"MAZE_{setting.name.upper()}", setting.metadata["least"]
            if not (text := environment.get(name, "").strip()):
                continue
            if setting.type is int and not (text.isdecimal() and int(text) >= least):
                raise MazeError(f"{name} must be a whole number from {least}, not {quoted(text)}.")
            values[setting.name] = int(text) if setting.type is int else text
        return cls(**values)

    @property
    def max_bytes(self) -> int:
        return self.max_upload_mb * MB

    @property
    def oversize(self) -> TooLargeError:
        return TooLargeError(f"This file is past the limit of {self.max_upload_mb:,} MB.")
