"""Every message of ratings, profiles and quick races, for the test of frames against schemas."""

from soliracer_client import requests as ask


async def tour(ada, bo, server):
    await ada.leave(await ada.quick("klondike"))
    race = await ada.create("klondike", rated=True, countdown_s=0, listed=True)
    await bo.join(race)
    await ada.start(race)
    for player in (ada, bo):
        await player.resign(race)
    await ada.request(ask.GetLadder(game="klondike"))
    await ada.request(ask.GetProfile(player=bo.welcome.player))
