"""Every message of this feature, for the test that holds real frames against their schemas."""

from soliracer_client import replies
from soliracer_client import requests as ask
from tests.support.watching import next_notice


async def tour(ada, bo, server):
    founded = await ada.request(ask.CreateLeague(name="Office", game="klondike", approval=True))
    league, player = founded.league, bo.welcome.player
    await ada.request(ask.UpdateLeague(league=league, best_days=20))
    await bo.request(ask.JoinLeague(league=league, link=founded.invite_link))
    await ada.request(ask.SetMember(league=league, player=player, membership="member"))
    today = await bo.daily(league=league)
    await bo.resign(await bo.start(today))
    await ada.request(ask.Void(race=today.race, player=player))
    for read in (ask.GetLeague, ask.GetMembers, ask.GetArchive, ask.GetSeason):
        await ada.request(read(league=league))
    await ada.request(ask.GetLeagues())
    await bo.request(ask.GetLeaguePlace(race=today.race))
    await ada.request(ask.MoveMember(league=league, player=player, to=ada.welcome.player))
    await ada.request(ask.SetMember(league=league, player=player, membership="member"))
    await ada.request(ask.SetOrganiser(league=league, player=player))
    await ada.request(ask.GetLeagueConsequences(league=league, of="end_league"))
    await ada.request(ask.ReplaceLink(league=league, which="view"))
    await ada.request(ask.HandOver(league=league, player=player))
    await ada.request(ask.LeaveLeague(league=league))
    await bo.request(ask.EndLeague(league=league))

    await next_notice(ada, replies.LeagueChanged)
