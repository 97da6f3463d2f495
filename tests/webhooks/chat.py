"""A league whose chat is a mock receiver."""

import asyncio

from soliracer_server.webhooks import store
from tests.support.club import KLONDIKE, first_moves
from tests.support.watching import eventually

DAY_S = 24 * 3600


async def league_with_webhook(club, receiver, *, service=None, **settings):
    """The organiser, and the league's message."""
    await club.restart(webhook_hosts=[receiver.host], **settings)
    ada = await club.connect("Ada")
    league = await ada.ok("create_league", name="Office", game="klondike")
    await ada.ok("set_webhook", league=league["league"], url=receiver.url, service=service)
    return ada, league


async def play_daily(club, league, scores):
    await club.stock_known_deals()
    for player, cards in scores.items():
        code = (await player.patiently("daily", league=league))["race"]
        await player.ok("start", race=code)
        if cards:
            await player.play(code, first_moves(KLONDIKE, cards))
        await player.ok("resign", race=code)
    return code


async def at_rest(club, league):
    """The webhook's row, once no try is under way or due."""
    db = club.server.site.db

    async def look():
        is_due = await store.leagues_due(db, club.now, 1)
        webhook = await store.get(db, league)
        return not is_due and webhook.claim is None and webhook

    await eventually(look)
    await asyncio.sleep(0.05)
    return await eventually(look)
