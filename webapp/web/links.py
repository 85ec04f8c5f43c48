"""Between mazes and link tokens, by way of the store when a maze is too large to travel."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from webapp.core import Maze, MazeError
from webapp.core.limits import check_size
from webapp.formats import Choices, Reading, StoredLinkError, read_maze, tokens
from webapp.formats.read.choices import overridden
from webapp.settings import MB, Settings
from webapp.web.hosting.cache import Cache, maze_bytes
from webapp.web.hosting.throttle import Allowance

if TYPE_CHECKING:
    from webapp.store import Store


class MissingMazeError(MazeError):
    status = 404

    def __init__(self) -> None:
        super().__init__(
            "This link names a large maze that is not on this server. It was made on another "
            "server, or was deleted, or was a draft that nobody shared or used for a month."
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

    def check_store(self) -> None:
        """Refuse a database URL that can never work. The default needs no check."""
        if self._settings.database_url:
            from webapp.store import check_at_start

            check_at_start(self._settings.database_url)

    def open(self, token: str, max_cells: int) -> Linked:
        key, maze = self._cache.find(("link", token)) or (None, None)
        if maze is None:
            linked = self._decoded(token, max_cells)
            self._remember(linked)
            return linked
        _check_again(maze, max_cells)
        return Linked(maze, token, (key, self._stored(key, max_cells)) if key else None)

    def read(self, data: bytes, choices: Choices) -> Reading:
        """Read any file, even one that holds a link to a maze in this store."""
        try:
            return read_maze(data, choices, self._settings.max_cells)
        except StoredLinkError as link:
            stored = self.open(link.token, self._settings.max_cells).maze
            return Reading(overridden(stored, link.choices), [])

    def link(self, maze: Maze, client: str, before: Linked | None = None) -> Linked:
        """Link to a new maze, building on the one `before` it where that saves storing it."""
        linked = self._encoded(maze, client, before)
        if before:  # only Undo will want it, and a run of clicks must not flush the cache
            self._cache.drop(("link", before.token))
        self._remember(linked)
        return linked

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

    def _decoded(self, token: str, max_cells: int) -> Linked:
        found = tokens.read_token(token, max_cells)
        if isinstance(found, Maze):
            return Linked(found, token)
        base = self._stored(found.key, max_cells)
        return Linked(found.applied_to(base), token, (found.key, base))

    def _encoded(self, maze: Maze, client: str, before: Linked | None) -> Linked:
        if before and before.stored and (token := tokens.stored_token(maze, *before.stored)):
            return Linked(maze, token, before.stored)
        if token := tokens.whole_token(maze):
            return Linked(maze, token)
        key, record = tokens.make_record(maze)
        if not self.store.use(key):
            self._allowance.spend(client, len(record))
            self.store.put(key, record)
        self._cache.put(("stored", key), maze, maze_bytes(maze))
        token = tokens.stored_token(maze, key, maze)
        assert token, "a link with no edits always fits"
        return Linked(maze, token, (key, maze))

    def _remember(self, linked: Linked) -> None:
        """Keep a link's maze for the next request, unless it would crowd out the stored one."""
        key, base = linked.stored or (None, None)
        size = maze_bytes(linked.maze)
        if linked.maze is not base and size <= self._cache.budget // 3:
            self._cache.put(("link", linked.token), (key, linked.maze), size)

    def _stored(self, key: str, max_cells: int) -> Maze:
        # Asked every time: another process may have deleted what this one still has in memory.
        if not self.store.use(key):
            raise MissingMazeError
        base = self._cache.get(("stored", key), lambda: self._load(key, max_cells), maze_bytes)
        _check_again(base, max_cells)
        return base

    def _load(self, key: str, max_cells: int) -> Maze:
        if (record := self.store.get(key)) is None:
            raise MissingMazeError
        return tokens.read_record(record, max_cells)


def _check_again(maze: Maze, max_cells: int) -> None:
    """A maze from the cache meets the same limit, and the same queue, as one that is read."""
    check_size(maze.rows, maze.cols, max_cells, rooms=maze.lattice is not None)
