"""Deleting the guests, and the house bots, who never played and have long been away."""

from contextlib import suppress

from ..core.site import Site
from ..core.topics import player_topic
from ..db.database import Transaction, Unavailable, fetch_texts
from . import limits
from .hooks import guests_lapsing
from .store import PlayerRow

DAY_MS = 24 * 3600 * 1000
AT_ONCE = 200


async def note_visit(site: Site, player: PlayerRow) -> None:
    """At most once a day, and never at the cost of the visit."""
    if player.seen_at is not None and player.seen_at <= site.now() - DAY_MS:
        with suppress(Unavailable):
            async with site.shared.transaction("visits") as tx:
                await _set_seen(tx, [player.id], site.now())


async def delete_lapsed(site: Site) -> None:
    now = site.now()
    passing = {table for feature in site.features for table in feature.schema.transient}
    tables = set(await site.db.tables_with("player")) - passing - {"tokens"}
    away = f"SELECT id, seen_at FROM players WHERE seen_at <= $1 ORDER BY seen_at LIMIT {AT_ONCE}"
    since = now - limits.GUEST_KEPT_DAYS * DAY_MS
    while await site.db.fetch(tuple[str, int], away, since):
        async with site.db.transaction() as tx:
            guests = dict(await tx.fetch(tuple[str, int], f"{away} {tx.for_update}", since))
            # Some have been connected all along, and of some no visit has been noted yet.
            waiting = [
                guest
                for guest, seen_at in guests.items()
                if not seen_at or await site.presence.online(tx, player_topic(guest))
            ]
            await _set_seen(tx, waiting, now)
            await _delete_unless_named(site, tx, sorted(set(guests) - set(waiting)), tables)


async def _delete_unless_named(
    site: Site, tx: Transaction, guests: list[str], tables: set[str]
) -> None:
    among = tx.one_of("$1")
    kept = {guest for named in await site.run(guests_lapsing, tx, guests) for guest in named}
    # A ban has to go on being told.
    reasons = [f"SELECT id FROM players WHERE id {among} AND barred_at IS NOT NULL"]
    reasons += [f"SELECT DISTINCT player FROM {table} WHERE player {among}" for table in tables]
    for sql in reasons:
        kept.update(await fetch_texts(tx, sql, guests))
    await _set_seen(tx, sorted(kept), None)
    for table, column in (("tokens", "player"), ("blocks", "blocked"), ("players", "id")):
        await tx.execute(f"DELETE FROM {table} WHERE {column} {among}", sorted(set(guests) - kept))


async def _set_seen(tx: Transaction, guests: list[str], seen_at: int | None) -> None:
    await tx.execute(f"UPDATE players SET seen_at = $2 WHERE id {tx.one_of('$1')}", guests, seen_at)
