"""Mazes as a vector PDF, one to a page."""

import io
from collections.abc import Iterable

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from webapp.core.errors import MazeError, TooLargeError, quoted
from webapp.formats.write.lettering import draw_heading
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

PAPERS = {"a4": A4, "letter": LETTER}
MARGIN, HEADING, FOOTING = 15 * mm, 12 * mm, 8 * mm
SMALLEST_CELL, LARGEST_CELL = 0.4 * mm, 14 * mm
SQUARE, ROUND = 2, 1


def pdf_file(sheets: Iterable[Sheet], paper: str = "a4") -> bytes:
    if paper not in PAPERS:
        raise MazeError(f"The paper {quoted(paper)} must be a4 or letter.")
    out = io.BytesIO()
    canvas = Canvas(out, invariant=True)
    canvas.setTitle("Maze")
    for sheet in sheets:
        _page(canvas, sheet, PAPERS[paper])
    canvas.save()
    return out.getvalue()


def _page(canvas: Canvas, sheet: Sheet, paper: tuple[float, float]) -> None:
    maze, (across, down) = sheet.maze, sheet.size
    width, height = paper[::-1] if maze.cols > 1.25 * maze.rows else paper
    room = height - 2 * MARGIN - HEADING - FOOTING
    cell = min((width - 2 * MARGIN) / across, room / down, LARGEST_CELL)
    if cell < SMALLEST_CELL:
        raise TooLargeError(
            f"On one page, this {maze.rows:,} × {maze.cols:,} maze would have cells under "
            f"{SMALLEST_CELL / mm:g} mm, too small to print. Export it as SVG or PNG."
        )
    canvas.setPageSize((width, height))
    left, top = (width - across * cell) / 2, height - MARGIN - HEADING
    top -= (room - down * cell) / 3
    canvas.setFillColor(INK)
    draw_heading(
        canvas, sheet.title or "Maze", MARGIN, height - MARGIN - 15, 15, width - 2 * MARGIN
    )
    canvas.setFont("Helvetica", 9)
    caption = f"{maze.rows} × {maze.cols}. Go from the circle to the diamond."
    if maze.costs is not None:
        caption += f" A shaded {maze.unit} costs more to enter."
    canvas.drawString(MARGIN, MARGIN, caption)
    canvas.drawRightString(width - MARGIN, MARGIN, sheet.footnote)
    canvas.translate(left, top)
    canvas.scale(cell, -cell)
    _draw_terrain(canvas, sheet)
    _draw(canvas, sheet)
    canvas.showPage()


def _draw_terrain(canvas: Canvas, sheet: Sheet) -> None:
    for colour, patches in sheet.terrain():
        canvas.setFillColor(colour)
        canvas.addLiteral("".join("{} {} {} {} re\n".format(*patch) for patch in patches) + "f")
    size = 0.45 * sheet.pitch
    canvas.saveState()
    canvas.scale(1, -1)  # or the figures would be upside down
    canvas.setFillColor(FIGURE)
    canvas.setFont("Helvetica", size)
    for (x, y), cost in sheet.figures():
        canvas.drawCentredString(x, -y - size / 3, str(cost))
    canvas.restoreState()


def _draw(canvas: Canvas, sheet: Sheet) -> None:
    canvas.setStrokeColor(INK)
    canvas.setLineWidth(sheet.wall_width)
    canvas.setLineCap(SQUARE)
    # PDF draws nothing for a stroke of no length, so each gets a hair's breadth.
    lines = (
        f"{x1} {y1} m {x2 + 0.001 * ((x1, y1) == (x2, y2))} {y2} l"
        for x1, y1, x2, y2 in sheet.strokes()
    )
    canvas.addLiteral("\n".join([*lines, "S"]))
    if corners := sheet.corners:
        canvas.setStrokeColor(PATH)
        canvas.setLineWidth(PATH_WIDTH)
        canvas.setLineCap(ROUND)
        canvas.setLineJoin(ROUND)
        canvas.drawPath(_polyline(canvas, corners))
    canvas.setFillColor(START)
    for x, y in sheet.starts:
        canvas.circle(x, y, END_RADIUS, stroke=0, fill=1)
    canvas.setFillColor(GOAL)
    for goal in sheet.goals:
        canvas.drawPath(_polyline(canvas, diamond(goal)), stroke=0, fill=1)


def _polyline(canvas: Canvas, points: list[Point]) -> PDFPathObject:
    path = canvas.beginPath()
    path.moveTo(*points[0])
    for point in points[1:]:
        path.lineTo(*point)
    return path
