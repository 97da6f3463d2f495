import asyncio

import pytest

from soliracer_client import connect
from soliracer_client import requests as ask
from soliracer_server.accounts.links import sign_in_link
from soliracer_server.players import limits
from tests.app.test_operator import succeeds
from tests.client.relay import HangUp, relay_to
from tests.support.wire import WAIT_S


async def refusal_of(club, token):
    reply = await (await club.connect()).ask("hello", protocol=1, token=token)
    assert reply["code"] == "bad_token"
    return reply["reason"]


async def link_token(club, wire):
    return (await sign_in_link(club.server.site, wire.player)).partition("token=")[2]


async def test_replacing_a_token_signs_out_every_other_device_on_every_server(club, other):
    ada, ben = await club.players("Ada", "Ben")
    tab = await club.again(ada)
    phone = await other.connect(token=await link_token(club, ada))
    unused = await link_token(club, ada)

    new = (await ada.ok("replace_token"))["token"]
    for wire in (tab, phone):
        await asyncio.wait_for(wire.socket.wait_closed(), WAIT_S)
        assert "signed out" in wire.socket.close_reason
        assert await refusal_of(other, wire.token) == "signed_out"
    await refusal_of(club, unused)
    assert (await other.connect(token=new)).player == ada.player
    assert (await ada.ok("rename", name="Ada L."))["token"] == new

    for taken in (ben.token, phone.token, "short", "0" * 32 + "\n"):
        assert await ada.refused("replace_token", token=taken) == "bad_message"
    for _ in range(2):
        assert (await ada.ok("replace_token", token="5" * 32))["token"] == "5" * 32
    await club.restart()
    assert await refusal_of(club, new) == "signed_out"
    assert (await club.connect(token="5" * 32)).player == ada.player
    assert (await club.again(ben)).player == ben.player


@pytest.mark.slow
async def test_the_operators_link_is_good_once_within_a_day(club):
    [ada] = await club.players("Ada")
    printed = await succeeds("players", "link", ada.player.upper(), "--db", club.db)
    address, _, token = printed.strip().partition("/me#once&token=")
    assert address == club.server.url
    back = await club.connect(token=token)
    assert (await club.again(back)).player == ada.player
    assert await refusal_of(club, token) == "link_spent"

    late = await link_token(club, ada)
    club.wait(limits.SIGN_IN_LINK_S)
    assert await refusal_of(club, late) == "link_spent"

    for _ in range(limits.TOKENS_PER_PLAYER):
        await club.connect(token=await link_token(club, ada))
    assert await refusal_of(club, back.token) == "unknown_token"
    assert (await club.again(ada)).player == ada.player


async def test_the_python_client_keeps_its_identity_when_the_reply_is_lost(server):
    async with relay_to(server.ws_url) as relay, connect(relay.url, name="Ada") as ada:
        before = ada.welcome

        def lose_the_first_reply(frame):
            if frame["type"] == "welcome" and relay.connections == 1:
                raise HangUp

        relay.on_frame = lose_the_first_reply
        after = await ada.request(ask.ReplaceToken())
        assert [frame["type"] for frame in relay.requests].count("replace_token") == 2
        assert after.player == before.player
        assert ada.welcome.token == after.token != before.token
