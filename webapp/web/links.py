"""Between mazes and link tokens, by way of the store when a maze is too large to travel."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from webapp.core import Maze, MazeError
from webapp.core.limits import check_size
from webapp.formats import tokens
from webapp.settings import MB, Settings
from webapp.web.hosting.cache import Cache
from webapp.web.hosting.throttle import Allowance

if TYPE_CHECKING:
    from webapp.store import Store


class MissingMazeError(MazeError):
    status = 404

    def __init__(self) -> None:
        super().__init__(
            "This link names a large maze that is not on this server. It was made on another "
            "server, or was deleted, or was a draft that nobody shared."
        )


@dataclass(frozen=True)
class Linked:
    """A maze and its token. `stored` is the key and maze that the token builds on, if any."""

    maze: Maze
    token: str
    stored: tuple[str, Maze] | None = None


class Links:
    def __init__(self, settings: Settings, cache: Cache | None = None) -> None:
        self._settings, self._cache = settings, cache or Cache(1)
        self._allowance = Allowance(settings.client_mb_per_hour * MB)

    @cached_property
    def store(self) -> "Store":
        from webapp.store import Store  # SQLAlchemy is slow to import, and small mazes skip it

        return Store(self._settings.database_url, self._settings.store_mb * MB)

    def open(self, token: str, max_cells: int) -> Linked:
        found = tokens.read_token(token, max_cells)
        if isinstance(found, Maze):
            return Linked(found, token)
        # Asked every time: another process may have deleted what this one still has in memory.
        if self.store.is_permanent(found.key) is None:
            raise MissingMazeError
        base = self._cache.get(found.key, lambda: self._load(found.key, max_cells), _size)
        check_size(base.rows, base.cols, max_cells, rooms=base.lattice is not None)
        return Linked(found.applied_to(base), token, (found.key, base))

    def link(self, maze: Maze, client: str, before: Linked | None = None) -> Linked:
        """Link to a new maze, building on the one `before` it where that saves storing it."""
        if before and before.stored and (token := tokens.stored_token(maze, *before.stored)):
            return Linked(maze, token, before.stored)
        if token := tokens.whole_token(maze):
            return Linked(maze, token)
        key, record = tokens.make_record(maze)
        if self.store.is_permanent(key) is None:
            self._allowance.spend(client, len(record))
            self.store.put(key, record)
        self._cache.get(key, lambda: maze, _size)
        token = tokens.stored_token(maze, key, maze)
        assert token, "a link with no edits always fits"
        return Linked(maze, token, (key, maze))

    def keep(self, linked: Linked) -> None:
        """Make sure that a link will open for good."""
        if not linked.stored:
            return
        key = linked.stored[0]
        if not self.store.is_permanent(key) and not self.store.keep(key):
            raise MissingMazeError

    def delete(self, link: str) -> None:
        found = tokens.read_token(tokens.token_in(link), self._settings.max_cells)
        if isinstance(found, Maze):
            raise MazeError("This link carries its whole maze, so nothing is stored for it.")
        if not self.store.delete(found.key):
            raise MissingMazeError

    def _load(self, key: str, max_cells: int) -> Maze:
        if (record := self.store.get(key)) is None:
            raise MissingMazeError
        return tokens.read_record(record, max_cells)


def _size(maze: Maze) -> int:
    return 3 * maze.size + 120 * len(maze.goals)
