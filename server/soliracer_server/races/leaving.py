"""Leaving a race, by choice or on a ban."""

from ..core.site import Site
from ..db.database import Transaction
from . import lifecycle
from .editing import editing
from .store import attempts, races
from .store.edit import RaceEdit


async def leave_race(edit: RaceEdit, player: str, now: int) -> None:
    """An entry that has not begun goes, one that has resigns, and a host hands on."""
    race = edit.race
    if race.state == "finished":
        return
    attempt = await attempts.get(edit.tx, race.code, player)
    if attempt and attempt.status == "waiting":
        await edit.remove(player, "left")
    elif attempt and race.kind == "cup" and not attempt.dealt:
        return  # A resignation would be scored and rated, and they never came.
    await edit.resign(player)
    if race.host != player:
        return
    if race.mode == "open" and not race.player_count:
        lifecycle.finish(race, "host", now)
        return
    successor = await attempts.next_host(edit.tx, race.code, player)
    # A race that runs goes on counting against its last host. An empty lobby goes to a joiner.
    if successor or race.state == "waiting":
        race.host = successor
    if race.host is None:
        for bot in await attempts.house_seats(edit.tx, race.code):
            await edit.remove(bot.player, "left")


async def withdraw_from_races(site: Site, player: str) -> None:
    for code in await races.unfinished_of(site.db, player):
        async with editing(site, code) as edit:
            await leave_race(edit, player, site.now())
            if edit.race.host == player:
                edit.race.listed = False


async def release_guests(site: Site, tx: Transaction, players: list[str]) -> list[str]:
    """An entry that came to nothing keeps no guest. Returns those whom a race still names."""
    await attempts.delete_unplayed(tx, players)
    return await races.named_among(tx, players)
