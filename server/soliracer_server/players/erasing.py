"""Erasing a player. Their rows go at once; clearing the files of old copies holds up play."""

from ..core.site import Site
from ..db.database import Transaction, fetch_texts
from ..db.scrubbing import scrub
from . import limits
from . import store as players
from .hooks import PlayerRenamed, player_barred, player_erased


async def tables_to_clear(site: Site) -> list[str]:
    kept = {table for feature in site.features for table in feature.schema.kept_on_erase}
    return [table for table in await site.db.tables_with("player") if table not in kept]


async def erase_rows(site: Site, tx: Transaction, player: str, tables: list[str]) -> None:
    """The id and the moves stay, since other players' ranks rest on them."""
    await players.erase(tx, player, site.now())
    for table in tables:
        await tx.execute(f"DELETE FROM {table} WHERE player = $1", player)
    await tx.execute("DELETE FROM blocks WHERE blocked = $1", player)
    await site.run(player_erased, tx, player)
    await site.notices.publish(tx, PlayerRenamed(player))
    sql = "INSERT INTO erasures (erased, scrub_at) VALUES ($1, $2) ON CONFLICT DO NOTHING"
    await tx.execute(sql, player, site.now() + limits.SCRUB_S * 1000)


async def finish(site: Site, erased: list[str]) -> None:
    for player in erased:
        await site.run(player_barred, player)
    tables = [table for feature in site.features for table in feature.schema.scrubbed_on_erase]
    await scrub(site.db, tables)
    async with site.db.transaction() as tx:
        await tx.execute(f"DELETE FROM erasures WHERE erased {tx.one_of('$1')}", erased)


async def finish_due(site: Site) -> None:
    """One rewrite serves all who wait. It is put off first, so that one server does it."""
    now = site.now()
    if not await fetch_texts(site.db, "SELECT erased FROM erasures WHERE scrub_at <= $1", now):
        return
    again_at = now + limits.SCRUB_S * 1000
    put_off = "UPDATE erasures SET scrub_at = $1"
    async with site.db.transaction() as tx:
        if not await tx.execute(f"{put_off} WHERE scrub_at <= $2", again_at, now):
            return
        erased = await fetch_texts(tx, f"{put_off} RETURNING erased", again_at)
    await finish(site, erased)
