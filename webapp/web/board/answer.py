"""The scenes that draw a student's answer on the maze: its verdict, and a replay of its visits."""

from dataclasses import replace

import numpy as np

from webapp.core import Search
from webapp.core.maze import Cells, cell_at, mask_of
from webapp.grading.classes.links import MAX_LINK, unpack
from webapp.grading.verdict import Problem, Verdict
from webapp.web.board.scene import NO_CELLS, Scene
from webapp.web.state import PageState


def answer_scene(state: PageState) -> Scene:
    verdict = unpack(state.answer, state.maze)
    visits = NO_CELLS if verdict.visits is None else verdict.visits
    scene = _verdict_scene(replace(state, step=None), verdict, visits)
    if state.step is not None and len(visits):
        scene = _visit_scene(scene, visits, min(state.step, len(visits) - 1))
    if len(replace(state, step=None).url()) <= MAX_LINK:
        return scene
    return replace(scene, state=replace(scene.state, answer="", step=None), unlinked=True)


def _verdict_scene(state: PageState, verdict: Verdict, visits: Cells) -> Scene:
    maze = state.maze
    best = replace(state, search=Search(diagonal=state.search.diagonal)).solution()
    cells = NO_CELLS if verdict.cells is None else maze.on_grid(verdict.cells)
    # A search that gave up is all that there is to show. Beside a path it would only be clutter.
    shaded = NO_CELLS if len(cells) else visits
    backtracking = replace(state.search, algorithm="backtrack", order=verdict.order)
    scene = Scene(
        "answer",
        state,
        best.status,
        verdict.headline,
        best.moves,
        path=cells if verdict.ordered else NO_CELLS,
        tints={"visited": mask_of(shaded, maze.shape), "answer": mask_of(cells, maze.shape)},
        facts={
            "verdict": verdict,
            "remarks": verdict.remarks(best),
            "packed": state.answer,
            "visits": len(visits),
            "is_shaded": bool(len(shaded)),
            "replay_link": PageState(state.linked, backtracking, 0).path(),
        },
    )
    return _with_fault(scene, verdict.problem) if verdict.problem else scene


def _with_fault(scene: Scene, problem: Problem) -> Scene:
    """A cross on the cell or thin wall at fault; or a line for the move that was never tried."""
    if not problem.cell:
        return scene
    move = np.array([problem.before or problem.cell, problem.cell], np.int32)
    if problem.before and problem.kind == "claim":
        facts = scene.facts | {"has_untried": True}
        return replace(scene, path=move, current=problem.cell, facts=facts)
    if problem.before and problem.kind == "wall" and scene.state.maze.lattice is not None:
        between = move.sum(axis=0, keepdims=True, dtype=np.int32) + 1
        return replace(scene, crosses=between, crosses_on_lattice=True, current=problem.cell)
    return replace(scene, crosses=move[1:], current=problem.cell)


def _visit_scene(ending: Scene, visits: Cells, step: int) -> Scene:
    """The last step also shows how it ended: the path, or the move never tried."""
    here, last = cell_at(visits, step), len(visits) - 1
    facts = {"visit": here, "is_repeat": bool((visits[:step] == here).all(axis=1).any())}
    tints = {"visited": mask_of(visits[: step + 1], ending.state.maze.shape)}
    scene = replace(
        ending,
        state=replace(ending.state, step=step),
        tints=ending.tints | tints,
        current=ending.current or here,
        facts=ending.facts | facts,
        step=step,
        last_step=last,
    )
    if step == last:
        return scene
    return replace(scene, path=NO_CELLS, tints=tints, crosses=NO_CELLS, current=here)
