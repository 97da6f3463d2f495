"""A league's pages follow its changes without a reload."""

import re

from playwright.async_api import expect

from tests.browser.visitor import ONE_BROWSER
from tests.leagues.running import stock_known_deals

pytestmark = ONE_BROWSER


async def test_a_member_is_declined_admitted_moved_and_told_each_time(server, clock, visit, wire):
    ada = await wire(server, "Ada")
    await stock_known_deals(server)
    league = await ada.ok("create_league", name="Office", game="klondike", approval=True)
    name, invite = league["league"], league["invite_link"]
    await ada.patiently("daily", league=name)
    ben = await visit(f"{server.url}/l/{name}#invite={invite}")
    await ben.press("Ask to join")
    await ben.give_name("Ben")
    await expect(ben.button("Withdraw my request")).to_be_visible()
    members = (await ada.ok("members", league=name))["members"]
    about = {"league": name, "player": next(m["player"] for m in members if m["name"] == "Ben")}
    await ada.ok("set_member", **about, membership="removed")
    await ben.sees("Your request was declined")
    await ada.ok("set_member", **about, membership="member")
    await ben.follow("Play today's deal")
    await ben.press("Start my attempt")
    await ben.settled()
    await ada.ok("set_member", **about, membership="removed")
    await ben.sees("You were removed from this league")
    await ada.ok("set_member", **about, membership="member")
    await ben.follow("To the league")

    await ada.ok("update_league", league=name, blind=True)
    await ben.sees("From the next daily: Blind.")
    await ada.ok("void", race=(await ada.ok("daily", league=name))["race"], **about)
    await ben.sees(re.compile("Your entry of .* was voided"))
    await ada.ok("set_organiser", **about)
    new = await wire(server, "Ada again")
    await new.ok("join_league", league=name, link=invite)
    await ben.sees("1 player waiting to join")
    await ben.page.get_by_role("button", name="Manage Ada", exact=True).click()
    await ben.audit()
    await ben.confirm("Move to a new identity")
    await ben.confirm("Next")
    await ben.sees("The new identity becomes an organiser.")
    await ben.press("Move their place")
    await expect(ben.page.locator(".members li", has_text="Ada again")).to_contain_text("Organiser")

    await ben.follow("Soliracer")
    await ben.sees("Voided")
    await new.ok("end_league", league=name)
    await ben.sees("last day")
    clock.offset += 86_400_000
    await ben.sees("Found your own")


async def test_the_csv_follows_the_tab_and_a_replaced_link(server, clock, visit, wire):
    ada, bot = await wire(server, "Ada"), await wire(server, "Robot", bot=True)
    await stock_known_deals(server)
    league = await ada.ok("create_league", name="Office", game="klondike")
    name = league["league"]
    await bot.ok("join_league", league=name, link=league["invite_link"])
    code = (await ada.patiently("daily", league=name))["race"]
    for player in (ada, bot):
        await player.ok("start", race=code)
    ben = await visit(f"{server.url}/l/{name}#invite={league['invite_link']}")
    await ben.press("Join the league")
    await ben.give_name("Ben")
    await ben.follow("Play today's deal")
    await ben.press("Start my attempt")
    await ben.resign()
    key = (await ada.ok("replace_link", league=name, which="view"))["view_link"]
    await expect(ben.page.locator("a", has_text="CSV")).to_have_attribute("href", re.compile(key))
    await ben.page.get_by_text("Download the table").click()
    await ben.press("People")
    await expect(ben.page.locator(".ranking tbody tr")).to_have_count(2)
    table = await ben.download("CSV")
    assert ("Ada" in table, "Robot" in table) == (True, False)
    clock.offset += 86_400_000
    await ben.follow("To the league")
    await ben.sees("first place shared by 3")
