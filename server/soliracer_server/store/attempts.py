"""Reading attempts and their moves."""

from collections.abc import AsyncIterator, Iterable

from .database import Reader, fetch_count, fetch_one
from .rows import Attempt, LoggedStep, RaceRow, columns

CHUNK = 1000

_SELECT = (
    f"SELECT {columns(Attempt, 'a.').replace('a.name', 'p.name')} "
    "FROM attempts a JOIN players p ON p.id = a.player"
)
# Spelled as in the index of ended attempts, or SQLite would not use it.
_RANKED = "a.race = $1 AND a.removed IS NULL AND a.status <> 'waiting' AND a.status <> 'playing'"
# CROSS JOIN makes SQLite start from the few unfinished races, not from all of history.
_HOUSE_BOTS = """FROM races r CROSS JOIN attempts a
    WHERE r.due_at IS NOT NULL AND a.race = r.code AND a.house IS NOT NULL AND a.removed IS NULL"""


def _tiebreak_column(race: RaceRow) -> str:
    return "score_ms" if race.tiebreak == "time" else "score_seq"


async def get(db: Reader, race: str, player: str) -> Attempt | None:
    sql = f"{_SELECT} WHERE a.race = $1 AND a.player = $2"
    return await fetch_one(db, Attempt, sql, race, player)


async def with_ids(db: Reader, ids: list[int]) -> AsyncIterator[list[Attempt]]:
    for start in range(0, len(ids), CHUNK):
        yield await db.fetch(Attempt, f"{_SELECT} WHERE a.id = ANY($1)", ids[start : start + CHUNK])


async def moved_past(db: Reader, seqs: dict[int, int]) -> AsyncIterator[list[Attempt]]:
    """Those of these attempts whose `seq` is higher. Few are, so only their rows are read whole."""
    ids, sql = list(seqs), "SELECT id, seq FROM attempts WHERE id = ANY($1)"
    for start in range(0, len(ids), CHUNK):
        stored = await db.fetch(tuple[int, int], sql, ids[start : start + CHUNK])
        async for chunk in with_ids(
            db, [attempt for attempt, seq in stored if seq > seqs[attempt]]
        ):
            yield chunk


async def ids_best_first(db: Reader, race: RaceRow) -> list[int]:
    sql = f"""SELECT id FROM attempts WHERE race = $1
        ORDER BY status = 'waiting', score DESC, {_tiebreak_column(race)}, id"""
    return [attempt for (attempt,) in await db.fetch(tuple[int], sql, race.code)]


async def changed_since(db: Reader, race: str, revision: int) -> AsyncIterator[list[Attempt]]:
    """The attempts that anything but a move has changed, in chunks that keep the loop free."""
    sql = f"""{_SELECT} WHERE a.race = $1 AND (a.revision, a.id) > ($2, $3)
        ORDER BY a.revision, a.id LIMIT {CHUNK}"""
    after = (revision + 1, 0)
    while chunk := await db.fetch(Attempt, sql, race, *after):
        after = (chunk[-1].revision, chunk[-1].id)
        yield chunk
        if len(chunk) < CHUNK:
            return


async def next_host(db: Reader, race: str, leaving: str) -> str | None:
    """The longest-standing player, of those who have not ended, preferring people to bots."""
    sql = """SELECT player FROM attempts
        WHERE race = $1 AND player <> $2 AND removed IS NULL AND house IS NULL
        AND status IN ('waiting', 'playing') ORDER BY bot, id LIMIT 1"""
    found = await fetch_one(db, tuple[str], sql, race, leaving)
    return found[0] if found else None


async def next_deadline(db: Reader, race: str) -> int | None:
    """When the next attempt times out; None if nobody is playing."""
    sql = "SELECT min(ends_at) FROM attempts WHERE race = $1 AND status = 'playing'"
    [(ends_at,)] = await db.fetch(tuple[int | None], sql, race)
    return ends_at


async def last_activity(db: Reader, race: str) -> int:
    sql = """SELECT coalesce(max(started_at + elapsed_ms), 0) FROM attempts
        WHERE race = $1 AND status = 'playing'"""
    return await fetch_count(db, sql, race)


async def house_bots_in(db: Reader, race: str) -> list[Attempt]:
    sql = f"{_SELECT} WHERE a.race = $1 AND a.house IS NOT NULL AND a.removed IS NULL ORDER BY a.id"
    return await db.fetch(Attempt, sql, race)


async def playing_house_bots(db: Reader) -> list[tuple[str, str]]:
    """The race and player of each."""
    sql = f"SELECT a.race, a.player {_HOUSE_BOTS} AND a.status = 'playing'"
    return await db.fetch(tuple[str, str], sql)


async def count_house_bots(db: Reader, host: str | None) -> tuple[int, int]:
    """How many are in unfinished races: in those that have started, and in those of `host`."""
    sql = f"""SELECT count(r.starts_at), count(*) FILTER (WHERE r.host = $1) {_HOUSE_BOTS}"""
    [counts] = await db.fetch(tuple[int, int], sql, host)
    return counts


async def leader(db: Reader, race: RaceRow) -> Attempt | None:
    sql = f"""{_SELECT} WHERE a.id = (SELECT a.id FROM attempts a WHERE {_RANKED}
        ORDER BY a.score DESC, a.{_tiebreak_column(race)}, a.id LIMIT 1)"""
    return await fetch_one(db, Attempt, sql, race.code)


async def ranks_of(db: Reader, race: RaceRow, attempt: Attempt) -> tuple[int, int]:
    """The overall rank and the rank in the division, for a finished race that is not in memory."""
    column = _tiebreak_column(race)
    sql = f"""SELECT 1 + count(*), 1 + count(*) FILTER (WHERE a.bot = $4) FROM attempts a
        WHERE {_RANKED} AND a.score >= $2 AND (a.score > $2 OR a.{column} < $3)"""
    tiebreak = getattr(attempt, column)
    [ranks] = await db.fetch(tuple[int, int], sql, race.code, attempt.score, tiebreak, attempt.bot)
    return ranks


async def logs(db: Reader, ids: Iterable[int], from_seq: int = 0) -> dict[int, list[LoggedStep]]:
    """Each attempt's steps, from the one that holds the move at `from_seq` to the last."""
    found: dict[int, list[LoggedStep]] = {attempt: [] for attempt in ids}
    step = columns(LoggedStep, "s.")
    sql = f"""WITH RECURSIVE chain AS (
            SELECT {step}, s.previous
            FROM attempts a JOIN steps s ON s.id = a.last_step WHERE a.id = ANY($1)
            UNION ALL
            SELECT {step}, s.previous
            FROM chain c JOIN steps s ON s.id = c.previous WHERE c.from_seq > $2
        )
        SELECT {columns(LoggedStep)} FROM chain ORDER BY from_seq"""
    for logged in await db.fetch(LoggedStep, sql, list(found), from_seq):
        found[logged.attempt].append(logged)
    return found


async def log(db: Reader, attempt: int, from_seq: int = 0) -> list[LoggedStep]:
    return (await logs(db, [attempt], from_seq))[attempt]
