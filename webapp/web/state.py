"""What a link shows: a maze, a search, and perhaps one step of it, a challenge or an answer."""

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
from webapp.web.hosting.cache import maze_bytes
from webapp.web.links import Linked
from webapp.web.services import link_to, services


def _options_in(link: str) -> dict[str, str]:
    return dict(parse_qsl(link.partition("?")[2]))


def link_values() -> dict[str, str]:
    """The options in the posted link, overridden by the form's own."""
    return _options_in(request.form.get("link", "")) | request.form.to_dict()


@dataclass(frozen=True)
class PageState:
    linked: Linked
    search: Search
    step: int | None = None
    challenge: bool = False
    answer: str = ""  # a verdict, packed by grading/classes/links.py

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
            return state.as_challenge()
        state = replace(state, answer=values.get("answer", ""))
        return replace(state, step=options.whole(values, "step")) if values.get("step") else state

    @classmethod
    def from_form(cls) -> "PageState":
        return cls.open(token_in(request.form.get("link", "")), link_values())

    @classmethod
    def from_link(cls, link: str) -> "PageState":
        return cls.open(token_in(link), _options_in(link))

    @classmethod
    def from_address(cls, token: str) -> "PageState":
        """The link being visited, without any punctuation that a chat took to be part of it."""
        values = {name: token_in(value) for name, value in request.args.items()}
        symbols = {name: request.args[name] for name in ("wall", "cost") if name in request.args}
        return cls.open(token_in(token), values | symbols)

    @classmethod
    def fresh(cls, maze: Maze) -> "PageState":
        """Another maze, searched as the one on screen was."""
        return cls(link_to(maze), options.search_from(link_values()))

    def as_challenge(self) -> "PageState":
        return PageState(self.linked, Search(), challenge=not self.maze.missing_ends)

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
        answer = {"answer": self.answer} if self.answer else {}
        return options.search_values(self.search) | answer | step

    def path(self, file: str = "", **more: str) -> str:
        """The link, or one of its downloads, from the root of the site."""
        query = urlencode((replace(self, answer="") if file else self).query | more)
        return (
            f"{request.script_root}/m/{self.linked.token}{file and '/'}{file}{query and '?'}{query}"
        )

    def url(self, file: str = "") -> str:
        return services().share_root() + self.path(file).removeprefix(request.script_root)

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
            lambda replay: replay.nbytes + maze_bytes(self.maze) + replay.solution.path.nbytes,
        )
