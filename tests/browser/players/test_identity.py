"""Being the same player on another device, or on none."""

from playwright.async_api import expect

from tests.browser.visitor import ONE_BROWSER

pytestmark = ONE_BROWSER


async def test_a_private_link_carries_an_identity(server, visit, wire):
    ada = await wire(server, "Ada")
    phone = await visit(f"{server.url}/me#token={ada.token}")
    await expect(phone.page.locator("#me")).to_have_text("Ada")
    assert phone.page.url == f"{server.url}/me"
    await phone.press("Show my private link")
    assert await phone.link("Private link") == f"{server.url}/me#token={ada.token}"

    await ada.ok("rename", name="Ada L.")
    await expect(phone.page.locator("#me")).to_have_text("Ada L.")
    await ada.ok("rename", name="Ada")

    await phone.page.goto(f"{server.url}/me#token=mistyped")
    await phone.sees("That private link does not work")
    ben = await wire(server, "Ben")
    for answer, name in (("Cancel", "Ada"), ("Switch", "Ben")):
        await phone.page.goto(f"{server.url}/me#token={ben.token}")
        await phone.confirm(answer)
        await expect(phone.page.locator("#me")).to_have_text(name)


async def test_only_a_guest_who_has_raced_is_warned_before_a_switch(server, visit, wire):
    ada, guest = await wire(server, "Ada"), await wire(server, "Guest")
    fresh = await visit(server.url)
    await fresh.token()
    await fresh.page.goto(f"{server.url}/me#token={ada.token}")
    await expect(fresh.page.locator("#me")).to_have_text("Ada")

    await guest.ok("create")
    used = await visit(f"{server.url}/me#token={guest.token}")
    await used.token()
    await used.page.goto(f"{server.url}/me#token={ada.token}")
    await used.sees("Switch player?")


async def test_a_forgotten_player_is_asked_before_starting_afresh(server, visit):
    ada = await visit()
    await ada.remember("unknown")
    await ada.page.goto(server.url)
    await ada.press("Continue as a new player")
    await expect(ada.page.locator("#me")).to_have_text("Guest")
    assert await ada.token() != "unknown"


async def test_a_player_stays_who_they_are(server, visit, wire):
    host, device = await wire(server, "Host"), await wire(server, "Ada")
    invitation = f"{server.url}/r/{(await host.ok('create'))['race']}"
    ada = await visit(invitation)
    page, me = ada.page, ada.page.locator("#me")
    await ada.token()
    tab = await ada.second_tab()
    await tab.page.goto(f"{server.url}/me#token={device.token}")
    await expect(me).to_have_text("Ada")
    await tab.page.close()

    await page.goto(f"{server.url}/history")
    await expect(me).to_have_text("Ada")
    await page.evaluate("localStorage.clear()")
    await page.reload()
    await expect(me).to_have_text("Ada")
    assert await page.evaluate("document.cookie") == ""

    token = (await device.ok("replace_token"))["token"]
    await ada.sees("You were signed out from another device.")
    await page.goto(f"{server.url}/me#token={token}")
    await expect(me).to_have_text("Ada")

    for address, label in ((invitation, "Or paste your link here"), (server.url, "Have a code?")):
        await page.goto(f"{server.url}/static/icon.svg")
        await page.evaluate("localStorage.clear()")
        await page.context.clear_cookies()
        await page.goto(address)
        await ada.sees("Played here before?")
        if address == invitation:
            await ada.follow("Played here before?")
        await page.get_by_label(label).fill(f" {server.url}/me#token={token} ")
        await page.keyboard.press("Enter")
        await expect(me).to_have_text("Ada")
        assert page.url == (invitation if address == invitation else f"{server.url}/me")
