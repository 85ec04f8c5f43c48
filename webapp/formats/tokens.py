"""The token in a link, and the record of a stored maze.

A token is unpadded URL-safe base64 of: a kind byte, a body, and the CRC-32 of both.

    kind 1, a whole maze   deflate(description, newline, cells at eight to the byte)
    kind 2, a stored one   16-byte key, deflate(description, newline, gaps between flipped cells)

A description is the JSON array [rows, cols, start, goals, style]; in kind 2 it is empty when the
stored maze's own still holds. A stored record is a kind 1 token before base64. These two kinds are
released formats: a change of layout takes a new kind.
"""

import base64
import hashlib
import json
import operator
import re
import zlib
from dataclasses import astuple, dataclass, replace

import numpy as np

from webapp.core.errors import MazeError
from webapp.core.maze import MAX_CELLS, MAX_GOALS, Cell, Maze, Style, check_size

MAX_TOKEN = 1_800  # characters, which leaves 200 of a link for the host and options
WHOLE, STORED = 1, 2
KEY_BYTES = 16

_ROOM = MAX_TOKEN * 3 // 4 - 5
_MAX_DESCRIPTION = 20 * MAX_GOALS
_MAX_FLIPS = 200_000
_RAW = -15  # deflate without zlib's framing
_DAMAGED = (
    "This link is cut short or damaged. Ask for it again, and check that all of it was copied."
)


@dataclass(frozen=True)
class Reference:
    """A token that names a stored maze, with the edits made since."""

    key: str
    edits: bytes

    def applied_to(self, base: Maze) -> Maze:
        data = _inflate(self.edits, _MAX_DESCRIPTION + 4 * _MAX_FLIPS)
        description, _, gaps = data.partition(b"\n")
        if len(gaps) % 4:
            raise MazeError(_DAMAGED)
        flips = np.cumsum(np.frombuffer(gaps, "<u4"), dtype=np.int64)
        if len(flips) and flips[-1] >= base.walls.size:
            raise MazeError(_DAMAGED)
        walls = base.walls
        if len(flips):
            walls = walls.copy()
            walls.reshape(-1)[flips] ^= True
        if not description:
            return replace(base, walls=walls)
        return Maze(walls, *_described(description)[2:])


def whole_token(maze: Maze) -> str | None:
    """The token that carries the maze itself, if it fits in a link."""
    body = _deflate_within(_contents(maze), _ROOM)
    return None if body is None else _encoded(_sealed(WHOLE, body))


def stored_token(maze: Maze, key: str, base: Maze) -> str | None:
    """The token that names `base` and the difference from it, if that fits in a link."""
    if maze.walls.shape != base.walls.shape:
        return None
    flipped = maze.walls != base.walls
    if np.count_nonzero(flipped) > _MAX_FLIPS:
        return None
    gaps = np.diff(np.flatnonzero(flipped), prepend=0).astype("<u4").tobytes()
    description = _description(maze)
    changed = b"" if description == _description(base) else description
    edits = _deflate_within(changed + b"\n" + gaps, _ROOM - KEY_BYTES)
    return None if edits is None else _encoded(_sealed(STORED, bytes.fromhex(key) + edits))


def make_record(maze: Maze) -> tuple[str, bytes]:
    """A maze's key, which is its content's hash, and its record for the store."""
    contents = _contents(maze)
    key = hashlib.sha256(contents).hexdigest()[: 2 * KEY_BYTES]
    return key, _sealed(WHOLE, zlib.compress(contents, 1, _RAW))


def read_record(record: bytes, max_cells: int = MAX_CELLS) -> Maze:
    return _whole_maze(_opened(record)[1], max_cells)


def read_token(token: str, max_cells: int = MAX_CELLS) -> Maze | Reference:
    if not re.fullmatch(rf"[\w-]{{8,{2 * MAX_TOKEN}}}", token, re.ASCII) or len(token) % 4 == 1:
        raise MazeError(_DAMAGED)
    kind, body = _opened(base64.urlsafe_b64decode(token + "=="))
    if kind == WHOLE:
        return _whole_maze(body, max_cells)
    if kind == STORED:
        return Reference(body[:KEY_BYTES].hex(), body[KEY_BYTES:])
    raise MazeError("This link was made by a newer Maze Solver. Update this one to open it.")


def _description(maze: Maze) -> bytes:
    style = [] if maze.style == Style() else astuple(maze.style)
    fields = [maze.rows, maze.cols, maze.start, maze.goals, style]
    return json.dumps(fields, separators=(",", ":"), default=int).encode()


def _contents(maze: Maze) -> bytes:
    return _description(maze) + b"\n" + np.packbits(maze.walls).tobytes()


def _described(description: bytes) -> tuple[int, int, Cell | None, tuple[Cell, ...], Style]:
    def pair(value: list[int]) -> Cell:
        first, second = value
        return operator.index(first) + 0, operator.index(second) + 0

    try:
        rows, cols, start, goals, style = json.loads(description)
        if len(goals) > MAX_GOALS:
            raise MazeError(_DAMAGED)
        start = None if start is None else pair(start)
        return *pair([rows, cols]), start, tuple(map(pair, goals)), Style(*style)
    except (ValueError, TypeError, AttributeError, RecursionError):
        raise MazeError(_DAMAGED) from None


def _whole_maze(body: bytes, max_cells: int) -> Maze:
    description = _inflate(body, _MAX_DESCRIPTION).partition(b"\n")[0]
    rows, cols, start, goals, style = _described(description)
    check_size(rows, cols, max_cells)
    length = len(description) + 1 + (rows * cols + 7) // 8
    contents = _inflate(body, length + 1)
    if len(contents) != length:
        raise MazeError(_DAMAGED)
    bits = np.frombuffer(contents, np.uint8, offset=len(description) + 1)
    walls = np.unpackbits(bits, count=rows * cols).view(np.bool_).reshape(rows, cols)
    return Maze(walls, start, goals, style)


def _deflate_within(data: bytes, room: int) -> bytes | None:
    """Deflate, giving up as soon as the result is too long."""
    packer = zlib.compressobj(6, wbits=_RAW)
    packed = b""
    for start in range(0, len(data), 16_384):
        packed += packer.compress(data[start : start + 16_384])
        if len(packed) > room:
            return None
    packed += packer.flush()
    return packed if len(packed) <= room else None


def _inflate(data: bytes, most: int) -> bytes:
    try:
        return zlib.decompressobj(_RAW).decompress(data, most)
    except zlib.error:
        raise MazeError(_DAMAGED) from None


def _sealed(kind: int, body: bytes) -> bytes:
    message = bytes([kind]) + body
    return message + zlib.crc32(message).to_bytes(4)


def _opened(sealed: bytes) -> tuple[int, bytes]:
    if len(sealed) < 5 or sealed != _sealed(sealed[0], sealed[1:-4]):
        raise MazeError(_DAMAGED)
    return sealed[0], sealed[1:-4]


def _encoded(sealed: bytes) -> str:
    return base64.urlsafe_b64encode(sealed).rstrip(b"=").decode()
