"""Leaving a race, by choice or on a ban."""

from ..store import attempts
from ..store.race_edit import RaceEdit


async def leave_race(edit: RaceEdit, player: str) -> None:
    """An entry that has not begun goes, one that has resigns, and a host hands on."""
    race = edit.race
    if race.state == "finished":
        return
    attempt = await attempts.get(edit.tx, race.code, player)
    if attempt and attempt.status == "waiting":
        await edit.remove(player, "left")
    await edit.resign(player)
    if race.host != player:
        return
    successor = await attempts.next_host(edit.tx, race.code, player)
    # A race that runs goes on counting against its last host. An empty lobby goes to a joiner.
    if successor or race.state == "waiting":
        race.host = successor
    if race.host is None:
        for bot in await attempts.house_bots_in(edit.tx, race.code):
            await edit.remove(bot.player, "left")
