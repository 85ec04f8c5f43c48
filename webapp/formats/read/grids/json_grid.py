"""A grid in JSON: rows of cells or of objects, or a flat list with a width.

Rows that are strings, and JSON that is broken or uneven, are left to the reader of code.
"""

import json
from collections import ChainMap
from collections.abc import Iterator, MutableMapping
from dataclasses import replace
from typing import Any

from webapp.core.maze import Cell
from webapp.formats.read.file_grid import FileGrid, Source
from webapp.formats.read.grids.code import read_code
from webapp.formats.read.grids.listed import grid_of_cells
from webapp.formats.read.lines import Line, check_extent

Rows = list[list[Any]]
Fields = MutableMapping[str, Any]

_DEEPEST = 6
_WIDTHS = ("width", "cols", "columns")
_KINDS = ("type", "value", "state", "kind", "tile", "wall", "isWall", "is_wall", "blocked")
_POSITIONS = ("path", "solution", "goals", "ends", "exits", "walls", "obstacles", "edges")


def read_json(source: Source) -> FileGrid | None:
    document = parsed(source.text) if source.text[:200].lstrip().startswith(("[", "{")) else None
    if not (grids := list(_grids_in(document, {}, _DEEPEST))):
        return None
    rows, owner = grids[source.chosen_grid(len(grids))]
    # Ends and legends are found in the other fields as they are in any text.
    fields = {name: value for name, value in owner.items() if _is_setting(value)}
    caption = json.dumps(fields, ensure_ascii=False)
    found = grid_of(rows, source)
    return replace(found, below=[Line(1, caption, caption)], grids=len(grids), in_code=True)


def parsed(text: str) -> Any:
    """None if it is not JSON."""
    check_extent(text.count("[") // 25)  # a path of pairs may follow the rows
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _is_setting(value: object) -> bool:
    """A word, a number, a position or a list of positions; not anything that holds a grid."""
    if isinstance(value, list) and not (is_rows(value) and len(value[0]) == 2):
        return len(value) <= 4 and all(isinstance(item, int) for item in value)
    return not isinstance(value, dict) or not any(
        isinstance(v, dict) or is_rows(v, 3) for v in value.values()
    )


def is_rows(value: object, narrowest: int = 1) -> bool:
    if not isinstance(value, list) or not value or not isinstance(value[0], list):
        return False
    width = len(value[0])
    return width >= narrowest and all(isinstance(r, list) and len(r) == width for r in value)


def _grids_in(value: object, owner: Fields, depth: int) -> Iterator[tuple[Rows, Fields]]:
    """Each grid, with the fields of the objects that hold it."""
    if not depth:
        return
    if isinstance(value, dict):
        owner = ChainMap(value, owner)
        for name, item in value.items():
            if not (name.lower() in _POSITIONS and is_rows(item) and len(item[0]) == 2):
                yield from _grids_in(item, owner, depth - 1)
    elif isinstance(value, list) and value:
        if rows := _as_rows(value, owner):
            yield rows, owner
        elif isinstance(value[0], dict) or is_rows(value[0]):
            for item in value:
                yield from _grids_in(item, owner, depth - 1)


def _as_rows(items: list[Any], owner: Fields) -> Rows | None:
    width = next((owner[name] for name in _WIDTHS if isinstance(owner.get(name), int)), 0)
    flat = isinstance(items[0], int) and width > 2 and len(items) >= 2 * width
    if flat and not len(items) % width:  # {"width": 3, "data": [1, 0, 1, 1, 0, 1]}
        items = [items[first : first + width] for first in range(0, len(items), width)]
    if not is_rows(items, 3 if owner else 1) or isinstance(first := items[0][0], list):
        return None
    if not isinstance(first, dict):
        return None if len(items[0]) == 1 and len(str(first)) > 2 else items  # [["#S#"], ["#.#"]]
    kind = next((name for name in _KINDS if name in first), None)  # [[{"type": "wall"}, …
    if kind and all(isinstance(cell, dict) and kind in cell for row in items for cell in row):
        return [[cell[kind] for cell in row] for row in items]
    return None


def grid_of(rows: Rows, source: Source) -> FileGrid:
    def locate(cell: Cell) -> tuple[Line, int]:
        """The json module keeps no places, so for an error the text is read again, as code."""
        found = read_code(source)
        if found and found.locate and found.grid.codes.shape == (len(rows), len(rows[0])):
            return found.locate(cell)
        return Line(1, "", ""), 0

    return grid_of_cells((map(str, row) for row in rows), len(rows), source, locate)
