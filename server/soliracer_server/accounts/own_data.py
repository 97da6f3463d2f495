"""All that is stored of a player: each table with a column `player`, so that none is forgotten."""

from typing import Any

from soliracer_client.protocol import replies, requests

from ..core.peer import Peer, encode
from ..core.refusal import Refusal
from ..core.site import Site
from ..races.game import timed_moves
from ..races.store import attempts

ROWS_AT_ONCE = 200
GAMES_AT_ONCE = 50
BYTES_AT_ONCE = 200_000

Rows = list[dict[str, Any]]


async def own_data(site: Site, peer: Peer, request: requests.GetOwnData) -> replies.OwnData:
    passing = {table for feature in site.features for table in feature.schema.transient}
    tables = [table for table in await site.db.tables_with("player") if table not in passing]
    parts, part = ["players", *tables, "moves"], request.part.strip().lower()
    if part not in parts:
        raise Refusal(
            "not_found", "no_such_part", "The parts of your data are {parts}.", parts=parts
        )
    if part == "moves":
        rows, more = await _games(site, peer.player.id, request.offset)
    else:
        rows, more = await _rows(site, part, peer.player.id, request.offset)
    return replies.OwnData(parts=parts, part=part, rows=rows, more=more)


async def _rows(site: Site, table: str, player: str, offset: int) -> tuple[Rows, bool]:
    secret = {each for feature in site.features for each in feature.schema.secret_columns}
    names = [name for name in await site.db.columns_of(table) if f"{table}.{name}" not in secret]
    listed = ", ".join(f'"{name}"' for name in names)
    sql = f"""SELECT {listed} FROM {table} WHERE {"id" if table == "players" else "player"} = $1
        ORDER BY {listed} LIMIT {ROWS_AT_ONCE + 1} OFFSET $2"""
    found = await site.db.fetch(tuple[Any, ...], sql, player, offset)
    rows: Rows = []
    size = 0
    for values in found[:ROWS_AT_ONCE]:
        rows.append(dict(zip(names, values, strict=True)))
        if (size := size + len(encode(rows[-1]))) > BYTES_AT_ONCE:
            break
    return rows, len(rows) < len(found)


async def _games(site: Site, player: str, offset: int) -> tuple[Rows, bool]:
    found = await attempts.games_of(site.db, player, offset, GAMES_AT_ONCE + 1)
    rows: Rows = []
    size = 0
    for attempt, race, game in found[:GAMES_AT_ONCE]:
        timed = list(timed_moves(await attempts.log(site.db, attempt)))
        moves, times = [move for move, _ in timed], [elapsed_ms for _, elapsed_ms in timed]
        rows.append({"race": race, "game": game, "moves": moves, "elapsed_ms": times})
        if (size := size + len(encode(rows[-1]))) > BYTES_AT_ONCE:
            break
    return rows, len(rows) < len(found)
