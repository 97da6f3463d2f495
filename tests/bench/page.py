"""From a race's link until its board takes a move, at a 200 ms round trip.

Every connection costs a round trip first. A second visit is to another race's link, in a new tab,
with no connection open and the service worker stopped.
"""

from statistics import median

from playwright.async_api import async_playwright

from tests.browser.conftest import FLAGS, find_chromium
from tests.browser.network import line_to
from tests.browser.site.test_installing import is_kept
from tests.browser.visitor import Visitor

from .games import played
from .players import start_race

ROUND_TRIP_S = 0.2
# By the page's own clock, which starts with the navigation, until the frame that shows the cards.
_TIME_THE_BOARD = """window.playable = new Promise((resolve) => {
  const look = () => document.querySelector('.felt[aria-busy="false"] .card') &&
    requestAnimationFrame(() => resolve(performance.now() / 1000));
  new MutationObserver(look).observe(document, {subtree: true, childList: true, attributes: true});
})"""


async def _load(page, url):
    await page.goto(url, wait_until="commit")
    return await page.evaluate("playable")


async def _two_visits(browser, slow, token, races, language):
    visitor = await Visitor.open(browser, locale=language)
    context = visitor.page.context
    await visitor.remember(token)
    await context.add_init_script(_TIME_THE_BOARD)
    cold_s = await _load(visitor.page, f"{slow.url}/r/{races[0]}")
    assert await visitor.page.evaluate("document.documentElement.lang") == language
    await is_kept(visitor.page)
    await visitor.page.close()
    page = await context.new_page()
    devtools = await context.new_cdp_session(page)
    await devtools.send("ServiceWorker.enable")
    await devtools.send("ServiceWorker.stopAllWorkers")
    slow.cut()
    second_s = await _load(page, f"{slow.url}/r/{races[1]}")
    await context.close()
    return cold_s, second_s


async def run(bench):
    server = bench.server()
    line = await bench.connect(server.port)
    token = (await line.ask("hello", protocol=1, name="Ada"))["token"]
    races = [await start_race([line], played(0)) for _ in range(2)]
    async with (
        async_playwright() as playwright,
        line_to(server.url, ROUND_TRIP_S, handshake=True) as slow,
    ):
        browser = await playwright.chromium.launch(
            executable_path=find_chromium(playwright), args=[*FLAGS, "--no-proxy-server"]
        )
        for name, language in {"English": "en", "German": "de"}.items():
            visits = [
                await _two_visits(browser, slow, token, races, language)
                for _ in range(bench.size(5, 1))
            ]
            cold_s, second_s = zip(*visits, strict=True)
            bench.report(f"{name}: to a playable board, cold", median(cold_s), "s", at_most=1.5)
            bench.report(f"{name}: on a second visit", median(second_s), "s", at_most=0.8)
        await browser.close()
