"""A maze as an SVG file."""

from collections.abc import Iterator

from webapp.formats.write.shapes import (
    END_RADIUS,
    FIGURE,
    GOAL,
    INK,
    PATH,
    PATH_WIDTH,
    START,
    Point,
    Sheet,
    diamond,
)

MAX_SVG_CELLS = 1_100_000


def svg_file(sheet: Sheet) -> bytes:
    sheet.refuse_past(MAX_SVG_CELLS, "An SVG")
    width, height = sheet.size
    scale = max(2, min(24, 1600 // max(width, height)))
    walls = "".join(f"M{x1} {y1}L{x2} {y2}" for x1, y1, x2, y2 in sheet.strokes())
    crisp = "" if sheet.has_lines else ' shape-rendering="crispEdges"'
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'width="{width * scale}" height="{height * scale}">',
        f'<rect width="{width}" height="{height}" fill="#fff"/>',
        *_terrain(sheet),
        f'<path id="walls" d="{walls}" fill="none" stroke="{INK}" '
        f'stroke-width="{sheet.wall_width}" stroke-linecap="square"{crisp}/>',
    ]
    if points := _points(sheet.corners):
        parts.append(
            f'<polyline id="solution" points="{points}" fill="none" stroke="{PATH}" '
            f'stroke-width="{PATH_WIDTH}" stroke-linecap="round" stroke-linejoin="round"/>'
        )
    for x, y in sheet.starts:
        parts.append(f'<circle cx="{x}" cy="{y}" r="{END_RADIUS}" fill="{START}"/>')
    for goal in sheet.goals:
        parts.append(f'<polygon points="{_points(diamond(goal))}" fill="{GOAL}"/>')
    return "\n".join([*parts, "</svg>\n"]).encode()


def _terrain(sheet: Sheet) -> Iterator[str]:
    for colour, patches in sheet.terrain():
        outline = "".join(f"M{x} {y}h{wide}v{tall}h-{wide}z" for x, y, wide, tall in patches)
        yield f'<path d="{outline}" fill="{colour}" shape-rendering="crispEdges"/>'
    if figures := sheet.figures():
        size = 0.45 * sheet.pitch
        font = f'font-family="sans-serif" font-size="{size}"'
        yield f'<g fill="{FIGURE}" {font} text-anchor="middle">'
        yield from (f'<text x="{x}" y="{y + size / 3:g}">{cost}</text>' for (x, y), cost in figures)
        yield "</g>"


def _points(points: list[Point]) -> str:
    return " ".join(f"{x},{y}" for x, y in points)
