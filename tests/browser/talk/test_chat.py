from playwright.async_api import expect

from tests.browser.visitor import ONE_BROWSER, PHONE, known
from tests.support.vectors import WINS

pytestmark = ONE_BROWSER

MARKUP = "<img src=x onerror=alert(1)> hi"


async def test_chat_from_the_lobby_through_the_game_to_the_results(server, visit, wire):
    device, bo = await wire(server, "Ada"), await wire(server, "Bo")
    terms = {"game": "klondike", "seed": WINS["klondike"]["seed"], "countdown_s": 0}
    race = (await device.ok("create", **terms))["race"]
    await bo.ok("join", race=race)
    await bo.ok("say", race=race, text=MARKUP)
    ada = await visit(**PHONE)
    page = ada.page
    await ada.remember(device.token)
    await page.goto(f"{server.url}/r/{race}")
    await ada.sees(MARKUP)
    await page.get_by_label("Say something").fill("Ready?")
    await page.keyboard.press("Enter")
    await bo.event("said", name="Ada", text="Ready?")
    await expect(page.get_by_label("Say something")).to_have_value("")
    await ada.audit()

    await device.ok("start", race=race)
    await ada.settled()
    board = await page.locator(".board").bounding_box()
    await bo.ok("say", race=race, text="A long line. " * 23)
    await ada.sees("A long line.")
    heard = await page.locator(".heard").bounding_box()
    assert heard["y"] + heard["height"] <= board["y"]
    assert await page.locator(".board").bounding_box() == board
    await ada.press("Say a phrase")
    await ada.press("Good luck!")
    await bo.event("said", text="Good luck!")
    await page.keyboard.press("Space")
    await ada.shows(known("klondike", then="d"))
    await ada.press("Say a phrase")
    await ada.press("Block Bo")

    await ada.resign()
    spoken = page.locator(".chat-lines > li")
    await expect(spoken).to_have_count(2)
    await bo.ok("rename", name="Ada is slow")
    await ada.sees("Blocked player")
    await bo.ok("rename", name="Bo")
    await page.locator("#me").click()
    await ada.press("Unblock Bo")
    await page.go_back()
    await expect(spoken).to_have_count(4)
    for choice, undo in (
        ("Block this person", "Unblock Bo"),
        ("Mute for everyone", "Unmute Bo"),
    ):
        await ada.button("Block or report Bo").first.click()
        # The site has no moderator.
        await expect(page.locator("dialog button", has_text="Report")).to_be_attached()
        await expect(ada.button("Report")).to_have_count(0)
        await ada.confirm(choice)
        await expect(spoken).to_have_count(2)
        await ada.press(undo)
        await expect(spoken).to_have_count(4)
    await ada.press("Turn chat off")
    await ada.sees("This chat is turned off.")
    assert await bo.refused("say", race=race, text="Hello?") == "not_allowed"


async def test_a_phrase_is_read_in_each_language_and_passes_in_a_rated_race(server, visit, wire):
    ada = await wire(server, "Ada")
    code = (await ada.ok("create", rated=True, countdown_s=0))["race"]
    ben = await visit(locale="de-DE")
    await ben.remember((await wire(server, "Ben")).token)
    await ben.page.goto(f"{server.url}/r/{code}")
    await ben.press("Viel Glück!")
    assert (await ada.event("said"))["text"] == "Good luck!"
    await ada.ok("start", race=code)
    await ben.settled()
    await expect(ben.page.locator(".chat-beside > button")).to_be_visible()
    await ada.ok("say", race=code, text="Thanks!")
    await ben.sees("Danke!")
