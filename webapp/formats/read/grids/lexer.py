"""Source code to the pieces that could be rows: innermost brackets, and strings."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from webapp.formats.read.lines import check_extent

# An unclosed comment or string runs to the end of its file or line, so nothing is scanned twice.
_TOKEN = re.compile(
    r"(?=[/#%.\"'`\[\](){}])(?:"
    r"(?P<comment>//[^\n]*|/\*.*?(?:\*/|\Z)|(?<![\[{])\#(?![,\]}])[^\n]*|%[ ][A-Za-z]{2}[^\n]*"
    r"|(?<=[\"'])(?:\.\w++\([\"' ]{0,3}\))++)"  # the `.split("")` after a row says as little
    r"|(?P<block>\"\"\".*?(?:\"\"\"|\Z)|'''.*?(?:'''|\Z)|`(?<!``)(?!`)[^`]*+`?"
    r"|(?<=[ =(]@)\"[^\"]*+\"?)"
    r"|(?P<string>\"(?:[^\"\\\n]|\\.)*+\"?|'(?:[^'\\\n]|\\.)*+'?)"
    # A row of one-letter strings is taken in one step, as a row of numbers is.
    r"|(?P<row>[\[({](?:[-\w\s,;.+]++|'[^'\\\n]'|\"[^\"\\\n]\")*+[\])}])"
    r"|(?P<open>[\[({])|(?P<close>[\])}]))",
    re.DOTALL,
)
_CONTINUED = re.compile(r"(?<=[;\[]) ?\.\.\.(?= *\n)")  # MATLAB's `; ...`
_CLOSERS = {"[": "]", "(": ")", "{": "}"}


class Span(NamedTuple):
    start: int
    end: int


class Piece(NamedTuple):
    """An innermost pair of brackets with the strings in it, or a string that is in no such pair."""

    span: Span
    strings: tuple[Span, ...] = ()
    is_string: bool = False


@dataclass
class Lexed:
    bare: str = ""  # the text with its comments blanked
    pieces: list[Piece] = field(default_factory=list)
    unclosed: list[int] = field(default_factory=list)
    unopened: list[int] = field(default_factory=list)


def lex(text: str) -> Lexed:
    if "..." in text:
        text = _CONTINUED.sub(lambda dots: " " * len(dots[0]), text)
    lexed, copied = Lexed(), 0
    kept: list[str] = []
    strings: list[Span] = []
    innermost = False  # whether the last bracket seen was an opening one

    def release_strings() -> None:
        if strings:
            lexed.pieces += (Piece(span, is_string=True) for span in strings)
            strings.clear()

    for count, token in enumerate(_TOKEN.finditer(text)):
        if not count % 4096:
            check_extent(
                max(
                    len(lexed.pieces),
                    len(lexed.unclosed),
                    len(lexed.unopened),
                    len(strings),
                    count // 12,
                )
            )
        kind, span = token.lastgroup, Span(*token.span())
        if kind == "comment":
            kept += text[copied : span.start], re.sub(r"[^\n]", " ", token[0])
            copied = span.end
        elif kind in ("string", "block"):
            strings.append(span)
        elif kind == "open":
            release_strings()
            lexed.unclosed.append(span.start)
            innermost = True
        elif kind == "row" and _CLOSERS[text[span.start]] == text[span.end - 1]:
            release_strings()
            lexed.pieces.append(Piece(span))
            innermost = False
        elif kind == "row":
            lexed.unclosed.append(span.start)
        elif lexed.unclosed and _CLOSERS[text[lexed.unclosed[-1]]] == token[0]:
            opened = lexed.unclosed.pop()
            if innermost:
                lexed.pieces.append(Piece(Span(opened, span.end), tuple(strings)))
                strings.clear()
            release_strings()
            innermost = False
        else:
            lexed.unopened.append(span.start)
    release_strings()
    lexed.bare = "".join([*kept, text[copied:]])
    return lexed
