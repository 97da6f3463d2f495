from http.cookies import SimpleCookie

import httpx
import pytest

from soliracer_server.players import moderating
from tests.support.club import Club


@pytest.fixture
async def club(tmp_path):
    club = Club(tmp_path / "site.db")
    await club.start(allowed_origins=["https://friend.example"])
    yield club
    await club.stop()


@pytest.fixture
async def post(club):
    async with httpx.AsyncClient(trust_env=False, verify=False) as client:

        async def post(action, **headers):
            client.cookies.clear()
            headers = {"origin": club.server.url, **headers}
            sent = {name: value for name, value in headers.items() if value}
            return await client.post(f"{club.server.url}/api/identity/{action}", headers=sent)

        yield post


async def kept(post, wire, **headers):
    response = await post("keep", authorization=f"Bearer {wire.token}", **headers)
    [cookie] = SimpleCookie(response.headers["Set-Cookie"]).values()
    return cookie, f"{cookie.key}={cookie.value}"


async def test_it_gives_the_token_back_until_signing_out_or_erasing(club, post):
    ada = await club.connect("Ada")
    cookie, sent = await kept(post, ada)
    assert (cookie["httponly"], cookie["samesite"], cookie["secure"]) == (True, "strict", "")
    assert cookie["path"] == "/api/identity"
    response = await post("recall", cookie=sent)
    assert response.json() == {"token": ada.token}
    assert response.headers["Cache-Control"] == "no-store"
    assert "Max-Age=0" in (await post("forget")).headers["Set-Cookie"]

    ada.welcome = await ada.ok("replace_token")
    assert (await post("recall", cookie=sent)).json() == {"token": None}
    _, sent = await kept(post, ada)
    await moderating.ban(club.server.site, ada.player)
    assert (await post("recall", cookie=sent)).json() == {"token": ada.token}, "the ban is shed"
    await moderating.erase(club.server.site, ada.player)
    assert (await post("recall", cookie=sent)).json() == {"token": None}
    assert (await post("keep", authorization="Bearer guess")).status_code == 400


async def test_no_other_site_can_read_it_set_it_or_connect_by_it(club, post):
    ada, eve = await club.players("Ada", "Eve")
    cookie, sent = await kept(post, ada)
    for origin in ("https://friend.example", "http://127.0.0.1:1", "null", None):
        for action in ("recall", "keep", "forget"):
            bearer = f"Bearer {eve.token}"
            response = await post(action, origin=origin, cookie=sent, authorization=bearer)
            assert response.status_code == 403 and ada.token not in response.text
            assert not {"set-cookie", "access-control-allow-origin"} & set(response.headers)
    planted = f"{sent}; {cookie.key}={eve.token}"
    assert (await post("recall", cookie=planted)).json() == {"token": None}
    wire = await club.connect(origin="https://friend.example", additional_headers={"Cookie": sent})
    assert (await wire.ok("hello", protocol=1, name="Guest"))["player"] != ada.player


async def test_behind_tls_no_neighbouring_host_can_plant_it(club, post):
    ada = await club.connect("Ada")
    cookie, _ = await kept(post, ada, origin="https://cards.example", host="cards.example")
    assert cookie.key.startswith("__Host-") and (cookie["secure"], cookie["path"]) == (True, "/")
