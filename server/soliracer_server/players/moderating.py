"""What the operator does to a player. Repeating an action finishes a broken-off one."""

import unicodedata

from ..core.codes import read_id
from ..core.refusal import Refusal
from ..core.site import Site
from ..db.database import Transaction
from . import erasing, refusals
from . import store as players
from .hooks import PlayerRenamed, ban_lifted, player_barred
from .store import PlayerRow


def _plain(text: str) -> str:
    """Without letter case, accents or spaces."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(char for char in letters if unicodedata.category(char)[0] not in "MZC")


async def find(site: Site, text: str) -> list[PlayerRow]:
    """Players with this id or with `text` in their name: whole names first, then the newest."""
    wanted = _plain(text)
    found = [
        player
        async for player in players.everyone(site.db)
        if wanted in _plain(player.own_name) or wanted == player.id
    ]
    return sorted(found, key=lambda player: (_plain(player.own_name) != wanted, -player.created_at))


async def player_with_id(site: Site, typed: str, *, or_erased: bool = False) -> PlayerRow:
    player = await players.get(site.db, read_id(typed))
    if player is None:
        raise Refusal(
            "not_found",
            "no_player_with_id",
            "No player has the id {typed!r}. Look for one with: soliracer players find NAME",
            typed=typed[:40],
        )
    if player.house:
        raise refusals.house_bot()
    if player.erased and not or_erased:
        raise Refusal(
            "not_allowed", "player_erased", "The player {player} has been erased.", player=player.id
        )
    return player


async def set_banned(site: Site, tx: Transaction, player: str, banned: bool) -> bool:
    """False if nothing changed. After the commit of a ban, `withdraw` the player."""
    if not await (players.ban(tx, player, site.now()) if banned else players.lift_ban(tx, player)):
        return False
    await site.notices.publish(tx, PlayerRenamed(player))
    if not banned:
        await site.run(ban_lifted, tx, player)
    return True


async def ban(site: Site, player: str) -> None:
    async with site.db.transaction() as tx:
        await set_banned(site, tx, player, True)
    await withdraw(site, player)


async def lift_ban(site: Site, player: str) -> None:
    async with site.db.transaction() as tx:
        await set_banned(site, tx, player, False)


async def erase(site: Site, player: str) -> None:
    tables = await erasing.tables_to_clear(site)
    async with site.db.transaction() as tx:
        await erasing.erase_rows(site, tx, player, tables)
    await erasing.finish(site, [player])


async def withdraw(site: Site, player: str) -> None:
    await site.run(player_barred, player)
