"""Every screen on each kind of device, with awkward names on it."""

import pytest
from playwright.async_api import expect

from tests.browser.visitor import LAPTOP, ONE_BROWSER, PHONE, PHONE_SIDEWAYS

pytestmark = ONE_BROWSER

NAMES = ["<img src=x>", "ليلى عبد الرحمن", "W" * 32, "Ada"]


@pytest.mark.parametrize(
    ("device", "scheme"),
    [(LAPTOP, "light"), (PHONE, "dark"), (PHONE_SIDEWAYS, "light")],
    ids=["laptop", "phone", "sideways"],
)
async def test_screens_fit_and_pass_axe(server, visit, wire, device, scheme):
    ada = await visit(server.url, color_scheme=scheme, **device)
    await ada.sees("Practise alone")
    await ada.audit()

    rivals = [await wire(server, name) for name in NAMES]
    code = (await rivals[0].ok("create", game="triple-left", countdown_s=0))["race"]
    for rival in rivals:
        await rival.ok("join", race=code)
    await ada.page.goto(f"{server.url}/r/{code}")
    await ada.give_name("Ada")
    await expect(ada.page.locator(".seats bdi")).to_have_count(5)
    assert sorted(await ada.page.locator(".seats bdi").all_text_contents()) == sorted(
        [*NAMES, "Ada"]
    )
    assert len(set(await ada.page.locator(".seats .twin").all_text_contents())) == 2
    await ada.audit()

    await rivals[0].ok("start", race=code)
    await ada.settled()
    for always in (".clock", ".rivals .own", ".rivals li >> nth=0", ".toolbar"):
        await expect(ada.page.locator(always)).to_be_in_viewport(ratio=0.99)
    await ada.audit()
    await ada.press("Help")
    await ada.audit()
    await ada.press("Close")

    for rival in rivals:
        await rival.ok("resign", race=code)
    await ada.resign()
    await expect(ada.page.locator(".podium")).to_be_visible()
    await ada.audit()


async def test_the_lesser_pages_pass_axe_and_graded_practice_deals(server, visit):
    ada = await visit(server.url, **PHONE)
    await ada.press("Set a challenge")
    await ada.audit()
    await ada.page.get_by_label("known to be winnable").uncheck()
    await ada.give_name("Ada")
    await ada.sees("Ready when you are")
    await ada.audit()
    for link, title in [
        ("Leagues", "A new deal every day"),
        ("History", "Your races"),
        ("Rules", "How to play"),
        ("your name and settings", "You"),
    ]:
        await ada.follow(link)
        await expect(ada.page.get_by_role("heading", level=1)).to_have_text(title)
        await ada.audit()

    await ada.follow("Soliracer")
    await ada.press("On the clock")
    await ada.press("Hard: Triple Left")
    await ada.press("Start the clock")
    await ada.sees("Practice, hard deal")
    await ada.resign()
    await ada.press("New deal")
    await ada.settled()
    await ada.sees("Practice, hard deal")


async def test_large_text_on_a_phone_needs_no_sideways_scrolling(server, visit, wire):
    device = await wire(server, "Ada")
    lobby, ended = [(await device.ok("create", countdown_s=0))["race"] for _ in range(2)]
    await (await wire(server, "Robot", bot=True)).ok("join", race=ended)
    await device.ok("start", race=ended)
    await device.ok("resign", race=ended)
    league = (await device.ok("create_league", name="Thursday Club"))["league"]
    ada = await visit(**PHONE)
    await ada.remember(device.token)
    paths = ["", "rules", "me", "history", "leagues", f"l/{league}", f"r/{ended}", f"r/{lobby}"]
    widths = {}
    for path in paths:
        await ada.page.goto(f"{server.url}/{path}")
        await ada.page.evaluate("document.documentElement.style.fontSize = '200%'")
        await expect(ada.page.get_by_role("heading", level=1)).to_be_visible()
        widths[path] = await ada.page.evaluate("document.documentElement.scrollWidth")
    assert widths == dict.fromkeys(paths, PHONE["viewport"]["width"])
