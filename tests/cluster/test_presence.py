"""Presence and notices between servers."""

import asyncio

from soliracer_server.core.topics import player_topic
from soliracer_server.players import store as players
from soliracer_server.players.hooks import PlayerRenamed
from tests.support.club import Club


def online(message):
    return {row["name"]: row["online"] for row in message["standings"]}


async def test_a_host_on_a_server_that_is_killed_strands_nobody(cluster, ann, bob):
    code = (await bob.ok("create", countdown_s=0))["race"]
    await ann.ok("join", race=code)
    for wire in (ann, bob):
        await wire.event("standings", lambda event: online(event) == {"Ann": True, "Bob": True})
    assert await ann.refused("start", race=code) == "not_allowed"
    ann.events.clear()
    await asyncio.to_thread(cluster.west.kill)
    assert online(await ann.event("standings", host_online=False)) == {"Ann": True, "Bob": False}
    assert (await ann.ok("start", race=code))["host"] == bob.player


async def test_a_rename_reaches_the_players_other_server_though_news_is_lost(cluster, connect, ann):
    elsewhere = await connect(cluster.west, token=ann.token)
    cluster.relay.drops_hints = True
    await ann.ok("rename", name="Anna")
    await elsewhere.event("renamed", name="Anna")


async def test_a_notice_that_commits_after_a_later_one_still_arrives(postgres):
    club = Club(postgres.new_database())
    await club.start()
    try:
        slow, quick = await club.players("Slow", "Quick")
        site = club.server.site
        async with site.db.transaction() as tx:
            await players.rename(tx, slow.player, "Slower")
            await site.notices.publish(tx, PlayerRenamed(slow.player))
            await quick.ok("rename", name="Quicker")
        await slow.event("renamed", name="Slower")
    finally:
        await club.stop()


async def test_nobody_counts_as_online_from_before_a_restart(club):
    ada = await club.connect("Ada")
    topic, site = player_topic(ada.player), club.server.site
    await site.presence.store()
    await club.restart()
    if not site.db.is_networked:
        async with club.server.site.db.transaction() as tx:
            await tx.execute("INSERT INTO servers VALUES ('killed', $1)", site.db.now())
            await tx.execute("INSERT INTO presence VALUES ($1, $2, 'killed')", topic, ada.player)
        await club.restart()
    assert not await club.server.site.presence.online(club.server.site.db, topic)
