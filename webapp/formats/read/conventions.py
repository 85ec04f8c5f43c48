"""What symbols usually mean, as points. A lead of MARGIN points settles a choice."""

MARGIN = 3

SOLID = "#%█■▓▒⬛🧱🟫"
DRAWING = "+-|" + "".join(map(chr, range(0x2500, 0x2580)))
PATH_MARKS = " *o+@x•"  # what our solutions mark a path with, in order of preference


def _points(*rows: tuple[int, str]) -> dict[str, int]:
    return {name: points for points, names in rows for name in names.split()}


_WALL_POINTS = _points(
    (6, " ".join(SOLID) + " wall walls block blocked obstacle inf"),
    (5, "1"),
    (4, "x w -1 100"),
    (2, "* @ & = + | 255 🌲 🌳"),
    (-1, "0 o f p"),
    (-2, "- ░"),
    (-5, ". _ · □ ⬜ path open floor empty free space road"),
)
# The word for each end is often Spanish or Portuguese: inicio, fin, meta.
_START_POINTS = _points(
    (4, "s start begin entrance entry inicio"), (2, "a i @"), (1, "p m r player")
)
_GOAL_POINTS = _points(
    (4, "e g goal end exit finish target fin meta"), (2, "b t x z"), (1, "f d q 9")
)
_PAIRS = {("s", "e"), ("s", "g"), ("s", "f"), ("a", "b"), ("2", "3"), ("p", "g"), ("p", "e")}
_PAIRS |= {("i", "f"), ("p", ".")}

USUAL = 4  # points at which a symbol is a wall, a start or a goal by custom alone


def wall_points(symbol: str) -> int:
    return -8 if symbol == " " else _WALL_POINTS.get(symbol.lower(), 0)


def is_floor(symbol: str) -> bool:
    return wall_points(symbol) < 0


def start_points(symbol: str) -> int:
    return _START_POINTS.get(symbol.lower(), 0)


def goal_points(symbol: str) -> int:
    return _GOAL_POINTS.get(symbol.lower(), 0)


def is_pair(start: str, goal: str) -> bool:
    return (start.lower(), goal.lower()) in _PAIRS


def is_known(symbol: str) -> bool:
    return bool(wall_points(symbol) or start_points(symbol) or goal_points(symbol))
