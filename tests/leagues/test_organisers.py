"""Several organisers, and what a ban or an erase leaves of them."""

import pytest

from soliracer_server.leagues import limits
from soliracer_server.players import moderating
from tests.leagues.running import found, play_today


async def test_organisers_are_equals_and_one_always_stays(club, monkeypatch):
    monkeypatch.setattr(limits, "ORGANISERS_PER_LEAGUE", 2)
    ada, bob, cy = await club.players("Ada", "Bob", "Cy")
    league = await found(club, ada, bob, cy)
    name = league["league"]

    async def organisers():
        shown = await cy.ok("league", league=name)
        return shown["organiser"], set(shown["organisers"])

    assert await bob.refused("set_organiser", league=name, player=bob.player) == "not_allowed"
    for _ in range(2):
        await ada.ok("set_organiser", league=name, player=bob.player)
    assert await organisers() == (ada.player, {ada.player, bob.player})
    assert await bob.refused("set_organiser", league=name, player=cy.player) == "full"
    assert (await bob.ok("league", league=name))["invite_link"] == league["invite_link"]
    await bob.ok("void", race=await play_today(cy, league, 1), player=cy.player)
    removal = {"league": name, "player": ada.player, "membership": "removed"}
    assert await bob.refused("set_member", **removal) == "not_allowed"

    for _ in range(2):
        await bob.ok("hand_over", league=name, player=cy.player)
    assert await organisers() == (ada.player, {ada.player, cy.player})
    await ada.ok("leave_league", league=name)
    assert await organisers() == (cy.player, {cy.player})
    last = {"league": name, "player": cy.player, "organiser": False}
    assert await cy.refused("set_organiser", **last) == "not_allowed"

    await cy.ok("end_league", league=name)
    await cy.ok("leave_league", league=name)
    assert await cy.refused("replace_link", league=name, which="view") == "not_allowed"
    assert (await bob.ok("league", league=name))["organisers"] == [bob.player]


@pytest.mark.slow
async def test_a_ban_leaves_no_power_and_no_request_behind(club):
    site = club.server.site
    ada, bob, cy, dee, eve = await club.players("Ada", "Bob", "Cy", "Dee", "Eve")
    league = await found(club, ada, bob)
    name, joining = league["league"], {"league": league["league"], "link": league["invite_link"]}
    club.wait(1)
    await cy.ok("join_league", **joining)
    await ada.ok("set_organiser", league=name, player=cy.player)
    await ada.ok("update_league", league=name, approval=True)
    await dee.ok("join_league", **joining)
    for player in (ada, dee):
        await moderating.ban(site, player.player)

    shown = await cy.ok("league", league=name)
    assert (shown["organiser"], shown["organisers"], shown["waiting"]) == (
        cy.player,
        [cy.player],
        0,
    )
    for request in ("hand_over", "set_organiser", "move_member"):
        refusal = await cy.ask(request, league=name, player=ada.player, to=bob.player)
        assert "banned" in refusal["message"]
    for viewer, banned in [(cy, ["Banned player"]), (bob, [])]:
        members = (await viewer.ok("members", league=name))["members"]
        assert [member["name"] for member in members if member["banned"]] == banned

    for player in (bob, cy):
        await moderating.ban(site, player.player)
    assert "no organiser" in (await eve.ask("join_league", **joining))["message"]
    await moderating.lift_ban(site, bob.player)
    assert (await eve.ok("join_league", **joining))["organisers"] == [bob.player]
    await moderating.erase(site, bob.player)
    shown = await eve.ok("league", league=name)
    assert (shown["organiser"], shown["ended"]) == (None, True)
