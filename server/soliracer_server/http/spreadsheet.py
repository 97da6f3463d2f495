"""Tables as CSV that a spreadsheet opens safely."""

import codecs
import csv
import io
import unicodedata
from collections.abc import Iterable

BOM = codecs.BOM_UTF8
"""Without it, Excel reads accents in the system's old encoding."""


def _as_text(cell: object) -> object:
    """An apostrophe keeps a spreadsheet from running a cell as a formula."""
    if isinstance(cell, bool):
        return str(cell).lower()
    if isinstance(cell, str) and unicodedata.normalize("NFKC", cell[:1]) in ("=", "+", "-", "@"):
        return f"'{cell}"
    return cell


def csv_lines(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    # Quoted, so that a name stays one cell where the separator is taken to be a semicolon.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_as_text(cell) for cell in row] for row in rows)
    return text.getvalue().encode()
