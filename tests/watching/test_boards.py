import asyncio

import pytest

from soliracer_server.races.live.exchange import Exchange
from soliracer_server.watching import limits
from soliracer_server.watching.spectating import Feeds
from tests.support.club import KLONDIKE

MOVES = KLONDIKE["moves"]


@pytest.fixture(autouse=True)
def one_flow_at_a_time(monkeypatch):
    """So that a test may make the feeds flow, and need not wait for their chore."""
    flow, lock = Feeds.flow, asyncio.Lock()

    async def in_turn(feeds):
        async with lock:
            return await flow(feeds)

    monkeypatch.setattr(Feeds, "flow", in_turn)


async def shown(club, wire):
    """The `seq` of each board that has come since the last call, once the feeds have caught up."""
    site = club.server.site
    await site.get(Exchange).exchange()
    await site.notices.deliver()
    for _ in range(3):
        await site.get(Feeds).flow()
    await wire.ok("ping")
    seqs = [event["seq"] for event in wire.events if event["type"] == "spectated"]
    wire.events.clear()
    return seqs


async def test_opening_a_board_again_and_again_is_charged_by_its_moves(club, monkeypatch):
    monkeypatch.setattr(limits, "MOVES_CAUGHT_UP", limits.Rate(per_s=0.001, burst=30))
    await club.restart(rate_limits=True)
    ada, bo, fan = await club.players("Ada", "Bo", "Fan")
    race = await club.race(ada, bo, show_boards_s=0)
    for wire in (ada, bo):
        await wire.play(race, KLONDIKE["moves"][:40])
    await fan.ok("spectate", race=race, player=ada.player)
    await fan.event("spectated", seq=40)
    assert await fan.refused("spectate", race=race, player=bo.player) == "rate_limited"
    await fan.ok("spectate", race=race, player=ada.player)


async def test_each_board_waits_for_the_delay_from_when_its_player_got_it(club):
    ada, bo, fan, late_fan = await club.players("Ada", "Bo", "Fan", "Late fan")
    race = await club.lobby(ada, bo, show_boards_s=30)
    await bo.ok("unwatch", race=race)
    await fan.ok("spectate", race=race, player=bo.player)
    await ada.ok("start", race=race)
    await ada.play(race, MOVES[:4])
    club.wait(100)
    assert await shown(club, fan) == []

    await bo.ok("join", race=race)
    assert await shown(club, fan) == []
    club.wait(10)
    await bo.play(race, MOVES[:2])
    await shown(club, fan)
    club.wait(19.999)
    assert await shown(club, fan) == []
    club.wait(0.001)
    assert await shown(club, fan) == [0]
    club.wait(10)
    assert await shown(club, fan) == [1, 2]

    await club.restart()
    ada, late_fan = await club.again(ada), await club.again(late_fan)
    board = await ada.play(race, MOVES[4:7], 4)
    await late_fan.ok("spectate", race=race, player=ada.player)
    assert await shown(club, late_fan) == [4]
    club.wait(30)
    assert (await late_fan.event("spectated", seq=7))["view"] == board["view"]
    await late_fan.ok("unspectate", race=race, player=ada.player)
    await ada.play(race, MOVES[7:8], 7)
    await shown(club, late_fan)
    club.wait(60)
    assert await shown(club, late_fan) == []


async def test_nobody_who_is_still_racing_gets_or_keeps_a_board(club):
    ada, bo, cy = await club.players("Ada", "Bo", "Cy")
    race = await club.lobby(ada, show_boards_s=0)
    other_tab = await club.again(bo)
    await other_tab.ok("spectate", race=race, player=ada.player)
    await bo.ok("join", race=race)
    await ada.ok("start", race=race)
    await ada.play(race, MOVES[:3])
    assert await shown(club, other_tab) == []
    assert await bo.refused("spectate", race=race, player=ada.player) == "not_allowed"
    assert await cy.refused("spectate", race=race, player=cy.player) == "not_found"
    await bo.ok("resign", race=race)
    await bo.ok("spectate", race=race, player=ada.player)
    assert await shown(club, bo) == [3]
    await bo.ok("unwatch", race=race)
    await ada.play(race, MOVES[3:4], 3)
    assert await shown(club, bo) == []

    closed = await club.race(ada)
    await ada.play(closed, MOVES[:2])
    assert await cy.refused("spectate", race=closed, player=ada.player) == "not_allowed"
    await ada.ok("resign", race=closed)
    await cy.ok("spectate", race=closed, player=ada.player)
    assert await shown(club, cy) == [2]


async def test_one_who_is_put_out_of_a_league_loses_its_boards_and_its_chat(club):
    host, ada, fan = await club.players("Host", "Ada", "Fan")
    league = await host.ok("create_league", name="Office")
    for wire in (ada, fan):
        await wire.ok("join_league", league=league["league"], link=league["invite_link"])
    terms = {"name": "Friday", "starts_at": club.now + 600_000, "show_boards_s": 0}
    cup = (await host.ok("create_cup", league=league["league"], **terms))["cup"]
    for wire in (host, ada):
        await wire.ok("join_cup", cup=cup)
    race = (await host.ok("start_cup", cup=cup))["race"]
    club.now = (await ada.ok("join", race=race))["starts_at"]
    await ada.event("board")
    await fan.ok("cup", cup=cup)
    await fan.ok("spectate", race=race, player=ada.player)
    assert await shown(club, fan) == [0]

    await host.ok("set_member", league=league["league"], player=fan.player, membership="removed")
    await ada.ok("say", race=race, text="Between us")
    await ada.ok("say", cup=cup, text="Between us")
    await ada.event("said", cup=cup)
    await ada.play(race, ["d"])
    assert await shown(club, fan) == []
    assert not any("Between us" in frame for frame in fan.frames)
    assert await fan.refused("spectate", race=race, player=ada.player) == "not_allowed"
