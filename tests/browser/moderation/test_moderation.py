from playwright.async_api import expect

from soliracer_server.moderation import moderators
from tests.browser.visitor import ONE_BROWSER, PHONE
from tests.support.club import KLONDIKE

pytestmark = ONE_BROWSER


async def test_a_player_reports_and_a_moderator_acts(server, visit, wire):
    mod, player, troll = [await wire(server, name) for name in ("Mo", "Ada", "<b>Rude</b>")]
    await moderators.appoint(server.site, mod.player)
    code = (await troll.ok("create", game="klondike", seed=KLONDIKE["seed"], countdown_s=0))["race"]
    await player.ok("join", race=code)
    await troll.ok("start", race=code)
    for each, count in ((troll, 40), (player, 5)):
        await each.play(code, KLONDIKE["moves"][:count])
        await each.ok("resign", race=code)
    await troll.ok("say", race=code, text="Boo")

    ada = await visit()
    await ada.remember(player.token)
    await ada.page.goto(f"{server.url}/r/{code}")
    await ada.press("Report a result")
    await expect(ada.page.get_by_role("dialog").get_by_role("option")).to_have_text(
        ["1. <b>Rude</b>"]
    )
    await ada.confirm("Next")
    await ada.page.get_by_label("What is wrong?").fill("Too quick")
    again = (await troll.ok("rematch", race=code))["race"]
    await ada.page.wait_for_url(f"**/r/{again}")
    await expect(ada.page.get_by_label("What is wrong?")).to_have_value("Too quick")
    await ada.confirm("Send the report")
    await ada.sees("The moderators will see your report.")
    await ada.follow("Rude")
    await ada.press("Report")
    await ada.page.get_by_label("What is wrong?").fill("Not a name")
    await ada.confirm("Send the report")
    await expect(ada.page.get_by_role("dialog")).to_have_count(0)

    mo = await visit(**PHONE)
    await mo.remember(mod.token)
    await mo.page.goto(f"{server.url}/r/{code}")
    await mo.press("Block or report <b>Rude</b>")
    await mo.confirm("Delete the line")
    await player.event("unsaid")
    await mo.follow("2 reports waiting")
    await mo.sees("The name of <b>Rude</b>")
    await mo.press("See the pace")
    await mo.sees("evidence, not a verdict")
    await mo.audit()
    await mo.confirm("Void the result")
    await mo.sees("Mo voided a result of")
    await mo.button("Moderate").last.click()
    await mo.page.get_by_label("New name").fill("Polite")
    await mo.confirm("Rename")
    await expect(mo.page.get_by_role("dialog")).to_contain_text("Polite")
    await mo.confirm("Mute")
    await mo.sees("Muted until")
    await mo.confirm("Close")
    await mo.sees("Mo muted Polite")
    await mo.button("Close the report").last.click()
    await mo.sees("Mo closed a report about Polite")
    await mo.audit()
    assert await troll.refused("rename", name="Rude") == "not_allowed"
    assert (await player.ok("table", race=code))["player_count"] == 1

    await mod.ok("moderate", action="ban", player=player.player)
    await ada.sees("You are banned from this site")
    await expect(ada.button("Continue as a new player")).to_have_count(0)
    async with ada.page.expect_event("load"):
        await ada.follow("History")
    await ada.sees("You are banned from this site")
    await mod.ok("moderate", action="unban", player=player.player)
    await ada.press("Check again")
    await expect(ada.page.locator("#me")).to_have_text("Ada")
