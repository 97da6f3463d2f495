"""Who gets a seat in a rematch."""

from soliracer_server.core.limits import LOBBY_S


async def test_players_see_who_came_too_late_and_waits(club):
    ada, bo, late = await club.players("Ada", "Bo", "Late")
    code = await club.lobby(ada, bo)
    assert await late.refused("await_rematch", race=code) == "not_allowed"
    await ada.ok("start", race=code)
    race = await late.ok("await_rematch", race=code)
    assert (race["player_count"], race["removed"]) == (2, None)
    waiting = [{"player": late.player, "name": "Late", "bot": False}]
    await ada.event("race", awaiting_rematch=waiting)
    assert not (await late.ok("await_rematch", race=code, waiting=False))["awaiting_rematch"]
    await late.ok("await_rematch", race=code)
    assert (await bo.ok("await_rematch", race=code))["awaiting_rematch"] == waiting

    for player in (ada, bo):
        await player.ok("resign", race=code)
    rematch = await ada.ok("rematch", race=code)
    assert [row["name"] for row in rematch["standings"]] == ["Ada"]
    await late.event("race", rematch=rematch["race"])
    assert [row["name"] for row in (await club.record(code))["players"]] == ["Ada", "Bo"]
    assert not (await late.ok("history"))["races"]


async def test_a_rematch_that_expired_is_opened_again(club):
    ada, bo, troll = await club.players("Ada", "Bo", "Troll")
    code = await club.lobby(ada, bo, troll)
    await ada.ok("kick", race=code, player=troll.player)
    await ada.ok("start", race=code)
    for player in (ada, bo):
        await player.ok("resign", race=code)
    expired = (await ada.ok("rematch", race=code))["race"]
    club.wait(LOBBY_S)
    assert await troll.refused("rematch", race=expired) == "not_allowed"
    again = await bo.ok("rematch", race=code)
    assert (again["state"], again["founder"]) == ("waiting", ada.player)
    assert (await ada.ok("rematch", race=expired))["race"] == again["race"] != expired


async def test_one_who_was_kicked_or_muted_cannot_wait_in_view_nor_kick_as_a_stand_in(club):
    ada, rude, muted, cy = await club.players("Ada", "Rude", "Muted", "Cy")
    first = await club.lobby(ada, rude)
    await ada.ok("kick", race=first, player=rude.player)
    await ada.ok("mute_in_chat", race=first, player=muted.player)

    async def start_and_refuse(code):
        await ada.ok("start", race=code)
        assert (await muted.ask("await_rematch", race=code))["reason"] == "muted_by_host"
        await rude.ask("await_rematch", race=code)
        assert (await ada.ok("watch", race=code))["awaiting_rematch"] == []
        await ada.ok("resign", race=code)
        return (await ada.ok("rematch", race=code))["race"]

    third = await start_and_refuse(await start_and_refuse(first))
    for player in (muted, cy):
        await player.ok("join", race=third)
    assert (await ada.ok("leave", race=third))["host"] == muted.player
    assert await muted.refused("kick", race=third, player=cy.player) == "not_allowed"
