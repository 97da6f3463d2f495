"""Who goes along to a rematch, and where an old link leads."""

from playwright.async_api import expect

from soliracer_server.core.limits import LOBBY_S
from tests.browser.visitor import ONE_BROWSER, PHONE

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


async def test_a_latecomer_is_seated_but_nobody_is_taken_to_a_rated_rematch(server, visit, wire):
    host = await wire(server, "Ada")
    first = (await host.ok("create", countdown_s=0))["race"]
    await host.ok("start", race=first)
    ben = await visit(f"{server.url}/r/{first}", **PHONE)
    await ben.press("Play in the rematch")
    await ben.give_name("Ben")
    await ben.sees("you will be given a seat in the rematch")
    await host.event("race", lambda race: race["awaiting_rematch"])
    await host.ok("resign", race=first)
    await host.ok("rematch", race=first)
    await expect(ben.page.locator(".seats bdi")).to_have_text(["Ada", "Ben"])

    rated = (await host.ok("create", countdown_s=0, rated=True))["race"]
    await ben.page.goto(f"{server.url}/r/{rated}")
    await expect(ben.page.locator(".seats bdi")).to_have_text(["Ada", "Ben"])
    await host.ok("start", race=rated)
    await ben.resign()
    await (await wire(server, "Cy")).ok("await_rematch", race=rated)
    await ben.sees("Waiting to play in the rematch: Cy")
    await host.ok("resign", race=rated)
    rematch = (await host.ok("rematch", race=rated))["race"]
    await ben.sees("Join the rated rematch")
    assert (ben.code, (await host.ok("watch", race=rematch))["player_count"]) == (rated, 1)
    await ben.follow("Join the rated rematch")
    await expect(ben.page.locator(".seats bdi")).to_have_text(["Ada", "Ben"])
    await expect(ben.page.locator(".wins li:not(.leads) b")).to_have_text(["0", "0"])


async def test_twins_are_told_before_the_deal_and_an_expired_lobby_opens_again(
    server, visit, wire, clock
):
    origin = {"X-Forwarded-For": "203.0.113.7"}
    host = await wire(server, "Ada", additional_headers=origin, user_agent_header="Alike")
    code = (await host.ok("create", rated=True))["race"]
    ben = await visit(f"{server.url}/r/{code}", user_agent="Alike", extra_http_headers=origin)
    await ben.give_name("Ben")
    await ben.sees("this race cannot raise your rating")
    await ben.audit()
    clock.offset += LOBBY_S * 1000
    await ben.press("Open a new lobby")
    await expect(ben.page.locator(".seats bdi")).to_have_text(["Ben"])
