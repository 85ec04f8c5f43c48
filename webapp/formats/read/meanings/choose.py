"""Weigh the meanings of a grid. A clear winner opens; close ones that differ become a question."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from webapp.core.errors import MazeError
from webapp.core.legend import spoken
from webapp.core.maze import Maze, named
from webapp.formats.read.choices import absent_wall, named_walls, wall_option
from webapp.formats.read.conventions import MARGIN
from webapp.formats.read.meanings import evidence
from webapp.formats.read.meanings.trial import Facts, Outcome, Trial
from webapp.formats.read.meanings.walls import Guess, guesses
from webapp.formats.read.question import MAX_READINGS, Candidate, NeedsChoiceError


def choose(facts: Facts) -> tuple[Trial, Outcome]:
    """The meaning of a grid. Raises NeedsChoiceError where a person would hesitate."""
    best, *rivals = [_told(facts)] if facts.choices.wall else _contenders(facts)
    rivals = [rival for rival in rivals if _is_another_answer(rival, best)]
    if isinstance(best.result, MazeError):
        if readings := _readings(rivals):
            raise NeedsChoiceError(best.result, readings)
        raise best.result
    outcome, *other_ends = best.result
    if not facts.choices.names_cells and (flaw := facts.found.flaw or _lost_bottom(best, outcome)):
        readings = _readings([best, *rivals])
        raise NeedsChoiceError(
            flaw, [r._replace(label=f"As it stands: {r.label}") for r in readings]
        )
    if doubt := _doubt_about_walls(best, rivals):
        rest = (Trial(facts, g) for g in _guesses(facts) if g != best.guess and g.points >= 0)
        usual = [] if rivals else list(islice(filter(evidence.explains_most, rest), 2))
        # If the usual reading fails, as where the start is on a 1, that is the thing to say.
        failure = usual[0].result if usual and not best.guess.numbers else None
        cause = failure if isinstance(failure, MazeError) else doubt
        # 0 comes close only on strong evidence, since custom is all for 1.
        trials = sorted([best, *rivals, *usual], key=lambda trial: not _is_zero_wall(trial))
        raise NeedsChoiceError(cause, _readings(trials))
    if other_ends or outcome.positions.doubt:
        cause = (
            outcome.positions.doubt or "The file does not settle where the maze starts and ends."
        )
        raise NeedsChoiceError(cause, _readings([best]))
    return best, outcome


def _lost_bottom(trial: Trial, outcome: Outcome) -> MazeError | None:
    """A last row such as `#.#.#.#` under three outer walls has corridors, not doors, for ends."""
    if not outcome.note or trial.grid.counts.keys() <= {"0", "1"} or trial.grid.lattice is not None:
        return None
    doors = [door[0] for door in trial.doors or ()]
    below = [door for door in doors if door[0] == outcome.maze.rows - 1]
    if len(below) < 3 or len(doors) - len(below) > 1:
        return None
    return trial.facts.found.error("The maze has no bottom wall. Is the file cut short?", below[0])


def runners_up(facts: Facts, winner: Trial) -> list[Candidate]:
    """Other readings of a file that opened. Their options replace `wall`, `markers` and `cost`."""
    pairs = "" if facts.choices.cost == "numbers" else facts.choices.cost
    plain = facts._replace(choices=replace(facts.choices, wall="", markers="", cost=pairs))
    trials = [Trial(plain, guess) for guess in _guesses(plain)[: MAX_READINGS + 1]]
    shown = winner.best.maze if winner.best else None
    readings = _readings(trials)
    for trial in trials if facts.stated else ():
        # Where the stated start is on this guess's wall, offer the guess with ends of its own.
        unstated = None if trial.best else Trial(plain._replace(stated=None), trial.guess).best
        if unstated and len(unstated.maze.ends) == 2:
            readings.append(_reading(trial, unstated, among_others=True, name_walls=True))
    for marking in winner.markings[1:3]:
        with suppress(MazeError):
            if not (outcome := winner.outcomes(marking)[0]).maze.missing_ends:
                readings.append(_reading(winner, outcome, among_others=True))
    others: list[Candidate] = []
    for reading in readings:
        seen = [shown, *(other.maze for other in others)]
        if not reading.maze.walls.all() and not any(m and _alike(m, reading.maze) for m in seen):
            others.append(reading)
    return others[: MAX_READINGS - 1]


def _alike(first: Maze, second: Maze) -> bool:
    """The same puzzle, from either end."""
    if set(first.ends) != set(second.ends):
        return False
    return first.same_puzzle(replace(second, start=first.start, goals=first.goals))


def _guesses(facts: Facts) -> list[Guess]:
    return guesses(facts.found.grid, facts.roles, facts.choices.cost)


def _told(facts: Facts) -> Trial:
    """The trial for the `wall` option. It must name a symbol that is there, if any is a wall."""
    grid, choices = facts.found.grid, facts.choices
    asked = named_walls(choices.wall, grid.counts)
    walls = tuple(symbol for symbol in asked if symbol in grid.counts)
    if asked and not walls:
        unprompted = _contenders(
            facts._replace(choices=replace(choices, wall="", start=None, goal=None))
        )
        if unprompted[0].guess.walls:
            raise absent_wall(choices.wall, grid)
        walls = asked[:1] if asked[0].isprintable() else ()
    return Trial(facts, Guess(walls, 0, choices.cost == "numbers"))


def _contenders(facts: Facts) -> list[Trial]:
    """The best trial, and those within the margin of it. Evidence is sought only if it counts."""
    first, *rest = _guesses(facts)
    scores = {Trial(facts, first): 0}
    if rest:
        scores = {trial: evidence.looks(trial) for trial in scores}
    for guess in rest:
        if evidence.ceiling(facts.found.grid, guess) + MARGIN > max(scores.values()):
            trial = Trial(facts, guess)
            scores[trial] = evidence.looks(trial)
    scores = _within(scores, MARGIN + evidence.ROUTE)
    if len(scores) > 1:
        scores = _within({trial: n + evidence.route(trial) for trial, n in scores.items()}, MARGIN)
    return sorted(scores, key=lambda trial: -scores[trial])


def _within(scores: dict[Trial, int], margin: int) -> dict[Trial, int]:
    return {
        trial: score for trial, score in scores.items() if max(scores.values()) - score < margin
    }


def _is_another_answer(rival: Trial, best: Trial) -> bool:
    """Whether choosing between the two would matter to anyone."""
    if not rival.best or rival.best.maze.walls.all():
        return False
    if best.guess.numbers and not evidence.explains_most(rival):
        return False
    theirs, ours = rival.best, best.best
    if theirs.maze.missing_ends and not (ours and ours.maze.missing_ends):
        return evidence.outer_wall(rival) > 0
    walls, others = set(best.guess.walls), set(rival.guess.walls)
    if not ours or not (walls <= others or others <= walls):
        return True
    costs = [outcome.solution and outcome.solution.cost for outcome in (ours, theirs)]
    return set(ours.maze.ends) != set(theirs.maze.ends) or costs[0] != costs[1]


def _doubt_about_walls(best: Trial, rivals: list[Trial]) -> str:
    facts, guess = best.facts, best.guess
    if facts.choices.names_cells:
        return ""
    if guess.numbers or any(rival.guess.numbers for rival in rivals):
        return "These numbers could be the cost of each cell, or stand for walls and floor."
    zero_wall = any(map(_is_zero_wall, (best, *rivals)))
    if zero_wall and (rivals or not facts.roles.keys() & {"0", "1"}):
        return "This file could mean two mazes: 1 is usually the wall, but here 0 may be."
    # `<row>#..#</row>` is no row of 15 cells, whatever the wall.
    strays = best.unexplained(best.best) if best.best and not facts.choices.cost else []
    is_noise = len(strays) > 1 and not evidence.explains_most(best)
    return "The file does not settle which symbols are walls." if rivals or is_noise else ""


def _is_zero_wall(trial: Trial) -> bool:
    return trial.guess.walls == ("0",) and trial.floor == "1"


def _readings(trials: list[Trial]) -> list[Candidate]:
    """Each trial's best maze, and then the mazes of each with other ends."""
    results = [(trial, trial.result) for trial in trials if not isinstance(trial.result, MazeError)]

    def readings(place: slice) -> Iterator[Candidate]:
        for trial, outcomes in results:
            unsettled = len(outcomes) > 1 or bool(outcomes[0].positions.doubt)
            for outcome in outcomes[place]:
                yield _reading(trial, outcome, unsettled, name_walls=len(results) > 1)

    return [*readings(slice(1)), *readings(slice(1, None))][:MAX_READINGS]


def _reading(
    trial: Trial, outcome: Outcome, among_others: bool, name_walls: bool = False
) -> Candidate:
    """`among_others` is whether the same walls could have other ends, so that options must say."""
    guess, grid, maze, marking = trial.guess, trial.grid, outcome.maze, outcome.marking
    options = {}
    if guess.numbers:
        options["cost"] = "numbers"
    elif grid.lattice is None:  # for rooms, `wall` would ask for a cell to each character
        options["wall"] = wall_option(guess.walls, grid.counts)
    if not among_others:
        return Candidate(guess.label, options, maze)
    options["markers"] = f"{marking.start},{marking.goal}"
    by_position = marking.cells or trial.facts.stated
    ends = {"start": maze.start, "goal": maze.goals[0] if len(maze.goals) == 1 else None}
    options |= {name: f"{end[0]},{end[1]}" for name, end in ends.items() if end and by_position}

    def called(marker: str, cells: tuple[tuple[int, int], ...]) -> str:
        if marker and cells and grid.texts[grid.codes[cells[0]]] == marker:
            return spoken(marker)
        return named(cells[0]) if cells else "a cell you choose"

    start = called(marking.start, (maze.start,) if maze.start else ())
    route = f"{start} to {called(marking.goal, maze.goals)}"
    return Candidate(
        f"{guess.label}, from {route}" if name_walls else f"From {route}", options, maze
    )
