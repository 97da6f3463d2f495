"""The seats of quick races that have not finished."""

from ..db.database import Reader, Transaction, fetch_texts
from ..db.migrations import Schema
from .pairing import Seat

_VERSION_1 = (
    # A row is only there to be locked.
    "CREATE TABLE quick_queues (game TEXT PRIMARY KEY)",
    """CREATE TABLE quick_seats (
        race TEXT NOT NULL,
        player TEXT NOT NULL,
        game TEXT NOT NULL,
        bot BOOLEAN NOT NULL,
        rating INTEGER NOT NULL,
        since BIGINT NOT NULL,
        waiting BOOLEAN NOT NULL,
        PRIMARY KEY (race, player)
    )""",
    "CREATE INDEX quick_seats_by_player ON quick_seats (player)",
    "CREATE INDEX waiting_quick_seats ON quick_seats (game, bot) WHERE waiting",
)
SCHEMA = Schema([_VERSION_1], transient=["quick_queues"])

_SEAT = "s.race, s.player, s.rating, s.since"
_ENTRY = "attempts a WHERE a.player = s.player AND a.race = s.race AND a.removed IS NULL"


async def lock_queue(tx: Transaction, game: str) -> None:
    """So that two who come at once, to different servers, find each other."""
    sql = "INSERT INTO quick_queues (game) VALUES ($1) ON CONFLICT (game) DO UPDATE SET game = $1"
    await tx.execute(sql, game)


async def race_of(db: Reader, player: str, game: str) -> str | None:
    """The quick race in which the player waits or plays."""
    sql = f"""SELECT s.race FROM quick_seats s WHERE s.player = $1 AND s.game = $2
        AND EXISTS (SELECT 1 FROM {_ENTRY} AND a.status IN ('waiting', 'playing'))"""
    return next(iter(await fetch_texts(db, sql, player, game)), None)


async def in_open_lobbies(db: Reader, game: str, bot: bool, size: int) -> list[Seat]:
    sql = f"""SELECT {_SEAT} FROM quick_seats s WHERE s.waiting AND s.game = $1 AND s.bot = $2
        AND (SELECT r.starts_at IS NULL AND r.player_count < $3 FROM races r WHERE r.code = s.race)
        AND (SELECT count(*) FROM {_ENTRY}) > 0"""
    return await db.fetch(Seat, sql, game, bot, size)


async def waiting(db: Reader) -> list[tuple[Seat, bool]]:
    """Every seat before its deal, and whether its player has left."""
    sql = f"SELECT {_SEAT}, (SELECT count(*) FROM {_ENTRY}) FROM quick_seats s WHERE s.waiting"
    rows = await db.fetch(tuple[str, str, int, int, int], sql)
    return [(Seat(*row[:4]), not row[4]) for row in rows]


async def of_race(db: Reader, race: str) -> list[Seat]:
    """Those who have not left, in the order of arrival."""
    sql = f"""SELECT {_SEAT} FROM quick_seats s
        WHERE s.race = $1 AND (SELECT count(*) FROM {_ENTRY}) > 0 ORDER BY s.since"""
    return await db.fetch(Seat, sql, race)


async def add(tx: Transaction, seat: Seat, game: str, bot: bool) -> None:
    sql = """INSERT INTO quick_seats (race, player, rating, since, game, bot, waiting)
        VALUES ($1, $2, $3, $4, $5, $6, TRUE) ON CONFLICT (race, player) DO UPDATE SET since = $4"""
    await tx.execute(sql, *seat, game, bot)


async def keep_only(tx: Transaction, race: str, players: list[str]) -> None:
    sql = f"DELETE FROM quick_seats WHERE race = $1 AND NOT (player {tx.one_of('$2')})"
    await tx.execute(sql, race, players)


async def end_wait(tx: Transaction, race: str) -> None:
    await tx.execute("UPDATE quick_seats SET waiting = FALSE WHERE race = $1", race)
