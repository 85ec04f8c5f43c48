"""What the board says and draws over the walls: a solution, a step of a search or a walk."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from webapp.core import Search, edits
from webapp.core.errors import counted
from webapp.core.maze import Cell, Cells, Mask
from webapp.core.search.kernels import POP, PUSH, TAKE
from webapp.core.walk import Walk
from webapp.web.services import link_to
from webapp.web.state import PageState

NO_CELLS: Cells = np.empty((0, 2), np.int32)


@dataclass(frozen=True, eq=False)
class Scene:
    """templates/scenes/_<kind>.html writes the strip under the board, from `facts`."""

    kind: str
    state: PageState
    status: str
    headline: str
    moves: int | None = None
    path: Cells = field(default_factory=lambda: NO_CELLS)
    tints: dict[str, Mask] = field(default_factory=dict)
    crosses: Cells = field(default_factory=lambda: NO_CELLS)
    crosses_on_lattice: bool = False  # whether they mark thin walls, not cells
    current: Cell | None = None
    facts: dict[str, Any] = field(default_factory=dict)
    step: int | None = None  # a scene that has steps is given the player
    last_step: int = 0
    # It shows something that its link does not hold. So the page redraws it by repeating the
    # request that made it, and takes no strokes on it.
    unlinked: bool = False


def scene_for(state: PageState, notes: list[str] | None = None, walk: str = "") -> Scene:
    if state.challenge:
        return _challenge_scene(state, Walk(state.maze, walk))
    if missing := state.maze.missing_ends:
        headline = f"Place the {missing[0]}"
        return Scene("needs_ends", state, "needs-ends", headline, facts={"notes": notes})
    if state.answer:
        from webapp.web.board.answer import answer_scene  # which builds on this module

        return answer_scene(state)
    if state.step is not None:
        return _replay_scene(state, state.step)
    solution = state.solution()
    facts = {"notes": notes, "reason": solution.reason or solution.caveat}
    scene = Scene("plain", state, solution.status, solution.headline, solution.moves, solution.path)
    if solution.status != "no-path":
        return replace(scene, facts=facts)
    blockage = state.blockage()
    return replace(
        scene,
        kind="blocked",
        tints={"visited": blockage.reachable},
        crosses=blockage.walls,
        crosses_on_lattice=state.maze.lattice is not None,
        facts={"notes": notes, "blockage": blockage},
    )


def lost_scene() -> Scene:
    """For a page that has only an error to show. Its maze is never seen."""
    state = PageState(link_to(edits.blank(1, 2)), Search())
    return Scene("lost", state, "error", "No maze to show", unlinked=True)


def _replay_scene(state: PageState, step: int) -> Scene:
    replay = state.replay()
    frame, solution = replay.frame(step), replay.solution
    last, finished = frame.last_events, frame.step == len(replay) - 1
    tints = {"visited": last == TAKE, "dead": last >= POP}
    if replay.frontier != "stack":  # a stack is drawn as the path that it is
        tints["frontier"] = last == PUSH
    return Scene(
        "replay",
        replace(state, step=frame.step),
        solution.status,
        solution.headline,
        solution.moves,
        path=solution.path if finished else frame.trail,
        tints=tints,
        current=frame.current,
        facts={"frame": frame, "frontier": replay.frontier},
        step=frame.step,
        last_step=len(replay) - 1,
    )


def _challenge_scene(state: PageState, walk: Walk) -> Scene:
    moves = len(walk.moves)
    headline = counted(moves, "move") if moves else "Can you find the way?"
    best = state.solution().moves if walk.arrived else None
    if walk.arrived:
        headline = f"You made it in {counted(moves, 'move')}"
    facts = {"walk": walk, "best": best}
    return Scene(
        "challenge", state, "challenge", headline, best, walk.cells, current=walk.at, facts=facts
    )
