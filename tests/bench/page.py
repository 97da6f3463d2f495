"""A cold load of a race's link, until its board takes a move, at a 200 ms round trip."""

import time
from statistics import median

from playwright.async_api import async_playwright

from tests.browser.conftest import FLAGS, find_chromium
from tests.browser.network import line_to
from tests.browser.visitor import Visitor

from .games import played
from .players import start_race


async def run(bench):
    server, loads_s, requests = bench.server(), [], []
    line = await bench.connect(server.port)
    token = (await line.ask("hello", protocol=1, name="Ada"))["token"]
    race = await start_race([line], played(0))
    async with async_playwright() as playwright, line_to(server.url, 0.2, handshake=True) as slow:
        browser = await playwright.chromium.launch(
            executable_path=find_chromium(playwright), args=[*FLAGS, "--no-proxy-server"]
        )
        for _ in range(bench.size(5, 1)):
            visitor = await Visitor.open(browser)
            await visitor.remember(token)
            requests.clear()
            visitor.page.on("request", lambda request: requests.append(request.url))
            began = time.perf_counter()
            await visitor.page.goto(f"{slow.url}/r/{race}", wait_until="commit")
            await visitor.page.wait_for_selector(".felt .card")
            loads_s.append(time.perf_counter() - began)
            await visitor.page.context.close()
        await browser.close()
    bench.report("time to a playable board", median(loads_s), "s", at_most=2.5)
    bench.report("  at worst", max(loads_s), "s")
    bench.report("HTTP requests", len(requests))
