"""Reading attempts and their moves."""

from collections.abc import AsyncIterator, Iterable

from ...db.database import Reader, Transaction, fetch_count, fetch_one
from ...db.rows import columns
from .rows import Attempt, LoggedStep, RaceRow

CHUNK = 1000

_SELECT = (
    f"SELECT {columns(Attempt, 'a.').replace('a.name', 'p.name')} "
    "FROM attempts a JOIN players p ON p.id = a.player"
)
# Spelled as in the index of ended attempts, or SQLite would not use it.
_RANKED = "a.race = $1 AND a.removed IS NULL AND a.status <> 'waiting' AND a.status <> 'playing'"


def _tiebreak_column(race: RaceRow) -> str:
    return "score_ms" if race.tiebreak == "time" else "score_seq"


async def get(db: Reader, race: str, player: str) -> Attempt | None:
    sql = f"{_SELECT} WHERE a.race = $1 AND a.player = $2"
    return await fetch_one(db, Attempt, sql, race, player)


async def with_ids(db: Reader, ids: list[int]) -> AsyncIterator[list[Attempt]]:
    sql = f"{_SELECT} WHERE a.id {db.one_of('$1')}"
    for start in range(0, len(ids), CHUNK):
        yield await db.fetch(Attempt, sql, ids[start : start + CHUNK])


async def moved_past(db: Reader, seqs: dict[int, int]) -> AsyncIterator[list[Attempt]]:
    """Those of these attempts whose `seq` is higher. Few are, so only their rows are read whole."""
    ids, sql = list(seqs), f"SELECT id, seq FROM attempts WHERE id {db.one_of('$1')}"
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


async def last_activity(db: Reader, race: str) -> int | None:
    """The last move or start of those who are playing, apart from seats that the server plays."""
    sql = """SELECT max(started_at + elapsed_ms) FROM attempts
        WHERE race = $1 AND status = 'playing' AND house IS NULL"""
    [(at,)] = await db.fetch(tuple[int | None], sql, race)
    return at


async def count_unended(db: Reader, race: str) -> int:
    sql = """SELECT count(*) FROM attempts
        WHERE race = $1 AND removed IS NULL AND status IN ('waiting', 'playing')"""
    return await fetch_count(db, sql, race)


async def count_of_player(db: Reader, player: str) -> int:
    return await fetch_count(db, "SELECT count(*) FROM attempts WHERE player = $1", player)


async def was_kicked_from(db: Reader, chain: str, player: str) -> bool:
    sql = """SELECT count(*) FROM attempts a CROSS JOIN races r
        WHERE a.player = $2 AND a.removed = 'kicked' AND r.code = a.race
        AND coalesce(r.chain, r.code) = $1"""
    return await fetch_count(db, sql, chain, player) > 0


async def mark_dealt(tx: Transaction, ids: list[int]) -> None:
    sql = f"""UPDATE attempts SET dealt = TRUE WHERE id IN (
        SELECT id FROM attempts WHERE id {tx.one_of("$1")} ORDER BY id {tx.for_update})
        AND status = 'playing'"""
    await tx.execute(sql, ids)


async def house_seats(db: Reader, race: str) -> list[Attempt]:
    sql = f"{_SELECT} WHERE a.race = $1 AND a.house IS NOT NULL AND a.removed IS NULL ORDER BY a.id"
    return await db.fetch(Attempt, sql, race)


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
            FROM attempts a JOIN steps s ON s.id = a.last_step WHERE a.id {db.one_of("$1")}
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


async def count_equal(db: Reader, race: RaceRow, attempt: Attempt) -> int:
    """How many share the rank of `attempt`, itself included."""
    column = _tiebreak_column(race)
    sql = f"SELECT count(*) FROM attempts a WHERE {_RANKED} AND a.score = $2 AND a.{column} = $3"
    return await fetch_count(db, sql, race.code, attempt.score, getattr(attempt, column))
