"""What the board says and draws over the walls: a solution, a step, an answer or a walk."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from webapp.core.errors import counted
from webapp.core.maze import Cell, Cells, Mask, mask_of
from webapp.core.search.kernels import POP, PUSH, TAKE
from webapp.core.walk import Walk
from webapp.grading.answers import grade_answer
from webapp.web.services import checker_for
from webapp.web.state import View

NO_CELLS: Cells = np.empty((0, 2), np.int32)


@dataclass(frozen=True, eq=False)
class Scene:
    """`kind` names the macro in _advice.html that is given `facts`."""

    kind: str
    view: View
    status: str
    headline: str
    moves: int | None = None
    path: Cells = field(default_factory=lambda: NO_CELLS)
    tints: dict[str, Mask] = field(default_factory=dict)
    crosses: Cells = field(default_factory=lambda: NO_CELLS)
    current: Cell | None = None
    facts: dict[str, Any] = field(default_factory=dict)


def scene_for(view: View, notes: list[str] | None = None) -> Scene:
    if view.challenge:
        return challenge_scene(view, Walk(view.maze))
    if missing := view.maze.missing_ends:
        headline = f"Click a cell to place the {missing[0]}"
        return Scene("needs_ends", view, "needs-ends", headline, facts={"notes": notes})
    if view.step is not None:
        return _replay_scene(view, view.step)
    solution = view.solution()
    facts = {"notes": notes, "reason": solution.reason}
    scene = Scene("plain", view, solution.status, solution.headline, solution.moves, solution.path)
    if solution.status != "no-path":
        return replace(scene, facts=facts)
    blockage = view.blockage()
    return replace(
        scene,
        kind="blocked",
        tints={"visited": blockage.reachable},
        crosses=blockage.walls,
        facts={"notes": notes, "blockage": blockage},
    )


def _replay_scene(view: View, step: int) -> Scene:
    replay = view.replay()
    frame, solution = replay.frame(step), replay.solution
    last, finished = frame.last_events, frame.step == len(replay) - 1
    tints = {"visited": last == TAKE, "dead": last >= POP}
    if replay.frontier != "stack":  # a stack is drawn as the path that it is
        tints["frontier"] = last == PUSH
    return Scene(
        "replay",
        replace(view, step=frame.step),
        solution.status,
        solution.headline,
        solution.moves,
        path=solution.path if finished else frame.trail,
        tints=tints,
        current=frame.current,
        facts={"frame": frame, "last_step": len(replay) - 1, "frontier": replay.frontier},
    )


def answer_scene(view: View, name: str, data: bytes) -> Scene:
    checker = checker_for(view.complete_maze, view.search.diagonal, 1)
    verdict = grade_answer(checker, data)
    cells = NO_CELLS if verdict.cells is None else view.maze.on_grid(verdict.cells)
    fault = verdict.problem.cell if verdict.problem else None
    backtracking = replace(view.search, algorithm="backtrack", order=verdict.order)
    return Scene(
        "answer",
        replace(view, step=None),
        checker.best.status,
        verdict.headline,
        checker.best.moves,
        path=cells if verdict.ordered else NO_CELLS,
        tints={"answer": mask_of(cells, view.maze.walls.shape)},
        crosses=np.array([fault], np.int32) if fault else NO_CELLS,
        current=fault,
        facts={
            "name": name,
            "verdict": verdict,
            "remarks": verdict.remarks(checker.best.moves),
            "replay_link": View(view.linked, backtracking, 0).path(),
        },
    )


def challenge_scene(view: View, walk: Walk) -> Scene:
    moves = len(walk.moves)
    headline = counted(moves, "move") if moves else "Can you find the way?"
    best = view.solution().moves if walk.arrived else None
    if walk.arrived:
        headline = f"You made it in {counted(moves, 'move')}"
    facts = {"walk": walk, "best": best}
    return Scene(
        "challenge", view, "challenge", headline, best, walk.cells, current=walk.at, facts=facts
    )
