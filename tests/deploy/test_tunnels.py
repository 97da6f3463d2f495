"""A server with no flag, behind a tunnel on its own machine."""

import json
import time

import pytest
from websockets import InvalidStatus

from soliracer_server.app.server import running
from soliracer_server.app.settings import Settings
from tests.deploy.tunnels import TUNNELS, VISITOR, tunnel_to
from tests.support.racing import finished_race
from tests.support.wire import Wire


@pytest.mark.parametrize("name", TUNNELS)
async def test_links_origins_and_addresses_are_right_and_metrics_private(name, tmp_path):
    settings = Settings(db=tmp_path / "site.db", port=0, leagues=())
    async with running(settings) as server, tunnel_to(name, tmp_path, server) as tunnel:
        # As under --host 0.0.0.0.
        server.site.public_url = at_home = "http://192.168.1.20:8765"
        lie = {"X-Forwarded-For": "198.51.100.1"}
        ada = await Wire.open(
            tunnel.ws_url, "Ada", ssl=tunnel.tls, origin=tunnel.url, additional_headers=lie
        )
        assert [peer.address for peer in server.site.peers] == [VISITOR]
        assert ada.welcome["public_url"] == tunnel.url
        code = await finished_race(ada)
        assert f"{tunnel.url}/r/{code}" in (await ada.ok("share", race=code))["text"]
        cup = await ada.ok("create_cup", name="Cup", starts_at=int(time.time() + 3600) * 1000)
        _, calendar = await tunnel.get(f"/api/cups/{cup['cup']}/calendar.ics")
        assert f"URL:{tunnel.url}/c/".encode() in calendar

        status, body = await tunnel.get("/metrics")
        assert (status, json.loads(body)["reason"]) == (403, "metrics_private")
        for origin in ("https://elsewhere.example", tunnel.url.replace("https", "http")):
            with pytest.raises(InvalidStatus, match="403"):
                await Wire.open(tunnel.ws_url, ssl=tunnel.tls, origin=origin)
        assert (await Wire.open(server.ws_url, "Ben")).welcome["public_url"] == at_home
        await ada.close()


async def test_only_a_trusted_proxy_gives_the_address(tmp_path):
    settings = Settings(db=tmp_path / "site.db", port=0, leagues=(), trusted_proxies=())
    async with running(settings) as server, tunnel_to("tailscale", tmp_path, server) as tunnel:
        ada = await Wire.open(tunnel.ws_url, "Ada", ssl=tunnel.tls)
        assert ada.welcome["public_url"] is None
        await ada.close()
