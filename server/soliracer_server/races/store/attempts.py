"""Reading attempts and their moves."""

from collections.abc import AsyncIterator, Iterable

from soliracer_client.protocol.common import HouseLevel, Kind

from ...db.database import Reader, Transaction, fetch_count, fetch_one, fetch_texts
from ...db.rows import Row, columns
from ...players.store import NAMES
from ..schema import WITH_HOUSE_BOTS
from .races import SELECT_RACES
from .rows import Attempt, LoggedStep, RaceRow

CHUNK = 1000

_SELECT = (
    f"SELECT {columns(Attempt, 'a.').replace('a.name', 'p.name')} "
    f"FROM attempts a JOIN {NAMES} p ON p.id = a.player"
)
# Spelled as in the index of ended attempts, or SQLite would not use it.
_RANKED = """a.race = $1 AND a.removed IS NULL AND a.status <> 'waiting' AND a.status <> 'playing'
    AND NOT a.second_look"""
# CROSS JOIN makes SQLite start from the few unfinished races, not from all of history.
_UNFINISHED = """FROM races r CROSS JOIN attempts a
    WHERE r.due_at IS NOT NULL AND a.race = r.code AND a.removed IS NULL"""
_STARTED_WITH_BOTS = f"{WITH_HOUSE_BOTS} AND starts_at IS NOT NULL"

ENTRIES = "(SELECT race, player, removed, status, dealt FROM attempts)"
"""For another feature's SQL to join."""
RESULTS = """(SELECT a.race, a.player, a.bot, a.score,
        CASE r.tiebreak WHEN 'time' THEN a.score_ms ELSE a.score_seq END AS tiebreak
    FROM races r JOIN attempts a ON a.race = r.code
    WHERE a.removed IS NULL AND a.status <> 'waiting' AND NOT a.second_look)"""
"""The entries that have a rank, for another feature's SQL to select from."""


class Ranked(Row, kw_only=True):
    rank: int
    player: str
    name: str
    bot: bool
    score: int
    dealt: bool


class Total(Row, kw_only=True):
    """One player's results in several races."""

    player: str
    name: str
    bot: bool
    house: HouseLevel | None
    wins: int
    played: int
    cards: int


class Outcome(Row, kw_only=True):
    """How a game ended. `is_unaided` says by hand, with no hint, on a secret deal."""

    game: str
    house_rules: str
    kind: Kind
    private: bool
    won: bool
    score_ms: int
    is_unaided: bool


def _tiebreak_column(race: RaceRow) -> str:
    return "score_ms" if race.tiebreak == "time" else "score_seq"


async def get(db: Reader, race: str, player: str) -> Attempt | None:
    sql = f"{_SELECT} WHERE a.race = $1 AND a.player = $2"
    return await fetch_one(db, Attempt, sql, race, player)


async def lock_only(tx: Transaction, race: str) -> Attempt:
    """The attempt of a game for one, which no move can change until the commit."""
    await fetch_count(tx, f"SELECT id FROM attempts WHERE race = $1 {tx.for_update}", race)
    [attempt] = await tx.fetch(Attempt, f"{_SELECT} WHERE a.race = $1", race)
    return attempt


async def with_ids(db: Reader, ids: list[int]) -> AsyncIterator[list[Attempt]]:
    sql = f"{_SELECT} WHERE a.id {db.one_of('$1')}"
    for start in range(0, len(ids), CHUNK):
        yield await db.fetch(Attempt, sql, ids[start : start + CHUNK])


async def by_id(db: Reader, ids: list[int]) -> dict[int, Attempt]:
    return {attempt.id: attempt async for chunk in with_ids(db, ids) for attempt in chunk}


async def by_race(db: Reader, codes: list[str]) -> dict[str, list[Attempt]]:
    """For small races, which need no chunks."""
    found: dict[str, list[Attempt]] = {code: [] for code in codes}
    for attempt in await db.fetch(Attempt, f"{_SELECT} WHERE a.race {db.one_of('$1')}", codes):
        found[attempt.race].append(attempt)
    return found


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
        ORDER BY status = 'waiting', second_look, score DESC, {_tiebreak_column(race)}, id"""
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


async def of_race(db: Reader, race: str) -> list[Attempt]:
    return [attempt async for chunk in changed_since(db, race, 0) for attempt in chunk]


async def marked_otherwise(db: Reader, race: str, twins: list[str]) -> list[Attempt]:
    """The `twins` who are not marked as such, and the others who are."""
    sql = f"""{_SELECT} WHERE a.race = $1 AND (a.player {db.one_of("$2")}) = (a.twin IS NULL)"""
    return await db.fetch(Attempt, sql, race, twins)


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


async def delete_unplayed(tx: Transaction, players: list[str]) -> None:
    sql = f"""DELETE FROM attempts WHERE player {tx.one_of("$1")} AND status = 'waiting'
        AND EXISTS (SELECT 1 FROM races r WHERE r.code = attempts.race AND r.state = 'finished'
        AND (r.ended_by = 'expiry' OR attempts.removed IN ('left', 'kicked', 'late')))"""
    await tx.execute(sql, players)


async def house_seats(db: Reader, race: str) -> list[Attempt]:
    sql = f"{_SELECT} WHERE a.race = $1 AND a.house IS NOT NULL AND a.removed IS NULL ORDER BY a.id"
    return await db.fetch(Attempt, sql, race)


async def started_house_bots(db: Reader) -> list[tuple[str, str, bool, int]]:
    """Of each that plays or counts down: the race, the player, whether it plays, and its `seq`."""
    # As a join, PostgreSQL may start from every attempt that there ever was.
    codes = await fetch_texts(db, f"SELECT code FROM races WHERE {_STARTED_WITH_BOTS}")
    sql = f"""SELECT race, player, status = 'playing', seq FROM attempts
        WHERE race {db.one_of("$1")} AND house IS NOT NULL AND removed IS NULL
        AND status IN ('waiting', 'playing')"""
    return await db.fetch(tuple[str, str, bool, int], sql, codes) if codes else []


async def count_started_house_bots(db: Reader) -> int:
    return await _count_house_bots(db, _STARTED_WITH_BOTS)


async def count_house_bots_of(db: Reader, host: str | None) -> int:
    return await _count_house_bots(db, "host = $1 AND due_at IS NOT NULL", host)


async def _count_house_bots(db: Reader, races: str, *args: object) -> int:
    # As a join, PostgreSQL would scan every house bot that ever played.
    sql = f"""SELECT CAST(coalesce(sum((SELECT count(*) FROM attempts a
        WHERE a.race = r.code AND a.house IS NOT NULL AND a.removed IS NULL)), 0) AS INTEGER)
        FROM races r WHERE {races}"""
    return await fetch_count(db, sql, *args)


async def races_of(db: Reader, player: str) -> list[str]:
    return await fetch_texts(db, "SELECT race FROM attempts WHERE player = $1", player)


async def playing_in(db: Reader, race: str) -> set[str]:
    sql = "SELECT player FROM attempts WHERE race = $1 AND status = 'playing'"
    return set(await fetch_texts(db, sql, race))


async def is_playing(db: Reader, player: str) -> bool:
    sql = f"SELECT count(*) {_UNFINISHED} AND a.player = $1 AND a.status = 'playing'"
    return await fetch_count(db, sql, player) > 0


async def finished_one_before(db: Reader, player: str, time: int) -> bool:
    sql = """SELECT id FROM attempts WHERE player = $1 AND removed IS NULL
        AND status NOT IN ('waiting', 'playing') AND started_at + elapsed_ms < $2 LIMIT 1"""
    return await fetch_one(db, tuple[int], sql, player, time) is not None


async def games_of(db: Reader, player: str, offset: int, limit: int) -> list[tuple[int, str, str]]:
    """The id, race and game of each of the player's attempts."""
    sql = """SELECT a.id, a.race, r.game FROM attempts a CROSS JOIN races r
        WHERE a.player = $1 AND r.code = a.race ORDER BY a.race LIMIT $3 OFFSET $2"""
    return await db.fetch(tuple[int, str, str], sql, player, offset, limit)


async def latest_results(
    db: Reader, player: str, viewer: str, limit: int
) -> list[tuple[RaceRow, Attempt, Attempt | None]]:
    """The finished races among the player's last `limit`, newest first, with the viewer's part."""
    started = "a.removed IS NULL AND a.status <> 'waiting' AND NOT a.second_look"
    sql = f"""{_SELECT} WHERE {started}
        AND a.id IN (SELECT id FROM attempts WHERE player = $1 ORDER BY id DESC LIMIT $2)
        ORDER BY a.id DESC"""
    own = await db.fetch(Attempt, sql, player, limit)
    codes = [attempt.race for attempt in own]
    sql = f"{SELECT_RACES} WHERE code {db.one_of('$1')} AND state = 'finished'"
    finished = {race.code: race for race in await db.fetch(RaceRow, sql, codes)}
    sql = f"{_SELECT} WHERE {started} AND a.player = $1 AND a.race {db.one_of('$2')}"
    viewers = {attempt.race: attempt for attempt in await db.fetch(Attempt, sql, viewer, codes)}
    return [
        (finished[each.race], each, viewers.get(each.race)) for each in own if each.race in finished
    ]


async def outcomes(db: Reader, player: str, limit: int) -> list[Outcome]:
    """The ended games among the player's last `limit` entries, oldest first, if a move was made."""
    sql = """SELECT r.game, r.house_rules, r.kind, r.private, a.status = 'won' AS won, a.score_ms,
            NOT (r.seed_public OR a.hinted OR a.machine OR a.second_look) AS is_unaided
        FROM (SELECT * FROM attempts WHERE player = $1 ORDER BY id DESC LIMIT $2) a
        CROSS JOIN races r WHERE r.code = a.race AND a.removed IS NULL AND a.seq > 0
        AND a.status <> 'playing' AND (r.state = 'finished' OR NOT r.blind)
        ORDER BY a.started_at + a.elapsed_ms, a.id"""
    return await db.fetch(Outcome, sql, player, limit)


async def totals(db: Reader, races: list[RaceRow]) -> list[Total]:
    """Over finished races on the same terms. The player who entered last comes last."""
    sql = f"""SELECT t.player, p.name, p.bot, t.house, t.wins, t.played, t.cards FROM (
            SELECT player, house, count(*) FILTER (WHERE place = 1 AND score > 0) AS wins,
                count(*) AS played, sum(score) AS cards, max(id) AS latest
            FROM (SELECT id, player, house, score, rank() OVER (
                    PARTITION BY race ORDER BY score DESC, {_tiebreak_column(races[0])}) AS place
                FROM attempts WHERE race {db.one_of("$1")} AND removed IS NULL
                AND status <> 'waiting') placed
            GROUP BY player, house) t
        JOIN {NAMES} p ON p.id = t.player ORDER BY t.latest"""
    return await db.fetch(Total, sql, [race.code for race in races])


async def count_came(db: Reader, race: str) -> tuple[int, int]:
    """How many were sent their board, and how many of those are playing."""
    sql = """SELECT count(*), count(*) FILTER (WHERE status = 'playing')
        FROM attempts WHERE race = $1 AND dealt"""
    [counts] = await db.fetch(tuple[int, int], sql, race)
    return counts


async def ranked(db: Reader, race: RaceRow) -> list[Ranked]:
    """A finished race's table, with the ranks that its record gives."""
    sql = f"""SELECT rank() OVER (ORDER BY a.score DESC, a.{_tiebreak_column(race)}) AS place,
            a.player, p.name, a.bot, a.score, a.dealt
        FROM attempts a JOIN {NAMES} p ON p.id = a.player WHERE {_RANKED} ORDER BY place, a.id"""
    return await db.fetch(Ranked, sql, race.code)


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


async def short_games(db: Reader, ids: list[int]) -> dict[int, str]:
    """Each attempt's steps as one text, since a row costs more than its move.

    It has their times, a semicolon, and their moves: each joined by commas, the last step first.
    SQLite cannot order an aggregate before 3.44, but both databases keep a chain's own order.
    """
    sql = f"""SELECT a.id, (
            WITH RECURSIVE chain (previous, ms, moves) AS (
                SELECT previous, elapsed_ms, moves FROM steps WHERE id = a.last_step
                UNION ALL
                SELECT s.previous, s.elapsed_ms, s.moves
                FROM chain c JOIN steps s ON s.id = c.previous
            )
            SELECT {db.joined}(CAST(ms AS TEXT), ',') || ';' || {db.joined}(moves, ',') FROM chain
        ) FROM attempts a WHERE a.id {db.one_of("$1")} AND a.last_step IS NOT NULL"""
    return dict(await db.fetch(tuple[int, str], sql, ids))


async def count_equal(db: Reader, race: RaceRow, attempt: Attempt) -> int:
    """How many share the rank of `attempt`, itself included."""
    column = _tiebreak_column(race)
    sql = f"SELECT count(*) FROM attempts a WHERE {_RANKED} AND a.score = $2 AND a.{column} = $3"
    return await fetch_count(db, sql, race.code, attempt.score, getattr(attempt, column))
