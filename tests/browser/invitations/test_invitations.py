from playwright.async_api import expect

from tests.browser.visitor import ONE_BROWSER, PHONE

pytestmark = ONE_BROWSER


async def test_a_challenge_reaches_a_board_and_goes_when_it_is_withdrawn(server, seated, wire):
    ada, bo = await seated("klondike", **PHONE), await wire(server, "Bo")
    page, notice = ada.page, ada.page.locator("#invitation")
    player = (await wire(server, token=await ada.token())).player

    async def challenge():
        code = (await bo.ok("create", game="klondike"))["race"]
        await bo.ok("invite", race=code, player=player)
        return code

    code = await challenge()
    await expect(ada.button("Invitation")).to_be_visible()
    await ada.press("Invitation")
    await expect(page.get_by_role("dialog")).to_contain_text("Bo invites you")
    await page.goto(server.url)
    await expect(notice).to_contain_text("Bo invites you")
    await bo.ok("leave", race=code)
    await expect(notice).to_be_empty()
    await challenge()
    await ada.press("Block")
    await expect(notice).to_be_empty()

    await page.goto(f"{server.url}/p/{bo.player}")
    await ada.press("Unblock")
    await ada.press("Decline")
    await ada.press("Challenge")
    await bo.event("invited")
    await expect(page.locator("[data-invitee]")).to_contain_text(["Invited"])
    await ada.press("Withdraw")
    await bo.event("uninvited")
    await expect(page.locator("[data-invitee]")).to_have_count(0)
