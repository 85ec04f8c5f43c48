"""A maze as an SVG file."""

from webapp.formats.write.shapes import (
    END_RADIUS,
    GOAL,
    INK,
    PATH,
    PATH_WIDTH,
    START,
    Sheet,
    diamond,
)

MAX_SVG_CELLS = 1_100_000


def svg_file(sheet: Sheet) -> bytes:
    sheet.refuse_past(MAX_SVG_CELLS, "An SVG")
    maze, r = sheet.maze, END_RADIUS
    scale = max(2, min(24, 1600 // max(maze.rows, maze.cols)))
    walls = "".join(f"M{x1} {y1}L{x2} {y2}" for x1, y1, x2, y2 in sheet.strokes())
    crisp = "" if sheet.thin else ' shape-rendering="crispEdges"'
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {maze.cols} {maze.rows}" '
        f'width="{maze.cols * scale}" height="{maze.rows * scale}">',
        f'<rect width="{maze.cols}" height="{maze.rows}" fill="#fff"/>',
        f'<path id="walls" d="{walls}" fill="none" stroke="{INK}" '
        f'stroke-width="{sheet.wall_width}" stroke-linecap="square"{crisp}/>',
    ]
    if points := _points(sheet.corners):
        parts.append(
            f'<polyline id="solution" points="{points}" fill="none" stroke="{PATH}" '
            f'stroke-width="{PATH_WIDTH}" stroke-linecap="round" stroke-linejoin="round"/>'
        )
    if maze.start:
        row, col = maze.start
        parts.append(f'<circle cx="{col + 0.5}" cy="{row + 0.5}" r="{r}" fill="{START}"/>')
    for row, col in maze.goals:
        parts.append(f'<polygon points="{_points(diamond(col, row))}" fill="{GOAL}"/>')
    return "\n".join([*parts, "</svg>\n"]).encode()


def _points(points: list[tuple[float, float]]) -> str:
    return " ".join(f"{x},{y}" for x, y in points)
