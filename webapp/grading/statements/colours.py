"""Terminal colours turned into symbols, for a path that is shown by colour alone."""

import re

_ESCAPE = re.compile(r"\x1b(?:\[([0-9;?]{0,40})([A-Za-z])|c|\(B)")
_BACKGROUND = re.compile(r"(?:^|;)(?:4\d|10[0-7]|7)(?:;|$)")
_RESETS = {"", "0", "00", "39", "49", "39;49", "22", "27"}
_FIRST_SYMBOL, _MOST_STYLES = 0xE100, 200


def without_colours(text: str) -> str:
    return _ESCAPE.sub("", text) if "\x1b" in text else text


def colours_as_symbols(text: str, kept: str) -> str:
    """The same text as `without_colours`, with a symbol for each style in place of what it colours.

    The characters in `kept`, which are walls and separators, stay as they are.
    """
    ink = re.compile(rf"[^\s{re.escape(kept)}]")
    ink_or_paper = re.compile(rf"[^\n\t{re.escape(kept)}]")
    symbols: dict[str, str] = {}
    first, *rest = _ESCAPE.split(text)
    pieces, style = [first], ""
    for codes, command, piece in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        if command == "m":
            # Codes that come one straight after another add up to one style.
            style = "" if codes in _RESETS else codes if pieces[-1] else f"{style};{codes}"[-60:]
            style = style.lstrip(";")
        if style and piece:
            symbol = symbols.setdefault(style, chr(_FIRST_SYMBOL + len(symbols) % _MOST_STYLES))
            piece = (ink_or_paper if _BACKGROUND.search(style) else ink).sub(symbol, piece)
        pieces.append(piece)
    return "".join(pieces)


def is_colour(symbol: str) -> bool:
    return 0 <= ord(symbol) - _FIRST_SYMBOL < _MOST_STYLES
