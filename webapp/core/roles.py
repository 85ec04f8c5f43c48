"""Changing what the symbols of an open maze mean. Its cells, and so any drawing, stay."""

from dataclasses import replace

from webapp.core.errors import MazeError
from webapp.core.legend import check_cost, spoken
from webapp.core.maze import Cell, Maze
from webapp.core.meaning import Meaning, Role, maze_from, meaning_of, symbols_of
from webapp.core.openings import with_natural_ends


def reread(maze: Maze, meaning: Meaning) -> Maze:
    """Give the same symbols another meaning. An end with no marker stays, if it is still open."""
    grid = symbols_of(maze)
    new = maze_from(grid, meaning, maze.style)

    def stays(end: Cell) -> bool:
        marked = grid.texts[grid.codes[end]] in (maze.style.start, maze.style.goal)
        return not marked and new.is_open(end) and end not in new.ends

    start = new.start or (maze.start if maze.start and stays(maze.start) else None)
    goals = new.goals or tuple(filter(stays, maze.goals))
    return with_natural_ends(replace(new, start=start, goals=goals))[0]


def with_role(maze: Maze, symbol: str, role: Role) -> Maze:
    """Give a symbol another role. Where that leaves no floor, walls and floor trade places."""
    old = _meaning_with(maze, symbol)
    walls = tuple(text for text in old.walls if text != symbol)
    if role == "wall":
        is_last_floor = [entry.text for entry in maze.legend if not entry.wall] == [symbol]
        walls = (symbol,) if is_last_floor or not maze.walls.any() else (*walls, symbol)
    start = symbol if role == "start" else old.start * (old.start != symbol)
    goals = (*(goal for goal in old.goals if goal != symbol), *[symbol] * (role == "goal"))
    floor = old.floor * (old.floor != symbol or role == "open")
    return reread(maze, Meaning(walls, floor, start, goals, old.costs))


def with_cost(maze: Maze, symbol: str, cost: int) -> Maze:
    check_cost(cost, spoken(symbol))
    old = _meaning_with(maze, symbol)
    costs = {text: price for text, price in {**old.costs, symbol: cost}.items() if price > 1}
    return reread(maze, replace(old, costs=costs))


def _meaning_with(maze: Maze, symbol: str) -> Meaning:
    texts = {maze.style.start, maze.style.goal, *(entry.text for entry in maze.legend)} - {""}
    if symbol not in texts:
        raise MazeError(f"This maze has no symbol {spoken(symbol)}.")
    return meaning_of(maze)
