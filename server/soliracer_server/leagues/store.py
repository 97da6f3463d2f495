"""Leagues, their members, and the figures that span their days."""

from collections.abc import Iterable

from soliracer_client.protocol.common import Membership

from ..db.database import Reader, Transaction, fetch_count, fetch_one, fetch_texts
from ..db.rows import Row, columns, insert, update
from ..races.store.races import SELECT_RACES
from ..races.store.rows import RaceRow
from .rows import LeagueRow, MemberRow

_SELECT = f"SELECT {columns(LeagueRow, 'l.')} FROM leagues l"


class SeasonLine(Row, kw_only=True):
    rank: int
    player: str
    name: str
    points: float
    days: int
    counted: int


async def add(tx: Transaction, league: LeagueRow) -> bool:
    return await insert(tx, "leagues", league)


async def save(tx: Transaction, before: LeagueRow, after: LeagueRow) -> None:
    await update(tx, "leagues", "id", before, after)


async def get(db: Reader, league: str, *, lock: bool = False) -> LeagueRow | None:
    sql = f"{_SELECT} WHERE id = $1 {db.for_update if lock else ''}"
    return await fetch_one(db, LeagueRow, sql, league)


async def with_key(db: Reader, creator: str, key: str | None) -> LeagueRow | None:
    sql = f"{_SELECT} WHERE creator = $1 AND create_key = $2"
    return await fetch_one(db, LeagueRow, sql, creator, key) if key else None


async def public(db: Reader) -> list[LeagueRow]:
    """The public leagues that have not ended."""
    return await db.fetch(LeagueRow, f"{_SELECT} WHERE public AND ended_at IS NULL ORDER BY id")


async def of_player(db: Reader, player: str) -> list[LeagueRow]:
    sql = f"""{_SELECT} JOIN members m ON m.league = l.id
        WHERE m.player = $1 AND m.membership <> 'removed'
        ORDER BY l.ended_at IS NOT NULL, m.joined_at DESC LIMIT 200"""
    return await db.fetch(LeagueRow, sql, player)


async def membership(db: Reader, league: str, player: str) -> Membership | None:
    sql = "SELECT membership FROM members WHERE league = $1 AND player = $2"
    found = await fetch_one(db, tuple[Membership], sql, league, player)
    return found[0] if found else None


async def members(db: Reader, league: str) -> list[MemberRow]:
    sql = """SELECT p.id, p.name, p.bot, m.membership FROM members m
        JOIN players p ON p.id = m.player WHERE m.league = $1 ORDER BY m.joined_at, p.id"""
    return await db.fetch(MemberRow, sql, league)


async def members_among(db: Reader, league: str, players: Iterable[str]) -> set[str]:
    sql = f"""SELECT player FROM members
        WHERE league = $1 AND membership = 'member' AND player {db.one_of("$2")}"""
    return set(await fetch_texts(db, sql, league, list(players)))


async def count_members(db: Reader, league: str) -> int:
    sql = "SELECT count(*) FROM members WHERE league = $1 AND membership <> 'removed'"
    return await fetch_count(db, sql, league)


async def set_membership(
    tx: Transaction, league: str, player: str, membership: Membership, now: int
) -> None:
    sql = """INSERT INTO members (league, player, membership, joined_at) VALUES ($1, $2, $3, $4)
        ON CONFLICT (league, player) DO UPDATE SET membership = $3"""
    await tx.execute(sql, league, player, membership, now)


async def admit_pending(tx: Transaction, league: str) -> None:
    sql = "UPDATE members SET membership = 'member' WHERE league = $1 AND membership = 'pending'"
    await tx.execute(sql, league)


async def drop_member(tx: Transaction, league: str, player: str) -> None:
    """A removal is remembered, or leaving would be a way back in."""
    sql = "DELETE FROM members WHERE league = $1 AND player = $2 AND membership <> 'removed'"
    await tx.execute(sql, league, player)


async def days(db: Reader, league: str, player: str) -> list[tuple[str, bool]]:
    """Each day that had a tournament, in order, and whether `player` started it."""
    sql = """SELECT r.day, a.id IS NOT NULL FROM races r LEFT JOIN attempts a
        ON a.race = r.code AND a.player = $2 AND a.status <> 'waiting' AND a.removed IS NULL
        WHERE r.league = $1 AND r.day IS NOT NULL ORDER BY r.day"""
    return await db.fetch(tuple[str, bool], sql, league, player)


async def finished_days(db: Reader, league: str, month: str) -> dict[str, int]:
    """The code and revision of each finished tournament of a month."""
    sql = """SELECT code, revision FROM races
        WHERE league = $1 AND day BETWEEN $2 AND $3 AND state = 'finished' ORDER BY day"""
    return dict(await db.fetch(tuple[str, int], sql, league, f"{month}-01", f"{month}-31"))


async def season(db: Reader, league: LeagueRow, races: list[str], bots: bool) -> list[SeasonLine]:
    """One division's table over `races`, best first.

    A day's matchpoints are the share of the others beaten, a tie counting half. `cume_dist` is
    the share of the field that a player equals or beats, and `rank` counts those beaten, plus one.
    """
    sql = f"""
        WITH results AS (
            SELECT a.player, a.race, a.score,
                CASE r.tiebreak WHEN 'time' THEN a.score_ms ELSE a.score_seq END AS tiebreak
            FROM races r JOIN attempts a ON a.race = r.code
            WHERE r.code {db.one_of("$1")} AND a.bot = $2
                AND a.removed IS NULL AND a.status <> 'waiting'
        ), placed AS (
            SELECT player, count(*) OVER (PARTITION BY race) AS field,
                rank() OVER worst_first - 1 AS beaten, cume_dist() OVER worst_first AS matched
            FROM results WINDOW worst_first AS (PARTITION BY race ORDER BY score, tiebreak DESC)
        ), scored AS (
            SELECT player, CASE WHEN field = 1 THEN 50
                ELSE 50 * (beaten + round(matched * field) - 1) / (field - 1) END AS points
            FROM placed
        ), ordered AS (
            SELECT player, points,
                row_number() OVER (PARTITION BY player ORDER BY points DESC) AS nth_best
            FROM scored
        ), totals AS (
            SELECT player, sum(points) FILTER (WHERE nth_best <= $3) AS points, count(*) AS days,
                count(*) FILTER (WHERE nth_best <= $3) AS counted
            FROM ordered GROUP BY player
        )
        SELECT rank() OVER (ORDER BY round(points * 1000000) DESC) AS place,
            player, name, points, days, counted
        FROM totals JOIN players ON id = player ORDER BY place, player"""
    return await db.fetch(SeasonLine, sql, races, bots, league.best_days or len(races))


async def organised_leagues(db: Reader, player: str) -> list[str]:
    return await fetch_texts(db, "SELECT id FROM leagues WHERE organiser = $1 ORDER BY id", player)


async def next_organiser(db: Reader, league: str) -> str | None:
    """The longest-standing member who is not barred, preferring people to bots."""
    sql = """SELECT p.id FROM members m JOIN players p ON p.id = m.player
        WHERE m.league = $1 AND m.membership = 'member' AND p.barred_at IS NULL
        ORDER BY p.bot, m.joined_at, p.id LIMIT 1"""
    return next(iter(await fetch_texts(db, sql, league)), None)


async def of_day(db: Reader, league: str, day: str) -> RaceRow | None:
    return await fetch_one(
        db, RaceRow, f"{SELECT_RACES} WHERE league = $1 AND day = $2", league, day
    )


async def archive(db: Reader, league: str, offset: int, limit: int) -> list[RaceRow]:
    sql = f"""{SELECT_RACES} WHERE league = $1 AND day IS NOT NULL AND state = 'finished'
        ORDER BY day DESC LIMIT $3 OFFSET $2"""
    return await db.fetch(RaceRow, sql, league, offset, limit)


async def unfinished_in(db: Reader, league: str) -> list[str]:
    sql = "SELECT code FROM races WHERE league = $1 AND due_at IS NOT NULL"
    return await fetch_texts(db, sql, league)
