"""The one way into the heavy-job queue, and the table of what each kind of work costs."""

from typing import Literal

from flask import g

from webapp.core.limits import work_listener
from webapp.web.services import services

Work = Literal["solve", "body", "replay", "compare", "draw", "check", "answer", "set"]

LIGHT = 1_100_000  # cells to solve; more than this in one request is a heavy job

# What one unit of each kind of work costs, where solving one cell costs 1.
COSTS: dict[Work, float] = {
    "solve": 1,  # a cell of any maze that is read, made or opened
    "body": LIGHT / (256 * 1024),  # a byte of the request
    "replay": 4,  # a cell
    "compare": 30,  # a cell
    "draw": 30,  # a cell of an export or a preview
    "check": 30,  # a cell of the maze, once
    "answer": 10,  # a cell of the maze, for each answer
    "set": float("inf"),  # always heavy
}


def admit(work: Work, units: float = 1) -> None:
    """If this work is heavy, wait for a turn, and hold it until the request ends.

    Each call is judged alone, so give all of a loop's units at once, before it starts.
    """
    if COSTS[work] * units > LIGHT and "turn" not in g:
        g.turn = services().gate.enter()


def begin_request() -> None:
    """Any maze that this request reads, makes or enlarges is admitted by its size."""
    work_listener.set(lambda cells: admit("solve", cells))


def end_request(_: BaseException | None) -> None:
    work_listener.set(None)
    if turn := g.pop("turn", None):
        services().gate.leave(turn)
    else:
        services().gate.pass_by()
