"""What every request shares, and the request's own claim on the heavy-job queue."""

from collections.abc import Callable
from typing import TypeVar

from flask import current_app, g, request

from webapp.core import Maze, TooLargeError
from webapp.formats import Choices, Reading, read_maze
from webapp.grading.answers import check_answer_count
from webapp.grading.judge import Checker
from webapp.settings import MB, Settings
from webapp.web.hosting.cache import Cache
from webapp.web.hosting.throttle import Gate
from webapp.web.links import Linked, Links

Result = TypeVar("Result")

LIGHT_CELLS = 1_100_000
LIGHT_BYTES = 256 * 1024


class Services:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.cache = Cache(settings.cache_mb * MB)
        self.links = Links(settings, self.cache)
        self.gate = Gate(settings.heavy_jobs, settings.heavy_queue)


def services() -> Services:
    shared: Services = current_app.extensions["maze"]
    return shared


def take_turn(cells: float = float("inf")) -> None:
    """If work on this many cells is heavy, wait for a turn and hold it until the request ends."""
    if cells > LIGHT_CELLS and "turn" not in g:
        g.turn = services().gate.enter()


def end_turn(_: BaseException | None) -> None:
    if turn := g.pop("turn", None):
        services().gate.leave(turn)
    else:
        services().gate.pass_by()


def sized(work: Callable[[int], Result]) -> Result:
    """Do work that takes a cell limit and only finds its size on the way, as a link does."""
    limit = services().settings.max_cells
    if "turn" not in g and limit > LIGHT_CELLS:
        try:
            return work(LIGHT_CELLS)
        except TooLargeError:
            take_turn()
    return work(limit)


def read_upload(data: bytes, choices: Choices) -> Reading:
    return sized(lambda limit: read_maze(data, choices, limit))


def checker_for(maze: Maze, diagonal: bool, answers: int) -> Checker:
    check_answer_count(answers, maze)
    take_turn((30 + 10 * answers) * max(maze.walls.size, 5_000))
    return Checker(maze, diagonal)


def link_to(maze: Maze, before: Linked | None = None) -> Linked:
    return services().links.link(maze, request.remote_addr or "", before)
