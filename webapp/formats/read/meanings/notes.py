"""The notes that tell a user what was taken for granted in the maze that opened."""

from webapp.core.errors import counted
from webapp.core.legend import spoken
from webapp.core.maze import first_cell, named
from webapp.core.meaning import SymbolGrid
from webapp.formats.read.conventions import DRAWING, USUAL, goal_points, is_pair, start_points
from webapp.formats.read.meanings.captions import has_stray_numbers
from webapp.formats.read.meanings.trial import Outcome, Trial


def notes_on(trial: Trial, outcome: Outcome) -> list[str]:
    found, choices, stated, _ = trial.facts
    notes = [] if choices.wall or choices.cost else _on_symbols(trial, outcome)
    notes += [] if choices.markers or choices.goal else _on_markers(trial.grid, outcome)
    if (goals := len(outcome.maze.goals)) > 1:
        notes.append(f"There are {goals:,} goals; reaching any one solves the maze.")
    if not stated and has_stray_numbers(found):
        notes.append("Numbers beside the grid that are not its size were not used.")
    return [note for note in (*notes, outcome.positions.note, outcome.note) if note]


def _on_symbols(trial: Trial, outcome: Outcome) -> list[str]:
    notes = []
    if len({wall.lower() for wall in trial.guess.walls}.difference(DRAWING)) > 1:
        notes.append(f"{trial.guess.label}.")
    if trial.old_path:
        listed = _listed(trial.grid, [trial.old_path.symbol])
        notes.append(f"Read as an old path, and so as open: {listed}.")
    if others := trial.unexplained(outcome):
        notes.append(f"Also read as open: {_listed(trial.grid, others)}.")
    return notes


def _on_markers(grid: SymbolGrid, outcome: Outcome) -> list[str]:
    start, goal, stated = outcome.marking.start, outcome.marking.goal, outcome.positions.ends
    if start and stated.start and stated.line and grid.cells_of(start) != (stated.start,):
        return [f"Line {stated.line.number} gives the start, in place of its marker."]
    usual = is_pair(start, goal) or min(start_points(start), goal_points(goal)) >= USUAL
    if start and goal and not usual:
        return [f"{spoken(start)} and {spoken(goal)} were read as the start and the goal."]
    if goal and not (start or goal_points(goal) or goal == "2"):
        return [f"Read as the goal: {_listed(grid, [goal])}."]
    return []


def _listed(grid: SymbolGrid, symbols: list[str]) -> str:
    places = [
        f"{spoken(symbol)} ({counted(grid.counts[symbol], 'cell')}, "
        f"first at {named(first_cell(grid.where(symbol)))})"
        for symbol in symbols[:6]
    ]
    return ", ".join(places) + (", and others" if len(symbols) > 6 else "")
