"""Who goes along to a rematch, and where an old link leads."""

from playwright.async_api import expect

from tests.browser.visitor import ONE_BROWSER

pytestmark = ONE_BROWSER


async def test_a_spectator_keeps_their_replay_and_finds_the_present_race(server, visit, wire):
    host = await wire(server, "Ada")

    async def play_out(code):
        await host.ok("start", race=code)
        await host.ok("resign", race=code)

    first = (await host.ok("create", countdown_s=0))["race"]
    await play_out(first)
    ben = await visit()
    await ben.remember((await wire(server, "Ben")).token)
    await ben.page.goto(f"{server.url}/r/{first}")
    tab = await ben.second_tab()
    await tab.sees("This race has finished")
    await ben.follow("Replay Ada's game")
    await ben.sees("The deal.")

    second = (await host.ok("rematch", race=first))["race"]
    await expect(tab.button("Take a seat")).to_be_visible()
    await expect(tab.page.locator(".seats bdi")).to_have_text(["Ada"])
    await tab.page.close()
    await play_out(second)
    third = (await host.ok("rematch", race=second))["race"]
    assert f"/r/{first}/replay/" in ben.page.url

    await ben.page.goto(f"{server.url}/r/{first}")
    await ben.follow("Go to the rematch")
    await expect(ben.page.locator(".seats bdi")).to_have_text(["Ada", "Ben"])
    assert ben.code == third
