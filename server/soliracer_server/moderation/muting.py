"""A mute holds on the whole site. It freezes the name too, or that would be a way to talk."""

from math import ceil

from ..core.refusal import Refusal
from ..core.site import Site
from ..db.database import Transaction, fetch_one


async def muted_until(site: Site, player: str) -> int | None:
    sql = "SELECT ends_at FROM mutes WHERE player = $1 AND ends_at > $2"
    found = await fetch_one(site.db, tuple[int], sql, player, site.now())
    return found[0] if found else None


async def mute(tx: Transaction, player: str, ends_at: int) -> None:
    sql = """INSERT INTO mutes (player, ends_at) VALUES ($1, $2)
        ON CONFLICT (player) DO UPDATE SET ends_at = $2"""
    await tx.execute(sql, player, ends_at)


async def unmute(tx: Transaction, player: str) -> bool:
    return await tx.execute("DELETE FROM mutes WHERE player = $1", player) > 0


async def refuse_if_muted(site: Site, player: str) -> None:
    if until := await muted_until(site, player):
        raise Refusal(
            "not_allowed",
            "muted_by_moderator",
            "A moderator has muted you: for up to {hours:,} h more, you cannot chat, invite, "
            "change your name, or name or list a cup or a league.",
            hours=ceil((until - site.now()) / 3_600_000),
        )
