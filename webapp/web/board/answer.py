"""The scene that draws a student's answer on the maze."""

from dataclasses import replace

import numpy as np

from webapp.core.maze import mask_of
from webapp.grading.answers import grade_answer
from webapp.web.board.scenes import NO_CELLS, Scene
from webapp.web.grading import checker_for
from webapp.web.state import PageState


def answer_scene(state: PageState, name: str, data: bytes) -> Scene:
    checker = checker_for(state.complete_maze, state.search, 1)
    verdict = grade_answer(checker, data)
    cells = NO_CELLS if verdict.cells is None else state.maze.on_grid(verdict.cells)
    fault = verdict.problem.cell if verdict.problem else None
    backtracking = replace(state.search, algorithm="backtrack", order=verdict.order)
    return Scene(
        "answer",
        replace(state, step=None),
        checker.best.status,
        verdict.headline,
        checker.best.moves,
        path=cells if verdict.ordered else NO_CELLS,
        tints={"answer": mask_of(cells, state.maze.walls.shape)},
        crosses=np.array([fault], np.int32) if fault else NO_CELLS,
        current=fault,
        unlinked=True,
        facts={
            "name": name,
            "verdict": verdict,
            "remarks": verdict.remarks(checker.best),
            "replay_link": PageState(state.linked, backtracking, 0).path(),
        },
    )
