"""Every message of this feature, for the test that holds real frames against their schemas."""

from soliracer_client import replies
from soliracer_client import requests as ask
from soliracer_server.talk import lines
from tests.support.watching import next_notice


async def tour(ada, bo, server):
    race = (await ada.create()).race
    await bo.request(ask.Say(race=race, text="Good luck"))
    said = await next_notice(ada, replies.Said)
    await bo.request(ask.GetChat(race=race))
    async with server.site.db.transaction() as tx:
        await lines.delete(server.site, tx, said.line)
    await next_notice(ada, replies.Unsaid)
    await ada.request(ask.MuteInChat(race=race, player=said.player))
    await ada.request(ask.SwitchChat(race=race, on=False))
    await next_notice(ada, replies.ChatChanged)
