"""Who is here, and what the others may do when somebody is not."""

import pytest

from soliracer_server.core import limits
from soliracer_server.core.peer import Identity
from soliracer_server.net import watchdog
from soliracer_server.net.websocket import Socket
from soliracer_server.races.editing import editing
from soliracer_server.races.live.rooms import Rooms
from tests.support.watching import eventually


@pytest.fixture
def brief_absences(monkeypatch):
    monkeypatch.setattr(limits, "AWAY_S", 0.2)


def online(message):
    return {row["name"]: row["online"] for row in message["standings"]}


async def test_a_reload_does_not_show_as_an_absence(club):
    ada, bo = await club.players("Ada", "Bo")
    code = await club.lobby(ada, bo)
    await ada.close()
    await eventually(lambda: len(club.server.site.peers) == 1)
    assert online(await bo.ok("watch", race=code)) == {"Ada": True, "Bo": True}
    assert await bo.refused("start", race=code) == "not_allowed"


async def test_a_reload_beside_a_dead_socket_does_not_show_either(club):
    ada, bo = await club.players("Ada", "Bo")
    code = await club.lobby(ada, bo)
    await (await club.again(ada)).ok("join", race=code)
    room = club.server.site.get(Rooms).loaded(code)
    dead, reloading = room.connections[ada.player]
    dead.set_silent(True)
    room.drop_follower(reloading)
    assert room.is_online(ada.player)


async def test_a_spectator_who_is_seated_by_another_connection_is_online(club):
    ada, bo = await club.players("Ada", "Bo")
    code = await club.lobby(ada)
    await bo.ok("watch", race=code)
    async with editing(club.server.site, code) as edit:
        await edit.enter(Identity(id=bo.player, name="Bo", bot=False))
    assert online(await ada.ok("watch", race=code)) == {"Ada": True, "Bo": True}


@pytest.mark.parametrize("host_plays", [True, False])
async def test_any_player_may_start_while_the_host_is_away(club, brief_absences, host_plays):
    ada, bo, watcher = await club.players("Ada", "Bo", "Cy")
    code = await club.lobby(ada, bo, play=host_plays)
    assert (await watcher.ok("watch", race=code))["host_online"]
    assert await bo.refused("start", race=code) == "not_allowed"
    await ada.close()
    gone = await bo.event("standings", host_online=False)
    assert online(gone) == ({"Ada": False, "Bo": True} if host_plays else {"Bo": True})
    assert await watcher.refused("start", race=code) == "not_allowed"
    started = await bo.ok("start", race=code)
    assert (started["state"], started["host"]) == ("running", ada.player)


@pytest.mark.slow
async def test_a_connection_that_falls_silent_is_away_until_it_speaks(club, monkeypatch):
    monkeypatch.setattr(limits, "PING_S", 0)
    monkeypatch.setattr(limits, "OFFLINE_S", 2.5)
    ada, bo = await club.players("Ada", "Bo")
    await club.lobby(ada, bo)
    ada.socket.transport.pause_reading()
    await bo.event("standings", host_online=False)
    bo.events.clear()
    ada.socket.transport.resume_reading()
    await bo.event("standings", host_online=True)


async def test_a_crowd_that_falls_silent_is_pinged_in_shares(club, monkeypatch):
    await club.players(*"ABCDEFGHIJ")
    site, pinged = club.server.site, []
    monkeypatch.setattr(watchdog, "FEW_PINGS", 1)
    monkeypatch.setattr(Socket, "ping", lambda socket: pinged.append(socket))
    monkeypatch.setattr(Socket, "silent_s", lambda *_: limits.PING_S + 1)
    monkeypatch.setattr(watchdog, "in_turns", at_once)
    await site.get(watchdog.Watchdog).patrol()
    assert len(pinged) == 2


async def at_once(items):
    for item in items:
        yield item


async def test_a_lobby_is_listed_only_while_somebody_is_in_it(club, brief_absences):
    ada, bo = await club.players("Ada", "Bo")
    code = await club.lobby(ada, listed=True)
    await bo.ok("watch", race=code)
    club.wait(60)

    async def listed(count):
        return len((await bo.ok("races"))["races"]) == count

    await eventually(lambda: listed(1))
    await ada.close()
    await eventually(lambda: listed(0))
    await bo.ok("join", race=code)
    await eventually(lambda: listed(1))


async def test_one_who_has_finished_may_end_an_idle_race_whatever_its_house_bots_do(club):
    ada, bo, cy = await club.players("Ada", "Bo", "Cy")
    code = await club.lobby(ada, bo, cy)
    await ada.ok("add_bot", race=code, level="easy")
    await ada.ok("start", race=code)
    await bo.ok("resign", race=code)
    club.wait(limits.IDLE_S - 1)
    assert (await bo.ask("end", race=code))["retry_after_ms"] == 1000
    await bo.event("standings", lambda event: any(row["moves"] for row in event["standings"]))
    club.wait(1)
    assert await cy.refused("end", race=code) == "not_allowed"
    assert (await bo.ok("end", race=code))["state"] == "finished"


async def test_an_outage_is_no_chance_to_end_a_rivals_game(club):
    ada, bo = await club.players("Ada", "Bo")
    code = await club.race(ada, bo)
    await bo.ok("resign", race=code)
    await club.stop()
    club.wait(2 * limits.IDLE_S)
    await club.start()
    bo = await club.again(bo)
    assert (await bo.ask("end", race=code))["retry_after_ms"] == limits.IDLE_S * 1000


async def test_a_race_with_no_host_ends_by_itself_but_not_because_of_an_outage(club):
    ada = await club.connect("Ada")
    code = await club.lobby(ada, countdown_s=1)
    await ada.ok("start", race=code)
    async with club.server.site.db.transaction() as tx:
        await tx.execute("UPDATE races SET kind = 'quick', revision = revision + 1")
    await club.stop()
    club.wait(2 * limits.IDLE_S)
    await club.start()
    ada = await club.again(ada)
    club.wait(limits.IDLE_S)
    assert (await ada.ok("join", race=code))["state"] == "running"
    club.wait(1)
    await ada.event("race", state="finished")


async def test_the_founder_keeps_a_hosts_powers_and_the_kicked_stay_out_of_the_chain(club):
    ada, bo, cy, troll = await club.players("Ada", "Bo", "Cy", "Troll")
    code = await club.lobby(ada, bo, cy, troll)
    await ada.ok("kick", race=code, player=troll.player)
    for host, other in ((bo, cy), (cy, bo)):
        await ada.ok("start", race=code)
        for player in (ada, bo, cy):
            await player.ok("resign", race=code)
        old, rematch = code, await host.ok("rematch", race=code)
        code = rematch["race"]
        assert (rematch["host"], rematch["founder"]) == (host.player, ada.player)
        for player in (ada, other):
            await player.ok("rematch", race=old)
        assert await troll.refused("rematch", race=old) == "not_allowed"
        assert await troll.refused("join", race=code) == "not_allowed"
        assert await host.refused("kick", race=code, player=ada.player) == "not_allowed"
    assert (await ada.ok("kick", race=code, player=cy.player))["host"] == ada.player


async def test_a_challenge_closes_early_once_all_have_played_or_its_lone_host_leaves(club):
    ada, bo = await club.players("Ada", "Bo")
    lonely = (await ada.ok("create", mode="open"))["race"]
    assert (await ada.ok("leave", race=lonely))["state"] == "finished"
    code = (await ada.ok("create", mode="open"))["race"]
    for player in (ada, bo):
        await player.ok("start", race=code)
        assert await ada.refused("end", race=code) == "not_allowed"
    for player in (ada, bo):
        await player.ok("resign", race=code)
    assert await bo.refused("end", race=code) == "not_allowed"
    assert (await ada.ok("end", race=code))["ended_by"] == "host"
    assert (await club.record(code))["player_count"] == 2
