"""Finding a league's races."""

from ...db.database import Reader, fetch_count, fetch_one, fetch_texts
from ...db.rows import Row
from .races import SELECT_RACES
from .rows import RaceRow

_DAILIES = "r.league = $1 AND r.day IS NOT NULL"


class Entry(Row, kw_only=True):
    day: str
    race: str
    player: str
    started_at: int | None
    voided: bool


async def last_daily(db: Reader, league: str) -> RaceRow | None:
    sql = f"{SELECT_RACES} WHERE {_DAILIES} ORDER BY day DESC LIMIT 1"
    return await fetch_one(db, RaceRow, sql, league)


async def finished_dailies(db: Reader, league: str, offset: int, limit: int) -> list[RaceRow]:
    sql = f"""{SELECT_RACES} WHERE {_DAILIES} AND state = 'finished'
        ORDER BY day DESC LIMIT $3 OFFSET $2"""
    return await db.fetch(RaceRow, sql, league, offset, limit)


async def finished_days(db: Reader, league: str, month: str) -> dict[str, int]:
    """The code and revision of each finished daily of a month."""
    sql = """SELECT code, revision FROM races
        WHERE league = $1 AND day BETWEEN $2 AND $3 AND state = 'finished' ORDER BY day"""
    return dict(await db.fetch(tuple[str, int], sql, league, f"{month}-01", f"{month}-31"))


async def days(db: Reader, league: str) -> list[tuple[str, str]]:
    """The day and code of each daily, in order."""
    sql = f"SELECT day, code FROM races r WHERE {_DAILIES} ORDER BY day"
    return await db.fetch(tuple[str, str], sql, league)


async def entries(db: Reader, league: str, players: list[str]) -> list[Entry]:
    """Those that have spent their day, by starting or by a void, in order of days."""
    sql = f"""SELECT r.day, r.code, a.player, a.started_at, coalesce(a.removed, '') = 'voided'
        FROM races r CROSS JOIN attempts a
        WHERE {_DAILIES} AND a.race = r.code AND a.player {db.one_of("$2")}
        AND (a.status <> 'waiting' OR a.removed = 'voided') ORDER BY r.day"""
    return await db.fetch(Entry, sql, league, players)


async def unfinished_in(db: Reader, league: str) -> list[str]:
    sql = "SELECT code FROM races WHERE league = $1 AND due_at IS NOT NULL ORDER BY code"
    return await fetch_texts(db, sql, league)


async def has_entered(db: Reader, league: str, player: str) -> bool:
    sql = """SELECT count(*) FROM races r CROSS JOIN attempts a
        WHERE r.league = $1 AND a.race = r.code AND a.player = $2"""
    return await fetch_count(db, sql, league, player) > 0


async def leagues_played(db: Reader, player: str) -> list[str]:
    """Those with a finished daily that the player entered."""
    sql = """SELECT DISTINCT r.league FROM attempts a CROSS JOIN races r
        WHERE a.player = $1 AND r.code = a.race AND r.kind = 'daily' AND r.state = 'finished'"""
    return await fetch_texts(db, sql, player)
