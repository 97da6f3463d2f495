"""The main path in the other two engines."""

import pytest

from tests.browser.engines import ENGINES
from tests.browser.visitor import CARD_POINT, ONE_BROWSER, keys_for, known
from tests.support.vectors import WINS

pytestmark = ONE_BROWSER

GAME = "forty-thieves-3"


@pytest.mark.parametrize("engine", ENGINES)
async def test_a_race_is_played_to_its_podium(engine, server, wire, tmp_path):
    moves = WINS[GAME]["moves"]
    host = await wire(server, "Ada")
    code = (await host.ok("create", seed=WINS[GAME]["seed"], countdown_s=1))["race"]
    async with ENGINES[engine](tmp_path / "profile") as ben:
        await ben.goto(f"{server.url}/r/{code}")
        await ben.sees("dialog", "Ada invites you")
        await ben.type("Ben")
        await ben.press("Join the race")
        await ben.press("I'm ready")
        await ben.sees(".seats li", "BenyouReady")
        await host.ok("start", race=code)
        await ben.sees('.felt[aria-busy="false"].gliding')

        assert moves[0] == "t9-f"
        x, y = await ben.evaluate(CARD_POINT, ["t9", -1])
        await ben.drag((x, y), (x + 12, y + 12), await ben.sees('.slot[data-pile^="f"]'))
        await ben.sees(".tally > b", "1")
        await ben.type(keys_for(moves[1:14]))
        score = known(GAME, 14).view.score
        await host.event("standings", lambda event: event["standings"][0]["score"] == score)
        await host.play(code, moves[:2])
        await ben.sees(".rivals li", "Ada2")

        await host.ok("resign", race=code)
        await ben.press("Resign", within=".toolbar")
        await ben.press("Resign", within="dialog")
        await ben.sees(".verdict", "You won")
        await ben.sees('.podium [data-rank="1"]', f"Benyou1st{score} cards")
        await ben.sees('.podium [data-rank="2"]', "Ada2nd2 cards")
        await ben.sees(".chart path.own")
        assert await ben.errors() == []

        # By now the service worker has the page, and the cookie has the player.
        await ben.evaluate("() => localStorage.clear()")
        await ben.goto(f"{server.url}/r/{code}")
        await ben.sees(".verdict", "You won")
        assert await ben.evaluate("() => Boolean(navigator.serviceWorker.controller)")
