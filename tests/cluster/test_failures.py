"""A server dies, the database restarts, the network loses a reply: no move is lost or doubled."""

import asyncio
import random
import time
from contextlib import asynccontextmanager
from itertools import product

import asyncpg
import pytest

from soliracer_server.db import postgres as store
from soliracer_server.db.database import Unavailable
from tests.cluster.relay import Relay
from tests.cluster.site import SEED, WIN, lobby, race, sees, verified_rows
from tests.faults.racer import Racer
from tests.support import watching
from tests.support.racing import started_race
from tests.support.store import open_store
from tests.support.watching import eventually
from tests.support.wire import http_get

pytestmark = pytest.mark.xdist_group("failures")

GATE = 1
_GATE_BEFORE = f"""
    CREATE OR REPLACE FUNCTION test.gate() RETURNS trigger LANGUAGE plpgsql SET lock_timeout = 0
        AS 'BEGIN PERFORM pg_advisory_xact_lock_shared({GATE}); RETURN NEW; END';
    CREATE TRIGGER gate BEFORE {{point}} EXECUTE FUNCTION test.gate();
    SELECT pg_advisory_lock({GATE})
"""


@asynccontextmanager
async def held_before(cluster, event, table, each):
    """Writes stop at this point inside the database until the block ends."""
    gate = await asyncpg.connect(cluster.db)
    try:
        await gate.execute(_GATE_BEFORE.format(point=f"{event} ON {table} FOR EACH {each}"))
        yield
    finally:
        await gate.close()
        await cluster.sql(f"DROP TRIGGER gate ON {table}")


async def somebody_waits(cluster, *events):
    sql = "SELECT wait_event FROM pg_stat_activity WHERE datname = current_database()"

    async def look():
        return set(events) & set((await cluster.sql(sql)).split())

    await eventually(look)


async def test_a_finish_waits_for_a_move_that_is_being_committed(cluster, ann, bob):
    code = await race(ann, bob)
    async with held_before(cluster, "INSERT", "steps", "ROW"):
        move = await ann.send("move", race=code, seq=0, moves=WIN[:1])
        await somebody_waits(cluster, "advisory")
        await cluster.skip(3600)
        await somebody_waits(cluster, "transactionid", "tuple")
        assert await cluster.sql(f"SELECT state FROM races WHERE code = '{code}'") == "running"
    assert (await ann.reply_to(move))["seq"] == 1
    finish = await bob.event("race", race=code, state="finished")
    assert {row["name"]: row["moves"] for row in finish["standings"]} == {"Ann": 1, "Bob": 0}
    assert (await verified_rows(cluster.west, code))["Ann"].moves == WIN[:1]


async def test_a_move_that_arrives_behind_a_finish_is_refused(cluster, ann, connect):
    code = await race(ann)
    phone = await connect(cluster.west, token=ann.token)
    async with held_before(cluster, "UPDATE", "races", "ROW"):
        resigning = await phone.send("resign", race=code)
        await somebody_waits(cluster, "advisory")
        move = await ann.send("move", race=code, seq=0, moves=WIN[:1])
        await somebody_waits(cluster, "transactionid", "tuple")
    assert (await phone.reply_to(resigning))["status"] == "resigned"
    assert (await ann.reply_to(move))["code"] == "not_running"
    assert (await verified_rows(cluster.east, code))["Ann"].moves == []


async def kill_east_in_play(cluster, connect):
    """Lean and plain racers are moving on both servers, and all go on at the survivor."""
    seats = list(product((cluster.east, cluster.west), (True, False)))
    wires = [await connect(server, "Racer", lean=lean) for server, lean in seats]
    code = await started_race(*wires)
    racers = [
        Racer(wire, code, random.Random(0), lean=lean)
        for wire, (_, lean) in zip(wires, seats, strict=True)
    ]
    for racer in racers:
        racer.board = await racer.wire.ok("move", race=code, seq=0, moves=["d"])
        racer.acknowledged.append("d")
    load = asyncio.gather(*(racer.move_until_cut_off() for racer in racers))
    await eventually(lambda: all(len(racer.acknowledged) > 5 for racer in racers))
    cluster.east.kill()
    for wire in wires:
        wire.socket.transport.abort()
    await load
    for racer in racers:
        await racer.resend(cluster.west.ws_url)
        await racer.wire.ok("resign", race=code)
    rows = await watching.verified_rows(cluster.west, code)
    assert [rows[each.wire.player].moves for each in racers] == [
        each.acknowledged for each in racers
    ]


async def test_a_dead_servers_players_house_bots_and_races_go_on(cluster, ann, bob, connect):
    code = await lobby(ann, bob, time_limit_s=3600)
    rows = (await ann.ok("add_bot", race=code, level="medium"))["standings"]
    [bot] = [row["player"] for row in rows if row.get("house_level")]
    await sees(bob, code, bot)
    await ann.ok("start", race=code)
    abandoned = await race(ann, time_limit_s=60)
    last = await ann.play(code, WIN[:40])
    await kill_east_in_play(cluster, connect)

    ann = await connect(cluster.west, token=ann.token)
    await ann.ok("join", race=code)
    resumed = await ann.event("board", race=code)
    assert resumed == {field: last[field] for field in resumed}
    await ann.play(code, WIN[40:], seq=40)

    # Nobody follows the abandoned race, so only the survivor's timer can finish it.
    async def has_finished():
        return await cluster.sql(f"SELECT ended_by FROM races WHERE code = '{abandoned}'")

    await cluster.skip(60)
    assert await eventually(has_finished) == "clock"
    await bob.ok("resign", race=code)
    await bob.event("race", race=code, state="finished")
    rows = await verified_rows(cluster.west, code)
    assert (rows["Ann"].moves, rows["Ann"].rank) == (WIN, 1)
    assert rows["Medium Bot"].moves
    assert rows["Medium Bot"].status != "timeout"


async def test_two_servers_play_one_house_bot_as_one(cluster, ann, bob):
    code = await lobby(ann, bob)
    await bob.ok("unwatch", race=code)
    await ann.ok("add_bot", race=code, level="medium")
    await ann.ok("start", race=code)
    for player in (ann, bob):
        await player.ok("resign", race=code)
    await bob.event("race", race=code, state="finished", ended_by="players")
    assert (await verified_rows(cluster.east, code))["Medium Bot"].score > 0


async def test_a_database_restart_is_unavailable_and_then_heals(cluster, ann, bob):
    code = await race(ann, bob)
    await ann.play(code, WIN[:10])
    move = {"race": code, "seq": 10, "moves": WIN[10:11]}
    await asyncio.to_thread(cluster.postgres.stop)
    try:
        error = await ann.ask("move", **move)
        assert (error["code"], error["retry_after_ms"] > 0) == ("unavailable", True)
        assert await bob.refused("create") == "unavailable"
        assert (await http_get(f"{cluster.east.url}/healthz"))[0] == 503
    finally:
        await asyncio.to_thread(cluster.postgres.start)
    assert (await ann.patiently("move", **move))["seq"] == 11
    await ann.play(code, WIN[11:], seq=11)
    await sees(bob, code, ann.player, status="won")
    await bob.patiently("resign", race=code)
    await ann.event("race", race=code, state="finished")
    assert (await verified_rows(cluster.west, code))["Ann"].moves == WIN

    await watching.health_becomes(cluster.east, 200)
    cluster.relay.hints.clear()
    await ann.play(await race(ann, bob), WIN[:1])
    await eventually(lambda: cluster.relay.hints)


async def test_clocks_stand_still_while_postgresql_is_stopped(cluster, ann, bob):
    code = await race(ann, bob, time_limit_s=600)
    before = await ann.play(code, WIN[:1])
    await asyncio.to_thread(cluster.postgres.stop)
    stopped_at = time.monotonic()
    try:
        assert await bob.refused("move", race=code, seq=0, moves=WIN[:1]) == "unavailable"
        await asyncio.sleep(1.5)
    finally:
        away_ms = (time.monotonic() - stopped_at) * 1000
        await asyncio.to_thread(cluster.postgres.start)
    # One asks, and the other, on another server, is told unasked.
    after = await ann.patiently("move", race=code, seq=1, moves=WIN[1:2])
    lost_ms = after["ends_at"] - before["ends_at"]
    assert away_ms <= lost_ms <= await cluster.now() - before["started_at"]
    await bob.event("board", lambda board: board["ends_at"] >= after["ends_at"], race=code)
    for player in (ann, bob):
        await player.patiently("resign", race=code)
    assert (await verified_rows(cluster.west, code))["Ann"].moves == WIN[:2]


async def test_a_move_whose_commit_was_not_confirmed_applies_once(cluster, ann, bob):
    code = await race(ann, bob)
    seq = next(seq for seq, move in enumerate(WIN) if seq and "-" in move)
    await bob.play(code, WIN[:seq])
    move = {"race": code, "seq": seq, "moves": [WIN[seq]]}
    cluster.relay.cut_reply_to(WIN[seq].encode())
    assert await bob.refused("move", **move) == "unavailable"
    await sees(ann, code, bob.player, moves=seq + 1)
    assert (await bob.ok("move", **move))["seq"] == seq + 1
    for player in (ann, bob):
        await player.ok("resign", race=code)
    assert (await verified_rows(cluster.east, code))["Bob"].moves == WIN[: seq + 1]


async def test_an_edit_whose_commit_was_not_confirmed_applies_once(cluster, ann, bob):
    terms = {"game": "klondike", "seed": SEED, "countdown_s": 0, "key": "once"}
    cluster.relay.cut_reply_to(b"COMMIT", after=SEED.encode())
    assert await bob.refused("create", **terms) == "unavailable"
    code = await cluster.sql(f"SELECT code FROM races WHERE creator = '{bob.player}'")
    assert (await bob.ok("create", **terms))["race"] == code

    await ann.ok("join", race=code)
    cluster.relay.cut_reply_to(b"COMMIT", after=b"running")
    assert await bob.refused("start", race=code) == "unavailable"
    await bob.ok("start", race=code)
    boards = [await player.event("board", race=code, seq=0) for player in (ann, bob)]
    assert boards[0]["ends_at"] == boards[1]["ends_at"]


async def test_a_database_that_vanishes_without_a_word_is_given_up_on(postgres, monkeypatch):
    with Relay(postgres) as relay:
        db = await open_store(relay.url_for(postgres.new_database()))
        try:
            monkeypatch.setattr(store, "TIMEOUT_S", 2)

            async def is_listening():
                return await db.exchange_gossip({}) is not None

            await eventually(is_listening)
            relay.go_silent()
            with pytest.raises(Unavailable):
                await asyncio.wait_for(db.fetch(tuple[int], "SELECT 1"), store.QUERY_TIMEOUT_S / 4)
            assert await db.fetch(tuple[int], "SELECT 1") == [(1,)]
        finally:
            await db.close()
