"""How a game ends on the board: won, at a dead end, or by the clock."""

import json
from pathlib import Path

from playwright.async_api import expect

from tests.board.fingers import overlap
from tests.browser.network import line_to
from tests.browser.visitor import ONE_BROWSER, PHONE, known
from tests.support.vectors import WINS

pytestmark = ONE_BROWSER

DEAD_END = Path(__file__).parents[2] / "board" / "dead-end.json"


async def test_a_plainly_won_game_finishes_itself(seated):
    ada = await seated("klondike", len(WINS["klondike"]["moves"]) - 25)
    await ada.sees("You cleared")


async def test_a_dead_end_is_said_beside_the_cards_and_ends_with_one_press(seated, monkeypatch):
    game = json.loads(DEAD_END.read_text(encoding="utf-8"))
    monkeypatch.setitem(WINS, game["game"], game)
    ada = await seated(game["game"], len(game["moves"]), **PHONE)
    await ada.sees("No useful move is left")
    await ada.click("s")
    await ada.sees("No redeal is left")
    felt = await ada.page.locator(".felt").bounding_box()
    for message in (".advice", ".toast"):
        box = await ada.page.locator(message).bounding_box()
        assert box["y"] + box["height"] <= felt["y"]
        assert not overlap(box, await ada.page.locator(".gauges").bounding_box())
    await ada.press("End game")
    await expect(ada.page.locator(".verdict")).to_be_visible()


async def test_unsent_moves_outlive_a_reload_but_not_the_clock(server, clock, seated):
    game = "forty-thieves-3"
    async with line_to(server.url) as line:
        ada = await seated(game, url=line.url)
        line.go_dead()
        await ada.type_moves("ddd")
        await ada.page.reload()
        await ada.shows(known(game, then="d d d"))
        await ada.settled()

        clock.offset += 30 * 60_000
        line.go_dead()
        await ada.type_moves("dd")
        # The page's steady timer jumps, and its timeouts do not.
        await ada.page.evaluate(
            "() => { const now = performance.now.bind(performance);"
            " performance.now = () => now() + 30 * 60_000; }"
        )
        await ada.sees("2 moves unconfirmed")
        await ada.type_moves("d")
        await ada.shows(known(game, then="d d d"))
        line.cut()
        await ada.sees("2 moves did not reach the server in time")


async def test_on_a_phone_nothing_covers_the_score_and_a_replay_keeps_the_cards_large(seated):
    ada = await seated("triple-left", 3, **PHONE)
    await ada.page.evaluate("document.getElementById('offline').append('Reconnecting…')")
    for width, height in ((640, 360), (360, 640)):
        await ada.page.set_viewport_size({"width": width, "height": height})
        notice = await ada.page.locator("#offline").bounding_box()
        for part in (".gauges", ".felt"):
            assert not overlap(notice, await ada.page.locator(part).bounding_box())
    await ada.page.reload()
    await ada.settled()
    card = ada.page.locator('.card[data-pile="t12"]').last
    in_play = (await card.bounding_box())["width"]
    await ada.resign()
    await ada.follow("Review my game")
    await ada.sees("Play from here")
    await expect(ada.page.locator(".felt.gliding")).to_be_visible()
    assert (await card.bounding_box())["width"] > 0.9 * in_play
