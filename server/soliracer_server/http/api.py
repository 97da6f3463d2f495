"""The routes under /api."""

import io
import re
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import cache
from typing import NamedTuple, TypeVar, get_args

import msgspec
import segno
from websockets import Response

from soliracer_client.protocol import asyncapi
from soliracer_client.protocol.common import Division
from soliracer_client.protocol.replies import SeasonRow, Standing

from ..actions import results
from ..actions.access import Visitor, find_league, find_room
from ..refusal import Refusal
from ..site import Site
from ..turns import in_turns, joined, json_with_rows
from .games import games_json
from .responses import JSON, respond
from .spreadsheet import BOM, csv_lines

T = TypeVar("T")

ROWS_AT_ONCE = 50
QR_TEXT_BYTES = 300


class Call(NamedTuple):
    site: Site
    who: Visitor
    query: Mapping[str, str]

    def choice(self, name: str, choices: Sequence[T]) -> T:
        """The first choice is the default."""
        given = self.query.get(name, str(choices[0])).strip().lower()
        for choice in choices:
            if choice == given:
                return choice
        raise Refusal("bad_message", f"The {name} is one of {', '.join(map(str, choices))}.")


async def _games(call: Call) -> Response:
    return respond(games_json(), JSON)


@cache
def _asyncapi_json() -> bytes:
    return msgspec.json.encode(asyncapi.document())


async def _asyncapi(call: Call) -> Response:
    return respond(_asyncapi_json(), JSON)


async def _qr(call: Call) -> Response:
    text = call.query.get("text", "")
    if not 1 <= len(text.encode()) <= QR_TEXT_BYTES:
        raise Refusal("bad_message", f"Give a text of 1 to {QR_TEXT_BYTES} bytes.")
    image = io.BytesIO()
    # A fixed mask: trying all eight would hold up the event loop for several milliseconds.
    segno.make_qr(text, error="m", mask=2).save(image, kind="svg", scale=6, light="#fff")
    return respond(image.getvalue(), "image/svg+xml")


async def _record(call: Call, code: str) -> Response:
    page = call.query.get("page", "1").strip()
    if not re.fullmatch(r"[1-9][0-9]{0,5}", page):
        raise Refusal("bad_message", "The page is a whole number from 1.")
    room = await find_room(call.site, call.who, code)
    record = await results.record_json(call.site, room, int(page), call.query.get("player"))
    return respond(record, JSON)


async def _table(call: Call, code: str, extension: str) -> Response:
    division: Division = call.choice("division", get_args(Division))
    room = await find_room(call.site, call.who, code)
    if room.is_hidden_from(call.who.player):
        raise Refusal("not_allowed", "This league is blind: its table is hidden until the close.")
    race = room.race
    heading = {
        "race": race.code,
        "game": race.game,
        "league": race.league,
        "day": race.day,
        "state": race.state,
        "division": division,
    }
    return await _export(
        f"{race.day or race.code}-table.{extension}",
        heading,
        Standing,
        *room.table.snapshot(division),
    )


async def _season(call: Call, league_id: str, extension: str) -> Response:
    division = call.choice("division", ("humans", "bots"))
    league = await find_league(call.site, call.who, league_id)
    bots = division == "bots"
    month, days, lines = await results.season(call.site, league, call.query.get("month"), bots)
    heading = {"league": league.id, "month": month, "division": division, "days": days}
    return await _export(
        f"{month}-season.{extension}",
        heading,
        SeasonRow,
        lines,
        lambda line: results.season_row(line, bots),
    )


async def _export(
    filename: str,
    heading: Mapping[str, object],
    row_type: type[msgspec.Struct],
    items: Sequence[T],
    to_row: Callable[[T], msgspec.Struct],
) -> Response:
    """A whole table as JSON or CSV, built a little at a time so that no move waits for it."""
    as_csv = filename.endswith(".csv")
    parts = []
    async for start in in_turns(range(0, len(items), ROWS_AT_ONCE)):
        rows = [to_row(item) for item in items[start : start + ROWS_AT_ONCE]]
        if as_csv:
            parts.append(csv_lines(map(msgspec.structs.astuple, rows)))
        else:
            parts.append(msgspec.json.encode(rows)[1:-1])
    if not as_csv:
        head = {**heading, "player_count": len(items), "standings": []}
        return respond(await json_with_rows(head, parts), JSON)
    header = ",".join(row_type.__struct_fields__).encode() + b"\r\n"
    response = respond(await joined(BOM, header, *parts), "text/csv; charset=utf-8")
    response.headers["Content-Disposition"] = f'attachment; filename="soliracer-{filename}"'
    return response


ROUTES: Mapping[str, Callable[..., Awaitable[Response]]] = {
    r"/api/games": _games,
    r"/api/asyncapi\.json": _asyncapi,
    r"/api/qr\.svg": _qr,
    r"/api/races/([^/]+)/record": _record,
    r"/api/races/([^/]+)/table\.(json|csv)": _table,
    r"/api/leagues/([^/]+)/season\.(json|csv)": _season,
}
