import asyncio

import pytest

from soliracer_server.moderation import limits, log, moderators
from soliracer_server.players import moderating
from soliracer_server.players.evictions import BanWatch
from tests.app.test_operator import succeeds
from tests.support.club import KLONDIKE
from tests.support.wire import WAIT_S, get_json

DAY_S = 24 * 3600


async def logged(moderator):
    actions = (await moderator.ok("moderation_log"))["actions"]
    assert all(each["by"] == moderator.player for each in actions)
    return [(each["action"], each["detail"]) for each in reversed(actions)]


@pytest.mark.slow
async def test_a_troll_is_reported_and_dealt_with_and_every_action_is_logged(club):
    mod, ada, troll = await club.players("Mo", "Ada", "Rude name")
    assert await ada.refused("report", player=troll.player) == "not_allowed"
    await succeeds("players", "promote", mod.player, "--db", club.db)
    assert mod.player in await succeeds("players", "moderators", "--db", club.db)

    async def act(action, **fields):
        await mod.ok("moderate", action=action, player=troll.player.upper(), **fields)

    code = await club.lobby(troll, ada, listed=True)
    starts_at = club.now + 3_600_000
    cup = (await troll.ok("create_cup", name="Rude cup", starts_at=starts_at, listed=True))["cup"]
    await troll.ok("say", race=code, text="Rude line")
    line = (await ada.event("said"))["line"]
    for _ in range(2):
        await ada.ok("report", player=troll.player, reason=" Just\r\nlook ")
        club.wait(1)
        await ada.ok("report", player=troll.player, line=line)
    assert await ada.refused("report", player=mod.player, line=line) == "not_found"
    assert await ada.refused("report", player=troll.player, reason="x" * 201) == "bad_message"
    await troll.ok("rename", name="Innocent")
    reports = (await mod.ok("reports"))["reports"]
    assert [(each["name"], each["quote"], each["reason"], each["by"]) for each in reports] == [
        ("Innocent", "Rude name", "Just look", ada.player),
        ("Innocent", "Rude line", "", ada.player),
    ]
    assert (await troll.ok("own_data", part="reports"))["rows"] == []

    assert len((await mod.ok("conduct", player=troll.player))["listed"]) == 2
    assert (
        await mod.refused("moderate", action="unlist", player=ada.player, race=code) == "not_found"
    )
    assert await mod.refused("moderate", action="rename", player=ada.player) == "bad_message"
    for _ in range(2):
        await act("rename", name="Player 1")
        await act("delete_line", line=line)
        await act("unlist", race=code)
        await act("unlist", cup=cup)
        await act("dismiss", report=reports[0]["report"])
    await troll.event("renamed", name="Player 1", by_moderator=True)
    assert await troll.refused("rename", name="innocent") == "not_allowed"
    [left] = (await mod.ok("reports"))["reports"]
    assert (left["line_deleted"], left["race"]) == (True, code)
    await ada.event("unsaid", line=line)
    assert (await ada.ok("races"))["races"] == []
    assert (await mod.ok("conduct", player=troll.player))["listed"] == []

    await act("mute", for_s=60)
    await club.restart()
    mod, troll = await club.again(mod), await club.again(troll)
    assert await troll.refused("say", race=code, text="Again") == "not_allowed"
    assert await troll.refused("rename", name="Rude again") == "not_allowed"
    club.wait(60)
    await troll.ok("say", race=code, text="Sorry")

    await act("ban")
    await club.server.site.get(BanWatch).close_barred()
    await asyncio.wait_for(troll.socket.wait_closed(), WAIT_S)
    assert (await mod.ok("watch", race=code))["host"] == ada.player
    await act("unban")
    await club.again(troll)
    assert await logged(mod) == [
        ("rename", "Innocent"),
        ("delete_line", "Rude line"),
        ("unlist", code),
        ("unlist", cup),
        ("dismiss", "Rude name"),
        ("mute", "60"),
        ("ban", ""),
        ("unban", ""),
    ]

    await moderating.erase(club.server.site, troll.player)
    assert (await mod.ok("reports"))["reports"] == []
    assert [detail for _, detail in await logged(mod) if detail] == [code, cup, "60"]
    await succeeds("players", "demote", mod.player, "--db", club.db)
    assert await mod.refused("reports") == "not_allowed"


async def test_a_ban_takes_the_name_off_every_screen_and_no_report_is_lost(club):
    mod, ada, troll = await club.players("Mo", "Ada", "Rude name")
    await moderators.appoint(club.server.site, mod.player)
    code = await club.race(ada, troll)
    for wire in (troll, ada):
        await wire.ok("resign", race=code)

    async def screens():
        overlay = await get_json(f"{club.server.url}/api/races/{code}/overlay")
        asked = [await ada.ok(each, race=code) for each in ("watch", "table")]
        profile = await ada.ok("profile", player=troll.player)
        return [str(each) for each in (overlay, *asked, profile, await club.record(code))]

    assert all("Rude name" in each for each in await screens())
    await mod.ok("moderate", action="ban", player=troll.player)
    assert all("Banned player" in each and "Rude" not in each for each in await screens())
    for count, reason in enumerate(("The name", "And the chat"), start=1):
        await ada.ok("report", player=troll.player, reason=reason)
        await mod.event("reports_changed", reports=count)
        club.wait(1)
    reports = (await mod.ok("reports"))["reports"]
    assert [(each["name"], each["reason"]) for each in reports] == [
        ("Rude name", "The name"),
        ("Rude name", "And the chat"),
    ]
    assert [(await wire.ok("powers"))["reports"] for wire in (mod, ada)] == [2, 0]
    await mod.ok("moderate", action="rename", player=troll.player, name="Polite")
    assert not any("Polite" in each for each in await screens())
    await mod.ok("moderate", action="unban", player=troll.player)
    assert all("Polite" in each for each in await screens())


async def test_a_report_opens_a_private_race_to_moderators_until_it_is_closed(club):
    await club.stock_known_deals()
    mod, ada, ben = await club.players("Mo", "Ada", "Ben")
    await moderators.appoint(club.server.site, mod.player)
    made = await ada.ok("create_league", name="Office", game="klondike")
    league = made["league"]
    await ben.ok("join_league", league=league, link=made["invite_link"])
    code = (await ben.patiently("daily", league=league))["race"]
    await ben.ok("start", race=code)
    await ben.ok("resign", race=code)
    club.wait(DAY_S)
    assert await mod.refused("watch", race=code) == "not_allowed"
    await ada.ok("report", player=ben.player, race=code)
    await mod.ok("watch", race=code)
    await mod.ok("pace", race=code, player=ben.player)
    await mod.ok("moderate", action="void", race=code, player=ben.player)
    assert await mod.refused("league", league=league)
    [report] = (await mod.ok("reports"))["reports"]
    await mod.ok("moderate", action="dismiss", player=ben.player, report=report["report"])
    assert await mod.refused("watch", race=code) == "not_allowed"

    starts_at = club.now + 3_600_000
    for where in ({"league": league}, {}):
        cup = (await ada.ok("create_cup", name="Cup", starts_at=starts_at, **where))["cup"]
        await ada.ok("say", cup=cup, text="Rude line")
        line = (await ada.ok("chat", cup=cup))["lines"][0]["line"]
        await ben.ok("report", player=ada.player, line=line)
        club.wait(1)
    assert [each["cup"] for each in (await mod.ok("reports"))["reports"]] == [None, cup]


async def test_a_moderator_weighs_a_results_pace_and_voids_it(club):
    mod, ada, ben, eve = await club.players("Mo", "Ada", "Ben", "Eve")
    await moderators.appoint(club.server.site, mod.player)
    code = await club.race(ada, ben, eve)
    for wire, pauses in ((eve, [0.1] * 4), (ada, [2, 1, 9, 3])):
        for seq, pause in enumerate(pauses):
            club.wait(pause)
            await wire.play(code, [KLONDIKE["moves"][seq]], seq)
    assert await mod.refused("pace", race=code, player=eve.player) == "not_allowed"
    for wire in (ada, ben, eve):
        await wire.ok("resign", race=code)

    pace = await mod.ok("pace", race=code, player=eve.player)
    keys = "moves", "first_move_ms", "short_pause_ms", "median_pause_ms", "long_pause_ms"
    assert [[game[key] for key in keys] for game in (pace["game"], *pace["field"])] == [
        [4, 100, 100, 100, 100],
        [4, 2400, 1000, 3000, 9000],
    ]
    for action, count in (("void", 2), ("void", 2), ("restore", 3)):
        await mod.ok("moderate", action=action, player=eve.player, race=code)
        assert (await ada.ok("table", race=code))["player_count"] == count
        assert (await mod.ok("pace", race=code, player=eve.player))["voided"] == (count == 2)
    assert await logged(mod) == [("void", code), ("restore", code)]


async def test_moderators_answer_for_themselves_and_reports_are_bounded(club, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_REPORTS_PER_PLAYER", 1)
    mod, peer, ada = await club.players("Mo", "Pia", "Ada")
    site = club.server.site
    for wire in (mod, peer):
        await moderators.appoint(site, wire.player)
    await ada.ok("report", player=mod.player)
    await ada.ok("report", player=mod.player)
    assert await ada.refused("report", player=peer.player) == "full"
    assert (await mod.ok("reports"))["reports"] == []
    [report] = (await peer.ok("reports"))["reports"]
    closing = {"action": "dismiss", "player": mod.player, "report": report["report"]}
    assert await mod.refused("moderate", **closing) == "not_allowed"
    assert await mod.refused("moderate", action="ban", player=peer.player) == "not_allowed"

    await moderating.ban(site, mod.player)
    assert await peer.refused("moderate", action="unban", player=mod.player) == "not_allowed"

    await peer.ok("moderate", action="mute", player=ada.player)
    await peer.ok("moderate", action="unmute", player=ada.player)
    await ada.ok("rename", name="Ada L.")
    for days, actions in ((limits.REPORT_KEPT_DAYS, 2), (limits.LOG_KEPT_DAYS, 0)):
        club.wait(days * DAY_S)
        await log.prune(site)
        assert (await peer.ok("reports"))["reports"] == []
        assert len(await logged(peer)) == actions
