"""Taking in the moves that other servers tell of."""

from soliracer_server.db.steps import Step
from soliracer_server.races.live.exchange import Exchange, write_move
from soliracer_server.races.live.rooms import Rooms


async def test_a_move_told_while_its_race_loads_is_not_lost(club, monkeypatch):
    ada, site = await club.connect("Ada"), club.server.site
    code = await club.race(ada)
    room, exchange = site.get(Rooms).loaded(code), Exchange(site)
    step = Step(room.leaderboard.attempts[ada.player].id, 0, 1, "w-f", 5, 1, 5, 1, "playing")
    await ada.ok("unwatch", race=code)
    told = [write_move(code, ada.player, step)]

    class OtherServers:
        async def exchange_gossip(self, hints):
            return [told.pop()] if told else []

    monkeypatch.setattr(exchange, "_db", OtherServers())
    for room.loaded in (False, True):
        await exchange.exchange()
    assert room.top_rows()[0].score == 1
