"""Slow lines, wrong clocks, reloads and restarts."""

import asyncio
import json
import re

from playwright.async_api import expect

from tests.browser.network import line_to
from tests.browser.visitor import ONE_BROWSER, known
from tests.support.process import ServerProcess
from tests.support.vectors import WINS

pytestmark = ONE_BROWSER

THIEVES = "forty-thieves-3"
LEFT = "triple-left"


async def test_quick_play_on_a_slow_line_loses_nothing(server, seated):
    async with line_to(server.url, round_trip_s=0.2) as line:
        ada = await seated(LEFT, url=line.url)
        await ada.type_moves(WINS[LEFT]["moves"][:40])
        await ada.shows(known(LEFT, 40))
        await ada.page.context.close()


async def test_moves_and_refusals_show_before_the_answer(server, seated):
    async with line_to(server.url) as line:
        ada = await seated(THIEVES, 150, url=line.url)
        line.answers.clear()
        await ada.drag("t3", "t10")
        await ada.drag("t8", "t9")
        await ada.press("Undo")
        await ada.shows(known(THIEVES, 150, "t3-t10"))

        await ada.drag("t1", "t2")
        await ada.sees("cannot go on")
        await ada.drag("t7", "t11")
        await ada.click("s")
        await ada.click("s")
        await ada.click("t4")
        assert (await ada.piles())["w"][-2:] == ["??", "??"]
        line.answers.set()
        await ada.shows(known(THIEVES, 150, "t3-t10 t7-t11 d d t4-t9"))
        await ada.page.context.close()


async def test_a_phone_that_slept_with_a_wrong_clock_comes_back(server, seated):
    async with line_to(server.url) as line:
        ada = await seated(THIEVES, url=line.url)
        now_s = await ada.page.evaluate("Date.now() / 1000")
        await ada.page.clock.install(time=now_s + 600)
        await ada.page.reload()
        await expect(ada.page.get_by_role("timer")).to_have_text(re.compile(r"^(30|29|28):"))

        line.go_dead()
        await ada.type_moves(WINS[THIEVES]["moves"][:5])
        await ada.page.clock.fast_forward("05:00")
        await ada.shows(known(THIEVES, 5))
        await expect(ada.page.get_by_role("timer")).to_have_text(re.compile(r"^(29|28):"))
        await ada.page.context.close()


async def test_a_reload_a_second_tab_and_a_restart_keep_the_board(tmp_path, visit):
    moves = WINS[THIEVES]["moves"]
    with ServerProcess(tmp_path / "site.db") as server:
        ada = await visit(server.url)
        await ada.practise(THIEVES, WINS[THIEVES]["seed"])
        await ada.type_moves(moves[:5])
        await ada.shows(known(THIEVES, 5))
        await ada.settled()
        await ada.page.reload()
        await ada.shows(known(THIEVES, 5))

        tab = await ada.second_tab()
        await tab.settled()
        await tab.type_moves(moves[5:10])
        await ada.shows(known(THIEVES, 10))

        server.kill()
        await ada.sees("Reconnecting")
        # Firefox would punish each failed socket with a longer wait, so tries go on over HTTP.
        sockets = []
        for _ in range(2):
            await ada.page.wait_for_event("requestfailed")
        ada.page.on("websocket", lambda socket: sockets.append(socket))
        await ada.page.wait_for_event("requestfailed")
        assert sockets == []
        await ada.type_moves(moves[10:16])
        await asyncio.to_thread(server.start)
        await tab.shows(known(THIEVES, 16))
        await ada.shows(known(THIEVES, 16))
        await expect(ada.page.locator("#offline")).to_be_empty()
        await ada.page.context.close()
    # Chromium itself reports each try at a server that is down, and no page can stop it.
    tries = ("WebSocket connection to", "Failed to load resource: net::ERR_CONNECTION_")
    ada.errors[:] = [line for line in ada.errors if not line.startswith(tries)]


async def test_a_second_visit_fetches_no_file_again(server, visit):
    ada = await visit(server.url)
    await ada.sees("Practise alone")
    await ada.page.goto(f"{server.url}/rules")
    await ada.sees("How to play")
    fetched = await ada.page.evaluate(
        "performance.getEntriesByType('resource').filter(it => it.transferSize).map(it => it.name)"
    )
    assert [url for url in fetched if url.endswith((".js", ".css"))] == []


async def test_a_races_link_asks_for_its_board_before_hello_is_answered(server, visit):
    ada, sent, sockets = await visit(), asyncio.Queue(), []

    def stay_silent(socket):
        sockets.append(socket.url)
        socket.on_message(lambda frame: sent.put_nowait(json.loads(frame)))

    await ada.page.route_web_socket(re.compile("/ws"), stay_silent)
    await ada.page.goto(f"{server.url}/r/bcdfgh")
    hello, watch = await sent.get(), await sent.get()
    assert (hello["type"], watch["type"], watch["resume"]) == ("hello", "watch", True)
    assert sockets[0] == f"{server.ws_url}?race=BCDFGH"


async def test_invitations_carry_an_address_that_works(server, visit):
    lan, proxy = "http://192.168.1.20:8765", "https://cards.example"
    by_name = server.url.replace("127.0.0.1", "cards.test")
    ada = await visit()
    for stated, opened, wanted in [
        (lan, server.url, lan),
        (lan, by_name, by_name),
        (proxy, by_name, proxy),
    ]:
        server.site.public_url = stated
        await ada.page.goto(f"{opened}/me")
        await ada.press("Show my private link")
        assert (await ada.link("Private link")).startswith(f"{wanted}/me#")
