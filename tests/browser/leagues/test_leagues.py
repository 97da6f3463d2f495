"""Dailies and private leagues."""

import re

import pytest
from playwright.async_api import expect

from soliracer_engine import deal
from soliracer_server.deals import limits as deal_limits
from soliracer_server.leagues.league_file import PublicLeague
from tests.browser.visitor import ONE_BROWSER
from tests.leagues.running import stock_known_deals

pytestmark = ONE_BROWSER

DAY_MS = 86_400_000
AT_HOME = {"X-Forwarded-For": "203.0.113.7"}


@pytest.mark.parametrize("leagues", [[PublicLeague(id="klondike")]], ids=["klondike"])
async def test_a_daily_is_played_and_found_in_the_archive(server, clock, visit, wire):
    await stock_known_deals(server)
    crowd = [await wire(server, f"Player {number}") for number in range(26)]
    code = (await crowd[0].patiently("daily"))["race"]
    for player in crowd:
        await player.ok("start", race=code)

    ada = await visit(server.url, user_agent="Laptop", extra_http_headers=AT_HOME)
    await ada.follow("Daily Klondike")
    await ada.follow("Play today's deal")
    await ada.sees("Ready when you are")
    await expect(ada.page.locator(".seed")).to_have_count(0)
    await ada.press("Start my attempt")
    await ada.give_name("Ada")
    await ada.settled()
    await ada.type_moves("d")
    await ada.sees("21 left")
    await ada.resign()
    await ada.press("Next page")
    await expect(ada.page.locator(".ranking tbody tr")).to_have_count(2)
    await ada.follow("To the league")
    await ada.sees("You are 1st of 27")
    await ada.follow("Soliracer")
    await ada.follow(re.compile("Daily Klondike.*1-day streak.*0.52"))
    await ada.sees("You are 1st of 27")

    clock.offset += DAY_MS
    await ada.sees("Thu 11 Mar")
    await expect(ada.page.locator(".streaks strong")).to_have_text(["1", "1"])
    season = ada.page.locator(".panel", has_text="March 2027")
    await expect(season.locator(".own .score")).to_have_text("50.0")
    await season.get_by_text("Download the table").click()
    assert "Ada" in await ada.download("CSV")
    await ada.audit()

    await ada.follow("Wed 10 Mar")
    await ada.page.get_by_text("Fair play and more").click()
    seed = await ada.page.locator(".seed").text_content()
    await ada.follow("Watch the winning line")
    await ada.shows(deal("klondike", seed))
    await ada.page.get_by_label("Move", exact=True).press("End")
    await expect(ada.page.locator(".tally")).to_have_text("52 / 52")

    await ada.page.goto(f"{server.url}/l/klondike")
    await ada.follow("Play today's deal")
    await ada.sees("Ready when you are")
    scout = await wire(server, "Scout", user_agent_header="Laptop", additional_headers=AT_HOME)
    await scout.ok("start", race=(await scout.ok("daily"))["race"])
    await ada.press("Start my attempt")
    await ada.confirm("Play unranked")
    await ada.resign()
    await ada.follow("To the league")
    await ada.sees("your result today has no rank")
    await expect(ada.page.locator(".streaks strong")).to_have_text(["2", "2"])


async def test_an_organiser_runs_a_private_league(server, clock, visit):
    await stock_known_deals(server)
    ada = await visit(f"{server.url}/leagues")
    await ada.press("Found a league")
    await ada.page.get_by_label("League name").fill("Thursday <Club>")
    await ada.fill_terms("klondike")
    await ada.page.get_by_label("Blind").check()
    await ada.give_name("Ada")
    old_link = await ada.link()
    await ada.press("Replace the invitation link")
    await ada.confirm("Replace the invitation link")
    await expect(ada.page.get_by_role("textbox", name="Invitation")).not_to_have_value(old_link)

    ben = await visit(old_link)
    await ben.sees("This league is not open to you")
    await ben.page.goto(await ada.link("Read-only link"))
    await ben.follow("Follow it")
    await ben.sees("Only the league's members can play")
    await ben.page.goto(await ada.link())
    await ben.press("Ask to join")
    await ben.give_name("Ben")
    await ada.press("Approve")
    await ben.follow("Play today's deal")
    await ben.press("Start my attempt")
    await ben.sees("Blind: rivals show when you finish")
    await ben.resign()
    await ben.sees("Share your result")

    await ada.sees("This league is blind")
    await expect(ada.page.locator(".ranking")).to_have_count(0)
    await ada.follow("Play today's deal")
    await ada.press("Start my attempt")
    await ada.resign()
    await ada.press("Void Ben's entry")
    await ada.confirm("Void it")
    await ben.sees("Your entry has been voided")
    clock.offset += DAY_MS
    await ada.page.reload()
    await ada.sees("You won")
    await ada.audit()
    await ada.press("Restore Ben's entry")
    await expect(ada.page.locator(".ranking bdi")).to_have_count(2)
    await expect(ada.button("Restore Ben's entry")).to_have_count(0)
    await ben.sees("You tied for 1st")

    await ada.follow("To the league")
    season = ada.page.locator(".panel", has=ada.page.get_by_role("heading", name="Season"))
    await season.get_by_text("Download the table").click()
    assert (await ada.download("CSV")).startswith("rank,")
    await ada.press("Settings")
    await ada.page.get_by_label("League name").fill("Friday Club")
    await ada.press("Save")
    await expect(ada.page.get_by_role("heading", level=1)).to_have_text("Friday Club")
    await ada.press("Manage Ben")
    await ada.confirm("Remove")
    await ada.sees("They still know the read-only link")
    await ada.press("Remove this member")
    await ben.sees("You were removed from this league")
    await ada.press("Readmit")
    await ben.sees("You tied for 1st")
    await ada.press("Manage Ben")
    await ada.confirm("Hand over")
    await ada.press("Leave the league")
    await ada.confirm("Leave the league")
    await ada.sees("A private league has deals of its own")

    await ben.follow("Leagues")
    await ben.follow("Friday Club")
    await ben.press("End the league")
    await ben.confirm("End the league")
    await ben.sees(re.compile("league, ended"))


@pytest.mark.real_solver
async def test_a_daily_that_waits_for_its_deal_says_so(server, visit, monkeypatch):
    monkeypatch.setattr(deal_limits, "CPU_S_PER_TURN", 0)
    ada = await visit(f"{server.url}/leagues")
    await ada.press("Found a league")
    await ada.page.get_by_label("League name").fill("Hard")
    await ada.give_name("Ada")
    await ada.sees("A winnable deal is being made")


async def test_a_browser_that_cannot_name_its_zone_founds_a_league_in_utc(server, visit):
    ada = await visit()
    await ada.page.add_init_script(
        "Intl.DateTimeFormat.prototype.resolvedOptions = () => ({timeZone: 'Etc/Unknown'})"
    )
    await ada.page.goto(f"{server.url}/leagues")
    await ada.press("Found a league")
    await ada.page.get_by_label("League name").fill("Nowhere")
    await ada.give_name("Ada")
    await expect(ada.page.locator(".chips")).to_contain_text("UTC")
