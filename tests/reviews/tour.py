"""Every message of reviews, for the test of frames against schemas."""

import msgspec

from soliracer_client import requests as ask


async def tour(ada, bo, server):
    race = await ada.create("klondike", grade="easy", countdown_s=0)
    await ada.start(race)
    await ada.request(ask.GetHint(race=race.race))
    await ada.resign(race)
    await ada.request(ask.GetReview(race=race.race))
    await ada.request(ask.ReplayReview(race=race.race, limit=2))
    record = await ada.record(race)
    await bo.request(ask.ReplayRecord(record=msgspec.to_builtins(record), limit=2))
    await bo.request(ask.Practise(game=record.game, seed=record.seed, moves=["d"]))
