"""The GET routes of races, of the protocol's description, and of QR codes."""

import io
import re
from functools import cache
from typing import Literal, get_args

import msgspec
from msgspec import UNSET, UnsetType
from msgspec.structs import asdict
from starlette.responses import Response

from soliracer_client.protocol.common import Division, HouseLevel
from soliracer_client.protocol.replies import Standing

from ..core.refusal import Refusal
from ..net.calls import Call
from ..net.responses import JSON, respond
from ..net.spreadsheet import export_table
from ..races.access import find_room
from .records import Records

QR_TEXT_BYTES = 300


class _CsvRow(Standing, kw_only=True):
    """A CSV has a column for each field that a row must have."""

    house_level: HouseLevel | UnsetType
    second_look: Literal[True] | UnsetType


@cache
def _asyncapi_json() -> bytes:
    from soliracer_client.protocol import asyncapi

    return msgspec.json.encode(asyncapi.document())


async def asyncapi_document(call: Call) -> Response:
    return respond(_asyncapi_json(), JSON)


async def qr(call: Call) -> Response:
    import segno

    text = call.query.get("text", "")
    if not 1 <= len(text.encode()) <= QR_TEXT_BYTES:
        raise Refusal(
            "bad_message", "bad_qr_text", "Give a text of 1 to {most} bytes.", most=QR_TEXT_BYTES
        )
    image = io.BytesIO()
    # A fixed mask: trying all eight would hold up the event loop for several milliseconds.
    segno.make_qr(text, error="m", mask=2).save(image, kind="svg", scale=6, light="#fff")
    return respond(image.getvalue(), "image/svg+xml")


async def record(call: Call, code: str) -> Response:
    page = call.query.get("page", "1").strip()
    if not re.fullmatch(r"[1-9][0-9]{0,5}", page):
        raise Refusal("bad_message", "bad_page_number", "The page is a whole number from 1.")
    room = await find_room(call.site, call.who, code)
    records = call.site.get(Records)
    return respond(await records.page(room, int(page), call.query.get("player")), JSON)


async def table(extension: str, call: Call, code: str) -> Response:
    division: Division = call.choice("division", get_args(Division))
    room = await find_room(call.site, call.who, code)
    if room.is_hidden_from(call.who.player):
        raise Refusal(
            "not_allowed",
            "table_hidden",
            "This league is blind: its table is hidden until the close.",
        )
    race = room.race
    heading = {
        "race": race.code,
        "game": race.game,
        "league": race.league,
        "day": race.day,
        "state": race.state,
        "division": division,
    }
    places, row_at = room.leaderboard.snapshot(division)
    return await export_table(
        f"{race.day or race.code}-table.{extension}",
        heading,
        _CsvRow,
        places,
        (lambda place: _csv_row(row_at(place))) if extension == "csv" else row_at,
    )


def _csv_row(row: Standing) -> _CsvRow:
    fields = {name: None if value is UNSET else value for name, value in asdict(row).items()}
    return _CsvRow(**fields)  # type: ignore[arg-type]
