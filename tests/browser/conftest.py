import os
import shutil
import time
from pathlib import Path

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright

from soliracer_server.app.server import running
from soliracer_server.app.settings import Settings
from tests.browser.visitor import Visitor
from tests.support.needs import need
from tests.support.vectors import WINS
from tests.support.wire import Wire

BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# As on a home network: a plain http origin, which the browser does not count as secure.
FLAGS = ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP cards.test 127.0.0.1"]
# The proxies in these tests have throwaway certificates.
FLAGS.append("--ignore-certificate-errors")
# Each new window would load the address bar's own web pages, for over a second of CPU. The flag
# replaces Playwright's list, so the rest are from that.
FEATURES_OFF = """WebUIOmniboxPopup WebUIOmniboxAimPopup WebUIOmniboxFullPopup InitialWebUI
    WebUIReloadButton AimEnabled AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose
    HttpsUpgrades HttpsFirstBalancedModeAutoEnable LensOverlay MediaRouter PaintHolding
    OptimizationHints NetworkTimeServiceQuerying PreconnectToSearch"""
FLAGS.append(f"--disable-features={','.join(FEATURES_OFF.split())}")
NOON_ON_10_MARCH_2027 = 1_804_680_000_000


class Clock:
    """Runs at the usual pace from a fixed noon, and can be put forward."""

    def __init__(self):
        self.sites = []
        self.offset = NOON_ON_10_MARCH_2027 - time.time() * 1000

    @property
    def offset(self):
        return self._offset

    @offset.setter
    def offset(self, offset):
        self._offset = offset
        for site in self.sites:
            site.chores.clock_moved()

    def __call__(self):
        return int(time.time() * 1000 + self.offset)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def leagues():
    return []


@pytest_asyncio.fixture(loop_scope="session")
async def server(migrated_sqlite, clock, leagues):
    """With its rate limits, which the page must keep within."""
    settings = Settings(db=migrated_sqlite, port=0, leagues=leagues, clock=clock)
    async with running(settings) as server:
        clock.sites.append(server.site)
        yield server


def find_chromium(playwright):
    candidates = [
        os.environ.get("SOLIRACER_CHROMIUM"),
        *map(shutil.which, BROWSERS),
        playwright.chromium.executable_path,
    ]
    return next((path for path in candidates if path and Path(path).exists()), None)


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    """One for each worker, whose browser tests therefore share an event loop: see `ONE_BROWSER`."""
    async with async_playwright() as playwright:
        path = need(find_chromium(playwright), "Chromium")
        browser = await playwright.chromium.launch(
            executable_path=path, args=[*FLAGS, "--no-proxy-server"]
        )
        yield browser
        await browser.close()


@pytest_asyncio.fixture(loop_scope="session")
async def visit(browser):
    """Opens a browser profile of its own. Any console error in it fails the test."""
    visitors = []

    async def new_visitor(url=None, **options):
        visitor = await Visitor.open(browser, **{"service_workers": "block", **options})
        visitors.append(visitor)
        if url:
            await visitor.page.goto(url)
        return visitor

    yield new_visitor
    for context in browser.contexts:
        await context.close()
    assert [error for visitor in visitors for error in visitor.errors] == []


@pytest_asyncio.fixture(loop_scope="session")
async def wire():
    """Opens raw connections, for the players and devices that need no browser."""
    wires = []

    async def open_wire(server, *args, **options):
        wires.append(await Wire.open(server.ws_url, *args, **options))
        return wires[-1]

    yield open_wire
    for opened in wires:
        await opened.close()


@pytest.fixture
def seated(server, visit, wire):
    """A visitor alone at a known deal, `played` moves into its winning line."""

    async def seat(game, played=0, *, url=server.url, **options):
        win = WINS[game]
        device = await wire(server, "Ada")
        race = await device.ok("create", game=game, seed=win["seed"], countdown_s=0)
        await device.ok("start", race=race["race"])
        if played:
            await device.play(race["race"], win["moves"][:played])
        visitor = await visit(**options)
        await visitor.remember(device.token)
        await visitor.page.goto(f"{url}/r/{race['race']}")
        await visitor.settled()
        return visitor

    return seat
