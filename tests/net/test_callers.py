"""What a feature learns of who is calling."""

import pytest

from soliracer_server.app import server as serving
from soliracer_server.app.settings import Settings
from soliracer_server.core.features import Feature
from soliracer_server.net.responses import respond_json
from tests.support.wire import Wire, http_get


async def test_a_peer_has_its_user_agent_and_knows_a_public_address(server):
    public = ["203.0.113.7", "172.32.0.1", "2001:db8::7", "::ffff:198.51.100.1"]
    local = ["127.0.0.1", "::1", "10.1.2.3", "172.31.0.1", "192.168.1.9", "100.64.0.1", "fd00::1"]
    for address in public + local:
        forwarded = {"X-Forwarded-For": address}
        wire = await Wire.open(
            server.ws_url, user_agent_header=address, additional_headers=forwarded
        )
        [peer] = [peer for peer in server.site.peers if peer.user_agent == address]
        assert peer.has_public_address == (address in public), address
        await wire.close()


@pytest.fixture
async def site(tmp_path, monkeypatch):
    async def remember(call):
        return respond_json(dict(call.cookies))

    feature = Feature(name="test", posts={"/api/test": remember})
    monkeypatch.setattr(serving, "FEATURES", (*serving.FEATURES, feature))
    origins = {"public_url": "https://cards.example", "allowed_origins": ["https://my.example"]}
    settings = Settings(db=tmp_path / "site.db", port=0, leagues=(), **origins)
    async with serving.running(settings) as server:
        yield server


async def test_only_the_sites_own_page_may_post(site):
    async def post(**headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        return await http_get(f"{site.url}/api/test", headers | {"Cookie": "a=b"}, "POST")

    for origin in (site.url, "https://cards.example"):
        status, _, body = await post(Origin=origin)
        assert (status, body) == (200, b'{"a":"b"}')
    for headers in (
        {},
        {"Origin": "null"},
        {"Origin": "https://my.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "http://cards.example", "Host": "cards.example"},
        {"Origin": "http://other.example", "Host": "other.example", "X_Forwarded_Proto": "https"},
    ):
        assert (await post(**headers))[0] == 403, headers
    assert (await http_get(f"{site.url}/api/test"))[0] == 404
