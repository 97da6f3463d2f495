from soliracer_server.moderation import moderators
from soliracer_server.players.moderating import ban, erase, lift_ban
from soliracer_server.talk import limits, lines
from tests.app.test_operator import succeeds

HOSTILE = "<img src=x onerror=alert(1)>  '); DROP TABLE chat_lines; -- 👍🏽"


async def texts(wire, **place):
    return [line["text"] for line in (await wire.ok("chat", **place))["lines"]]


async def test_a_line_is_heard_once_and_lasts_until_it_is_old_or_its_player_is_erased(club):
    ada, bo, cy = await club.players("Ada", "Bo", "Cy")
    race = await club.lobby(ada, bo)
    await cy.ok("watch", race=race)
    for _ in range(2):
        await bo.ok("say", race=race.lower(), text=HOSTILE, key="once")
    await cy.ok("say", race=race, text="\ufeff good\r\nluck \n")
    for wire in (ada, bo, cy):
        said = await wire.event("said", race=race, player=bo.player)
        assert (said["name"], said["text"], said["at"]) == ("Bo", HOSTILE, club.now)
        assert (await wire.event("said"))["text"] == "good luck"
    for text in ("", " \n", "x" * 301, "a\0b", "\ufffc", "\u3164 \u2800"):
        assert await bo.refused("say", race=race, text=text) == "bad_message"
    for place in ({}, {"race": race, "cup": "c"}):
        assert await bo.refused("say", text="hi", **place) == "bad_message"
    challenge = (await ada.ok("create", mode="open"))["race"]
    assert await ada.refused("say", race=challenge, text="The ace is third") == "not_allowed"

    await club.restart()
    ada, site = await club.again(ada), club.server.site
    assert await texts(ada, race=race) == [HOSTILE, "good luck"]
    await erase(site, bo.player)
    assert await texts(ada, race=race) == ["good luck"]
    [kept] = (await ada.ok("chat", race=race))["lines"]
    club.wait(limits.LINE_KEPT_DAYS * 24 * 3600)
    assert await texts(ada, race=race) == []
    await lines.prune(site)
    assert await lines.get(site.db, kept["line"]) is None


async def test_open_pages_hear_when_a_speaker_is_renamed_muted_banned_let_back_or_erased(club):
    mod, troll = await club.players("Mo", "Rude")
    site, race = club.server.site, await club.lobby(mod)
    await moderators.appoint(site, mod.player)
    await troll.ok("say", race=race, text="Boo")

    async def speakers_after(change):
        await site.notices.deliver()
        await mod.ok("ping")
        mod.events.clear()
        await change
        await mod.event("chat_changed", race=race)
        return [line["name"] for line in (await mod.ok("chat", race=race))["lines"]]

    renaming = mod.ok("moderate", action="rename", player=troll.player, name="Polite")
    assert await speakers_after(renaming) == ["Polite"]
    renaming = succeeds("players", "rename", troll.player, "Kind", "--db", club.db)
    assert await speakers_after(renaming) == ["Kind"]
    for action in ("mute", "unmute"):
        await speakers_after(mod.ok("moderate", action=action, player=troll.player))
    await troll.close()
    assert await speakers_after(ban(site, troll.player)) == []
    assert await speakers_after(lift_ban(site, troll.player)) == ["Kind"]
    line = (await mod.ok("chat", race=race))["lines"][0]["line"]
    assert await speakers_after(erase(site, troll.player)) == []
    assert await lines.get(site.db, line) is None


async def test_a_host_keeps_order_and_a_rematch_inherits_it(club):
    ada, bo, cy = await club.players("Ada", "Bo", "Cy")
    race = await club.lobby(ada, bo, cy)
    await ada.ok("kick", race=race, player=cy.player)
    assert await cy.refused("say", race=race, text="Boo") == "not_allowed"
    await bo.ok("say", race=race, text="Boo")
    assert await bo.refused("mute_in_chat", race=race, player=ada.player) == "not_allowed"
    assert await bo.refused("switch_chat", race=race, on=False) == "not_allowed"
    await ada.ok("mute_in_chat", race=race, player=bo.player)
    await bo.event("chat_changed", race=race)
    chat = await bo.ok("chat", race=race)
    assert (chat["lines"], chat["muted"]) == ([], []) and "muted" in chat["silenced"]

    await ada.ok("start", race=race)
    for wire in (ada, bo):
        await wire.ok("resign", race=race)
    again = (await ada.ok("rematch", race=race))["race"]
    assert await bo.refused("say", race=again, text="Boo") == "not_allowed"
    assert [row["name"] for row in (await ada.ok("chat", race=again))["muted"]] == ["Bo"]
    await ada.ok("mute_in_chat", race=again, player=bo.player, muted=False)
    await bo.ok("say", race=again, text="Sorry")
    await ada.ok("switch_chat", race=again, on=False)
    assert await ada.refused("say", race=again, text="Hush") == "not_allowed"
    await ada.ok("switch_chat", race=again, on=True)
    assert await texts(bo, race=again) == ["Sorry"]


async def test_a_cup_reaches_its_entrants_and_shares_its_order_with_its_rounds(club):
    host, ada, bo = await club.players("Host", "Ada", "Bo")
    cup = (await host.ok("create_cup", name="Friday", starts_at=club.now + 600_000))["cup"]
    for wire in (ada, bo):
        await wire.ok("join_cup", cup=cup)
    await ada.ok("say", cup=cup, text="Hello")
    for wire in (host, ada, bo):
        await wire.event("said", cup=cup, text="Hello")
    race = (await host.ok("start_cup", cup=cup))["race"]
    await host.ok("mute_in_chat", cup=cup, player=ada.player)
    assert await ada.refused("say", race=race, text="Boo") == "not_allowed"
    await host.ok("switch_chat", race=race, on=False)
    assert await bo.refused("say", cup=cup, text="The ace is third") == "not_allowed"


async def test_one_who_is_muted_gains_nothing_by_a_rematch_or_a_new_name(club):
    ada, troll, cy, stranger = await club.players("Ada", "Troll", "Cy", "Stranger")
    race = await club.race(ada, troll, cy)
    for wire in (troll, stranger):
        await ada.ok("mute_in_chat", race=race, player=wire.player)
    await stranger.ok("rename", name="Never came")
    for wire in (ada, troll, cy):
        await wire.ok("resign", race=race)
    assert await troll.refused("rename", name="Ada is a fool") == "not_allowed"
    again = await troll.ok("rematch", race=race)
    assert again["host"] == ada.player
    second = again["race"]
    assert await troll.refused("mute_in_chat", race=second, player=troll.player, muted=False)
    await ada.ok("switch_chat", race=race, on=False)
    assert not (await troll.ok("chat", race=second))["on"]

    await cy.ok("join", race=second)
    await ada.ok("start", race=second)
    for wire in (troll, cy):
        await wire.ok("resign", race=second)
    third = (await cy.ok("rematch", race=second))["race"]
    assert await cy.refused("switch_chat", race=third, on=True) == "not_allowed"
    assert await cy.refused("mute_in_chat", race=third, player=troll.player, muted=False)
    assert await cy.refused("mute_in_chat", race=third, player=ada.player) == "not_allowed"
    await ada.ok("mute_in_chat", race=third, player=cy.player)
    assert not (await cy.ok("chat", race=third))["in_charge"]
    club.wait(limits.NAME_FIXED_S)
    await troll.ok("rename", name="Reformed")


async def test_a_block_keeps_lines_from_the_blocker_alone_and_any_ordinary_text_passes(club):
    ada, bo, troll = await club.players("Ada", "Bo", "Troll")
    race = await club.lobby(ada, bo, troll)
    [row] = (await ada.ok("block", player=troll.player))["blocked"]
    assert row == {"player": troll.player, "name": "Troll", "bot": False}
    assert await ada.refused("block", player=ada.player) == "not_allowed"
    await troll.ok("say", race=race, text="Boo")
    ordinary = ["\u06f2\u06f5 - \u0661\u0668", "\u1112\u1112", "My \uf8ff", "\u0600 12"]
    for text in ordinary:
        await bo.ok("say", race=race, text=text)
        await ada.event("said", text=text)
    assert await texts(ada, race=race) == ordinary
    assert not any("Boo" in frame for frame in ada.frames)
    assert await texts(bo, race=race) == ["Boo", *ordinary]
    await ada.ok("block", player=troll.player, blocked=False)
    assert await texts(ada, race=race) == ["Boo", *ordinary]
    await bo.ok("block", player=troll.player)
    await erase(club.server.site, troll.player)
    assert (await bo.ok("blocks"))["blocked"] == []


async def test_a_flood_is_cut_short(club):
    await club.restart(rate_limits=True)
    [ada] = await club.players("Ada")
    race = await club.lobby(ada)
    asked = [await ada.send("say", race=race, text="Hi") for _ in range(40)]
    codes = [(await ada.reply_to(each)).get("code") for each in asked]
    assert codes[: limits.LINES_PER_PLAYER.burst] == [None] * limits.LINES_PER_PLAYER.burst
    assert "rate_limited" in codes


async def test_the_chat_of_a_finished_private_race_is_closed_to_those_who_are_put_out(club):
    host, ada, fan, guest = await club.players("Host", "Ada", "Fan", "Guest")
    made = await host.ok("create_league", name="Office")
    league = made["league"]
    for wire in (ada, fan):
        await wire.ok("join_league", league=league, link=made["invite_link"])
    terms = {"name": "Friday", "starts_at": club.now + 600_000}
    cup = (await host.ok("create_cup", league=league, **terms))["cup"]
    for wire in (host, ada):
        await wire.ok("join_cup", cup=cup)
    race = (await host.ok("start_cup", cup=cup))["race"]
    club.now = (await ada.ok("join", race=race))["starts_at"]
    for wire in (host, ada):
        await wire.ok("join", race=race)
        await wire.ok("resign", race=race)
    assert (await fan.ok("watch", race=race))["state"] == "finished"
    await guest.ok("watch", race=race, link=made["view_link"])

    await host.ok("set_member", league=league, player=fan.player, membership="removed")
    await ada.ok("say", race=race, text="Between us")
    for wire in (host, guest):
        await wire.event("said", text="Between us")
    await fan.ok("ping")
    assert not any("Between us" in frame for frame in fan.frames)
