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
    if race.host == player:
        race.host = await attempts.next_host(edit.tx, race.code, player)
    if race.host is None and race.state == "waiting":
        # House bots are few, and nobody is left to race them.
        for bot in await attempts.house_bots_in(edit.tx, race.code):
            await edit.remove(bot.player, "left")
