"""What the board says and draws over the walls: a solution, a step, an answer or a walk."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from webapp.core.errors import counted
from webapp.core.maze import Cell, Cells, Mask, mask_of
from webapp.core.search.kernels import POP, PUSH, TAKE
from webapp.core.walk import Walk
from webapp.grading.answers import grade_answer
from webapp.web.grading import checker_for
from webapp.web.state import PageState

NO_CELLS: Cells = np.empty((0, 2), np.int32)


@dataclass(frozen=True, eq=False)
class Scene:
    """`kind` names the macro in _advice.html that is given `facts`."""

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


def scene_for(state: PageState, notes: list[str] | None = None) -> Scene:
    if state.challenge:
        return challenge_scene(state, Walk(state.maze))
    if missing := state.maze.missing_ends:
        headline = f"Click a cell to place the {missing[0]}"
        return Scene("needs_ends", state, "needs-ends", headline, facts={"notes": notes})
    if state.step is not None:
        return _replay_scene(state, state.step)
    solution = state.solution()
    facts = {"notes": notes, "reason": solution.reason}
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
        facts={"frame": frame, "last_step": len(replay) - 1, "frontier": replay.frontier},
    )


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
        facts={
            "name": name,
            "verdict": verdict,
            "remarks": verdict.remarks(checker.best),
            "replay_link": PageState(state.linked, backtracking, 0).path(),
        },
    )


def challenge_scene(state: PageState, walk: Walk) -> Scene:
    moves = len(walk.moves)
    headline = counted(moves, "move") if moves else "Can you find the way?"
    best = state.solution().moves if walk.arrived else None
    if walk.arrived:
        headline = f"You made it in {counted(moves, 'move')}"
    facts = {"walk": walk, "best": best}
    return Scene(
        "challenge", state, "challenge", headline, best, walk.cells, current=walk.at, facts=facts
    )
