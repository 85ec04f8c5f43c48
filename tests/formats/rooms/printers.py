"""Random rooms, and the ways in which other people's programs print them.

These share no code with the writers under test.
"""

import json
from functools import partial

import networkx as nx
import numpy as np

STEPS = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}


class Plan:
    """A spanning tree of rooms, with some loops and doors."""

    def __init__(self, rng, rows, cols, doors=0):
        self.rows, self.cols = rows, cols
        whole = nx.grid_2d_graph(rows, cols)
        nx.set_edge_attributes(whole, {edge: rng.random() for edge in whole.edges}, "weight")
        self.graph = nx.minimum_spanning_tree(whole)
        spare = [edge for edge in whole.edges if not self.graph.has_edge(*edge)]
        self.graph.add_edges_from(rng.sample(spare, rng.choice([0, len(spare) // 5])))
        outer = [
            (room, side) for room in whole for side in STEPS if self.beyond(room, side) not in whole
        ]
        self.doors = set(rng.sample(outer, doors))

    @staticmethod
    def beyond(room, side):
        return room[0] + STEPS[side][0], room[1] + STEPS[side][1]

    def wall(self, row, col, side):
        room = row, col
        return (room, side) not in self.doors and not self.graph.has_edge(
            room, self.beyond(room, side)
        )

    def level(self, row, col):
        """The wall above a room, which may be one row past the last."""
        if not 0 <= col < self.cols:
            return False
        return self.wall(row, col, "N") if row < self.rows else self.wall(row - 1, col, "S")

    def upright(self, row, col):
        if not 0 <= row < self.rows:
            return False
        return self.wall(row, col, "W") if col < self.cols else self.wall(row, col - 1, "E")

    def arms(self, row, col):
        around = self.upright(row - 1, col), self.level(row, col)
        around += self.upright(row, col), self.level(row, col - 1)
        return "".join(side for side, wall in zip("NESW", around, strict=True) if wall)

    def is_drawn_by(self, lattice):
        levels = [[self.level(r, c) for c in range(self.cols)] for r in range(self.rows + 1)]
        uprights = [[self.upright(r, c) for c in range(self.cols + 1)] for r in range(self.rows)]
        return np.array_equal(lattice[::2, 1::2], levels) and np.array_equal(
            lattice[1::2, ::2], uprights
        )


def lines(plan, post="+", level="---", upright="|", height=2, symbols=None):
    post_at = post if callable(post) else lambda arms: post
    text = ""
    for row in range(plan.rows + 1):
        for col in range(plan.cols + 1):
            text += post_at(plan.arms(row, col))
            text += level if plan.level(row, col) else " " * len(level) * (col < plan.cols)
        text += "\n"
        for line in range(1, height if row < plan.rows else 0):
            for col in range(plan.cols + 1):
                symbol = (symbols or {}).get((row, col), "") if line == height // 2 else ""
                text += upright if plan.upright(row, col) else " "
                text += symbol.center(len(level)) * (col < plan.cols)
            text += "\n"
    return text


def box(characters, stubs=" "):
    names = ["EW", "NS", "ES", "SW", "NE", "NW", "NES", "NSW", "ESW", "NEW", "NESW"]
    posts = dict(zip(names, characters, strict=True))
    ends = stubs if stubs != " " else (characters[1] + characters[0]) * 2
    posts |= dict(zip("NESW", ends, strict=True)) | {"": " "}
    return partial(lines, post=posts.get, level=characters[0] * 3, upright=characters[1])


def floors(plan, post=" ", floor="_", height=1):
    """`post` is what stands between two floors where no wall does."""

    def between(row, col):
        if plan.upright(row - 1, col):
            return "|"
        return post if post != "_" or {"E", "W"} <= set(plan.arms(row, col)) else " "

    text = ""
    for row in range(plan.rows + 1):
        for _ in range(height - 1 if row else 0):
            walls = ("|" if plan.upright(row - 1, col) else " " for col in range(plan.cols + 1))
            text += (" " * len(floor)).join(walls) + "\n"
        for col in range(plan.cols):
            text += between(row, col) + (floor if plan.level(row, col) else " " * len(floor))
        text += between(row, plan.cols) + "\n"
    return text


def compact(plan):
    return "".join(LIGHT(plan).splitlines(keepends=True)[::2])


def code(plan, row, col, bits, wall):
    return sum((plan.wall(row, col, side) == wall) << bit for bit, side in enumerate(bits))


def codes(plan, spelling="{:X}", between="", bits="NESW", wall=True):
    return "".join(
        between.join(spelling.format(code(plan, r, c, bits, wall)) for c in range(plan.cols)) + "\n"
        for r in range(plan.rows)
    )


def array(plan):
    rows = codes(plan, "{}", ", ", "NSEW", wall=False).splitlines()
    return "[\n" + ",\n".join(f"  [{row}]" for row in rows) + "\n]\n"


def pyamaze(plan):
    text = "  cell  ,E,W,N,S\n"
    for col in range(plan.cols):
        for row in range(plan.rows):
            ways = ",".join(str(int(not plan.wall(row, col, side))) for side in "EWNS")
            text += f'"({row + 1}, {col + 1})",{ways}\n'
    return text


def sheet(plan):
    text = "x,y,left,right,top,bottom\n"
    for row in range(plan.rows):
        for col in range(plan.cols):
            walls = ",".join(str(int(plan.wall(row, col, side))) for side in "WENS")
            text += f"{col},{row},{walls}\n"
    return text


def mouse_list(plan):
    return "".join(
        f"{x} {y} {' '.join(str(int(plan.wall(plan.rows - 1 - y, x, side))) for side in 'NESW')}\n"
        for x in range(plan.cols)
        for y in range(plan.rows)
    )


def in_json(room, document=lambda plan, rows: rows, **layout):
    def printed(plan):
        rows = [
            [room(r, c, *(plan.wall(r, c, side) for side in "NESW")) for c in range(plan.cols)]
            for r in range(plan.rows)
        ]
        return json.dumps(document(plan, rows), **layout) + "\n"

    return printed


def flat(rows):
    return [room for row in rows for room in row]


LIGHT = box("─│┌┐└┘├┤┬┴┼", "╵╶╷╴")
WITH_ROOM_FOR_SYMBOLS = {
    "+---+": lines,
    "+--+": partial(lines, level="--"),
    "+-+": partial(lines, level="-"),
    "+ - +": partial(lines, level=" - "),
    "o---o": partial(lines, post="o"),
    "*---*": partial(lines, post="*"),
    "tall": partial(lines, level="-----", height=4),
    "blank posts": partial(lines, post=" ", level="-"),
    "wide blank posts": partial(lines, post=" "),
    "posts at corners": partial(lines, post=lambda a: {"EW": "-", "NS": "|", "": " "}.get(a, "+")),
    "┼───┼": partial(lines, post="┼", level="───", upright="│"),
    ":--:": partial(lines, post=":", level="--", upright="I"),
    "+--+ and !": partial(lines, level="--", upright="!"),
    "x---x and #": partial(lines, post="x", upright="#"),
    "dashed": partial(lines, level="╌╌╌", upright="╎"),
    "light": LIGHT,
    "light, no stubs": box("─│┌┐└┘├┤┬┴┼"),
    "rounded": box("─│╭╮╰╯├┤┬┴┼", "╵╶╷╴"),
    "heavy": box("━┃┏┓┗┛┣┫┳┻╋", "╹╺╻╸"),
    "double": box("═║╔╗╚╝╠╣╦╩╬"),
}
DRAWINGS = WITH_ROOM_FOR_SYMBOLS | {
    "compact box": compact,
    "|_ _|": floors,
    "|___|": partial(floors, post="_"),
    "|_._|": partial(floors, post="."),
    "|__ __|": partial(floors, floor="__"),
    "tall floors": partial(floors, floor="___", height=2),
}
CODES = {
    "hex": codes,
    "small hex": partial(codes, spelling="{:x}", between=" "),
    "0x": partial(codes, spelling="0x{:02X}", between=", ", bits="WSEN"),
    "bits": partial(codes, spelling="{:04b}", between=" ", bits="WSEN"),
    "open bits": partial(codes, spelling="{:04b}", between=",", bits="ESNW", wall=False),
    "decimal": partial(codes, spelling="{}", between=" ", bits="WNES"),
    "aligned": partial(codes, spelling="{:2}", between=" "),
    "array": array,
    "C array": lambda plan: array(plan).replace("[", "{").replace("]", "}"),
    "pyamaze": pyamaze,
    "sheet": sheet,
    "compass": in_json(lambda r, c, n, e, s, w: {"north": n, "south": s, "east": e, "west": w}),
    "walls object": in_json(
        lambda r, c, n, e, s, w: {
            "x": c,
            "y": r,
            "walls": {"top": n, "right": e, "bottom": s, "left": w},
            "visited": True,
        },
        lambda plan, rows: {"width": plan.cols, "height": plan.rows, "cells": flat(rows)},
        indent=2,
    ),
    "walls array": in_json(
        lambda r, c, *walls: {"walls": walls},
        lambda plan, rows: {"maze": {"cols": plan.cols, "grid": flat(rows)}},
        separators=(",", ":"),
    ),
    "i across, j down": in_json(
        lambda r, c, *walls: {"i": c, "j": r, "walls": walls}, lambda plan, rows: flat(rows)
    ),
    "i down, j across": in_json(lambda r, c, *walls: {"i": r, "j": c, "walls": walls}),
    "columns": in_json(
        lambda r, c, *walls: dict(zip("NESW", walls, strict=True)),
        lambda plan, rows: list(zip(*rows, strict=True)),
    ),
    "y upwards": in_json(
        lambda r, c, *walls: {"x": c, "y": r} | dict(zip("NESW", walls, strict=True)),
        lambda plan, rows: [room | {"y": plan.rows - 1 - room["y"]} for room in flat(rows[::-1])],
    ),
    "four flags": in_json(lambda r, c, n, e, s, w: [int(not side) for side in (n, s, e, w)]),
    "exits": in_json(
        lambda r, c, *walls: {"exits": [s for s, w in zip("NESW", walls, strict=True) if not w]},
        indent=4,
    ),
    "wallTop, by column": in_json(
        lambda r, c, n, e, s, w: {
            "row": r + 1,
            "col": c + 1,
            "wallTop": n,
            "wallRight": e,
            "wallBottom": s,
            "wallLeft": w,
        },
        lambda plan, rows: flat(zip(*rows, strict=True)),
    ),
}
