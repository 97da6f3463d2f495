"""The limits on an address, and how an address is told."""

import asyncio
from ipaddress import ip_network

import pytest

from soliracer_server.core import limits, throttle
from soliracer_server.core.limits import Rate
from soliracer_server.core.refusal import Refusal
from soliracer_server.db.database import Unavailable
from soliracer_server.net.addresses import client_address
from tests.core.test_limits import ONCE_A_MINUTE, handshake_status, players
from tests.support.racing import MOVES, started_race
from tests.support.watching import metric_reaches
from tests.support.wire import Wire, get_json, http_get


@pytest.mark.slow
async def test_forty_pupils_behind_one_router_get_in_despite_their_typing(serve):
    server = await serve()
    teacher, *pupils = await players(server, 41)
    code = (await teacher.ok("create"))["race"]

    async def get_in(pupil):
        for typo in ("AAAAAA", "OOOOOO", "111111"):
            assert await pupil.refused("join", race=typo) == "not_found"
        await pupil.ok("join", race=code)
        assert (await http_get(f"{server.url}/api/games"))[0] == 200

    await asyncio.gather(*map(get_in, pupils))
    assert (await teacher.ok("start", race=code))["player_count"] == 41


async def test_new_players_from_one_address_are_limited_but_returning_ones_are_not(serve):
    server = await serve(NEW_PLAYERS_PER_ADDRESS=Rate(ONCE_A_MINUTE, burst=2))
    ada, _ = await players(server, 2)
    late = await Wire.open(server.ws_url)
    assert await late.refused("hello", protocol=1, name="Late") == "rate_limited"
    await late.ok("hello", protocol=1, token=ada.token)


async def test_hellos_that_fail_in_an_outage_use_up_no_allowance(serve, monkeypatch):
    server = await serve(NEW_PLAYERS_PER_ADDRESS=Rate(ONCE_A_MINUTE, burst=1))
    ada = await Wire.open(server.ws_url)

    def locked():
        raise Unavailable("database is locked")

    with monkeypatch.context() as outage:
        outage.setattr(server.site.db, "transaction", locked)
        for _ in range(3):
            assert await ada.refused("hello", protocol=1, name="Ada") == "unavailable"
    await ada.ok("hello", protocol=1, name="Ada")


async def test_after_too_many_wrong_codes_only_ones_own_races_open(serve):
    server = await serve(WRONG_CODES_PER_ADDRESS=Rate(ONCE_A_MINUTE, burst=2))
    ada, guesser = await players(server, 2)
    code = (await ada.ok("create"))["race"]
    assert await guesser.refused("join", race="AAAAAA") == "not_found"
    assert (await http_get(f"{server.url}/api/races/AAAAAA/record"))[0] == 404
    for guess in ("AAAAAA", code):
        assert await guesser.refused("watch", race=guess) == "rate_limited"
        assert (await http_get(f"{server.url}/api/races/{guess}/table.json"))[0] == 429
    await ada.ok("join", race=code)


async def test_api_requests_are_limited_but_the_page_and_health_are_not(serve):
    server = await serve(API_GETS_PER_ADDRESS=Rate(ONCE_A_MINUTE, burst=1))
    await get_json(f"{server.url}/api/games")
    status, headers, _ = await http_get(f"{server.url}/api/games")
    assert status == 429
    assert 0 < int(headers["Retry-After"]) <= 61
    for path in ("/", "/healthz"):
        assert (await http_get(server.url + path))[0] == 200


@pytest.mark.parametrize("limit", ["max_connections", "CONNECTIONS_PER_ADDRESS"])
async def test_a_connection_too_many_gets_a_503_even_in_a_rush(serve, limit):
    server = await serve(**{limit: 3})
    rush = [Wire.open(server.ws_url) for _ in range(12)]
    outcomes = await asyncio.gather(*rush, return_exceptions=True)
    admitted = [wire for wire in outcomes if isinstance(wire, Wire)]
    assert len(admitted) == 3
    assert await handshake_status(server) == 503
    assert (await http_get(f"{server.url}/healthz"))[0] == 200
    await admitted[0].close()
    await metric_reaches(server, "connections", 2)
    assert await handshake_status(server) == 101


async def test_no_rate_limits_lifts_those_on_players_and_addresses(serve):
    none = Rate(ONCE_A_MINUTE, burst=1)
    rates = {name: none for name, value in vars(limits).items() if isinstance(value, Rate)}
    server = await serve(rate_limits=False, RACES_PER_PLAYER=0, CONNECTIONS_PER_ADDRESS=0, **rates)
    for wire in await players(server, 2):
        assert await wire.refused("join", race="AAAAAA") == "not_found"
        await wire.play(await started_race(wire), MOVES[:9])
        await get_json(f"{server.url}/api/games")
        assert wire.welcome["limits"]["requests_per_s"] is None


async def test_a_browser_may_connect_only_from_this_site_or_an_allowed_one(serve):
    server = await serve(public_url="https://cards.example", allowed_origins=["http://my.example"])
    for origin, status in {
        None: 101,
        server.url: 101,
        "https://cards.example": 101,
        "HTTPS://Cards.Example:443": 101,
        "http://my.example": 101,
        "http://cards.example": 403,
        "https://cards.example.other.example": 403,
        "https://cards.example@other.example": 403,
        "http://127.0.0.1:1": 403,
        "null": 403,
        "http://[": 403,
    }.items():
        assert await handshake_status(server, origin=origin) == status, origin


@pytest.mark.parametrize(("proxies", "second"), [("127.0.0.1", "welcome"), ("10.0.0.1", "error")])
async def test_a_forwarded_address_counts_only_from_a_trusted_proxy(serve, proxies, second, caplog):
    server = await serve(
        trusted_proxies=[ip_network(proxies)], NEW_PLAYERS_PER_ADDRESS=Rate(ONCE_A_MINUTE, burst=1)
    )
    replies = []
    for forwarded in ("192.0.2.1", "192.0.2.2", "192.0.2.3, 192.0.2.1"):
        wire = await Wire.open(server.ws_url, additional_headers={"X-Forwarded-For": forwarded})
        replies.append((await wire.ask("hello", protocol=1, name="Ada"))["type"])
    assert replies == ["welcome", second, "error"]
    assert caplog.text.count("is not in --trusted-proxies") == (second == "error")


@pytest.mark.parametrize(
    ("peer", "forwarded", "address"),
    [
        ("192.0.2.1", ["192.0.2.2"], "192.0.2.1"),
        ("10.0.0.1", [], "10.0.0.1"),
        ("10.0.0.1", ["192.0.2.9", "192.0.2.2, 10.0.0.2"], "192.0.2.2"),
        ("::ffff:10.0.0.1", ["192.0.2.2:4711"], "192.0.2.2"),
        ("10.0.0.1", ["[2001:db8::7]:4711"], "2001:db8::/64"),
        ("10.0.0.1", ["192.0.2.2, unknown"], "10.0.0.1"),
        ("2001:db8::1:2", [], "2001:db8::/64"),
    ],
)
def test_the_address_is_the_nearest_hop_that_is_not_a_proxy(peer, forwarded, address):
    assert client_address(peer, forwarded, [ip_network("10.0.0.0/8")]) == address


def test_the_address_that_was_quiet_for_longest_is_forgotten_first(monkeypatch):
    monkeypatch.setattr(throttle, "MOST_KEYS", 2)
    addresses = throttle.Throttle(Rate(ONCE_A_MINUTE, burst=1), "tries")
    for address in "abac":
        addresses.spend(address)
    addresses.check("b")
    with pytest.raises(Refusal, match="Too many tries"):
        addresses.check("a")
