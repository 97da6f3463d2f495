import asyncio
import json
import re

import pytest
import pytest_asyncio
from playwright.async_api import expect

from soliracer_server.cups import lifecycle
from tests.browser.visitor import ONE_BROWSER, PHONE
from tests.cups.evening import hurry_timers
from tests.leagues.running import stock_known_deals
from tests.support.club import KLONDIKE, first_moves
from tests.support.wire import http_get

pytestmark = ONE_BROWSER

# The page leaves a round's results up for 4 s.
SHORT_LOOK = """{
  const later = setTimeout;
  setTimeout = (then, ms, ...rest) => later(then, ms === 4000 ? 200 : ms, ...rest);
}"""


@pytest.fixture
def brisk_timers(monkeypatch):
    hurry_timers(monkeypatch, 0.1)


@pytest_asyncio.fixture(autouse=True, loop_scope="session")
async def known_deals(brisk_timers, server, monkeypatch):
    """Enough that the solver is never started, and dealt with no countdown."""
    monkeypatch.setattr(lifecycle, "COUNTDOWN_S", 0)
    await stock_known_deals(server)


async def schedule(visitor, name, **choices):
    await visitor.press("Schedule a cup")
    await visitor.page.get_by_label("Name", exact=True).fill(name)
    await visitor.page.get_by_label("Rounds").fill("3")
    for label, choice in choices.items():
        await visitor.page.get_by_label(label, exact=True).select_option(choice)
    await visitor.press("Schedule it")
    return await visitor.link("The cup's link")


async def enter(visitor, name):
    await visitor.page.add_init_script(SHORT_LOOK)
    await visitor.page.evaluate(f"() => {SHORT_LOOK}")
    await visitor.press("Enter")
    await visitor.give_name(name)
    await visitor.sees("You are in.")


async def play_round(*best_first):
    """Each scores one card, and the sooner ranks higher."""
    for visitor in best_first:
        await visitor.settled()
        await visitor.type_moves(first_moves(KLONDIKE, 1))
        await expect(visitor.page.locator(".tally > b")).to_have_text("1")
        await visitor.settled()
    await asyncio.gather(*(visitor.resign() for visitor in best_first))


async def test_four_go_through_three_rounds_one_of_them_late_and_one_reloading(
    server, visit, clock, wire
):
    spammer = await wire(server, "Sam")
    await spammer.ok("create_cup", name="Far off", starts_at=clock() + 8 * 86_400_000)
    ada = await visit(f"{server.url}/cups", timezone_id="Europe/Paris")
    link = await schedule(ada, "Thursday <b>night</b>", Game="klondike")
    assert b"13:30 (Europe/Paris)" in (await http_get(link))[2]
    bo, cy = await visit(server.url), await visit(link, **PHONE)
    await bo.sees("Next cup")
    await bo.follow("Thursday <b>night</b>")
    await asyncio.gather(enter(ada, "Ada"), enter(bo, "Bo"), enter(cy, "Cy"))
    await ada.sees("3 entrants so far")
    organiser = bo.page.get_by_role("link", name="Organiser")
    await expect(organiser).to_have_attribute("href", re.compile(r"^/p/\w+$"))
    await ada.audit()
    await bo.follow("Rules")
    await bo.page.reload()
    await bo.token()

    clock.offset += 1_800_000
    await ada.sees("Round 1 of 3")
    di = await visit(server.url)
    await di.sees("Cup under way")
    await di.follow("Thursday <b>night</b>")
    await di.sees("You can join from the next round.")
    await enter(di, "Di")
    await play_round(ada, bo, cy)
    await cy.sees("Round 2 starts in")
    await cy.sees("You are 3rd of 4.")

    clock.offset += 60_000
    await bo.settled()
    await bo.page.reload()
    await play_round(bo, di, cy, ada)
    await ada.press("Pause")
    await di.sees("The organiser has paused the cup")
    await cy.audit()

    await ada.press("Start round 3 now")
    await play_round(bo, di, ada, cy)
    await bo.sees("You won the cup")
    await cy.sees("You came 4th of 4.")
    await expect(ada.page.get_by_role("list", name="Podium")).to_have_text(
        re.compile("Bo1st250 pointsAda.*2nd133.33 pointsDi2nd|Bo1st250 pointsDi2nd133.33 pointsAda")
    )
    await di.page.get_by_text("Download the table").click()
    assert '4,"' in (await di.download("CSV")).splitlines()[-1]
    assert len(json.loads(await di.download("Record"))["races"]) == 3
    await ada.follow("Round 1")
    await ada.press("Void Bo's entry")
    await ada.confirm("Void it")
    await expect(di.page.get_by_role("list", name="Podium")).to_contain_text("200 points")


async def test_a_league_s_organiser_runs_a_weekly_knockout(server, visit, wire):
    host, guest = await wire(server, "Ada"), await wire(server, "Bo")
    league = await host.ok("create_league", name="Club", game="klondike")
    await guest.ok("join_league", league=league["league"], link=league["invite_link"])
    ada, bo = await visit(), await visit(**PHONE)
    for visitor, player in ((ada, host), (bo, guest)):
        await visitor.remember(player.token)
        await visitor.page.goto(f"{server.url}/l/{league['league']}")
    await schedule(ada, "Thursday", Repeats="weekly", Format="knockout")
    titles = ada.page.get_by_role("heading", level=2)
    await expect(titles).to_contain_text(["Organise", "Invite players", "Calendar"])
    await bo.sees("every week")
    await ada.press("Change")
    await ada.press("Add a game")
    await ada.page.get_by_label("Game of round 2", exact=True).select_option("golf")
    await ada.page.get_by_text("More", exact=True).click()
    await ada.page.get_by_label("Spectators see boards").select_option("30")
    await ada.sees("Its rounds are not rated, since boards")
    await ada.press("Save")
    await host.ok("join_cup", cup=ada.page.url.rpartition("/")[2])
    await bo.sees("1 entrant")
    await bo.follow("Thursday")
    await expect(bo.page.locator(".chips")).to_contain_text("Klondike, GolfUnrated")
    await bo.press("Enter")

    await ada.press("Change")
    await ada.page.get_by_label("Starts").fill("2020-01-02T19:30")
    await ada.press("Save")
    await ada.sees("The start is in the past.")
    await ada.page.get_by_label("Starts").fill("2027-03-18T19:30")
    # Another organiser saves first.
    await host.ok("update_cup", cup=ada.page.url.rpartition("/")[2], name="Friday")
    await ada.press("Save")
    await bo.sees("18 Mar")
    await expect(bo.page.get_by_role("heading", level=1)).to_have_text("Friday")
    await ada.press("Entrants")
    await ada.press("Remove Bo")
    await ada.confirm("Remove")
    await bo.sees("The organiser has removed you from this cup.")
    await ada.press("Readmit Bo")
    await bo.sees("You are in.")
    await ada.press("Close")
    await ada.press("Cancel the cup")
    await ada.sees("is cancelled for good, with its 2 entrants")
    await ada.confirm("Call it off")
    await bo.sees("An organiser called it off.")
    await bo.follow("To the next cup")
    await bo.sees("25 Mar")
    await host.ok("set_member", league=league["league"], player=guest.player, membership="removed")
    await bo.sees("This cup is private")
