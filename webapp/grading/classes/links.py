"""A student's link: /m/<token>?answer=<packed>. It holds one maze and one verdict, and no name.

`packed` is unpadded URL-safe base64 of a zlib stream, and then the digit 1 for this format. The
stream holds a JSON object, a newline, and two lists of cells: the answer's, then the visits.

The object has those fields of the verdict that are set, under the names in `_FIELDS`. "p" is the
problem, as [kind, message, cell, before], and "n" has the length of each list, or null.

A list starts from (0, 0), and has a byte for each cell: 3 * (down + 1) + (across + 1) for a step
to a neighbour, or 9 for a jump. Each jump's down and across follow, as little-endian 32-bit
integers written a plane at a time: the first byte of every jump, then the second, up to the eighth.

This is a released format: a change of layout takes a new last digit.
"""

import base64
import json
import re
import zlib
from dataclasses import astuple, replace
from typing import Any, get_args

import numpy as np

from webapp.core.errors import MazeError
from webapp.core.limits import expect_work
from webapp.core.maze import Cell, Cells, Maze
from webapp.grading.judge import ORDERS
from webapp.grading.verdict import Outcome, Problem, Verdict

MAX_LINK = 2_000  # characters, which every mail program, chat and spreadsheet passes on whole
MAX_PACKED_CELLS = 4_000_000

_FORMAT, _JUMP = "1", 9
_MAX_SENTENCE = 600  # characters
_FIELDS: dict[str, tuple[str, type | tuple[type, ...]]] = {
    "v": ("outcome", str),
    "s": ("shortest", bool),
    "m": ("moves", int),
    "c": ("cost", (int, float)),
    "o": ("order", str),
    "r": ("reading", str),
    "w": ("ordered", bool),
}
_DAMAGED = (
    "The answer in this link is cut short, or was made by a newer Maze Solver. "
    "Check that all of the link was copied."
)


def answer_link(maze_link: str, packed: str, verdict: Verdict, diagonal: bool) -> str:
    """The link, if it fits. Visits are left out to make room, unless they are all there is."""
    start = f"{maze_link}?{'diagonal=1&' * diagonal}answer="
    if len(start + packed) > MAX_LINK and verdict.cells is not None and verdict.visits is not None:
        packed = pack(replace(verdict, visits=None))
    return start + packed if len(start + packed) <= MAX_LINK else ""


def pack(verdict: Verdict) -> str:
    lists = [
        c if c is None else c[: MAX_PACKED_CELLS // 2] for c in (verdict.cells, verdict.visits)
    ]
    verdict = replace(verdict, reading=verdict.reading[:_MAX_SENTENCE])
    values = {key: getattr(verdict, name) for key, (name, _) in _FIELDS.items()}
    facts = {key: value for key, value in values.items() if value not in (None, "")}
    if problem := verdict.problem:
        facts["p"] = astuple(replace(problem, message=problem.message[:_MAX_SENTENCE]))
    facts["n"] = [cells if cells is None else len(cells) for cells in lists]
    text = json.dumps(facts, separators=(",", ":"), default=lambda number: number.item())
    steps = (_steps(cells) for cells in lists if cells is not None)
    stream = zlib.compress(b"".join([text.encode(), b"\n", *steps]), 4)
    return base64.urlsafe_b64encode(stream).rstrip(b"=").decode() + _FORMAT


def _steps(cells: Cells) -> bytes:
    moves = np.diff(cells, axis=0, prepend=np.zeros((1, 2), np.int32))
    down, across = moves.T
    far = (np.abs(down) > 1) | (np.abs(across) > 1)
    codes = np.where(far, _JUMP, 3 * down + across + 4).astype(np.uint8)
    jumps = np.ascontiguousarray(moves[far], "<i4")
    return codes.tobytes() + jumps.view(np.uint8).T.tobytes()


def unpack(packed: str, maze: Maze) -> Verdict:
    """A link may be forged, so nothing in it is trusted to have the right type or range."""
    if not re.fullmatch(rf"[\w-]+{_FORMAT}", packed, re.ASCII):
        raise MazeError(_DAMAGED)
    try:
        inflater = zlib.decompressobj()
        stream = base64.urlsafe_b64decode(packed[:-1] + "==")
        data = inflater.decompress(stream, 9 * MAX_PACKED_CELLS + 20 * _MAX_SENTENCE)
        text, _, rest = data.partition(b"\n")
        _require(inflater.eof and len(text) < 30 * _MAX_SENTENCE)
        facts = json.loads(text)
    except (ValueError, RecursionError, zlib.error):
        raise MazeError(_DAMAGED) from None
    expect_work(len(rest))
    try:
        return _verdict(facts, rest, maze)
    except (ValueError, TypeError, LookupError, OverflowError):
        raise MazeError(_DAMAGED) from None


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _verdict(facts: dict[str, Any], rest: bytes, maze: Maze) -> Verdict:
    fields = {name: facts[key] for key, (name, _) in _FIELDS.items() if key in facts}
    _require(all(isinstance(facts[k], kind) for k, (_, kind) in _FIELDS.items() if k in facts))
    verdict = Verdict(**fields)
    _require(verdict.outcome in get_args(Outcome) and verdict.order in ("", *ORDERS))
    _require(all(0 <= (number or 0) < 1e15 for number in (verdict.moves, verdict.cost)))
    cells, rest = _cells(rest, facts["n"][0])
    visits, rest = _cells(rest, facts["n"][1])
    _require(not rest and (visits is None or len(maze.on_grid(visits)) == len(visits)))
    problem = None
    if "p" in facts:
        kind, message, cell, before = facts["p"]
        problem = Problem(_words(kind), _words(message), _cell(cell, maze), _cell(before, maze))
    reading = _words(verdict.reading)
    return replace(verdict, problem=problem, reading=reading, cells=cells, visits=visits)


def _words(text: str) -> str:
    _require(isinstance(text, str))
    return text[:_MAX_SENTENCE].encode(errors="replace").decode()


def _cell(pair: list[int] | None, maze: Maze) -> Cell | None:
    if pair is None:
        return None
    row, col = map(int, pair)
    return (row, col) if maze.contains((row, col)) else None


def _cells(data: bytes, count: int | None) -> tuple[Cells | None, bytes]:
    """One list, and the bytes after it."""
    if count is None:
        return None, data
    _require(0 <= count <= MAX_PACKED_CELLS)
    codes = np.frombuffer(data, np.uint8, count).astype(np.int32)
    moves, far = np.column_stack([codes // 3 - 1, codes % 3 - 1]), codes >= _JUMP
    end = count + 8 * int(far.sum())
    planes = np.frombuffer(data[count:end], np.uint8).reshape(8, int(far.sum()))
    moves[far] = np.ascontiguousarray(planes.T).view("<i4")
    return np.cumsum(moves, axis=0, dtype=np.int32), data[end:]
