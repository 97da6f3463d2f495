"""Every message of this feature, for the test that holds real frames against their schemas."""

from soliracer_client import replies
from soliracer_client import requests as ask
from soliracer_server.moderation import moderators
from tests.support.watching import next_notice


async def tour(ada, bo, server):
    await moderators.appoint(server.site, ada.welcome.player)
    player = bo.welcome.player
    race = (await bo.request(ask.Create(game="klondike", countdown_s=0, listed=True))).race
    await ada.request(ask.GetConduct(player=player))
    await bo.request(ask.Start(race=race))
    await bo.request(ask.Resign(race=race))
    await ada.request(ask.Report(player=player, race=race))
    await next_notice(ada, replies.ReportsChanged)
    await ada.request(ask.GetPowers(race=race))
    await ada.request(ask.GetReports())
    await ada.request(ask.GetPace(race=race, player=player))
    await ada.request(ask.Moderate(action="mute", player=player))
    await ada.request(ask.GetModerationLog())
