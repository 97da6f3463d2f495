"""Every message of this feature, for the test that holds real frames against their schemas."""

from soliracer_client import replies
from soliracer_client import requests as ask
from tests.support.watching import next_notice


async def tour(ada, bo, server):
    league = (await ada.request(ask.CreateLeague(name="Club", game="klondike"))).league
    later = server.site.now() + 3_600_000
    weekly = ask.CreateCup(name="Thursday", starts_at=later, league=league, repeat="weekly")
    cup = (await ada.request(weekly)).cup
    await ada.request(ask.UpdateCup(cup=cup, rounds=2))
    await ada.request(ask.JoinCup(cup=cup))
    following = (await ada.request(ask.StartCup(cup=cup))).next_cup
    for request in (ask.PauseCup, ask.GetCup, ask.GetCupEntrants, ask.LeaveCup):
        await ada.request(request(cup=cup))
    await ada.request(ask.RemoveEntrant(cup=cup, player=ada.welcome.player))
    await ada.request(ask.GetCups(league=league, follow=True))
    await ada.request(ask.GetCupWinners(league=league))
    await ada.request(ask.GetCupConsequences(cup=cup, of="stop_series"))
    await ada.request(ask.StopSeries(cup=following))
    await ada.request(ask.CancelCup(cup=following))
    await next_notice(ada, replies.CupsChanged)
