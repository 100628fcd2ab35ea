"""CSV files that a spreadsheet opens safely."""

import csv
import io
from collections.abc import Sequence


def csv_text(rows: Sequence[Sequence[object]]) -> str:
    """The mark tells a spreadsheet that it is UTF-8."""
    text = io.StringIO("\ufeff")
    text.seek(1)
    csv.writer(text).writerows([[_cell(value) for value in row] for row in rows])
    return text.getvalue()


def _cell(value: object) -> object:
    """A spreadsheet would run a name that starts as a formula does."""
    if isinstance(value, str):
        return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) else value
    return round(value, 4) if isinstance(value, float) else value
