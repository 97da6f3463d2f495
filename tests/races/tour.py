"""Every message of this feature, for the test that holds real frames against their schemas."""

import pytest

from soliracer_client import BOTS, ClientError, Standings, play
from soliracer_client import requests as ask


async def tour(ada, bo, server):
    race = await ada.create("klondike", seed="example", countdown_s=0, listed=True)
    code = race.race
    await bo.request(ask.GetRaces())
    await bo.watch(race)
    await bo.request(ask.Unwatch(race=code))
    await bo.ready(await bo.join(race))
    await bo.leave(race)
    [house] = [
        row for row in (await ada.request(ask.AddBot(race=code))).standings if row.house_level
    ]
    await ada.request(ask.Kick(race=code, player=house.player))
    await ada.start(race)
    await bo.request(ask.AwaitRematch(race=code))
    with pytest.raises(ClientError):
        await ada.request(ask.End(race=code))
    await ada.move(await ada.board(race), "d")
    async for event in ada.events():
        if isinstance(event, Standings):
            break
    await play(ada, race, BOTS["greedy"])
    await ada.race(race, until=lambda race: race.state == "finished")
    for read in (ask.GetTable, ask.GetProgress, ask.GetShare, ask.GetTally, ask.Rematch):
        await ada.request(read(race=code))
    await ada.request(ask.GetReplay(race=code, player=ada.welcome.player))
    await ada.request(ask.GetHistory())
