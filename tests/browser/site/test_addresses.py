"""The site under a path, and behind a tunnel."""

import json

import pytest
from playwright.async_api import expect

from soliracer_client import connect
from soliracer_server.app.server import running
from soliracer_server.app.settings import Settings
from tests.browser.accounts.test_passkeys import plug_in_authenticator
from tests.browser.visitor import ONE_BROWSER, known
from tests.deploy.proxies import PROXIES, proxy_for
from tests.deploy.tunnels import tunnel_to
from tests.support.postgres import free_port
from tests.support.vectors import WINS

pytestmark = ONE_BROWSER

GAME = "klondike"


@pytest.mark.parametrize("name", PROXIES)
async def test_a_race_is_run_under_a_path(name, tmp_path, visit, monkeypatch):
    port = free_port()
    site = f"https://localhost:{port}/cards"
    settings = Settings(db=tmp_path / "site.db", port=0, leagues=(), public_url=site)
    async with (
        running(settings) as server,
        proxy_for(name, tmp_path, server, port=port, root="/cards") as proxy,
    ):
        ada, asked = await visit(service_workers="allow"), []
        page = ada.page
        page.context.on("request", lambda request: asked.append(request.url))
        await page.goto(site)
        link = await ada.host("Ada", GAME, WINS[GAME]["seed"])
        assert link == page.url == f"{site}/r/{ada.code}"
        await expect(page.locator(".qr")).not_to_have_js_property("naturalWidth", 0)
        assert b'og:title" content="Ada' in (await proxy.get(f"/r/{ada.code}"))[1]

        monkeypatch.setenv("SSL_CERT_FILE", str(proxy.certificate))
        async with connect(link, name="Bot") as bot:
            race = await bot.join(ada.code)
            await ada.press("Start the race")
            await ada.settled()
            await ada.type_moves(WINS[GAME]["moves"][:6])
            await ada.shows(known(GAME, 6))
            await page.evaluate("localStorage.clear()")
            await page.reload()
            await ada.shows(known(GAME, 6))
            await bot.resign(race)
            await ada.resign()
        await expect(page.locator(".podium bdi")).to_have_count(2)
        links = await page.evaluate("[...document.links].map((it) => it.href)")
        assert [it for it in links if not it.startswith(f"{site}/")] == []
        assert any("/cards/api/races/" in it for it in links)
        await ada.follow("About this site")
        await ada.sees("What is stored")

        await page.wait_for_function("navigator.serviceWorker.getRegistration()")
        assert await page.evaluate("async () => (await navigator.serviceWorker.ready).scope") == (
            f"{site}/"
        )
        [cookie] = await page.context.cookies()
        assert (cookie["path"], cookie["secure"]) == ("/cards/api/identity", True)
        assert json.loads((await proxy.get("/manifest.json"))[1])["start_url"] == "/cards/"
        assert (await proxy.get("/metrics"))[0] == 404
        await page.goto(f"{site}/overlay/r/{race.race}")
        await ada.sees("Ada")
        assert [url for url in asked if not url.startswith(site)] == []

        # The operator may still look in without the proxy.
        await page.goto(server.url)
        await ada.follow("Rules")
        await page.reload()
        await ada.sees("How to play")
        await page.context.close()


async def test_behind_a_tunnel_a_player_invites_and_is_remembered(server, tmp_path, visit):
    async with tunnel_to("tailscale", tmp_path, server) as tunnel:
        ada = await visit()
        page, me = ada.page, ada.page.locator("#me")
        await plug_in_authenticator(ada)
        await page.goto(tunnel.url)
        assert await ada.host("Ada", GAME) == f"{tunnel.url}/r/{ada.code}"
        await expect(ada.button("Let others in")).to_be_visible()  # It is localhost, after all.
        await me.click()
        await ada.press("Add a passkey")
        await ada.sees("Your passkey is added.")

        await page.evaluate("localStorage.clear()")
        await page.reload()
        await expect(me).to_have_text("Ada")
        [cookie] = await page.context.cookies()
        assert cookie["name"].startswith("__Host-")

        await page.goto(f"{tunnel.url}/static/icon.svg")
        await page.evaluate("localStorage.clear()")
        await page.context.clear_cookies()
        await page.goto(f"{tunnel.url}/me")
        await ada.press("Sign in with a passkey")
        await expect(me).to_have_text("Ada")
        await page.context.close()
