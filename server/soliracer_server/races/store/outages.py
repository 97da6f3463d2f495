"""The pulse that servers keep while a clock runs, and the gaps in it."""

from operator import attrgetter
from typing import NamedTuple

from ...db.database import Reader, Transaction, fetch_one, fetch_texts
from ...db.rows import Row
from .races import SELECT_RACES
from .rows import RaceRow

# No race lasts longer.
KEPT_MS = 32 * 24 * 3600 * 1000

_CLOCKS = ("starts_at", "closes_at", "due_at", "stood_ms", "resumed_at", "rated", "unrated_by")
_RUNNING = """FROM races r WHERE due_at IS NOT NULL AND starts_at IS NOT NULL AND (mode = 'live'
    OR EXISTS (SELECT 1 FROM attempts WHERE race = r.code AND status = 'playing'))"""


class Outage(Row, kw_only=True):
    began_at: int
    ended_at: int


class Delay(NamedTuple):
    """Of the attempts whose clocks ran at `playing_at`; if that is 0, of all that have begun."""

    race: str
    revision: int
    by_ms: int
    latest_end: int
    playing_at: int


async def pulse_if_needed(db: Reader) -> tuple[int, int] | None:
    """As `lock_pulse`, or None if no clock runs."""
    sql = f"""SELECT coalesce(max(beat_at), 0), coalesce(max(resumed_at), 0),
        EXISTS (SELECT 1 {_RUNNING}) FROM pulse"""
    [(beat_at, resumed_at, is_needed)] = await db.fetch(tuple[int, int, bool], sql)
    return (beat_at, resumed_at) if is_needed else None


async def clocks_began(db: Reader) -> int | None:
    """No clock that runs now, a countdown included, began before this."""
    sql = f"SELECT min(starts_at - countdown_s * 1000) {_RUNNING}"
    [(began_at,)] = await db.fetch(tuple[int | None], sql)
    return began_at


async def lock_pulse(tx: Transaction, now: int) -> tuple[int, int]:
    """When any server last beat, and when the last outage ended."""
    sql = f"SELECT beat_at, resumed_at FROM pulse {tx.for_update}"
    while (pulse := await fetch_one(tx, tuple[int, int], sql)) is None:
        await tx.execute("INSERT INTO pulse VALUES (1, $1, 0) ON CONFLICT DO NOTHING", now)
    return pulse


async def set_pulse(tx: Transaction, beat_at: int, resumed_at: int) -> None:
    await tx.execute("UPDATE pulse SET beat_at = $1, resumed_at = $2", beat_at, resumed_at)


async def add(tx: Transaction, began_at: int, ended_at: int) -> None:
    await tx.execute("DELETE FROM outages WHERE ended_at < $1", began_at - KEPT_MS)
    await tx.execute("INSERT INTO outages VALUES ($1, $2)", began_at, ended_at)


async def since(db: Reader, time: int) -> list[Outage]:
    sql = "SELECT began_at, ended_at FROM outages WHERE ended_at > $1 ORDER BY ended_at"
    return await db.fetch(Outage, sql, time)


async def lock_owed_races(tx: Transaction, resumed_at: int, limit: int) -> list[RaceRow]:
    sql = f"""{SELECT_RACES} WHERE due_at IS NOT NULL AND resumed_at < $1
        ORDER BY due_at LIMIT $2 {tx.for_update}"""
    return await tx.fetch(RaceRow, sql, resumed_at, limit)


async def in_play(db: Reader, codes: list[str]) -> set[str]:
    sql = f"""SELECT code FROM races r WHERE code {db.one_of("$1")}
        AND EXISTS (SELECT 1 FROM attempts WHERE race = r.code AND status = 'playing')"""
    return set(await fetch_texts(db, sql, codes))


async def delay_attempts(tx: Transaction, delays: list[Delay]) -> None:
    sql = f"""UPDATE attempts SET revision = $2, started_at = started_at + $3,
            stood_ms = stood_ms + $3,
            ends_at = CASE WHEN ends_at + $3 < $4 THEN ends_at + $3 ELSE $4 END
        WHERE id IN (SELECT id FROM attempts WHERE race = $1 AND ends_at > $5
            AND (status = 'playing' OR $5 = 0) ORDER BY id {tx.for_update})"""
    await tx.execute_many(sql, delays)


async def save_clocks(tx: Transaction, races: list[RaceRow]) -> None:
    changes = ", ".join(f"{name} = ${place}" for place, name in enumerate(_CLOCKS, start=2))
    sql = f"UPDATE races SET revision = revision + 1, {changes} WHERE code = $1"
    await tx.execute_many(sql, list(map(attrgetter("code", *_CLOCKS), races)))
