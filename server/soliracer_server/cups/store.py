"""Cups, their entrants and the results of their rounds."""

import msgspec

from ..db.database import Reader, Transaction, fetch_count, fetch_one, fetch_texts
from ..db.rows import columns
from ..players.store import NAMES
from ..races.store import attempts
from ..races.store.rows import RaceRow
from .rows import CupRow, Entrant
from .scoring import Round

SELECT_CUPS = f"SELECT {columns(CupRow, 'c.')} FROM cups c"
_SELECT_ENTRANTS = f"""SELECT e.player, p.name, p.bot OR e.machine, e.withdrew_in, e.removed,
        e.seated, e.has_left
    FROM cup_entrants e JOIN {NAMES} p ON p.id = e.player WHERE e.cup = $1"""


async def get(db: Reader, cup: str, *, lock: bool = False) -> CupRow | None:
    sql = f"{SELECT_CUPS} WHERE id = $1 {db.for_update if lock else ''}"
    return await fetch_one(db, CupRow, sql, cup)


async def with_key(db: Reader, creator: str, key: str | None) -> CupRow | None:
    sql = f"{SELECT_CUPS} WHERE creator = $1 AND create_key = $2"
    return await fetch_one(db, CupRow, sql, creator, key) if key else None


async def due(db: Reader, now: int, limit: int) -> list[CupRow]:
    """Those with a round to open come first."""
    sql = f"{SELECT_CUPS} WHERE due_at <= $1 ORDER BY race IS NOT NULL, due_at LIMIT $2"
    return await db.fetch(CupRow, sql, now, limit)


async def next_due(db: Reader, after: int) -> int | None:
    [(at,)] = await db.fetch(
        tuple[int | None], "SELECT min(due_at) FROM cups WHERE due_at > $1", after
    )
    return at


async def winnable_due(db: Reader, due_by: int) -> list[CupRow]:
    return await db.fetch(CupRow, f"{SELECT_CUPS} WHERE due_at <= $1 AND winnable", due_by)


async def newest_in_series(db: Reader, cup: CupRow) -> CupRow:
    sql = f"{SELECT_CUPS} WHERE league = $1 AND series = $2 AND next_cup IS NULL"
    return await fetch_one(db, CupRow, sql, cup.league, cup.series) or cup


async def end_repeat_of_past(tx: Transaction, cup: CupRow) -> None:
    sql = """UPDATE cups SET repeat = NULL, revision = revision + 1
        WHERE league = $1 AND series = $2 AND due_at IS NULL AND repeat IS NOT NULL"""
    await tx.execute(sql, cup.league, cup.series)


async def latest_in(db: Reader, league: str, since: int, most: int) -> list[CupRow]:
    sql = f"{SELECT_CUPS} WHERE league = $1 AND starts_at >= $2 ORDER BY starts_at DESC LIMIT $3"
    return await db.fetch(CupRow, sql, league, since, most)


async def unfinished_in(db: Reader, league: str) -> list[CupRow]:
    """In the order in which they must be locked."""
    sql = f"{SELECT_CUPS} WHERE league = $1 AND due_at IS NOT NULL ORDER BY id"
    return await db.fetch(CupRow, sql, league)


async def unfinished_entered_by(db: Reader, player: str) -> list[str]:
    sql = """SELECT c.id FROM cup_entrants e JOIN cups c ON c.id = e.cup
        WHERE e.player = $1 AND c.due_at IS NOT NULL"""
    return await fetch_texts(db, sql, player)


async def created_by(db: Reader, player: str) -> list[CupRow]:
    """Those that are in no league."""
    sql = f"{SELECT_CUPS} WHERE creator = $1 AND league IS NULL ORDER BY id"
    return await db.fetch(CupRow, sql, player)


async def creators_among(db: Reader, players: list[str]) -> list[str]:
    sql = f"SELECT DISTINCT creator FROM cups WHERE creator {db.one_of('$1')}"
    return await fetch_texts(db, sql, players)


async def count_unfinished_of(db: Reader, creator: str) -> int:
    sql = "SELECT count(*) FROM cups WHERE creator = $1 AND due_at IS NOT NULL"
    return await fetch_count(db, sql, creator)


async def entrants(db: Reader, cup: str) -> list[Entrant]:
    return await db.fetch(Entrant, f"{_SELECT_ENTRANTS} ORDER BY e.joined_at, e.player", cup)


async def count_removed(db: Reader, cup: str) -> int:
    return await fetch_count(
        db, "SELECT count(*) FROM cup_entrants WHERE cup = $1 AND removed", cup
    )


async def entrant_ids(db: Reader, cup: str) -> list[str]:
    return await fetch_texts(db, "SELECT player FROM cup_entrants WHERE cup = $1", cup)


async def entrant(db: Reader, cup: str, player: str) -> Entrant | None:
    return await fetch_one(db, Entrant, f"{_SELECT_ENTRANTS} AND e.player = $2", cup, player)


async def add_entrant(tx: Transaction, cup: str, player: str, now: int) -> None:
    sql = "INSERT INTO cup_entrants (cup, player, joined_at) VALUES ($1, $2, $3)"
    await tx.execute(sql, cup, player, now)


async def save_entrant(tx: Transaction, cup: str, row: Entrant) -> None:
    sql = """UPDATE cup_entrants SET withdrew_in = $3, removed = $4, has_left = $5
        WHERE cup = $1 AND player = $2"""
    await tx.execute(sql, cup, row.player, row.withdrew_in, row.removed, row.has_left)


async def drop_entrant(tx: Transaction, cup: str, player: str) -> None:
    await tx.execute("DELETE FROM cup_entrants WHERE cup = $1 AND player = $2", cup, player)


async def mark_seated(tx: Transaction, cup: str) -> None:
    sql = """UPDATE cup_entrants SET seated = TRUE
        WHERE cup = $1 AND withdrew_in IS NULL AND NOT seated"""
    await tx.execute(sql, cup)


async def winners(db: Reader, cup: str) -> list[str]:
    sql = "SELECT player FROM cup_entrants WHERE cup = $1 AND won ORDER BY joined_at, player"
    return await fetch_texts(db, sql, cup)


async def mark_winners(tx: Transaction, cup: str, players: list[str]) -> None:
    await tx.execute("UPDATE cup_entrants SET won = FALSE WHERE cup = $1 AND won", cup)
    sql = f"UPDATE cup_entrants SET won = TRUE WHERE cup = $1 AND player {tx.one_of('$2')}"
    await tx.execute(sql, cup, players)


async def results(db: Reader, cup: CupRow) -> dict[str, str]:
    """Of the rounds that had finished when `cup` was read: in order, by code, each as JSON."""
    sql = "SELECT race, result FROM cup_rounds WHERE cup = $1 AND number <= $2 ORDER BY number"
    return dict(await db.fetch(tuple[str, str], sql, cup.id, cup.played))


async def round_number(db: Reader, cup: CupRow, race: str) -> int | None:
    """None for a round that was dealt again, as earlier versions did after an outage."""
    if race == cup.race:
        return cup.opened
    sql = "SELECT number FROM cup_rounds WHERE cup = $1 AND race = $2"
    found = await fetch_one(db, tuple[int], sql, cup.id, race)
    return found[0] if found else None


async def save_result(tx: Transaction, race: RaceRow, number: int) -> None:
    """With the ranks that the race's own record gives."""
    assert race.cup
    rows = await attempts.ranked(tx, race)
    result = Round(
        ranks={row.player: row.rank for row in rows},
        absent=sorted(row.player for row in rows if not row.dealt),
    )
    sql = """INSERT INTO cup_rounds (cup, number, race, result) VALUES ($1, $2, $3, $4)
        ON CONFLICT (cup, number) DO UPDATE SET result = $4"""
    await tx.execute(sql, race.cup, number, race.code, msgspec.json.encode(result).decode())
    if bots := {row.player for row in rows if row.bot}:
        await _mark_machines(tx, race.cup, bots)


async def _mark_machines(tx: Transaction, cup: str, bots_in_round: set[str]) -> None:
    """One who played a round at a machine's pace is a bot in its cup too."""
    sql = "UPDATE cup_entrants SET machine = TRUE WHERE cup = $1 AND player = $2"
    for each in await entrants(tx, cup):
        if each.player in bots_in_round and not each.bot:
            await tx.execute(sql, cup, each.player)
