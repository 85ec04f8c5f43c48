"""Learning a drawing's pen, so that it can be drawn again as it was."""

from collections.abc import Sequence

import numpy as np

from webapp.core.legend import MAX_SYMBOL_LENGTH
from webapp.core.maze import Mask
from webapp.formats.read.rooms.parts import Drawing
from webapp.formats.read.rooms.strokes import BOX_ARMS, BOX_SETS, PATH_MARKS
from webapp.formats.write.rooms.drawing import arms_of
from webapp.formats.write.rooms.pens import EAST, NORTH, SOUTH, WEST, LinePen


def pen_of(drawing: Drawing, indent: str, habits: Sequence[str]) -> LinePen:
    level, upright = drawing.lattice[::2, 1::2], drawing.lattice[1::2, ::2]
    rim = np.ones(drawing.lattice.shape, np.bool_)
    rim[1:-1, 1:-1] = False
    levels, strokes = drawing.levels, set(" " + drawing.level_strokes)
    clean = levels.where([set(text) <= strokes for text in levels.texts])
    stroke = "_" if drawing.has_floors else "-"
    outer_level = levels.commonest(level & clean & rim[::2, 1::2], stroke * (drawing.width - 1))
    inner_level = levels.commonest(level & clean & ~rim[::2, 1::2], outer_level)
    outer_upright = drawing.uprights.commonest(upright & rim[1::2, ::2], "|")[0]
    inner_upright = drawing.uprights.commonest(upright & ~rim[1::2, ::2], outer_upright)[0]
    if drawing.height == 1 and not drawing.has_floors:
        inner_upright = outer_upright = _box_set(drawing.posts.texts)[NORTH + SOUTH]
    fills = _fills(drawing)
    # Only dots that fill every room are floor, and fill the gaps too. Others are a path.
    gap = "." if "." in fills and " " not in drawing.symbols else " "
    return LinePen(
        inner_level,
        outer_level,
        gap * (drawing.width - 1),
        inner_upright + outer_upright + gap,
        _posts(drawing, ~rim[::2, ::2], max(inner_level), inner_upright),
        _posts(drawing, rim[::2, ::2], max(outer_level), outer_upright),
        str(drawing.height),
        _spot(drawing),
        fills,
        indent[:MAX_SYMBOL_LENGTH],
        " ".join(habits),
    )


def _box_set(used: Sequence[str]) -> str:
    return max(BOX_SETS, key=lambda box: len(set(box) & set(used)))


def _posts(drawing: Drawing, among: Mask, level: str, upright: str) -> str:
    """For each sum of arms, the commonest such post; or, if there is none, one to match."""
    texts = drawing.posts.texts
    places = among & drawing.lattice[::2, ::2]
    pairs = arms_of(drawing.lattice)[places].astype(np.intp) * len(texts)
    counts = np.bincount(pairs + drawing.posts.numbers[places], minlength=16 * len(texts))
    counts = counts.reshape(16, -1)
    counts[:, [text in PATH_MARKS and text not in drawing.post_marks for text in texts]] = 0
    seen = {arms: texts[row.argmax()] for arms, row in enumerate(counts) if row.any()}
    usual = _usual_posts(drawing, seen, level, upright)
    return "".join(seen.get(arms, usual[arms]) for arms in range(16))


def _usual_posts(drawing: Drawing, seen: dict[int, str], level: str, upright: str) -> list[str]:
    used = drawing.posts.texts
    marks = [text for text in used if text in drawing.post_marks]
    if drawing.all_posts:
        return marks[:1] * 16
    if drawing.has_floors:
        blank = next(iter(marks), " ")
        joint = "_" if "_" in used else blank
        return [
            upright if arms & NORTH else joint if arms & EAST and arms & WEST else blank
            for arms in range(16)
        ]
    if not BOX_ARMS.keys().isdisjoint(used):
        posts = list(_box_set([*seen.values(), level, upright]))
        if drawing.height > 1 and set("╵╶╷╴╹╺╻╸").isdisjoint(used):
            posts[NORTH] = posts[SOUTH] = posts[NORTH + SOUTH]
            posts[EAST] = posts[WEST] = posts[EAST + WEST]
        return posts
    joined = level in used
    posts = [next(iter(marks), level if joined else " ")] * 16
    posts[EAST + WEST] = level if joined else posts[0]
    posts[NORTH + SOUTH] = upright if upright in used else posts[0]
    return posts


def _fills(drawing: Drawing) -> str:
    full = [text[0] for text in drawing.insides.texts if len(text) > 2 and len(set(text)) == 1]
    kept = (char for char in full if char != " " and char in drawing.symbols)
    return "".join(kept)[:MAX_SYMBOL_LENGTH]


def _spot(drawing: Drawing) -> str:
    """Where a lone symbol stands in its room; by default, in the middle."""
    inside = drawing.width - 1
    for text, symbol in zip(drawing.insides.texts, drawing.symbols, strict=True):
        if symbol != " " and len(symbol) == text.count(symbol) == 1:
            line, column = divmod(text.index(symbol), inside)
            return f"{line + 1} {column + 1}"
    return f"{max(1, drawing.height // 2)} {drawing.width // 2}"
