"""Names, seats and the host's powers."""

from playwright.async_api import expect

from soliracer_server.core import limits
from tests.browser.visitor import ONE_BROWSER

pytestmark = ONE_BROWSER


async def test_nobody_is_seated_or_started_without_choosing_a_name(server, visit, wire):
    host = await wire(server, "Ada")
    live = (await host.ok("create"))["race"]
    challenge = (await host.ok("create", mode="open", play=False))["race"]

    ben = await visit(f"{server.url}/r/{live}")
    await ben.sees("Ada invites you to a race of Forty Thieves")
    await ben.press("Join the race")
    await ben.page.keyboard.press("Escape")
    await expect(ben.button("Take a seat")).to_be_visible()
    await expect(ben.page.locator(".seats bdi")).to_have_text(["Ada"])
    token = await ben.token()

    await ben.page.goto(f"{server.url}/r/{challenge}")
    await ben.press("Start my attempt")
    await ben.press("Close")
    await ben.follow("History")
    await ben.sees("Your races will be listed here")
    # One guest for each browser, or a class would use up its router's allowance.
    assert await ben.token() == token

    phone = await visit(f"{server.url}/me#token={token}")
    await expect(phone.page.locator("#me")).to_have_text("Guest")
    await phone.page.goto(f"{server.url}/r/{live}")
    await phone.give_name("Ben")
    await expect(phone.page.locator(".seats bdi")).to_have_text(["Ada", "Ben"])
    await ben.page.goto(f"{server.url}/r/{live}")
    await ben.press("Leave")
    await ben.sees("Practise alone")
    await expect(ben.page.locator("#seat")).to_be_empty()
    await expect(phone.page.locator(".seats bdi")).to_have_text(["Ada"])
    await ben.page.go_back()
    await expect(ben.button("Take a seat")).to_be_visible()
    await expect(ben.page.locator(".seats bdi")).to_have_text(["Ada"])


async def test_whoever_wanders_from_the_lobby_is_called_to_the_start(server, visit, wire):
    host = await wire(server, "Ada")
    first, second = [
        (await host.ok("create", game="klondike", countdown_s=0))["race"] for _ in range(2)
    ]
    ben = await visit(f"{server.url}/r/{first}")
    await ben.give_name("Ben")
    await ben.sees("2 players")
    await ben.follow("Rules")
    await ben.follow("Back to your lobby")
    await ben.sees("2 players")
    await ben.follow("Rules")
    await ben.page.reload()
    await ben.sees("How to play")
    await expect(ben.page.locator("#seat")).to_have_text("Back to your lobby")
    await host.ok("start", race=first)
    await ben.settled()
    assert ben.code == first

    await ben.page.goto(f"{server.url}/r/{second}")
    await ben.sees("2 players")
    await ben.follow("Soliracer")
    await ben.press("On the clock")
    await ben.press("Any deal: Klondike")
    await ben.settled()
    await expect(ben.page.locator("#seat a")).to_be_hidden()
    await host.ok("start", race=second)
    await expect(ben.page.locator("#seat")).to_contain_text("Your race is starting")
    assert ben.code != second
    await ben.follow("Your race is starting")
    await ben.sees("Live race")
    await expect(ben.page.locator("#seat")).to_be_empty()


async def test_a_host_removes_a_player_and_ends_an_idle_race(server, clock, visit, wire):
    device, ben, cy = [await wire(server, name) for name in ("Ada", "Ben", "Cy")]
    code = (await device.ok("create", game="klondike", countdown_s=0))["race"]
    for friend in (ben, cy):
        await friend.ok("join", race=code)
    ada = await visit()
    await ada.remember(device.token)
    await ada.page.goto(f"{server.url}/r/{code}")
    for name, answer in (("Ben", "Cancel"), ("Cy", "Remove")):
        await ada.press(f"Remove {name}")
        await ada.confirm(answer)
    await expect(ada.page.locator(".seats bdi")).to_have_text(["Ada", "Ben"])

    await ada.press("Start the race")
    await ada.resign()
    end = ada.button("End the race: nobody is moving")
    await expect(end).to_have_count(0)
    clock.offset += limits.IDLE_S * 1000
    await ada.page.reload()
    await end.click()
    await ada.sees("The race was ended early")

    rematch = (await ben.ok("rematch", race=code))["race"]
    await ada.press("Leave")
    await ada.sees("Practise alone")
    await ben.ok("start", race=rematch)
    await ada.page.goto(f"{server.url}/r/{code}")
    await ada.follow("Go to the rematch")
    await ada.sees("This race has already started")
