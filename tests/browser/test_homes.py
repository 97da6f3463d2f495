"""The page prefers its race's server, and does without it."""

import json
import re

from soliracer_server.core.presence import Presence
from tests.browser.visitor import ONE_BROWSER, known
from tests.support.vectors import WINS
from tests.support.watching import eventually

pytestmark = ONE_BROWSER

GAME = "klondike"


async def playing(server, visit, wire):
    device = await wire(server, "Ada")
    code = (await device.ok("create", game=GAME, seed=WINS[GAME]["seed"], countdown_s=0))["race"]
    await device.ok("start", race=code)
    ada = await visit()
    await ada.remember(device.token)
    return ada, code


async def test_the_page_changes_to_its_races_server_and_plays_on(server, visit, wire, monkeypatch):
    monkeypatch.setattr(Presence, "servers", property(lambda _: 2, lambda *_: None), raising=False)
    ada, code = await playing(server, visit, wire)
    sockets = []
    ada.page.on("websocket", lambda socket: sockets.append(socket))
    await ada.page.goto(server.url)
    await ada.page.locator(f'a[href="/r/{code}"]').first.click()
    await ada.settled()
    await ada.type_moves(WINS[GAME]["moves"][:5])
    await eventually(sockets[0].is_closed)
    await ada.type_moves(WINS[GAME]["moves"][5:10])
    await ada.shows(known(GAME, 10))
    assert [each.url for each in sockets] == [server.ws_url, f"{server.ws_url}?race={code}"]


async def test_a_home_that_has_lost_the_database_shuts_nobody_out(server, visit, wire):
    """nginx has no health check, and goes on choosing it."""
    refusal = {"type": "error", "id": 0, "code": "unavailable", "message": "", "retry_after_ms": 1}
    ada, code = await playing(server, visit, wire)

    def refuse(socket):
        socket.on_message(lambda _: socket.send(json.dumps(refusal)))

    await ada.page.route_web_socket(re.compile(r"/ws\?race="), refuse)
    await ada.page.goto(f"{server.url}/r/{code}")
    await ada.shows(known(GAME))
