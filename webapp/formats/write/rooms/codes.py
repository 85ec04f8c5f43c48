"""Rooms as numbers: a code for each room's walls, two tables of walls, or a CSV of rooms."""

import numpy as np
from numpy.typing import NDArray

from webapp.core.maze import Maze
from webapp.core.search.solve import solve
from webapp.formats.write.rooms.pens import CODE_DIGITS, CodePen, SheetPen

SIDES = {  # where on a lattice each room has its wall on that side
    "N": np.s_[:-1:2, 1::2],
    "E": np.s_[1::2, 2::2],
    "S": np.s_[2::2, 1::2],
    "W": np.s_[1::2, :-1:2],
}
STEPS = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}


def wall_codes(maze: Maze, bits: str, set_is_wall: bool = True) -> NDArray[np.uint8]:
    """Each room's walls as a number, whose bits stand for these sides, lowest first."""
    assert maze.lattice is not None
    codes = np.zeros(maze.shape, np.uint8)
    for bit, side in enumerate(bits):
        codes |= (maze.lattice[SIDES[side]] == set_is_wall).view(np.uint8) << bit
    return codes


def _rows(codes: NDArray[np.uint8], texts: list[str], between: str) -> list[str]:
    """Each row's codes, spelled as `texts` has them, with `between` from one to the next."""
    spelled = np.array([(text + between).encode() for text in texts])  # padded with zero bytes
    rows = (spelled[row].tobytes().replace(b"\0", b"").decode() for row in codes)
    return [row.removesuffix(between) for row in rows]


def codes_text(maze: Maze) -> str:
    pen = CodePen.of(maze.style)
    texts = list(map(CODE_DIGITS[pen.digits].format, range(16)))
    rows = _rows(wall_codes(maze, pen.bits, pen.set_bit == "wall"), texts, pen.between)
    if closer := {"[": "]", "{": "}"}.get(opener := pen.before[-1:]):  # a nested array
        lines = ",\n".join(f"{pen.before}{row}{closer}" for row in rows)
        return f"{opener}\n{lines}\n{closer}\n"
    text = "".join(f"{pen.before}{row}{pen.after}\n" for row in rows)
    if "ends" not in pen.habits or maze.start is None or len(maze.goals) != 1:
        return text
    text += "\n" + "".join(f"{col},{row}\n" for row, col in maze.ends)
    return text + _moves_line(maze) if "moves" in pen.habits else text


def _moves_line(maze: Maze) -> str:
    steps = np.diff(solve(maze).path, axis=0)
    letters = np.zeros((3, 3), np.uint8)
    for side, step in STEPS.items():
        letters[step] = ord(side)
    return letters[steps[:, 0], steps[:, 1]].tobytes().decode() + "\n"


def tables_text(maze: Maze) -> str:
    """The walls to the right of the rooms, an empty line, and the walls below them."""
    after = " " * (maze.style.pen == (" ",))
    tables = (_rows(wall_codes(maze, side), ["0", "1"], " ") for side in "ES")
    return "\n".join("".join(f"{row}{after}\n" for row in table) for table in tables)


def sheet_text(maze: Maze) -> str:
    pen, names = SheetPen.of(maze.style)
    rows, cols = np.indices(maze.shape, np.int32) + int(pen.first)
    upwards = np.s_[:: -1 if "upwards" in pen.habits else 1]
    values: dict[str, NDArray[np.integer]] = {"r": rows[upwards], "c": cols}
    values |= {side: wall_codes(maze, side, pen.set_bit == "wall") for side in SIDES}
    table = np.stack([values[column] for column in pen.columns], axis=-1)[upwards]
    table = table.transpose(1, 0, 2) if "by-column" in pen.habits else table
    room = ("," if names else " ").join(["%d"] * 6) + "\n"
    header = ",".join(names) + "\n" if names else ""
    return header + "".join(room * len(line) % tuple(line.ravel().tolist()) for line in table)


def pyamaze_text(maze: Maze) -> str:
    """A line for each room, counted from 1, column by column. 1 is a way through."""
    flags = [",".join(f"{code:04b}") for code in range(16)]
    columns = wall_codes(maze, "SNWE", set_is_wall=False).T.tolist()
    return "  cell  ,E,W,N,S\n" + "".join(
        f'"({row}, {col})",{flags[code]}\n'
        for col, column in enumerate(columns, 1)
        for row, code in enumerate(column, 1)
    )
