"""A PDF's headings, which hold people's names in any script.

Helvetica, which every viewer has, covers only Western European letters. Roboto is embedded for
the rest of Latin, Greek and Cyrillic. Chinese, Japanese and Korean use the viewer's own fonts,
with a Latin spelling underneath, since a viewer that has none shows nothing.

Scripts whose letters must be joined or reordered, such as Arabic and Hindi, are written in Latin
letters instead, since ReportLab would set them wrongly.
"""

from functools import cache
from itertools import groupby

from anyascii import anyascii
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from webapp.shipped import ROOT

USUAL = "Helvetica-Bold"
# A character set, and a font that has all of it.
EAST_ASIAN = {
    "gb2312": "STSong-Light",
    "shift_jis": "HeiseiKakuGo-W5",
    "euc_kr": "HYGothic-Medium",
    "gbk": "STSong-Light",
}


def draw_heading(canvas: Canvas, text: str, x: float, y: float, size: float, room: float) -> None:
    """A heading that is too long for its `room` is made smaller."""
    runs = _runs(text)
    width = sum(pdfmetrics.stringWidth(run, font, size) for font, run in runs)
    line = canvas.beginText(x, y)
    for font, run in runs:
        line.setFont(font, size * min(1, room / max(width, 1)))
        line.textOut(run)
    canvas.drawText(line)
    if any(font in EAST_ASIAN.values() for font, _ in runs):
        canvas.setFont("Helvetica", size / 2)
        canvas.drawString(x, y - 0.8 * size, anyascii(text))


def _runs(text: str) -> list[tuple[str, str]]:
    """Each stretch of the text that has one font, after that font."""
    if _encodes(text, "cp1252"):
        return [(USUAL, text)]
    roboto = _roboto()
    rest = "".join(char for char in text if ord(char) not in roboto.face.charToGlyph)
    # One font for the whole name, if there is one that has it all.
    charsets = sorted(EAST_ASIAN, key=lambda charset: not _encodes(rest, charset))

    def font_for(char: str) -> str:
        if char not in rest:
            return roboto.fontName
        return next((_east_asian(EAST_ASIAN[c]) for c in charsets if _encodes(char, c)), "")

    runs = [(font, "".join(run)) for font, run in groupby(text, font_for)]
    return [(font, run) if font else (roboto.fontName, anyascii(run).title()) for font, run in runs]


def _encodes(text: str, encoding: str) -> bool:
    return text.encode(encoding, "ignore").decode(encoding) == text


@cache
def _roboto() -> TTFont:
    font = TTFont("Roboto-Bold", ROOT / "static" / "vendor" / "Roboto-Bold.ttf")
    pdfmetrics.registerFont(font)
    return font


@cache
def _east_asian(name: str) -> str:
    pdfmetrics.registerFont(UnicodeCIDFont(name))
    return name
