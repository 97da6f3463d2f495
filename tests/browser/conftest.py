import os
import shutil
from pathlib import Path

import pytest
from playwright.async_api import async_playwright

from tests.browser.visitor import Visitor
from tests.support.needs import need
from tests.support.vectors import WINS
from tests.support.wire import Wire

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
# As on a home network: a plain http origin, which the browser does not count as secure.
FLAGS = ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP cards.test 127.0.0.1"]


def find_chromium(playwright):
    candidates = [
        os.environ.get("SOLIRACER_CHROMIUM"),
        *map(shutil.which, BROWSERS),
        playwright.chromium.executable_path,
    ]
    return next((path for path in candidates if path and Path(path).exists()), None)


@pytest.fixture
async def browser():
    async with async_playwright() as playwright:
        path = need(find_chromium(playwright), "Chromium")
        browser = await playwright.chromium.launch(
            executable_path=path, args=[*FLAGS, "--no-proxy-server"]
        )
        yield browser
        await browser.close()


@pytest.fixture
async def visit(browser):
    """Opens a browser profile of its own. Any console error in it fails the test."""
    visitors = []

    async def new_visitor(url=None, **options):
        visitor = await Visitor.open(browser, **options)
        visitors.append(visitor)
        if url:
            await visitor.page.goto(url)
        return visitor

    yield new_visitor
    assert [error for visitor in visitors for error in visitor.errors] == []


@pytest.fixture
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
