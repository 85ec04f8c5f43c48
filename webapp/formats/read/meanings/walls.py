"""The guesses worth trying at what is wall, with points for how usual each is."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from webapp.core.legend import spoken
from webapp.core.meaning import Role, SymbolGrid
from webapp.formats.read.choices import cost_pairs
from webapp.formats.read.conventions import DRAWING, SOLID, USUAL, is_floor, wall_points
from webapp.formats.read.meanings.old_path import find_old_path
from webapp.formats.read.tokenizer import NUMBER

_STATED = 12  # points for a legend in the file, which outweighs all other evidence


class Guess(NamedTuple):
    walls: tuple[str, ...]
    points: int  # from the symbols alone, before the grid's shape is looked at
    numbers: bool = False  # whether numbers are costs

    @property
    def label(self) -> str:
        if self.numbers:
            return "Numbers are costs"
        if not self.walls:
            return "No walls"
        *most, last = [*map(spoken, self.walls[:5]), *["others"] * (len(self.walls) > 5)]
        return f"{', '.join(most)} and {last} are walls" if most else f"{last} is the wall"


def guesses(grid: SymbolGrid, roles: Mapping[str, Role], cost: str) -> list[Guess]:
    """Likeliest first. `roles` is the file's own legend, and `cost` the option."""
    counts = grid.counts
    if grid.lattice is not None:  # a room is blocked if it holds `#`, or one of several X
        blocked = (s for s in counts if s in set(SOLID) or (s in ("X", "x") and counts[s] > 1))
        return [Guess(tuple(blocked), 0)]
    priced = cost_pairs(cost) if cost not in ("", "numbers") else {}
    usable = [s for s in counts if s not in priced or wall_points(s) >= USUAL]
    usable = [s for s in usable if roles.get(s, "wall") == "wall"]
    found = sorted(_one_kind(counts, usable), key=lambda guess: -guess.points)
    found = _without_starred_path(grid, found)
    if cost == "numbers":
        drawn = (g.walls for g in found if g.points >= 2 and not NUMBER.fullmatch(g.walls[0]))
        return [Guess(next(drawn, ()), 0, numbers=True)]
    if stated := tuple(symbol for symbol in counts if roles.get(symbol) == "wall"):
        found = [Guess(stated, _STATED), *(guess for guess in found if guess.walls != stated)]
    elif found:
        found += _several_kinds(grid, usable, found[0])
    found += _no_walls(grid, usable, found)
    if not cost:
        found += _costs(counts, found[0])
    return sorted(found, key=lambda guess: -guess.points)


def _one_kind(counts: Mapping[str, int], usable: list[str]) -> Iterator[Guess]:
    """Each common or usual symbol by itself, and the lines of a drawing together."""
    total = sum(counts.values())
    lines = tuple(symbol for symbol in usable if symbol in set(DRAWING))
    if len(lines) > 1 and ("|" in lines or max(lines) >= "─"):
        yield Guess(lines, 6 if sum(counts[symbol] for symbol in lines) > total / 10 else 0)
        usable = [symbol for symbol in usable if symbol not in lines]
    kinds: dict[str, tuple[str, ...]] = {}
    for place, symbol in enumerate(usable):
        points = wall_points(symbol)
        if symbol != " " and (place < 3 or points >= 2):
            kind = symbol.lower() if points >= USUAL else symbol  # a sheet may mix x and X
            kind = "[" if symbol == "]" else kind  # `[]` draws a block
            kinds[kind] = (*kinds.get(kind, ()), symbol)
    for walls in kinds.values():
        count, points = sum(counts[wall] for wall in walls), wall_points(walls[0])
        # One `#`, 1 or 100 can be a wall. One X is a marker, unless all else is floor.
        if count > 1 or points > USUAL or (points >= 2 and (len(counts) <= 2 or len(walls[0]) > 1)):
            yield Guess(walls, min(points, _most_points(walls[0], count, counts)))


def _most_points(symbol: str, count: int, counts: Mapping[str, int]) -> int:
    """A usual wall is less likely among symbols that make a maze without it."""
    old_path = (" ", "*") if "0" in counts or "." in counts else ()
    least = max(3, sum(counts.values()) / 10)
    bulk = {s for s, n in counts.items() if n >= least and s not in old_path}
    if symbol not in bulk and len(bulk) > 1 and count <= 2:  # one `#` among X and O is a marker
        return 0
    if symbol not in bulk and {"0", "1"} <= bulk:  # a few X among 1s and 0s
        return 1
    if symbol == "1" and not any(map(is_floor, counts)) and sum(map(str.isdecimal, bulk)) > 1:
        return 2  # among 1s and 9s, the 1s may as well be floor
    return _STATED


def _without_starred_path(grid: SymbolGrid, found: list[Guess]) -> list[Guess]:
    """`***` in one line among other walls is a solution, so is no guess at the wall."""
    others = [guess for guess in found if guess.walls != ("*",)]
    if len(others) == len(found) or not others or others[0].points < 2:
        return found
    path = find_old_path(grid, others[0].walls)
    return others if path and path.symbol == "*" and len(path.tips) == 2 else found


def _several_kinds(grid: SymbolGrid, usable: list[str], best: Guess) -> Iterator[Guess]:
    """`#` with `%`, a drawing with posts of `o`, or a game's 1, 2 and 3 for three textures."""
    counts, corner = grid.counts, grid.texts.get(grid.codes[0, 0])
    has_floor = sum(n for symbol, n in counts.items() if is_floor(symbol)) > 0.3 * grid.codes.size

    def may_be_wall(symbol: str) -> bool:
        texture = has_floor and best.walls[0].isdecimal() and symbol.isdecimal() and symbol != "0"
        post = best.walls[0] in DRAWING and symbol == corner != " "
        return counts[symbol] > 2 and (symbol in {*SOLID, "X", "x", "|"} or texture or post)

    more = [symbol for symbol in usable if symbol not in best.walls and may_be_wall(symbol)]
    if more == ["2"] and counts["2"] < max(5, grid.codes.size / 10):  # a few 2s are goals
        return
    if more and len(more) < len(counts) - len(best.walls):
        old_path = find_old_path(grid, best.walls)
        if walls := tuple(symbol for symbol in more if not old_path or symbol != old_path.symbol):
            yield Guess(best.walls + walls, best.points + (1 if corner in walls else -1))


def _no_walls(grid: SymbolGrid, usable: list[str], found: list[Guess]) -> Iterator[Guess]:
    """An open field: one floor, with markers, costs or an old path."""
    if found and found[0].points >= USUAL:
        return
    few_goals = [s for s in "2EG" if 5 * grid.counts.get(s, 0) < grid.codes.size + 6]
    repeated = [s for s in usable if grid.counts[s] > 1 and s not in few_goals]
    if len(repeated) <= 1 or not found:
        yield Guess((), 5 if all(map(is_floor, repeated)) else 1)
    elif set(repeated) == {"0", "2"}:  # the 2s may be a great many goals
        yield Guess((), 3)
    elif set(repeated) in ({"0", " "}, {"0", "*"}, {".", "*"}, {" ", "*"}, {".", " "}):
        # `***` from corner to corner, or between markers, is a path. Elsewhere it may be a wall.
        path = find_old_path(grid, ())
        if path and len(path.tips) == 2:
            corners = ((0, 0), (len(grid.codes) - 1, grid.codes.shape[1] - 1))
            marked = any(grid.texts[grid.codes[tip]] != path.symbol for tip in path.tips)
            yield Guess((), 5 if marked or path.tips == corners or path.symbol == " " else 2)
        elif path or "*" not in repeated:
            yield Guess((), 1)


def _costs(counts: Mapping[str, int], best: Guess) -> Iterator[Guess]:
    """Numbers as costs: the more varied they are, the likelier."""
    prices = {
        s: count for s, count in counts.items() if s.isascii() and s.isdecimal() and s.strip("0")
    }
    total, commonest = sum(counts.values()), list(counts.values())
    drawn = tuple(wall for wall in best.walls if not NUMBER.fullmatch(wall) and best.points >= 2)
    if len(prices) > 2 and 4 * sum(commonest[:2]) < 3 * total < 6 * sum(prices.values()):
        yield Guess(drawn, 7, numbers=True)  # 1173 over 1481
    elif drawn and sum(prices.values()) > 2 and max(prices.values()) > 1 and set(prices) - {"2"}:
        yield Guess(drawn, best.points - 1, numbers=True)  # #S.55.9#
    elif sum(count > 1 for count in prices.values()) > 1:
        yield Guess(drawn, 0 if "0" in counts else 1, numbers=True)  # 1s and 9s
