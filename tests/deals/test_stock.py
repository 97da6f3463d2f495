import asyncio
import sqlite3
from contextlib import closing

import pytest

from soliracer_engine import GAMES, deal, rules_for
from soliracer_server.core.refusal import Refusal
from soliracer_server.deals import limits
from soliracer_server.deals import store as deals
from soliracer_server.deals.choosing import DealChoice, choose_deal
from soliracer_server.deals.stock import CHORE, DealStock
from tests.engine.boards import after
from tests.released.test_released import SITES, restored
from tests.support.club import Club

pytestmark = pytest.mark.real_solver

KLONDIKE = GAMES["klondike"]


async def dealt(site, rules, **choice):
    async with site.db.transaction() as tx:
        return await choose_deal(site, tx, rules, DealChoice(**choice))


async def test_a_clubs_variant_gets_a_deal_that_its_own_rules_win(club):
    site, rules = club.server.site, rules_for("freecell", {"cells": 8, "moves": "run"})
    await club.stock_known_deals()
    await site.get(DealStock).require(rules, wait_s=150, asker="ada")
    chosen = await dealt(site, rules, winnable=True)
    assert after(deal("freecell", chosen.seed, rules.options), chosen.solution).status == "won"


async def test_a_player_who_empties_the_stock_leaves_a_daily_its_deal(club, monkeypatch):
    site, ada = club.server.site, await club.connect("Ada")
    stock = site.get(DealStock)
    await club.stock_known_deals(limits.STOCK + 2)
    stock.want(KLONDIKE, scheduled=True)
    await site.chores.run(CHORE)
    monkeypatch.setattr(stock, "_take_turn", lambda want: asyncio.Event().wait())
    for _ in range(2):
        code = (await ada.ok("create", game="klondike", winnable=True))["race"]
        await ada.ok("leave", race=code)
    with pytest.raises(Refusal, match="being made"):
        await dealt(site, KLONDIKE, winnable=True)
    await stock.require(KLONDIKE, scheduled=True)
    assert (await dealt(site, KLONDIKE, winnable=True, scheduled=True)).solution


async def test_rules_with_no_win_are_refused_without_waiting_out_the_time(club, monkeypatch):
    monkeypatch.setattr(limits, "CPU_S_PER_TURN", 0)
    rules = rules_for("freecell", {"cells": 0, "piles": [52]})
    with pytest.raises(Refusal, match=f"No win was found in {limits.HOPELESS_AFTER} deals"):
        await club.server.site.get(DealStock).require(rules, wait_s=3600, asker="ada")
    await club.server.site.chores.run(CHORE)


async def test_deals_for_players_never_push_out_reserved_ones(club, monkeypatch):
    monkeypatch.setattr(deals, "MOST_KEPT", 2)
    async with club.server.site.db.transaction() as tx:
        await deals.add(tx, KLONDIKE, "daily", "", reserved=True)
    await club.stock_known_deals(5)
    counts = await deals.counts(club.server.site.db)
    assert counts == {(KLONDIKE.key, True): 1, (KLONDIKE.key, False): 2}


async def test_every_game_has_graded_deals_under_its_own_rules_only(server):
    for rules in GAMES.values():
        assert (await dealt(server.site, rules, grade="hard")).seed.startswith(rules.game)
    with pytest.raises(Refusal, match="no easy deal"):
        await dealt(server.site, rules_for("freecell", {"cells": 2}), grade="easy")


async def test_the_stock_of_a_released_site_is_still_dealt(tmp_path):
    then = {
        "klondike draw=3 redeals=None undo=True": KLONDIKE,
        "klondike draw=1 redeals=2 undo=False": rules_for(
            "klondike", {"draw": 1, "redeals": 2, "undo": False}
        ),
    }
    club = Club(restored(SITES[-1], tmp_path / "site.db"))
    with closing(sqlite3.connect(club.db)) as db, db:
        db.executemany(
            "INSERT INTO deals (rules, seed, solution) VALUES (?, ?, 'd')",
            [(key, key) for key in then],
        )
    await club.start()
    seeds = [(await dealt(club.server.site, rules, winnable=True)).seed for rules in then.values()]
    await club.stop()
    assert seeds == list(then)
