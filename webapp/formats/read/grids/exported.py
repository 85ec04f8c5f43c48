"""Our own JSON export, which states its ends, and may have costs or rooms."""

import re
from dataclasses import replace
from typing import Any

from webapp.core.meaning import Meaning
from webapp.formats.read.file_grid import Ends, FileGrid, Source
from webapp.formats.read.grids.json_grid import grid_of, is_rows, parsed
from webapp.formats.read.grids.lattice import as_rooms

_OPENING = re.compile(r'\s*+\{\s*+"rows"')


def _is_our_export(document: Any) -> bool:
    def is_cell(value: object) -> bool:
        return isinstance(value, list) and [type(number) for number in value] == [int, int]

    return (
        isinstance(document, dict)
        and list(document)[:5] == ["rows", "cols", "start", "goals", "grid"]
        and (document["start"] is None or is_cell(document["start"]))
        and isinstance(document["goals"], list)
        and all(map(is_cell, document["goals"]))
        and is_rows(document["grid"])
        and is_rows(document.get("costs", [[0]]))
    )


def read_export(source: Source) -> FileGrid | None:
    if not _OPENING.match(source.text) or not _is_our_export(document := parsed(source.text)):
        return None
    source.chosen_grid(1)
    found = grid_of(document.get("costs", document["grid"]), source)
    start = document["start"] and (document["start"][0], document["start"][1])
    goals = tuple(dict.fromkeys((row, col) for row, col in document["goals"]))
    meaning = Meaning(("1",), "0")
    if "costs" in document:
        numbers = (
            text
            for text in found.grid.counts
            if text.isascii() and text.isdecimal() and len(text) < 9
        )
        meaning = Meaning(("0",), costs={text: int(text) for text in numbers if text != "0"})
    found = replace(found, ends=Ends(start, goals, final=True), meaning=meaning)
    return as_rooms(found, meaning.walls) if document.get("rooms") is True else found
