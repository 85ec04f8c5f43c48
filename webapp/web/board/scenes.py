"""The scene for a link: a solution, the walls in its way, a step of a search or a walk."""

from dataclasses import replace

from webapp.core import Search, edits
from webapp.core.errors import counted
from webapp.core.search.kernels import POP, PUSH, TAKE
from webapp.core.walk import Walk
from webapp.web.board.answer import answer_scene
from webapp.web.board.scene import Scene
from webapp.web.services import link_to
from webapp.web.state import PageState


def scene_for(state: PageState, notes: list[str] | None = None, walk: str = "") -> Scene:
    if state.challenge:
        return _challenge_scene(state, Walk(state.maze, walk))
    if missing := state.maze.missing_ends:
        headline = f"Place the {missing[0]}"
        return Scene("needs_ends", state, "needs-ends", headline, facts={"notes": notes})
    if state.answer:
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
    return Scene("lost", state, "error", "No maze to show")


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
