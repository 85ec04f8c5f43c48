"""The errors that users are meant to read."""


class MazeError(ValueError):
    """Input that cannot be used, with its place in the file (from 1) where there is one."""

    def __init__(
        self, message: str, line: int | None = None, column: int | None = None, source: str = ""
    ) -> None:
        super().__init__(message)
        self.message = message
        self.line = line
        self.column = column
        self.source = source


class TooLargeError(MazeError):
    """Input past a stated limit."""


def counted(number: int, noun: str) -> str:
    """Write "1 move" or "1,200 moves"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def quoted(text: str) -> str:
    """Quote a user's text in a message, short and free of control characters."""
    shown = "".join(char if char.isprintable() else "?" for char in text[:30])
    return f"“{shown}{'…' if len(text) > 30 else ''}”"
