"""Nobody is stranded by those who have gone."""

from playwright.async_api import expect

from soliracer_server.core import limits
from tests.browser.visitor import ONE_BROWSER, PHONE

pytestmark = ONE_BROWSER


async def test_a_player_starts_and_ends_the_race_of_a_host_who_has_gone(server, clock, visit, wire):
    host = await wire(server, "Ada")
    code = (await host.ok("create", game="klondike", countdown_s=0))["race"]
    await host.ok("add_bot", race=code, level="easy")
    ben = await visit(f"{server.url}/r/{code}", **PHONE)
    await ben.give_name("Ben")
    await ben.sees("3 players")
    await ben.sees("The race begins when the host starts it.")
    await expect(ben.button("Start the race")).to_have_count(0)

    await host.close()
    await ben.sees("The host is away, so any player can start the race.")
    await expect(ben.page.locator(".seats .away")).to_have_text(["AdaHost, away"])
    await ben.press("I'm ready")
    await expect(ben.page.locator(".seats li", has_text="Ben").locator(".state")).to_have_text(
        "Ready"
    )
    await ben.press("Start the race")
    await expect(ben.page.locator(".rivals li", has_text="Ada").get_by_text("Away")).to_be_visible()
    await ben.resign()
    await ben.sees("Every person still playing is away: you can end the race in")
    status = ben.page.locator(".ranking tr", has_text="Ada").locator(".status")
    await expect(status).to_have_text("Away")
    await ben.audit()

    back = await wire(server, token=host.token)
    await back.ok("join", race=code)
    await expect(status).to_have_text("Playing")
    await ben.sees("If nobody moves for two minutes, you can end the race.")
    clock.offset += limits.IDLE_S * 1000
    await ben.page.reload()
    await ben.press("End the race: nobody is moving")
    await ben.sees("The race was ended early")


async def test_the_first_host_keeps_a_hosts_powers_in_a_rematch(server, visit, wire):
    players = ada, ben, cy = [await wire(server, name) for name in ("Ada", "Ben", "Cy")]
    code = (await ada.ok("create", countdown_s=0))["race"]
    for player in (ben, cy):
        await player.ok("join", race=code)
    await ada.ok("start", race=code)
    for player in players:
        await player.ok("resign", race=code)
    for player in (ben, ada, cy):
        rematch = (await player.ok("rematch", race=code))["race"]

    async def page_of(player):
        visitor = await visit()
        await visitor.remember(player.token)
        await visitor.page.goto(f"{server.url}/r/{rematch}")
        await visitor.sees("3 players")
        return visitor

    await (await page_of(cy)).sees("The race begins when the host or Ada starts it.")
    host = await page_of(ben)
    await expect(host.button("Remove Cy")).to_be_visible()
    await expect(host.button("Remove Ada")).to_have_count(0)
    founder = await page_of(ada)
    await expect(founder.button("Remove Ben")).to_be_visible()
    await founder.press("Start the race")
    await founder.settled()


async def test_a_host_closes_a_challenge_once_everyone_has_played(server, visit, wire):
    device, ben = await wire(server, "Ada"), await wire(server, "Ben")
    code = (await device.ok("create", mode="open"))["race"]
    for player in (device, ben):
        await player.ok("start", race=code)
    await device.ok("resign", race=code)
    ada = await visit()
    await ada.remember(device.token)
    await ada.page.goto(f"{server.url}/r/{code}")
    await ada.sees("Others can play for another")
    await expect(ada.button("Close the challenge now")).to_have_count(0)
    await ben.ok("resign", race=code)
    await ada.press("Close the challenge now")
    await ada.confirm("Close it")
    await ada.sees("The host closed it early")
