"""Leagues, their members, and the figures that span their days."""

from collections.abc import Iterable

from soliracer_client.protocol.common import Membership
from soliracer_client.protocol.replies.leagues import WhyOut

from ..db.database import Reader, Transaction, fetch_count, fetch_one, fetch_texts
from ..db.rows import columns, insert, update
from ..players.store import NAMES
from .rows import LeagueRow, MemberRow

_SELECT = f"SELECT {columns(LeagueRow, 'l.')} FROM leagues l"
_SELECT_MEMBERS = f"""SELECT p.id, p.name, p.bot, p.barred_at IS NOT NULL,
        m.membership, m.why_out, m.organises, m.joined_at
    FROM members m JOIN {NAMES} p ON p.id = m.player WHERE m.league = $1"""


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


async def ended_public(db: Reader) -> list[LeagueRow]:
    return await db.fetch(LeagueRow, f"{_SELECT} WHERE public AND ended_at IS NOT NULL ORDER BY id")


async def founders_among(db: Reader, players: list[str]) -> list[str]:
    sql = f"SELECT creator FROM leagues WHERE creator {db.one_of('$1')}"
    return await fetch_texts(db, sql, players)


async def of_player(db: Reader, player: str) -> list[LeagueRow]:
    sql = f"""{_SELECT} JOIN members m ON m.league = l.id
        WHERE m.player = $1 AND m.membership <> 'removed'
        ORDER BY l.ended_at IS NOT NULL, m.joined_at DESC LIMIT 200"""
    return await db.fetch(LeagueRow, sql, player)


async def membership(db: Reader, league: str, player: str) -> Membership | None:
    sql = "SELECT membership FROM members WHERE league = $1 AND player = $2"
    found = await fetch_one(db, tuple[Membership], sql, league, player)
    return found[0] if found else None


async def member(db: Reader, league: str, player: str) -> MemberRow | None:
    return await fetch_one(db, MemberRow, f"{_SELECT_MEMBERS} AND m.player = $2", league, player)


async def members(db: Reader, league: str) -> list[MemberRow]:
    return await db.fetch(MemberRow, f"{_SELECT_MEMBERS} ORDER BY m.joined_at, p.id", league)


async def organisers(db: Reader, league: str) -> list[str]:
    sql = "SELECT player FROM members WHERE league = $1 AND organises ORDER BY joined_at, player"
    return await fetch_texts(db, sql, league)


async def heir(db: Reader, league: str, leaving: str) -> str | None:
    """The longest-standing member who is not barred: organisers first, and people before bots."""
    sql = f"""{_SELECT_MEMBERS} AND m.membership = 'member' AND p.barred_at IS NULL AND p.id <> $2
        ORDER BY m.organises DESC, p.bot, m.joined_at, p.id LIMIT 1"""
    found = await fetch_one(db, MemberRow, sql, league, leaving)
    return found.player if found else None


async def listed_by(db: Reader, league: str) -> list[str]:
    """The players in whose list of leagues it is."""
    sql = "SELECT player FROM members WHERE league = $1 AND membership <> 'removed'"
    return await fetch_texts(db, sql, league)


async def joined_by(db: Reader, player: str) -> list[str]:
    sql = "SELECT league FROM members WHERE player = $1 AND membership = 'member'"
    return await fetch_texts(db, sql, player)


async def known_to(db: Reader, player: str) -> list[str]:
    """The leagues whose organisers have the player on their list, as removed too."""
    sql = "SELECT league FROM members WHERE player = $1 ORDER BY league"
    return await fetch_texts(db, sql, player)


async def members_among(db: Reader, league: str, players: Iterable[str]) -> set[str]:
    sql = f"""SELECT player FROM members
        WHERE league = $1 AND membership = 'member' AND player {db.one_of("$2")}"""
    return set(await fetch_texts(db, sql, league, list(players)))


async def count_members(db: Reader, league: str) -> int:
    sql = "SELECT count(*) FROM members WHERE league = $1 AND membership <> 'removed'"
    return await fetch_count(db, sql, league)


async def count_pending(db: Reader, league: str) -> int:
    sql = "SELECT count(*) FROM members WHERE league = $1 AND membership = 'pending'"
    return await fetch_count(db, sql, league)


async def set_membership(
    tx: Transaction, league: str, player: str, membership: Membership, since: int
) -> None:
    sql = """INSERT INTO members (league, player, membership, joined_at) VALUES ($1, $2, $3, $4)
        ON CONFLICT (league, player)
        DO UPDATE SET membership = $3, joined_at = $4, why_out = NULL"""
    await tx.execute(sql, league, player, membership, since)


async def put_out(tx: Transaction, league: str, player: str, why: WhyOut | None) -> None:
    sql = """UPDATE members SET membership = 'removed', why_out = $3
        WHERE league = $1 AND player = $2"""
    await tx.execute(sql, league, player, why)


async def set_organises(tx: Transaction, league: str, player: str, organises: bool) -> None:
    sql = "UPDATE members SET organises = $3 WHERE league = $1 AND player = $2"
    await tx.execute(sql, league, player, organises)


async def admit_pending(tx: Transaction, league: str) -> list[str]:
    sql = """UPDATE members SET membership = 'member' WHERE league = $1 AND membership = 'pending'
        RETURNING player"""
    return await fetch_texts(tx, sql, league)


async def forget_member(tx: Transaction, league: str, player: str) -> None:
    await tx.execute("DELETE FROM members WHERE league = $1 AND player = $2", league, player)
