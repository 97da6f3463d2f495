"""Dailies and private leagues."""

import re
import time

import pytest
from playwright.async_api import expect

from soliracer_engine import deal
from soliracer_server.league_file import PublicLeague
from soliracer_server.server import running
from soliracer_server.settings import Settings

DAY_MS = 86_400_000
NOON_ON_10_MARCH_2027 = 1_804_680_000_000


class Clock:
    """Runs at the usual pace from a fixed noon, and can be put forward."""

    def __init__(self):
        self.offset = NOON_ON_10_MARCH_2027 - time.time() * 1000

    def __call__(self):
        return int(time.time() * 1000 + self.offset)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def server(tmp_path, clock):
    leagues = [PublicLeague(id="klondike")]
    settings = Settings(db=tmp_path / "site.db", port=0, leagues=leagues, clock=clock)
    async with running(settings) as server:
        yield server


async def test_a_daily_is_played_and_found_in_the_archive(server, clock, visit, wire):
    crowd = [await wire(server, f"Player {number}") for number in range(26)]
    code = (await crowd[0].patiently("daily"))["race"]
    for player in crowd:
        await player.ok("start", race=code)

    ada = await visit(server.url)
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

    clock.offset += DAY_MS
    await ada.sees("Thu 11 Mar")
    await expect(ada.page.locator(".streaks strong")).to_have_text(["1", "1"])
    season = ada.page.locator(".panel", has_text="March 2027")
    await expect(season.locator(".own .score")).to_have_text("50.0")
    assert "Ada" in await ada.download("CSV")
    await ada.audit()

    await ada.follow("Wed 10 Mar")
    seed = await ada.page.locator(".seed").text_content()
    await ada.follow("Watch the winning line")
    await ada.shows(deal("klondike", seed))
    await ada.page.get_by_label("Move", exact=True).press("End")
    await expect(ada.page.locator(".tally")).to_have_text("52 / 52")


async def test_an_organiser_runs_a_private_league(server, visit):
    ada = await visit(f"{server.url}/leagues")
    await ada.press("Found a league")
    await ada.page.get_by_label("League name").fill("Thursday <Club>")
    await ada.fill_terms("klondike")
    await ada.page.get_by_label("I approve").check()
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
    await ben.sees("The organiser has voided your entry")
    await ada.press("Restore it")
    await expect(ada.page.locator(".ranking bdi")).to_have_count(2)

    await ada.follow("To the league")
    assert (await ada.download("CSV")).startswith("rank,")
    await ada.press("Settings")
    await ada.page.get_by_label("League name").fill("Friday Club")
    await ada.press("Save")
    await expect(ada.page.get_by_role("heading", level=1)).to_have_text("Friday Club")
    await ada.press("Remove")
    await ada.confirm("Remove")
    await ada.press("Readmit")
    await ada.press("Hand over")
    await ada.confirm("Hand over")
    await ada.press("Leave the league")
    await ada.confirm("Leave the league")
    await ada.sees("A private league has deals of its own")

    await ben.follow("Leagues")
    await ben.follow("Friday Club")
    await ben.press("End the league")
    await ben.confirm("End the league")
    await ben.sees(re.compile("league, ended"))
