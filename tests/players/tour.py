"""Every message of this feature, for the test that holds real frames against their schemas."""

from soliracer_client import connect, replies
from soliracer_client import requests as ask
from tests.support.watching import next_notice


async def tour(ada, bo, server):
    await ada.request(ask.Ping())
    async with connect(server.url, token=ada.welcome.token) as elsewhere:
        await elsewhere.request(ask.Rename(name="Ada K."))
    assert (await next_notice(ada, replies.Renamed)).name == "Ada K."
    await ada.request(ask.Rename(name="Ada L."))
    await ada.request(ask.Block(player=bo.welcome.player))
    await ada.request(ask.GetBlocks())
    await ada.request(ask.Block(player=bo.welcome.player, blocked=False))
