"""Cups on a club's clock, with deals on which a test can choose its scores."""

from soliracer_server.cups import followers
from soliracer_server.cups import schedule as cup_schedule
from soliracer_server.webhooks import courier
from tests.support.club import KLONDIKE, first_moves


def hurry_timers(monkeypatch, interval_s=0.02):
    """The clock jumps, but these pauses keep real time."""
    monkeypatch.setattr(followers, "GATHER_MS", int(interval_s * 1000))
    monkeypatch.setattr(cup_schedule, "LOOK_AGAIN_MS", int(interval_s * 1000))
    monkeypatch.setattr(courier, "LOOK_AGAIN_MS", int(interval_s * 1000))
    monkeypatch.setattr(courier, "BETWEEN_POSTS_S", 0)


async def schedule(club, organiser, *entrants, **settings):
    """A cup that starts in a minute."""
    settings = {"name": "Thursday", "rounds": 3, "starts_at": club.now + 60_000, **settings}
    await club.stock_known_deals(settings["rounds"] + 4)
    cup = await organiser.ok("create_cup", game="klondike", winnable=True, **settings)
    for entrant in entrants:
        await entrant.ok("join_cup", cup=cup["cup"])
    return cup["cup"]


async def opened(club, follower, cup, number, after_s=60):
    """The race of a round that opens once the time has passed."""
    club.wait(after_s)
    shown = await follower.event(
        "cup", lambda shown: shown["race"] and len(shown["races"]) == number, cup=cup
    )
    return shown["race"]


async def deal(club, race, *players):
    for player in players:
        await player.ok("join", race=race)
    club.wait(3)
    for player in players:
        await player.event("board", race=race)


async def score(race, scores):
    """The clock stands still, so equal scores tie."""
    for player, cards in scores.items():
        if cards:
            await player.play(race, first_moves(KLONDIKE, cards))
        await player.ok("resign", race=race)


async def closed(follower, cup, race):
    return await follower.event(
        "cup", lambda shown: race in shown["races"] and shown["race"] != race, cup=cup
    )


async def play_round(club, follower, cup, number, scores):
    """Returns the cup after it. Whoever has no score never comes."""
    race = await opened(club, follower, cup, number)
    await deal(club, race, *scores)
    await score(race, scores)
    if (await club.stored(race)).player_count > len(scores):
        club.wait(10 if scores else 20)
    return await closed(follower, cup, race)


def table(cup, *fields):
    return [tuple(row[field] for field in ("name", *fields)) for row in cup["standings"]]
