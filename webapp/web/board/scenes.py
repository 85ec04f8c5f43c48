"""The scene for a link: a solution, the walls in its way, a step of a search or a walk."""

from dataclasses import replace
from typing import Any

from webapp.core import Search, edits
from webapp.core.errors import counted
from webapp.core.search.kernels import POP, PUSH, TAKE
from webapp.core.search.solve import has_terrain, path_cost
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
    """A walk is scored in moves or, where there is terrain, in what it cost."""
    moves, cells, priced = len(walk.moves), walk.cells, has_terrain(state.maze)
    paid = int(path_cost(state.maze, cells)) if priced else moves
    score = counted(moves, "move") + (f", cost {paid:,}" if priced else "")
    facts: dict[str, Any] = {"walk": walk, "priced": priced}
    headline = score if moves else "Can you find the way?"
    scene = Scene("challenge", state, "challenge", headline, None, cells, current=walk.at)
    if not walk.arrived:
        return replace(scene, facts=facts)
    best = state.solution()
    least = int(best.cost or 0) if priced else len(best.path) - 1
    facts |= {"best": least, "extra": paid - least}
    return replace(scene, headline=f"You made it in {score}", moves=best.moves, facts=facts)
