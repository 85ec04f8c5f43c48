"""The errors that users are meant to read."""


class MazeError(ValueError):
    """Input that cannot be used, with its place in the file (from 1) where there is one."""

    status = 422  # as HTTP numbers the kinds of failure

    def __init__(
        self, message: str, line: int | None = None, column: int | None = None, source: str = ""
    ) -> None:
        super().__init__(message)
        self.message = message
        self.line = line
        self.column = column
        self.source = source

    @property
    def excerpt(self) -> tuple[str, str, str] | None:
        """The offending line near its column: before, at and after."""
        if not self.source or not self.column:
            return None
        at = self.column - 1
        before, after = self.source[max(0, at - 40) : at], self.source[at + 1 : at + 30]
        return (
            "…" * (at > 40) + printable(before),
            printable(self.source[at : at + 1]) or " ",
            printable(after) + "…" * (len(self.source) > at + 30),
        )


class TooLargeError(MazeError):
    """Input past a stated limit."""

    status = 413


class UnavailableError(MazeError):
    """The input is fine, but it cannot be served just now."""

    status = 503
    retry_after = 0  # seconds, where waiting is known to help


def counted(number: int, noun: str) -> str:
    """Write "1 move" or "1,200 moves"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def quoted(text: str) -> str:
    """Quote a user's text in a message, short and free of control characters."""
    return f"“{printable(text[:30])}{'…' if len(text) > 30 else ''}”"


def printable(text: str) -> str:
    return "".join(char if char.isprintable() else "→" if char == "\t" else "?" for char in text)
