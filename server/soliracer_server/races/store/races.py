"""Finding races. Changing one is `edit`."""

from collections.abc import Iterable

from ...core.presence import ONLINE
from ...db.database import Reader, fetch_count, fetch_one, fetch_texts
from ...db.rows import columns
from ..schema import ON_THE_LIST, OPEN_RELAXED
from .rows import RaceRow

SELECT_RACES = f"SELECT {columns(RaceRow, 'r.')} FROM races r"


async def get(db: Reader, code: str, *, lock: bool = False) -> RaceRow | None:
    sql = f"{SELECT_RACES} WHERE code = $1 {db.for_update if lock else ''}"
    return await fetch_one(db, RaceRow, sql, code)


async def with_codes(db: Reader, codes: list[str]) -> dict[str, RaceRow]:
    sql = f"{SELECT_RACES} WHERE code {db.one_of('$1')}"
    return {race.code: race for race in await db.fetch(RaceRow, sql, codes)}


async def with_key(db: Reader, creator: str, key: str | None) -> RaceRow | None:
    sql = f"{SELECT_RACES} WHERE creator = $1 AND create_key = $2"
    return await fetch_one(db, RaceRow, sql, creator, key) if key else None


async def revisions(db: Reader, codes: Iterable[str]) -> dict[str, int]:
    sql = f"SELECT code, revision FROM races WHERE code {db.one_of('$1')}"
    return dict(await db.fetch(tuple[str, int], sql, list(codes)))


async def due(db: Reader, now: int, limit: int) -> list[str]:
    sql = "SELECT code FROM races WHERE due_at <= $1 ORDER BY due_at LIMIT $2"
    return await fetch_texts(db, sql, now, limit)


async def next_due(db: Reader) -> int | None:
    [(at,)] = await db.fetch(
        tuple[int | None], "SELECT min(due_at) FROM races WHERE due_at IS NOT NULL"
    )
    return at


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


async def open_relaxed(db: Reader, player: str) -> list[RaceRow]:
    """Newest first."""
    sql = f"{SELECT_RACES} WHERE host = $1 AND {OPEN_RELAXED} ORDER BY created_at DESC, code"
    return await db.fetch(RaceRow, sql, player)


async def lapsed_relaxed(db: Reader, now: int, limit: int) -> list[str]:
    sql = f"SELECT code FROM races WHERE {OPEN_RELAXED} AND closes_at <= $1 LIMIT $2"
    return await fetch_texts(db, sql, now, limit)


async def chain_up_to(db: Reader, race: RaceRow, limit: int) -> list[RaceRow]:
    """The last races of its chain that were played out by two or more, newest first."""
    played = "created_at <= $2 AND state = 'finished' AND ended_by <> 'expiry' AND player_count > 1"
    first, found = race.chain or race.code, []
    for column in ("chain", "code"):
        sql = f"{SELECT_RACES} WHERE {column} = $1 AND {played} ORDER BY created_at DESC LIMIT $3"
        found += await db.fetch(RaceRow, sql, first, race.created_at, limit)
    return found[:limit]


async def listed_by(db: Reader, host: str) -> list[RaceRow]:
    sql = f"{SELECT_RACES} WHERE host = $1 AND due_at IS NOT NULL AND listed"
    return await db.fetch(RaceRow, sql, host)


async def listed(db: Reader, limit: int, new_since: int) -> list[RaceRow]:
    """A lobby needs somebody online, unless it is too new for every server to know who is."""
    sql = f"""{SELECT_RACES} WHERE {ON_THE_LIST} AND host IS NOT NULL
        AND kind <> 'relaxed' AND (mode = 'open' OR created_at > $2 OR EXISTS (
            SELECT 1 FROM {ONLINE} p WHERE p.topic = r.code AND (p.player = r.host OR EXISTS (
                SELECT 1 FROM attempts a
                WHERE a.player = p.player AND a.race = r.code AND a.removed IS NULL))))
        ORDER BY created_at DESC LIMIT $1"""
    return await db.fetch(RaceRow, sql, limit, new_since)


async def entered_by(db: Reader, player: str, offset: int, limit: int) -> list[RaceRow]:
    """Newest first, without expired lobbies."""
    sql = f"""{SELECT_RACES} JOIN attempts a ON a.race = r.code
        WHERE a.player = $1 AND a.removed IS NULL AND coalesce(r.ended_by, '') <> 'expiry'
        ORDER BY a.id DESC LIMIT $3 OFFSET $2"""
    return await db.fetch(RaceRow, sql, player, offset, limit)


async def unfinished_of(db: Reader, player: str) -> list[str]:
    """Those that the player hosts or has entered."""
    sql = """SELECT code FROM races r WHERE due_at IS NOT NULL AND (host = $1
        OR EXISTS (SELECT 1 FROM attempts WHERE player = $1 AND race = r.code))"""
    relaxed = [race.code for race in await open_relaxed(db, player)]
    return await fetch_texts(db, sql, player) + relaxed


async def named_among(db: Reader, players: list[str]) -> list[str]:
    """Those who opened a race, unless its lobby expired. Any other host has an entry."""
    sql = f"""SELECT DISTINCT creator FROM races
        WHERE creator {db.one_of("$1")} AND coalesce(ended_by, '') <> 'expiry'"""
    return await fetch_texts(db, sql, players)
