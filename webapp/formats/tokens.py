"""The token in a link, and the record of a stored maze.

A token is unpadded URL-safe base64 of: a kind byte, a body, and the CRC-32 of both.

    kind 1, a plain maze    deflate(description, newline, cells at eight to the byte)
    kind 2, a stored one    16-byte key, deflate(description, newline, gaps between flipped cells)
    kind 3, any maze        deflate(description, newline, cells, lattice at eight to the byte)
    kind 4, a stored one    16-byte key, deflate(description, newline, gaps, a byte for each gap)

A plain maze is a grid of one wall and one floor, each a single character. Its description is the
JSON array [rows, cols, start, goals, style], whose style begins with those two. Any other maze's
is [rows, cols, start, goals, style, legend, has rooms]. Its cells take a byte each, or a bit if
the legend has only two symbols. In kind 4, gaps run through the cells and then the lattice, and
each byte is XORed into its place. In kinds 2 and 4 an empty description means the stored maze's.

Bytes after the deflated stream are padding. A stored record is a kind 1 or 3 token before base64.
These kinds are released formats: a change of layout takes a new kind.
"""

import base64
import hashlib
import json
import operator
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from webapp.core.errors import MazeError, TooLargeError, UnavailableError
from webapp.core.legend import ONES_AND_ZEROS, Codes, Legend, Symbol, two_symbols
from webapp.core.limits import MAX_CELLS, MAX_GOALS, check_size
from webapp.core.maze import Cell, Maze, Style

MAX_TOKEN = 1_800  # characters, which leaves 200 of a link for the host and options
PLAIN, PLAIN_STORED, RICH, RICH_STORED = 1, 2, 3, 4
KEY_BYTES = 16

_ROOM = MAX_TOKEN * 3 // 4 - 5 - 3  # less the kind, the checksum and some padding
_MAX_DESCRIPTION = 30 * MAX_GOALS
_MAX_FLIPS = 200_000
_PART = 2**18  # cells
_RAW = -15  # deflate without zlib's framing
_DAMAGED = (
    "This link is cut short or damaged. Ask for it again, and check that all of it was copied."
)


class _Outline(NamedTuple):
    """All of a maze but its cells and lattice."""

    rows: int
    cols: int
    start: Cell | None
    goals: tuple[Cell, ...]
    style: Style
    legend: Legend
    has_rooms: bool

    @classmethod
    def of(cls, maze: Maze) -> "_Outline":
        rooms = maze.lattice is not None
        return cls(maze.rows, maze.cols, maze.start, maze.goals, maze.style, maze.legend, rooms)

    @classmethod
    def parse(cls, description: bytes, plain: bool) -> "_Outline":
        rows, cols, start, goals, style, *rest = json.loads(description)
        if plain:
            legend = two_symbols(*style[:2]) if style else ONES_AND_ZEROS
            style, has_rooms = Style(*style[2:7]), False
        else:
            symbols, has_rooms = rest
            legend = tuple(Symbol(text, bool(wall), _whole(n)) for text, wall, n in symbols)
            style = Style(*style[:-1], pen=tuple(style[-1]))  # type: ignore[misc]
        ends = None if start is None else _pair(start), tuple(map(_pair, goals))
        return cls(*_pair([rows, cols]), *ends, style, legend, bool(has_rooms))

    @property
    def is_plain(self) -> bool:
        texts = [*(symbol.text for symbol in self.legend), self.style.start, self.style.goal]
        simple = len(self.legend) == 2 and self.legend[0].cost == 1 and max(map(len, texts)) == 1
        return simple and not (self.has_rooms or self.style.notation or self.style.pen)

    def description(self, plain: bool) -> bytes:
        style = list(vars(self.style).values())
        fields: list[object] = [style, self.legend, self.has_rooms]
        if plain:
            usual = (self.style, self.legend) == (Style(), ONES_AND_ZEROS)
            floor, wall = self.legend
            fields = [[] if usual else [wall.text, floor.text, *style[:5]]]
        return json.dumps([*self[:4], *fields], separators=(",", ":"), default=int).encode()

    @property
    def lattice_shape(self) -> tuple[int, int]:
        return (2 * self.rows + 1, 2 * self.cols + 1) if self.has_rooms else (0, 0)

    def filled(self, cells: Codes, lattice: Codes) -> Maze:
        if cells.max() >= len(self.legend) or lattice.max(initial=0) > 1:
            raise MazeError(_DAMAGED)
        thin_walls = lattice.view(np.bool_).reshape(self.lattice_shape) if self.has_rooms else None
        grid = cells.reshape(self.rows, self.cols)
        return Maze(grid, self.start, self.goals, self.style, self.legend, thin_walls)


def _whole(number: int) -> int:
    return operator.index(number) + 0


def _pair(value: list[int]) -> Cell:
    first, second = value
    return _whole(first), _whole(second)


@contextmanager
def _suspected() -> Iterator[None]:
    """A link with a right checksum may still be forged, and hold anything."""
    try:
        yield
    except (TooLargeError, UnavailableError):
        raise
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError, zlib.error):
        raise MazeError(_DAMAGED) from None


@dataclass(frozen=True)
class Reference:
    """A token that names a stored maze, with the edits made since."""

    key: str
    edits: bytes
    plain: bool

    def applied_to(self, base: Maze) -> Maze:
        with _suspected():
            data = _inflate(self.edits, _MAX_DESCRIPTION + 5 * _MAX_FLIPS)
            description, _, changes = data.partition(b"\n")
            if not description and not changes:
                return base
            outline = _Outline.parse(description, self.plain) if description else _Outline.of(base)
            flips = len(changes) if self.plain else len(changes) // 5 * 4
            places = np.cumsum(np.frombuffer(changes[:flips], "<u4"), dtype=np.int64)
            values = _values(base).copy()
            values[places] ^= 1 if self.plain else np.frombuffer(changes[flips:], np.uint8)
            return outline.filled(values[: base.cells.size], values[base.cells.size :])


def whole_token(maze: Maze) -> str | None:
    """The token that carries the maze itself, if it fits in a link."""
    kind, contents = _contents(maze)
    body = _deflate_within(contents, _ROOM)
    return None if body is None else _encoded(kind, body)


def stored_token(maze: Maze, key: str, base: Maze) -> str | None:
    """The token that names `base` and the difference from it, if that fits in a link."""
    if (maze.shape, maze.size) != (base.shape, base.size):
        return None
    now, before = _values(maze), _values(base)
    if (places := _differences(now, before)) is None:
        return None
    outline, stored = _Outline.of(maze), _Outline.of(base)
    plain = outline.is_plain and stored.is_plain
    changes = np.diff(places, prepend=0).astype("<u4").tobytes()
    if not plain:
        changes += (now[places] ^ before[places]).tobytes()
    description = b"" if outline == stored else outline.description(plain)
    if (edits := _deflate_within(description + b"\n" + changes, _ROOM - KEY_BYTES)) is None:
        return None
    return _encoded(PLAIN_STORED if plain else RICH_STORED, bytes.fromhex(key) + edits)


def make_record(maze: Maze) -> tuple[str, bytes]:
    """A maze's key, which is its content's hash, and its record for the store."""
    kind, contents = _contents(maze)
    key = hashlib.sha256(contents).hexdigest()[: 2 * KEY_BYTES]
    return key, _sealed(kind, zlib.compress(contents, 1, _RAW))


def read_record(record: bytes, max_cells: int = MAX_CELLS) -> Maze:
    return _whole_maze(*_opened(record), max_cells)


def read_token(token: str, max_cells: int = MAX_CELLS) -> Maze | Reference:
    if not re.fullmatch(rf"[\w-]{{8,{2 * MAX_TOKEN}}}", token, re.ASCII) or len(token) % 4 == 1:
        raise MazeError(_DAMAGED)
    kind, body = _opened(base64.urlsafe_b64decode(token + "=="))
    if kind in (PLAIN, RICH):
        return _whole_maze(kind, body, max_cells)
    if kind in (PLAIN_STORED, RICH_STORED):
        return Reference(body[:KEY_BYTES].hex(), body[KEY_BYTES:], kind == PLAIN_STORED)
    raise MazeError("This link was made by a newer Maze Solver. Update this one to open it.")


def token_in(link: str) -> str:
    """The token of a link, without the punctuation that a sentence may have put after it."""
    last_step = link.partition("?")[0].partition("#")[0].rpartition("/m/")[2].partition("/")[0]
    return last_step.rstrip(" .,;:!)]}>*'\"’”…")


def _values(maze: Maze) -> Codes:
    """The cells and then the lattice, in one row."""
    if maze.lattice is None:
        return maze.cells.reshape(-1)
    return np.concatenate([maze.cells.reshape(-1), maze.lattice.reshape(-1).view(np.uint8)])


def _differences(now: Codes, before: Codes) -> NDArray[np.intp] | None:
    """Where they differ, unless that is in too many places. It goes by parts that fit a cache."""
    found, total = [], 0
    for start in range(0, len(now), _PART):
        part = slice(start, start + _PART)
        found.append(start + np.flatnonzero(now[part] != before[part]))
        if (total := total + len(found[-1])) > _MAX_FLIPS:
            return None
    return np.concatenate(found)


def _contents(maze: Maze) -> tuple[int, bytes]:
    outline = _Outline.of(maze)
    cells = np.packbits(maze.cells) if len(maze.legend) == 2 else maze.cells
    lattice = b"" if maze.lattice is None else np.packbits(maze.lattice).tobytes()
    contents = b"".join([outline.description(outline.is_plain), b"\n", cells.data, lattice])
    return PLAIN if outline.is_plain else RICH, contents


def _whole_maze(kind: int, body: bytes, max_cells: int) -> Maze:
    with _suspected():
        description = _inflate(body, _MAX_DESCRIPTION).partition(b"\n")[0]
        outline = _Outline.parse(description, kind == PLAIN)
        check_size(outline.rows, outline.cols, max_cells, outline.has_rooms)
        area, lattice_area = outline.rows * outline.cols, operator.mul(*outline.lattice_shape)
        in_bits = len(outline.legend) == 2
        cell_bytes = (area + 7) // 8 if in_bits else area
        length = len(description) + 1 + cell_bytes + (lattice_area + 7) // 8
        if len(contents := _inflate(body, length + 1)) != length:
            raise MazeError(_DAMAGED)
        data = np.frombuffer(contents, np.uint8, offset=len(description) + 1)
        cells = np.unpackbits(data[:cell_bytes], count=area) if in_bits else data[:cell_bytes]
        return outline.filled(cells, np.unpackbits(data[cell_bytes:], count=lattice_area))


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
    return zlib.decompressobj(_RAW).decompress(data, most)


def _sealed(kind: int, body: bytes) -> bytes:
    message = bytes([kind]) + body
    return message + zlib.crc32(message).to_bytes(4)


def _opened(sealed: bytes) -> tuple[int, bytes]:
    if len(sealed) < 5 or sealed != _sealed(sealed[0], sealed[1:-4]):
        raise MazeError(_DAMAGED)
    return sealed[0], sealed[1:-4]


def _encoded(kind: int, body: bytes) -> str:
    """Markdown and chats drop a link's last "_", so such a token is padded until it has none."""
    padded = (_sealed(kind, body + bytes(padding)) for padding in count())
    tokens = (base64.urlsafe_b64encode(sealed).rstrip(b"=").decode() for sealed in padded)
    return next(token for token in tokens if not token.endswith("_"))
