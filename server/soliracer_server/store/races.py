"""Finding races. Changing one is `race_edit`."""

from collections.abc import Iterable

from .database import Reader, fetch_count, fetch_one, fetch_texts
from .rows import RaceRow, columns

_SELECT = f"SELECT {columns(RaceRow, 'r.')} FROM races r"


async def get(db: Reader, code: str, *, lock: bool = False) -> RaceRow | None:
    sql = f"{_SELECT} WHERE code = $1{' FOR UPDATE' if lock else ''}"
    return await fetch_one(db, RaceRow, sql, code)


async def with_key(db: Reader, creator: str, key: str | None) -> RaceRow | None:
    sql = f"{_SELECT} WHERE creator = $1 AND create_key = $2"
    return await fetch_one(db, RaceRow, sql, creator, key) if key else None


async def of_day(db: Reader, league: str, day: str) -> RaceRow | None:
    return await fetch_one(db, RaceRow, f"{_SELECT} WHERE league = $1 AND day = $2", league, day)


async def revisions(db: Reader, codes: Iterable[str]) -> dict[str, int]:
    sql = "SELECT code, revision FROM races WHERE code = ANY($1)"
    return dict(await db.fetch(tuple[str, int], sql, list(codes)))


async def due(db: Reader, now: int, limit: int) -> list[str]:
    sql = "SELECT code FROM races WHERE due_at <= $1 ORDER BY due_at LIMIT $2"
    return await fetch_texts(db, sql, now, limit)


async def played_out(db: Reader) -> list[str]:
    """Live races that still run although every attempt has ended."""
    return await fetch_texts(
        db,
        """SELECT code FROM races r
        WHERE due_at IS NOT NULL AND mode = 'live' AND state = 'running'
        AND NOT EXISTS (SELECT 1 FROM attempts WHERE race = r.code AND status = 'playing')""",
    )


async def count_hosted(db: Reader, host: str) -> int:
    sql = "SELECT count(*) FROM races WHERE host = $1 AND due_at IS NOT NULL"
    return await fetch_count(db, sql, host)


async def listed(db: Reader, limit: int) -> list[RaceRow]:
    sql = f"""{_SELECT} WHERE due_at IS NOT NULL AND listed AND host IS NOT NULL
        AND (mode = 'open' OR state = 'waiting') ORDER BY created_at DESC LIMIT $1"""
    return await db.fetch(RaceRow, sql, limit)


async def entered_by(db: Reader, player: str, offset: int, limit: int) -> list[RaceRow]:
    """Newest first, without expired lobbies or the races of leagues that the player is out of."""
    sql = f"""{_SELECT} JOIN attempts a ON a.race = r.code
        WHERE a.player = $1 AND a.removed IS NULL AND coalesce(r.ended_by, '') <> 'expiry'
        AND (NOT r.private OR r.league IN (
            SELECT league FROM members WHERE player = $1 AND membership = 'member'))
        ORDER BY a.id DESC LIMIT $3 OFFSET $2"""
    return await db.fetch(RaceRow, sql, player, offset, limit)


async def codes_entered_by(db: Reader, player: str, closed_since: int) -> list[str]:
    sql = """SELECT code FROM attempts a JOIN races r ON r.code = a.race
        WHERE a.player = $1 AND (r.finished_at IS NULL OR r.finished_at >= $2)"""
    return await fetch_texts(db, sql, player, closed_since)


async def archive(db: Reader, league: str, offset: int, limit: int) -> list[RaceRow]:
    sql = f"""{_SELECT} WHERE league = $1 AND state = 'finished'
        ORDER BY day DESC LIMIT $3 OFFSET $2"""
    return await db.fetch(RaceRow, sql, league, offset, limit)


async def unfinished_in(db: Reader, league: str) -> list[str]:
    sql = "SELECT code FROM races WHERE league = $1 AND due_at IS NOT NULL"
    return await fetch_texts(db, sql, league)
