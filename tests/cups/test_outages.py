import asyncio
import sys
import time

import pytest

from soliracer_client import connect, requests
from soliracer_client.protocol.replies import Cup
from soliracer_server.cups import limits
from soliracer_server.cups import schedule as cup_schedule
from soliracer_server.deals.stock import DealStock
from tests.cups.evening import closed, deal, opened, schedule, score, table
from tests.cups.records import verified_cup
from tests.support.club import KLONDIKE, Club, first_moves
from tests.support.process import ServerProcess
from tests.support.watching import eventually
from tests.support.wire import WAIT_S

# The real command, without the waits that are meant for people.
BRISK_SOLIRACER = """
from soliracer_server.__main__ import main
from soliracer_server.cups import lifecycle, schedule
lifecycle.COUNTDOWN_S = schedule.REGROUP_S = 0
main()
"""


async def back_after(club, seconds, cup, *players):
    await club.stop()
    club.wait(seconds)
    await club.start()
    players = [await club.again(player) for player in players]
    for player in players:
        await player.ok("cup", cup=cup)
    return players


async def test_an_outage_burns_no_round(club):
    host, ada, bo = await club.players("Host", "Ada", "Bo")
    cup = await schedule(club, host, ada, bo, rounds=2, time_limit_s=60)
    first = await opened(club, ada, cup, 1)

    ada, bo = await back_after(club, 3600, cup, ada, bo)
    await deal(club, first, ada, bo)
    await score(first, {ada: 2, bo: 1})
    await closed(ada, cup, first)

    ada, bo = await back_after(club, 3600, cup, ada, bo)
    second = await opened(club, ada, cup, 2, after_s=5)
    assert (await club.stored(second)).closes_at > club.now + 60_000
    await deal(club, second, ada, bo)
    await score(second, {ada: 1, bo: 1})
    assert table(await closed(bo, cup, second), "points") == [("Ada", 150), ("Bo", 50)]


async def test_a_round_waits_for_its_winnable_deal(club, monkeypatch):
    wanted = []
    monkeypatch.setattr(cup_schedule, "NO_DEAL_REST_S", 0.01)
    monkeypatch.setattr(DealStock, "want", lambda stock, rules, *_, **__: wanted.append(rules.game))
    host, ada = await club.players("Host", "Ada")
    settings = {"name": "Thursday", "game": "klondike", "winnable": True, "time_limit_s": 60}
    cup = (await host.ok("create_cup", starts_at=club.now + 86_400_000, **settings))["cup"]
    await ada.ok("join_cup", cup=cup)
    wanted.clear()
    assert await host.refused("start_cup", cup=cup) == "unavailable"
    assert wanted == ["klondike"]

    club.wait(86_400 + 600)
    await eventually(lambda: len(wanted) > 2)
    shown = await ada.ok("cup", cup=cup)
    assert (shown["state"], shown["races"]) == ("waiting", [])
    await club.stock_known_deals(1)
    race = await club.stored(await opened(club, ada, cup, 1, after_s=0))
    assert (race.seed, race.closes_at) == (KLONDIKE["seed"], club.now + 63_000)

    monkeypatch.setattr(limits, "CUP_DEAL_WAIT_S", 0)
    await deal(club, race.code, ada)
    await score(race.code, {ada: 0})
    assert (await club.stored(await opened(club, ada, cup, 2))).solution is None


async def test_with_two_servers_each_round_opens_once(postgres):
    one, other = Club(url := postgres.new_database()), Club(url)
    try:
        await one.start()
        await other.start()
        (host, ada), [bo] = await one.players("Host", "Ada"), await other.players("Bo")
        cup = await schedule(one, host, ada, bo, rounds=2)
        for number in (1, 2):
            other.wait(60)
            race = await opened(one, bo, cup, number)
            await bo.ok("join", race=race)
            other.wait(3)
            await deal(one, race, ada)
            await bo.event("board", race=race)
            await score(race, {ada: 1, bo: 2})
            shown = await closed(ada, cup, race)
        assert table(shown, "points") == [("Bo", 200), ("Ada", 0)]
        count = await asyncio.to_thread(postgres.sql, url, "SELECT count(*) FROM races")
        assert count == "2"
    finally:
        await other.stop()
        await one.stop()


async def cup_when(client, is_so):
    async with asyncio.timeout(WAIT_S):
        async for notice in client.notices():
            if isinstance(notice, Cup) and is_so(notice):
                return notice
    raise AssertionError


@pytest.mark.slow
async def test_a_cup_survives_kill_9_in_a_round_and_in_a_break(db):
    async def crash():
        await asyncio.to_thread(server.kill)
        await asyncio.to_thread(server.start)

    async def reach(client, race, cards):
        await client.join(race)
        board = await client.board(race)
        for move in first_moves(KLONDIKE, cards):
            board = await client.move(board, move)

    stockroom = Club(db)
    await stockroom.start()
    await stockroom.stock_known_deals()
    await stockroom.stop()
    later = int(time.time() * 1000) + 3_600_000
    create = requests.CreateCup(
        name="Stormy", starts_at=later, game="klondike", winnable=True, rounds=2, break_s=1
    )
    with ServerProcess(
        db, "--no-rate-limits", program=(sys.executable, "-c", BRISK_SOLIRACER)
    ) as server:
        async with connect(server.url, name="Ada") as ada, connect(server.url, name="Bo") as bo:
            cup = (await ada.request(create)).cup
            for client in (ada, bo):
                await client.request(requests.JoinCup(cup=cup))
                await client.request(requests.GetCup(cup=cup))
            first = (await ada.request(requests.StartCup(cup=cup))).race
            await asyncio.gather(reach(ada, first, 2), reach(bo, first, 1))
            await crash()
            await asyncio.gather(ada.resign(first), bo.resign(first))
            await cup_when(ada, lambda it: it.races and not it.race)
            await crash()
            second = (await cup_when(bo, lambda it: len(it.races) == 2)).race
            await asyncio.gather(reach(ada, second, 3), reach(bo, second, 1))
            await asyncio.gather(ada.resign(second), bo.resign(second))
            shown = await cup_when(ada, lambda it: it.state == "finished")
            record, verified = await verified_cup(server, cup)
        assert "ERROR" not in server.log
    assert [(row.name, row.points) for row in shown.standings] == [("Ada", 200), ("Bo", 0)]
    assert record.standings == shown.standings
    assert verified.moves == sum(len(first_moves(KLONDIKE, cards)) for cards in (2, 1, 3, 1))
