"""What a chat app's crawler finds in the page."""

import asyncio

import pytest
from bs4 import BeautifulSoup

from soliracer_server.core import limits
from soliracer_server.db.database import Unavailable
from soliracer_server.leagues.league_file import PublicLeague
from soliracer_server.net import previews
from soliracer_server.previews import feature
from tests.support.club import at
from tests.support.wire import http_get

pytestmark = pytest.mark.parametrize("db", ["sqlite"], indirect=True)

NAME = '"><b>\\1 & é'


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    monkeypatch.setattr(previews, "PATIENCE_S", 30)


async def preview(club, path):
    status, _, body = await http_get(club.server.url + path)
    assert status == 200
    page = BeautifulSoup(body, "html.parser")
    assert page.b is None
    return tuple(page.find(property=f"og:{tag}")["content"] for tag in ("title", "description"))


async def test_a_link_unfolds_with_its_name_game_and_time_and_nothing_private(club):
    await club.restart(leagues=[PublicLeague(id="klondike", time_limit_s=600)])
    await club.stock_known_deals()
    ada = await club.connect(NAME)
    code = await club.lobby(ada, time_limit_s=90)
    lobby = (f"{NAME}'s race", "Klondike, 1 min 30 s. One deal for everyone, and no sign-up.")
    assert await preview(club, f"/r/{code.lower()}") == lobby

    url = f"{club.server.url}/r/{code}"
    cached = {"If-None-Match": (await http_get(url))[1]["ETag"]}
    assert (await http_get(url, cached))[0] == 304
    await ada.ok("start", race=code)
    assert (await http_get(url, cached))[0] == 200
    assert "Started Tue 10 Mar 2026, 12:00 (UTC)." in (await preview(club, f"/r/{code}"))[1]

    terms = {"game": "klondike", "starts_at": at("2026-04-02T18:30Z"), "time_limit_s": 300}
    cup = await ada.ok("create_cup", name=NAME, time_zone="Europe/London", **terms)
    about = "Klondike, 5 rounds of 5 min. Starts Thu 2 Apr 2026, 19:30 (Europe/London)."
    assert await preview(club, f"/c/{cup['cup']}") == (NAME, about)
    about = "Klondike, 10 min. A new deal each midnight (UTC)."
    assert await preview(club, "/l/klondike") == ("Daily Klondike", about)

    league = (await ada.ok("create_league", name="Hush", game="klondike"))["league"]
    cup = await ada.ok("create_cup", name="Hush", league=league, **terms)
    await club.stock_known_deals()
    daily = await ada.patiently("daily", league=league)
    for path in (f"/l/{league}", f"/c/{cup['cup']}", f"/r/{daily['race']}"):
        title, description = await preview(club, path)
        assert title.startswith("A private league")
        assert description == "Open the link to see it on Soliracer."
    for path in ("/r/", "/r/%00", "/c/nothing", "/l/nothing", "/p/x"):
        assert await preview(club, path) == await preview(club, "/")


async def test_a_preview_is_no_free_guess_at_a_code(club, monkeypatch):
    monkeypatch.setattr(limits, "WRONG_CODES_PER_ADDRESS", limits.Rate(per_s=0.001, burst=2))
    await club.restart(rate_limits=True)
    ada, bo = await club.players("Ada", "Bo")
    code, plain = await club.lobby(ada), await preview(club, "/")
    for _ in range(2):
        assert (await preview(club, f"/r/{code}"))[0] == "Ada's race"
        assert await preview(club, "/r/AAAAAA") == plain
    real, wrong = [await http_get(f"{club.server.url}/r/{it}") for it in (code, "AAAAAA")]
    assert (real[1]["ETag"], real[2]) == (wrong[1]["ETag"], wrong[2])
    assert await bo.refused("join", race=code) == "rate_limited"


async def test_the_page_is_served_while_the_database_fails_or_hangs(club, monkeypatch):
    async def failing(*_):
        raise Unavailable("down")

    monkeypatch.setattr(previews, "PATIENCE_S", 0.05)
    for lookup in (failing, lambda *_: asyncio.Event().wait()):
        monkeypatch.setattr(feature, "_of_cup", lookup)
        assert (await preview(club, "/c/any"))[0] == "Soliracer"
