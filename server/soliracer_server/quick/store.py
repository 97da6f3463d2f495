"""The seats of quick races that have not finished."""

from ..db.database import Reader, Transaction, fetch_texts
from ..db.migrations import Schema
from ..races.store import attempts
from . import limits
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
_VERSION_2 = (
    "ALTER TABLE quick_seats ADD COLUMN has_room BOOLEAN NOT NULL DEFAULT TRUE",
    "DROP INDEX waiting_quick_seats",
    "CREATE INDEX waiting_quick_seats ON quick_seats (has_room, game, bot) WHERE waiting",
)
SCHEMA = Schema([_VERSION_1, _VERSION_2], transient=["quick_queues"])

_SEAT = "s.race, s.player, s.rating, s.since"
_ENTRIES = f"""(SELECT count(*) FROM {attempts.ENTRIES} a
    WHERE a.player = s.player AND a.race = s.race AND a.removed IS NULL)"""


async def lock_queue(tx: Transaction) -> None:
    """So that two who come at once find each other, and nobody takes two seats, on any server."""
    sql = "INSERT INTO quick_queues (game) VALUES ($1) ON CONFLICT (game) DO UPDATE SET game = $1"
    await tx.execute(sql, "every game")


async def unended_of(db: Reader, player: str) -> list[str]:
    """The quick races in which the player waits or plays."""
    sql = f"""SELECT s.race FROM quick_seats s WHERE s.player = $1 AND (
        SELECT a.status FROM {attempts.ENTRIES} a
        WHERE a.player = s.player AND a.race = s.race AND a.removed IS NULL
    ) IN ('waiting', 'playing')"""
    return await fetch_texts(db, sql, player)


async def is_anybody_waiting(db: Reader) -> bool:
    return bool(await fetch_texts(db, "SELECT race FROM quick_seats WHERE waiting LIMIT 1"))


async def waiting_for(db: Reader, game: str, bot: bool) -> list[Seat]:
    """Not in full lobbies, of which a busy site has many."""
    sql = f"""SELECT {_SEAT} FROM quick_seats s
        WHERE s.waiting AND s.has_room = TRUE AND s.game = $1 AND s.bot = $2 AND {_ENTRIES} > 0"""
    return await db.fetch(Seat, sql, game, bot)


async def waiting(db: Reader) -> list[tuple[Seat, bool]]:
    """Every seat before its deal, and whether its player has left."""
    sql = f"SELECT {_SEAT}, {_ENTRIES} FROM quick_seats s WHERE s.waiting"
    rows = await db.fetch(tuple[str, str, int, int, int], sql)
    return [(Seat(*row[:4]), not row[4]) for row in rows]


async def of_race(db: Reader, race: str) -> list[Seat]:
    """Those who have not left, in the order of arrival."""
    sql = f"SELECT {_SEAT} FROM quick_seats s WHERE s.race = $1 AND {_ENTRIES} > 0 ORDER BY s.since"
    return await db.fetch(Seat, sql, race)


async def add(tx: Transaction, seat: Seat, game: str, bot: bool) -> None:
    sql = """INSERT INTO quick_seats (race, player, rating, since, game, bot, waiting)
        VALUES ($1, $2, $3, $4, $5, $6, TRUE) ON CONFLICT (race, player) DO UPDATE SET since = $4"""
    await tx.execute(sql, *seat, game, bot)


async def note_room(tx: Transaction, race: str) -> None:
    has_room = len(await of_race(tx, race)) < limits.PLAYERS_PER_QUICK_RACE
    sql = "UPDATE quick_seats SET has_room = $2 WHERE race = $1 AND has_room <> $2"
    await tx.execute(sql, race, has_room)


async def keep_only(tx: Transaction, race: str, players: list[str]) -> None:
    sql = f"DELETE FROM quick_seats WHERE race = $1 AND NOT (player {tx.one_of('$2')})"
    await tx.execute(sql, race, players)


async def end_wait(tx: Transaction, race: str) -> None:
    await tx.execute("UPDATE quick_seats SET waiting = FALSE WHERE race = $1", race)
