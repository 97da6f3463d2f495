"""Finding the seats that the server plays."""

from ..db.database import Reader

# CROSS JOIN makes SQLite start from the few unfinished races, not from all of history.
_HOUSE_BOTS = """FROM races r CROSS JOIN attempts a
    WHERE r.due_at IS NOT NULL AND a.race = r.code AND a.house IS NOT NULL AND a.removed IS NULL"""


async def playing_house_bots(db: Reader) -> list[tuple[str, str]]:
    """The race and player of each."""
    sql = f"SELECT a.race, a.player {_HOUSE_BOTS} AND a.status = 'playing'"
    return await db.fetch(tuple[str, str], sql)


async def count_house_bots(db: Reader, host: str | None) -> tuple[int, int]:
    """How many are in unfinished races: in those that have started, and in those of `host`."""
    sql = f"""SELECT count(r.starts_at), count(*) FILTER (WHERE r.host = $1) {_HOUSE_BOTS}"""
    [counts] = await db.fetch(tuple[int, int], sql, host)
    return counts
