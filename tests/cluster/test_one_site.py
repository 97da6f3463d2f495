"""Ann is on one server and Bob on another, and neither can tell."""

import asyncio
import json

import pytest

from soliracer_engine import rules_for
from tests.cluster.site import (
    SEED,
    WIN,
    database_at_noon,
    lobby,
    race,
    sees,
    started_together,
    verified_rows,
)
from tests.support.lean import tables
from tests.support.process import ServerProcess
from tests.support.programs import SOLIRACER, output_of
from tests.support.watching import eventually
from tests.support.wire import Wire

pytestmark = pytest.mark.xdist_group("one_site")

KLONDIKE_KEY = rules_for("klondike").key


async def test_a_race_from_its_lobby_to_its_rematch(cluster, ann, bob):
    code = await lobby(ann, bob, listed=True)
    assert code in [listed["race"] for listed in (await bob.ok("races"))["races"]]
    await bob.ok("ready", race=code)
    await sees(ann, code, bob.player, ready=True)
    await ann.ok("leave", race=code)
    await bob.event("race", race=code, host=bob.player)
    await ann.ok("join", race=code)
    await bob.ok("start", race=code)
    await ann.event("board", race=code, seq=0)

    board = await bob.play(code, WIN[:60])
    await sees(ann, code, bob.player, moves=60, score=board["view"]["score"])
    await ann.play(code, WIN)
    await sees(bob, code, ann.player, status="won", rank=1)
    await bob.ok("resign", race=code)
    assert (await ann.event("race", race=code, state="finished"))["ended_by"] == "players"
    assert await verified_rows(cluster.east, code) == await verified_rows(cluster.west, code)

    asked = await asyncio.gather(ann.ok("rematch", race=code), bob.ok("rematch", race=code))
    [rematch] = {reply["race"] for reply in asked}
    assert max(reply["player_count"] for reply in asked) == 2
    for player in (ann, bob):
        await player.event("race", race=code, rematch=rematch)


async def test_a_move_reaches_the_players_own_connection_on_another_server(cluster, ann, connect):
    code = await race(ann)
    phone = await connect(cluster.west, token=ann.token)
    await phone.ok("join", race=code)
    board = await ann.play(code, WIN[:5])
    assert (await phone.event("board", seq=5))["view"] == board["view"]


async def test_of_two_different_moves_for_one_seq_exactly_one_is_taken(cluster, ann, connect):
    twin = await connect(cluster.west, token=ann.token)
    code = await race(ann, game="forty-thieves-3", seed="twins")
    await twin.ok("join", race=code)
    board, taken = await twin.event("board", seq=0), []
    while len(taken) < 20:
        moves = ["d", next((move for move in board["legal"] if move != "d"), None)]
        if moves[1] is None:
            board = await ann.ok("move", race=code, seq=len(taken), moves=["d"])
            taken.append("d")
            continue
        replies = await asyncio.gather(
            *(
                wire.ask("move", race=code, seq=len(taken), moves=[move])
                for wire, move in zip((ann, twin), moves, strict=True)
            )
        )
        outcomes = [reply.get("code", "taken") for reply in replies]
        assert sorted(outcomes) == ["bad_seq", "taken"]
        board = replies[outcomes.index("taken")]
        taken.append(moves[outcomes.index("taken")])
    await ann.ok("resign", race=code)
    assert (await verified_rows(cluster.west, code))["Ann"].moves == taken


async def test_a_league_has_one_daily_and_one_season(cluster, ann, bob):
    await cluster.sql(
        f"INSERT INTO deals (rules, seed, solution) SELECT '{KLONDIKE_KEY}',"
        f" '{SEED}', '{' '.join(WIN)}' FROM generate_series(1, 5)"
    )
    made = await ann.ok("create_league", name="Office", game="klondike")
    league = made["league"]
    await bob.ok("join_league", league=league, link=made["invite_link"])
    dailies = await asyncio.gather(ann.ok("daily", league=league), bob.ok("daily", league=league))
    [code] = {daily["race"] for daily in dailies}
    for player, moves in ((ann, 20), (bob, len(WIN))):
        await player.ok("start", race=code)
        await player.play(code, WIN[:moves])
    await sees(ann, code, bob.player, status="won")

    await cluster.skip(24 * 3600)
    for player in (ann, bob):
        await player.event("race", race=code, state="finished")
        season = (await player.ok("season", league=league))["standings"]
        assert [(row["name"], row["points"]) for row in season] == [("Bob", 100), ("Ann", 0)]


async def test_a_ban_closes_the_connections_on_every_server(cluster, ann, bob, connect):
    code = await lobby(ann, bob)
    phone = await connect(cluster.east, token=bob.token)
    await output_of(SOLIRACER, "players", "ban", bob.player, "--db", cluster.db)
    for wire in (bob, phone):
        with pytest.raises(ConnectionError):
            await wire.event("never")
        assert wire.socket.close_code == 1008
    await ann.event("standings", lambda event: event["player_count"] == 1, race=code)
    for server in (cluster.east, cluster.west):
        wire = await connect(server)
        assert await wire.refused("hello", protocol=1, token=bob.token) == "bad_token"


async def test_hints_are_coalesced_and_a_missed_one_heals(cluster, ann, bob):
    code = await race(ann, bob)
    cluster.relay.drops_hints = True
    cluster.relay.hints.clear()
    await ann.play(code, WIN)
    await sees(bob, code, ann.player, status="won")

    async def hints():
        return [hint for hint in cluster.relay.hints if code.encode() in hint]

    assert len(await eventually(hints)) < len(WIN) / 2


async def test_deadlines_follow_the_databases_clock(cluster, ann, bob):
    before = await cluster.now()
    code = await race(ann, bob, time_limit_s=3600)
    ends_at = (await bob.play(code, WIN[:3]))["ends_at"]
    assert before - 1000 < ends_at - 3600_000 <= await cluster.now()
    await cluster.skip(3600)
    for player in (ann, bob):
        await player.event("board", race=code, status="timeout", ends_at=ends_at)
        await player.event("race", race=code, state="finished", ended_by="clock")


async def test_servers_that_start_together_migrate_once_and_open_one_daily(postgres):
    db = database_at_noon(postgres)
    servers = [ServerProcess(db, leagues="[leagues.klondike]") for _ in range(3)]
    with started_together(*servers):
        assert sum(server.log.count("Migrated") for server in servers) == 1
        # A deal for each, so that nothing but their locks keeps them to one daily.
        postgres.sql(
            db,
            "INSERT INTO deals (rules, seed, solution)"
            f" SELECT '{KLONDIKE_KEY}', n, 'd' FROM generate_series(1, 3) n",
        )
        wires = await asyncio.gather(*(Wire.open(server.ws_url, "Ann") for server in servers))
        dailies = await asyncio.gather(*(wire.patiently("daily") for wire in wires))
        await asyncio.gather(*(wire.close() for wire in wires))
        assert {(daily["race"], daily["day"]) for daily in dailies} == {
            (postgres.sql(db, "SELECT code FROM races"), "2031-05-04")
        }
        assert not any("Traceback" in server.log for server in servers)


async def test_lean_and_whole_followers_agree_though_hints_are_lost(cluster, connect, ann, bob):
    code = (await ann.ok("create", game="klondike", seed=SEED, countdown_s=0))["race"]
    await ann.ok("start", race=code)
    lean = await connect(cluster.west, "Lean", lean=True)
    for watcher in (bob, lean):
        await watcher.ok("watch", race=code)
    for seq in range(0, 60, 20):
        cluster.relay.drops_hints = seq == 20
        board = await ann.play(code, WIN[seq : seq + 20], seq)

        def both_show_it(board=board):
            held = [list(tables(map(json.loads, each.frames)))[-1][1] for each in (bob, lean)]
            shown = held[0][0]["moves"], held[0][0]["score"]
            return held[0] == held[1] and shown == (board["seq"], board["view"]["score"])

        await eventually(both_show_it)
