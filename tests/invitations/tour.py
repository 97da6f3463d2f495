"""Every message of this feature, for the test that holds real frames against their schemas."""

from soliracer_client import connect, replies
from soliracer_client import requests as ask
from tests.support.watching import next_notice


async def tour(ada, bo, server):
    async with connect(ada._connection.address.url, name="Robo", bot=True) as robot:
        await robot.request(ask.Stand())
        await ada.request(ask.GetBots())
    race = (await ada.create()).race
    await ada.request(ask.Invite(race=race, player=bo.welcome.player))
    await next_notice(bo, replies.Invited)
    await bo.request(ask.GetInvitations())
    await ada.request(ask.GetInvitees(race=race))
    await ada.request(ask.Uninvite(race=race, player=bo.welcome.player))
    await next_notice(bo, replies.Uninvited)
    await ada.request(ask.Invite(race=race, player=bo.welcome.player))
    await bo.request(ask.Decline(race=race))
    await next_notice(ada, replies.Declined)
