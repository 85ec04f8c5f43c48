"""What a link shows: a maze, a search, and perhaps one step of it or a challenge."""

from dataclasses import dataclass, replace
from urllib.parse import parse_qsl, urlencode

from flask import request

from webapp import options
from webapp.core import Maze, MazeError, Search, Solution, solve
from webapp.core.search.blockage import Blockage, explain
from webapp.core.search.replay import Replay
from webapp.formats.read.choices import overridden
from webapp.formats.tokens import token_in
from webapp.web.hosting.admission import admit
from webapp.web.links import Linked
from webapp.web.services import link_to, services


def link_values() -> dict[str, str]:
    """The options in the posted link, overridden by the form's own."""
    query = request.form.get("link", "").partition("?")[2]
    return dict(parse_qsl(query[:2000])) | request.form.to_dict()


@dataclass(frozen=True)
class PageState:
    linked: Linked
    search: Search
    step: int | None = None
    challenge: bool = False

    @classmethod
    def open(cls, token: str, values: options.Values) -> "PageState":
        linked = services().links.open(token, services().settings.max_cells)
        parsed = options.Options.parse(values)
        state = cls(linked, parsed.search)
        if (maze := overridden(linked.maze, parsed.choices)) is not linked.maze:
            state = state.showing(maze)
        if state.maze.missing_ends:
            return state
        if options.flag(values, "challenge"):
            return cls(state.linked, Search(), challenge=True)
        return replace(state, step=options.whole(values, "step")) if values.get("step") else state

    @classmethod
    def from_form(cls) -> "PageState":
        return cls.open(token_in(request.form.get("link", "")), link_values())

    def showing(self, maze: Maze) -> "PageState":
        return PageState(link_to(maze, self.linked), self.search)

    @property
    def maze(self) -> Maze:
        return self.linked.maze

    @property
    def complete_maze(self) -> Maze:
        if missing := self.maze.missing_ends:
            raise MazeError(f"Place the {' and the '.join(missing)} first.")
        return self.maze

    @property
    def query(self) -> dict[str, str]:
        if self.challenge:
            return {"challenge": "1"}
        step = {} if self.step is None else {"step": str(self.step)}
        return options.search_values(self.search) | step

    def path(self, file: str = "") -> str:
        """The link, or one of its downloads, from the root of the site."""
        query = urlencode(self.query)
        return (
            f"{request.script_root}/m/{self.linked.token}{file and '/'}{file}{query and '?'}{query}"
        )

    def url(self, file: str = "") -> str:
        root = services().settings.public_url or request.root_url
        return root.rstrip("/") + self.path(file).removeprefix(request.script_root)

    def solution(self) -> Solution:
        return services().cache.get(
            ("solution", self.linked.token, self.search),
            lambda: solve(self.maze, self.search),
            lambda solution: solution.path.nbytes,
        )

    def blockage(self) -> Blockage:
        return services().cache.get(
            ("blockage", self.linked.token),
            lambda: explain(self.maze),
            lambda blockage: blockage.reachable.nbytes + blockage.walls.nbytes,
        )

    def replay(self) -> Replay:
        admit("replay", self.maze.size)
        return services().cache.get(
            ("replay", self.linked.token, self.search),
            lambda: Replay(self.maze, self.search),
            lambda replay: replay.nbytes + self.maze.walls.nbytes + replay.solution.path.nbytes,
        )
