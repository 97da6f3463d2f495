from soliracer_server.invitations import limits
from soliracer_server.moderation import moderators
from tests.support.watching import eventually


async def test_a_person_is_invited_on_each_connection_and_may_decline(club):
    ada, bob, gone = await club.players("Ada", "Bob", "Gone")
    bobs_phone = await club.again(bob)
    await gone.close()
    code = await club.lobby(ada)
    assert await bob.refused("invite", race=code, player=ada.player) == "not_allowed"
    for absent in (gone.player, "nobody"):
        assert await ada.refused("invite", race=code, player=absent) == "not_found"
    await ada.ok("invite", race=code, player=bob.player)
    for wire in (bob, bobs_phone):
        invited = await wire.event("invited", race=code, by=ada.player, name="Ada", game="klondike")
        assert invited["rated"] is False
    await bob.ok("decline", race=code)
    await ada.event("declined", race=code, player=bob.player, name="Bob")
    assert await ada.refused("invite", race=code, player=bob.player) == "not_allowed"
    await ada.ok("start", race=code)
    assert await ada.refused("invite", race=code, player=ada.player) == "not_allowed"


async def waiting_for(wire):
    return [each["race"] for each in (await wire.ok("invitations"))["invitations"]]


async def test_an_invitation_waits_through_a_reload_and_goes_with_its_sender(club):
    ada, bob = await club.players("Ada", "Bob")
    await club.race(bob)
    taken_back, left, joined = codes = [await club.lobby(ada) for _ in range(3)]
    for code in codes:
        await ada.ok("invite", race=code, player=bob.player)
        club.wait(1)
    await bob.close()
    bob = await club.again(bob)
    assert await waiting_for(bob) == codes
    [asked] = (await ada.ok("invitees", race=left))["invitees"]
    assert (asked["name"], asked["playing"], asked["declined"]) == ("Bob", True, False)
    await ada.ok("uninvite", race=taken_back, player=bob.player)
    await bob.event("uninvited", race=taken_back)
    await ada.ok("leave", race=left)
    await bob.ok("join", race=joined)
    assert await waiting_for(bob) == []
    assert (await ada.ok("invitees", race=joined))["invitees"] == []

    await ada.ok("kick", race=joined, player=bob.player)
    assert await bob.refused("join", race=joined) == "not_allowed"
    await ada.ok("invite", race=joined, player=bob.player)
    assert (await bob.ok("join", race=joined))["player_count"] == 2


async def test_none_comes_from_one_who_is_blocked_or_muted(club):
    mod, ada, bob, troll = await club.players("Mo", "Ada", "Bob", "Troll")
    await moderators.appoint(club.server.site, mod.player)
    code = await club.lobby(troll)
    await ada.ok("block", player=troll.player)
    for wire in (ada, bob):
        await troll.ok("invite", race=code, player=wire.player)
    await bob.event("invited")
    assert await waiting_for(ada) == []
    assert not any('"invited"' in frame for frame in ada.frames)
    await mod.ok("moderate", action="mute", player=troll.player)
    assert await waiting_for(bob) == []
    assert await troll.refused("invite", race=code, player=mod.player) == "not_allowed"


async def test_invitations_have_a_rate_limit(club):
    await club.restart(rate_limits=True)
    ada, bob = await club.players("Ada", "Bob")
    code = await club.lobby(ada)
    for _ in range(limits.INVITATIONS_TO_ONE_PERSON.burst):
        await ada.ok("invite", race=code, player=bob.player)
    assert await ada.refused("invite", race=code, player=bob.player) == "rate_limited"


async def test_a_bot_is_listed_for_its_games_while_it_stands(club):
    ada = await club.connect("Ada")
    robot, idle = [await club.connect(name, bot=True) for name in ("Robo", "Idle")]
    assert await ada.refused("stand") == "not_allowed"
    assert await idle.refused("stand", games=["chess"]) == "bad_message"
    await robot.ok("stand", games=["Klondike"])
    row = {"player": robot.player, "name": "Robo", "games": ["klondike"]}
    assert (await ada.ok("bots"))["bots"] == [row]
    assert (await ada.ok("bots", game="triple-left"))["bots"] == []
    await robot.close()

    async def is_gone():
        return not (await ada.ok("bots"))["bots"]

    await eventually(is_gone)
