"""Tables to download: as JSON, or as CSV that a spreadsheet opens safely."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import attrgetter
from typing import TypeVar

import msgspec
from msgspec import Struct
from starlette.responses import Response

from ..workers.turns import in_turns, joined, json_with_rows
from .responses import JSON, respond

T = TypeVar("T")

ROWS_AT_ONCE = 50
BOM = codecs.BOM_UTF8
"""Without it, Excel reads accents in the system's old encoding."""

# Where the separator is taken to be a semicolon or a tab, a cell also begins after one.
_FORMULA = re.compile(r"(^|[;\t])(?=(?:\s*|\"+)[-=+@﹣－﹦＝⁼₌﹢＋⁺₊﬩﹫＠])")


def _as_text(cell: object) -> object:
    """An apostrophe keeps a spreadsheet from running a cell as a formula."""
    if isinstance(cell, bool):
        return str(cell).lower()
    return _FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell


def csv_lines(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_as_text(cell) for cell in row] for row in rows)
    return text.getvalue().encode()


async def export_table(
    filename: str,
    heading: Mapping[str, object],
    row_type: type[Struct],
    items: Sequence[T],
    to_row: Callable[[T], Struct],
) -> Response:
    """A whole table as JSON or CSV, built a little at a time so that no move waits for it."""
    as_csv = filename.endswith(".csv")
    names = [each.name for each in msgspec.structs.fields(row_type) if each.required]
    parts = []
    async for start in in_turns(range(0, len(items), ROWS_AT_ONCE)):
        rows = [to_row(item) for item in items[start : start + ROWS_AT_ONCE]]
        if as_csv:
            parts.append(csv_lines(map(attrgetter(*names), rows)))
        else:
            parts.append(msgspec.json.encode(rows)[1:-1])
    if not as_csv:
        head = {**heading, "player_count": len(items), "standings": []}
        return respond(await json_with_rows(head, parts), JSON)
    header = ",".join(names).encode() + b"\r\n"
    return csv_download(filename, await joined(BOM, header, *parts))


def csv_download(filename: str, body: bytes) -> Response:
    response = respond(body, "text/csv; charset=utf-8")
    response.headers["Content-Disposition"] = f'attachment; filename="soliracer-{filename}"'
    return response
