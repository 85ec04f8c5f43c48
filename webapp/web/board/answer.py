"""The scenes that draw a student's answer on the maze: its verdict, and a replay of its visits."""

from dataclasses import replace

import numpy as np

from webapp.core import Search
from webapp.core.maze import Cells, cell_at, mask_of
from webapp.grading.classes.links import MAX_LINK, unpack
from webapp.grading.verdict import Verdict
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
    maze, problem = state.maze, verdict.problem
    best = replace(state, search=Search(diagonal=state.search.diagonal)).solution()
    cells = NO_CELLS if verdict.cells is None else maze.on_grid(verdict.cells)
    fault, before = (problem.cell, problem.before) if problem else (None, None)
    # A search that gave up is all that there is to show. Beside a path it would only be clutter.
    shaded = NO_CELLS if len(cells) else visits
    untried = [before, fault] if before and fault and not len(cells) else []
    backtracking = replace(state.search, algorithm="backtrack", order=verdict.order)
    return Scene(
        "answer",
        state,
        best.status,
        verdict.headline,
        best.moves,
        path=cells
        if verdict.ordered and len(cells)
        else np.array(untried, np.int32).reshape(-1, 2),
        tints={"visited": mask_of(shaded, maze.shape), "answer": mask_of(cells, maze.shape)},
        crosses=np.array([fault], np.int32) if fault and not untried else NO_CELLS,
        current=fault,
        facts={
            "verdict": verdict,
            "remarks": verdict.remarks(best),
            "packed": state.answer,
            "visits": len(visits),
            "is_shaded": bool(len(shaded)),
            "has_untried": bool(untried),
            "replay_link": PageState(state.linked, backtracking, 0).path(),
        },
    )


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
