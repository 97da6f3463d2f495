"""Every message of this feature, for the test that holds real frames against their schemas."""

from soliracer_client import replies
from soliracer_client import requests as ask
from tests.support.watching import next_notice


async def tour(ada, bo, server):
    race, player = (await ada.create(show_boards_s=0, countdown_s=0)).race, ada.welcome.player
    await ada.request(ask.Start(race=race))
    await bo.request(ask.Spectate(race=race, player=player))
    await next_notice(bo, replies.Spectated)
    await bo.request(ask.Unspectate(race=race, player=player))
