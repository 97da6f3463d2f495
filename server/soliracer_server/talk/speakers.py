"""What becomes of a player's lines when they are banned, let back, renamed or erased."""

from ..core.site import Site
from ..db.database import Reader, Transaction, fetch_texts
from .order import OrderChanged

# An older chat is hardly open anywhere, and is right after a reload.
NEWEST_CHATS = 100


async def _spoken_in(db: Reader, player: str) -> list[str]:
    sql = f"""SELECT place FROM chat_lines WHERE player = $1
        GROUP BY place ORDER BY max(number) DESC LIMIT {NEWEST_CHATS}"""
    return await fetch_texts(db, sql, player)


async def show_afresh(site: Site, tx: Transaction, player: str) -> None:
    """Have the open pages that show the player's lines read them again."""
    for place in await _spoken_in(tx, player):
        await site.notices.publish(tx, OrderChanged(place))


async def note_change(site: Site, player: str) -> None:
    """The same, for a change that is committed already."""
    if await _spoken_in(site.db, player):
        async with site.db.transaction() as tx:
            await show_afresh(site, tx, player)


async def erase_lines(site: Site, tx: Transaction, player: str) -> None:
    await show_afresh(site, tx, player)
    await tx.execute("DELETE FROM chat_lines WHERE player = $1", player)
