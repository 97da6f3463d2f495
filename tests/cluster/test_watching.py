"""Ann plays on one server, and Bob watches and talks on another."""

import pytest

from tests.cluster.site import WIN, lobby

pytestmark = pytest.mark.xdist_group("watching")


async def test_boards_and_chat_cross_servers_but_reach_no_racer(cluster, connect, ann, bob):
    code = await lobby(ann, show_boards_s=0)
    cy = await connect(cluster.east, "Cy")
    cys_tab = await connect(cluster.west, token=cy.token)
    for watcher in (bob, cys_tab):
        await watcher.ok("spectate", race=code, player=ann.player)
    await cy.ok("join", race=code)
    await ann.ok("start", race=code)
    opening = await ann.event("board", seq=0)
    assert (await bob.event("spectated", seq=0))["view"] == opening["view"]
    board = await ann.play(code, WIN[:5])
    assert (await bob.event("spectated", seq=5))["view"] == board["view"]

    await bob.ok("say", race=code, text="Well played")
    for wire in (ann, cys_tab):
        await wire.event("said", name="Bob", text="Well played")
    assert not any("spectated" in frame for frame in cys_tab.frames)
    await ann.ok("mute_in_chat", race=code, player=bob.player)
    assert await bob.refused("say", race=code, text="Boo") == "not_allowed"
