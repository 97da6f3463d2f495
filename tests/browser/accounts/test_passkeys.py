import json

from playwright.async_api import expect

from soliracer_server.accounts.links import sign_in_link
from tests.browser.visitor import ONE_BROWSER, PHONE

pytestmark = ONE_BROWSER


async def plug_in_authenticator(visitor):
    devtools = await visitor.page.context.new_cdp_session(visitor.page)
    await devtools.send("WebAuthn.enable")
    abilities = dict.fromkeys(("hasResidentKey", "hasUserVerification", "isUserVerified"), True)
    options = {"protocol": "ctap2", "transport": "internal", **abilities}
    device = await devtools.send("WebAuthn.addVirtualAuthenticator", {"options": options})

    async def credentials():
        return (await devtools.send("WebAuthn.getCredentials", device))["credentials"]

    return credentials


async def test_a_passkey_brings_a_player_back_who_then_signs_out_another_device(
    server, visit, wire
):
    site = server.url.replace("127.0.0.1", "localhost")
    device = await wire(server, "Ada")
    code = (await device.ok("create", game="klondike", countdown_s=0, rated=True))["race"]
    await device.ok("start", race=code)
    await device.ok("resign", race=code)

    ada = await visit(**PHONE)
    held = await plug_in_authenticator(ada)
    await ada.page.goto(f"{site}/me#token={device.token}")
    await ada.sees("Passkeys")
    await ada.page.goto(f"{site}/r/{code}")
    await ada.sees("Keep your place")
    await ada.press("Add a passkey")
    await ada.sees("Your passkey is added.")
    await ada.page.locator("#me").click()
    await ada.press("Add a passkey")
    await ada.sees("This device has one of your passkeys already.")
    assert len(await held()) == 1
    await ada.press("Rename")
    await ada.page.get_by_role("dialog").get_by_label("Name").fill("Old phone")
    await ada.confirm("Save")
    await expect(ada.page.locator("[data-passkey]")).to_contain_text(["Old phone"])

    await ada.page.goto(f"{site}/static/icon.svg")
    await ada.page.evaluate("localStorage.clear()")
    await ada.page.context.clear_cookies()
    await ada.page.goto(f"{site}/me")
    await expect(ada.page.locator("#me")).to_contain_text("Guest")
    await expect(ada.page.locator("main h2").first).to_have_text("Played here before?")
    await ada.press("Sign in with a passkey")
    await ada.sees("last used")
    await ada.audit()
    await ada.follow("History")
    await expect(ada.page.locator(f'main a[href="/r/{code}"]')).to_be_visible()

    laptop = await visit(await sign_in_link(server.site, device.player))
    await laptop.sees("They work at localhost")
    await expect(laptop.page.locator("#me")).to_contain_text("Ada")
    await laptop.press("Erase me")
    await ada.page.locator("#me").click()
    await ada.press("Sign out everywhere else")
    await ada.confirm("Sign them out")
    await ada.sees("You are signed out everywhere else.")
    await laptop.sees("You were signed out from another device.")
    await expect(laptop.page.get_by_role("dialog")).to_have_count(0)
    await expect(laptop.page.locator("#offline")).to_be_empty()
    await laptop.page.close()

    await ada.page.reload()
    async with ada.page.expect_download() as download:
        await ada.press("Download my data")
    data = json.loads((await (await download.value).path()).read_text("utf-8"))
    assert [row["race"] for row in data["attempts"]] == [code]
    await ada.press("Erase me")
    await ada.confirm("Erase for good")
    await expect(ada.page.locator("#me")).to_contain_text("Guest")


async def test_over_plain_http_the_page_offers_the_private_link_and_says_why(server, visit):
    ada = await visit(f"{server.url.replace('127.0.0.1', 'cards.test')}/me")
    await ada.sees("no passkeys over plain HTTP")
    await ada.give_name("Ada")
    await ada.sees("Keep your private link instead")
    await expect(ada.button("Show my private link")).to_be_visible()
    await expect(ada.button("Add a passkey")).to_have_count(0)
