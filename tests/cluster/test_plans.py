"""Play reads none of a site's history, however PostgreSQL came by its plans."""

import asyncio

import pytest

from soliracer_engine import rules_for
from soliracer_server.db import postgres_connection as store
from soliracer_server.db.database import fetch_count
from soliracer_server.quick import store as seats
from soliracer_server.races.live.exchange import Exchange
from soliracer_server.races.store import attempts, origins, races
from tests.cluster.site import WIN
from tests.support.club import Club
from tests.support.store import open_store
from tests.support.watching import eventually

RACES = 10_000
GROWING = ("players", "races", "attempts", "steps")
HISTORY = f"""
    INSERT INTO players (id, name, bot, created_at)
        SELECT n, 'Old', false, 0 FROM generate_series(1, {RACES}) n;
    INSERT INTO races (code, revision, mode, state, kind, game, house_rules, time_limit_s,
        tiebreak, blind, seed, seed_public, countdown_s, listed, private,
        creator, host, player_count, created_at)
        SELECT n, 1, 'live', 'finished', 'friends', 'klondike',
        '{rules_for("klondike").options.to_json()}', 60, 'time', false,
        n, false, 0, true, false, n, n, 2, 0 FROM generate_series(1, {RACES}) n;
    INSERT INTO attempts (race, player, bot, house, revision, ready, status)
        SELECT n, (n + seat) % {RACES} + 1, false, CASE seat WHEN 2 THEN 'easy' END, 1, true, 'won'
        FROM generate_series(1, {RACES}) n, generate_series(1, 2) seat;
    INSERT INTO steps (attempt, from_seq, moves, elapsed_ms, score)
        SELECT 0, 0, 'd', 0, 0 FROM generate_series(1, {3 * RACES})
"""
ROWS_READ = """SELECT relname, seq_tup_read FROM pg_stat_user_tables
    UNION ALL SELECT indexrelname, idx_tup_read FROM pg_stat_user_indexes"""
# A search by an index's second column returns few rows, and reads all of the index.
BLOCKS_PER_SEARCH = """SELECT indexrelname, (idx_blks_hit + idx_blks_read) / idx_scan
    FROM pg_statio_user_indexes JOIN pg_stat_user_indexes USING (indexrelid, indexrelname)
    JOIN pg_index USING (indexrelid) WHERE indnatts > 1 AND idx_scan > 0"""
CONNECTED = """SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND application_name = '{}' AND pid <> pg_backend_pid()"""


async def play_a_round(club):
    await club.stock_known_deals()
    ann, bob = await club.players("Ann", "Bob")
    code = await club.lobby(ann, bob, listed=True, key="key", time_limit_s=60)
    rows = (await ann.ok("add_bot", race=code))["standings"]
    await ann.ok(
        "kick", race=code, player=next(row["player"] for row in rows if row.get("house_level"))
    )
    await bob.ok("ready", race=code)
    await bob.ok("races")
    await bob.ok("leave", race=(await bob.ok("quick", game="klondike"))["race"])
    await ann.ok("start", race=code)
    for player in (ann, bob):
        await player.play(code, WIN[:8])
    await (await club.again(ann)).ok("move", race=code, seq=0, moves=WIN[:1])
    await club.server.site.get(Exchange).exchange()
    await ann.ok("resign", race=code)

    league = (await ann.ok("create_league", name="Office", game="klondike"))["league"]
    daily = (await ann.ok("daily", league=league))["race"]
    await ann.ok("start", race=daily)
    await ann.play(daily, WIN[:8])
    # Long enough for every timer to have had its turn.
    await asyncio.sleep(1.1)
    club.wait(24 * 3600)
    for finishing in (code, daily):
        await ann.event("race", race=finishing, state="finished")
    await club.record(code)
    for request in ("progress", "rematch", "leave"):
        await ann.ok(request, race=code)
    for request in ("league", "archive", "season"):
        await ann.ok(request, league=league)
    for request in ("history", "profile", "ladder"):
        await ann.ok(request)
    await ann.ok("rename", name="Anna")


@pytest.mark.parametrize(
    ("plans", "analysed"),
    [("auto", True), ("force_generic_plan", True), ("force_generic_plan", False)],
    ids=["usual plans", "generic plans", "plans and statistics from empty tables"],
)
async def test_play_reads_no_history(postgres, monkeypatch, plans, analysed):
    url = postgres.new_database()

    async def sql(statement):
        return await asyncio.to_thread(postgres.sql, url, statement)

    async def counts_are_in(application):
        """A connection reports what it has read as it ends."""

        async def all_have_ended():
            return await sql(CONNECTED.format(application)) == "0"

        await eventually(all_have_ended)

    async def counts(query):
        lines = (line.split("|") for line in (await sql(query)).splitlines())
        return {name: int(count) for name, count in lines}

    # As if the history had taken longer to grow than a plan is kept.
    monkeypatch.setattr(store, "PLAN_LIFE_S", 0)
    club = Club(f"{url}?plan_cache_mode={plans}")
    await club.start()
    try:
        await sql(";".join(f"ALTER TABLE {t} SET (autovacuum_enabled = off)" for t in GROWING))
        if not analysed:
            await sql("VACUUM ANALYZE")
            await play_a_round(club)
        await sql(HISTORY + ("; ANALYZE" if analysed else ""))
        await counts_are_in("psql")
        await sql("SELECT pg_stat_reset()")
        await play_a_round(club)
    finally:
        await club.stop()

    await counts_are_in("soliracer")
    rows, blocks = await counts(ROWS_READ), await counts(BLOCKS_PER_SEARCH)
    assert rows["steps_pkey"] > 0
    assert {name: count for name, count in rows.items() if count > RACES / 2} == {}
    assert {name: count for name, count in blocks.items() if count > 20} == {}


async def test_a_request_reads_none_of_the_races_that_others_play(postgres):
    url = postgres.new_database()
    db = await open_store(url)
    busy = "UPDATE races SET state = 'running', starts_at = 1, due_at = 2; VACUUM ANALYZE"
    rows_read = """SELECT CAST(sum(pg_stat_get_xact_tuples_returned(oid)) AS INTEGER)
        FROM pg_class WHERE relnamespace = 'public'::regnamespace"""
    try:
        for statement in (HISTORY, *busy.split(";")):
            await asyncio.to_thread(postgres.sql, url, statement)
        async with db.transaction() as tx:
            await attempts.count_house_bots_of(tx, "1")
            await attempts.count_started_house_bots(tx)
            await attempts.started_house_bots(tx)
            await attempts.races_of(tx, "1")
            await attempts.is_playing(tx, "1")
            await races.listed(tx, 50, 0)
            await origins.lobbies_with(tx, "origin", "1", {"1"})
            await seats.unended_of(tx, "1")
            assert 0 < await fetch_count(tx, rows_read) < 100
    finally:
        await db.close()
