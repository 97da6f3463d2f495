"""A cup's table and its record, as downloads."""

from collections.abc import AsyncIterator

import msgspec
from starlette.responses import Response

from soliracer_client.protocol.replies import CupStanding
from soliracer_engine import commitment

from ..core.refusal import Refusal
from ..core.site import Site
from ..net.calls import Call
from ..net.responses import JSON, respond
from ..net.spreadsheet import BOM, csv_download, csv_lines, export_table
from ..races.access import open_room
from ..races.store import races
from ..results.records import Records
from ..workers.turns import in_turns, joined, json_with_rows
from . import limits
from .access import find_cup
from .tables import Snapshot, Snapshots
from .verifying import CupRecord, RecordedEntrant, RecordedRound

_COLUMNS = ("rank", "player", "name", "bot", "points", "out", "left")


async def _snapshot(call: Call, cup_id: str) -> Snapshot:
    return await call.site.get(Snapshots).of(await find_cup(call.site, call.who, cup_id))


async def table_json(call: Call, cup_id: str) -> Response:
    snapshot = await _snapshot(call, cup_id)
    shown = snapshot.message("", 0)
    names = ("cup", "name", "game", "games", "format", "state", "starts_at", "rounds", "races")
    heading = {name: getattr(shown, name) for name in names}
    return await export_table("table.json", heading, CupStanding, snapshot.standings, lambda r: r)


async def table_csv(call: Call, cup_id: str) -> Response:
    snapshot = await _snapshot(call, cup_id)
    rounds = [f"round_{number}" for number in range(1, len(snapshot.results) + 1)]
    lines = [
        csv_lines([[*(getattr(row, name) for name in _COLUMNS), *row.round_points]])
        async for row in in_turns(snapshot.standings)
    ]
    header = ",".join([*_COLUMNS, *rounds]).encode() + b"\r\n"
    return csv_download(f"cup-{snapshot.cup.id}.csv", await joined(BOM, header, *lines))


async def record(call: Call, cup_id: str) -> Response:
    snapshot = await _snapshot(call, cup_id)
    cup = snapshot.cup
    if cup.state != "finished":
        raise Refusal(
            "not_allowed", "cup_not_finished", "A cup has no record until it has finished."
        )
    head = CupRecord[None](
        cup_record=1,
        cup=cup.id,
        name=cup.name,
        game=cup.game,
        games=cup.games,
        options=cup.options,
        format=cup.format,
        rounds=cup.rounds,
        time_limit_s=cup.time_limit_s,
        starts_at=cup.starts_at,
        entrants=[
            msgspec.convert(each, RecordedEntrant, from_attributes=True)
            for each in snapshot.entrants.values()
        ],
        standings=snapshot.standings,
        races=[],
    )
    rounds = [each async for each in _rounds(call.site, snapshot)]
    return respond(await json_with_rows(head, rounds), JSON)


async def _rounds(site: Site, snapshot: Snapshot) -> AsyncIterator[bytes]:
    room_left = limits.CUP_RECORD_MIB * 2**20
    for code, result in snapshot.results.items():
        race = await races.get(site.db, code)
        assert race is not None
        played = b""
        if room_left > 0:
            # A round's players fit on one page of a record.
            played = await site.get(Records).page(await open_room(site, race), 1, None)
            room_left -= len(played)
        yield msgspec.json.encode(
            RecordedRound(
                race=code,
                commitment=commitment(race.seed),
                absent=result.absent,
                record=msgspec.Raw(played) if room_left > 0 else None,
            )
        )
