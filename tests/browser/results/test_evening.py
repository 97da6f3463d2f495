"""An evening of rematches, and a relaxed game that is there tomorrow."""

import asyncio
import json

from playwright.async_api import expect

from soliracer_client.protocol.replies import Welcome
from soliracer_server.players import handlers
from tests.browser.visitor import ONE_BROWSER, PHONE, WAIT_MS
from tests.support.club import KLONDIKE, first_moves

pytestmark = ONE_BROWSER

BEN = "Benedikta Hildegard"
# Those that are shortened, or take more lines than they have words.
CUT_NAMES = """[...document.querySelectorAll(':is(.seats, .ranking) bdi')].filter((it) => {
  const range = new Range();
  range.selectNodeContents(it);
  const isBroken = range.getClientRects().length > it.textContent.split(' ').length;
  return isBroken || it.scrollWidth > it.clientWidth;
}).map((it) => it.textContent)"""


def rejoins_on_a_new_socket(page):
    """Gives the socket's address and the race, once that has happened."""
    joins = asyncio.Queue()

    def listen(socket):
        def note(frame):
            if (request := json.loads(frame))["type"] in ("join", "watch"):
                joins.put_nowait((socket.url, request["race"]))

        socket.on("framesent", note)

    page.on("websocket", listen)
    return asyncio.wait_for(joins.get(), WAIT_MS / 1000)


async def test_the_invitation_comes_first_and_the_tally_follows_the_rematches(
    server, visit, wire, monkeypatch
):
    # As in a cluster, where the page moves to each race's own server.
    monkeypatch.setattr(handlers, "Welcome", lambda **it: Welcome(**it | {"clustered": True}))
    ada = await wire(server, "Ada")
    code = (await ada.ok("create", game="golf", seed="evening", countdown_s=0))["race"]
    ben = await visit(f"{server.url}/r/{code}", **PHONE)
    await ben.give_name(BEN)
    page, wins = ben.page, ben.page.locator(".wins li")
    await expect(page.locator(".panel").first).to_contain_text("Invite your friends")
    await expect(page.locator(".commitment")).to_be_hidden()
    await ben.audit()
    await page.evaluate("document.documentElement.classList.add('large-print')")
    await expect(page.locator(".seats bdi")).to_have_count(2)
    assert await page.evaluate(CUT_NAMES) == []

    for races in (1, 2):
        await expect(page.locator(".seats bdi")).to_have_text(["Ada", BEN])
        await ada.ok("start", race=code)
        board = await ada.event("board", race=code)
        while not board["view"]["score"]:
            board = await ada.play(code, board["legal"][:1], board["seq"])
        await ada.ok("resign", race=code)
        await ben.resign()
        await ben.sees("You came 2nd")
        if races == 1:
            rejoined = rejoins_on_a_new_socket(page)
            code = (await ada.ok("rematch", race=code))["race"]
            assert await rejoined == (f"{server.ws_url}?race={code}", code)
            await expect(wins).to_have_text(["Ada1", f"{BEN}you0"])
    await ben.sees("Wins after 2 races")
    await expect(wins).to_have_text(["Ada2", f"{BEN}you0"])
    await page.evaluate("document.documentElement.classList.add('large-print')")
    assert await page.evaluate(CUT_NAMES) == []
    await expect(page.get_by_role("link", name="CSV")).to_be_hidden()
    await ben.audit()


async def test_a_relaxed_game_shows_no_time_and_counts_on_the_profile(server, visit, wire, clock):
    device = await wire(server, "Ada")
    code = (await device.ok("create", game="klondike", seed=KLONDIKE["seed"], relaxed=True))["race"]
    await device.play(code, moves := ["d", "u", *first_moves(KLONDIKE, 2)])
    clock.offset += 24 * 3600 * 1000
    ada = await visit(**PHONE)
    await ada.remember(device.token)
    await ada.page.goto(f"{server.url}/r/{code}")
    await ada.settled()
    await device.ok("resign", race=code)
    await ada.sees(f"2 cards, with {len(moves)} moves.")
    await expect(ada.page.get_by_label("Your result", exact=True)).to_have_value(
        f"Soliracer · Klondike\n🟩{'⬜' * 9}\n2 of 52 cards · Relaxed game"
    )
    await ada.press("New deal")
    await expect(ada.page).not_to_have_url(f"{server.url}/r/{code}")
    assert [race["race"] for race in (await device.ok("history", relaxed=True))["races"]] == [
        ada.code
    ]

    await ada.page.goto(f"{server.url}/p/{device.player}")
    await expect(ada.page.locator(".figures dd")).to_have_text(["1", "0", "–", "0", "0"])
    await ada.audit()
