"""The pulse that servers keep while a clock runs, and the gaps in it."""

from ...db.database import Reader, Transaction, fetch_one
from ...db.rows import Row

# No race lasts longer.
KEPT_MS = 32 * 24 * 3600 * 1000

_RUNNING = """FROM races r WHERE due_at IS NOT NULL AND starts_at IS NOT NULL AND (mode = 'live'
    OR EXISTS (SELECT 1 FROM attempts WHERE race = r.code AND status = 'playing'))"""


class Outage(Row, kw_only=True):
    began_at: int
    ended_at: int


async def any_clock_runs(db: Reader) -> bool:
    return await fetch_one(db, tuple[int], f"SELECT 1 {_RUNNING} LIMIT 1") is not None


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
