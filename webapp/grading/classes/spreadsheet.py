"""CSV files that Excel opens as they were written."""

import csv
import io
from collections.abc import Iterable, Sequence

Value = str | float | None


def csv_bytes(rows: Iterable[Sequence[Value]]) -> bytes:
    """Excel takes a file for UTF-8 only if it begins with a byte order mark. ASCII needs none."""
    out = io.StringIO()
    csv.writer(out).writerows(
        [_as_text(v) if isinstance(v, str) else v for v in row] for row in rows
    )
    text = out.getvalue()
    return text.encode("ascii" if text.isascii() else "utf-8-sig", "replace")


def _looks_active(text: str) -> bool:
    formula = text.lstrip().startswith(tuple("=+-@")) or text.startswith(("\t", "\r"))
    return formula or bool(text and not any(map(str.isalpha, text)))


def _as_text(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from taking text for a formula, number or date."""
    return f"'{text}" if _looks_active(text) else text


def as_written(field: str) -> str:
    """A field of ours, without that apostrophe."""
    return field[1:] if field.startswith("'") and _looks_active(field[1:]) else field
