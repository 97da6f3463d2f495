"""Every message of reviews, for the test of frames against schemas."""

from soliracer_client import requests as ask
from tests.support.records import sample_record


async def tour(ada, bo, server):
    race = await ada.create("klondike", grade="easy", countdown_s=0)
    await ada.start(race)
    await ada.request(ask.GetHint(race=race.race))
    await ada.resign(race)
    await ada.request(ask.GetReview(race=race.race))
    await ada.request(ask.ReplayReview(race=race.race, limit=2))
    await bo.request(ask.ReplayRecord(record=sample_record(), player="p1", limit=2))
    await bo.request(ask.Practise(game="klondike", seed="tour", moves=["d"]))
