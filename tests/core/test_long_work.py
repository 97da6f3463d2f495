"""What is cut into turns still comes out whole."""

import asyncio

from soliracer_server.db import database
from soliracer_server.leagues import dailies
from soliracer_server.leagues.league_file import PublicLeague
from soliracer_server.races import editing
from soliracer_server.races.live import rooms
from soliracer_server.races.live.rooms import Rooms
from soliracer_server.races.store import attempts
from soliracer_server.workers import turns
from tests.support.watching import eventually
from tests.support.wire import get_json


async def test_others_run_between_turns(monkeypatch):
    monkeypatch.setattr(turns, "TURN_S", -1)
    order = []
    async for item in turns.in_turns("abc"):
        order.append(item)
        asyncio.get_running_loop().call_soon(order.append, "-")
    assert "".join(order) == "a-b-c"


async def test_long_works_book_their_turns_one_after_another(monkeypatch):
    monkeypatch.setattr(turns._Turns, "next_at", 0)
    waits_ms = [round(turns._Turns.wait_s(now=100) * 1000) for _ in range(3)]
    assert waits_ms == [1, 4, 7]


async def test_rows_read_in_pieces_keep_their_line_ends(club, monkeypatch):
    monkeypatch.setattr(database, "ROWS_AT_ONCE", 1)
    texts = ["one\ntwo", "", "é\r\n"]
    sql = " UNION ALL ".join(f"SELECT CAST(${number} AS TEXT)" for number in (1, 2, 3))
    assert await club.server.site.db.fetch(tuple[str], sql, *texts) == [(text,) for text in texts]


async def test_a_table_is_loaded_and_exported_in_pieces_and_freed_after(club, monkeypatch):
    monkeypatch.setattr(attempts, "CHUNK", 2)
    monkeypatch.setattr("soliracer_server.net.spreadsheet.ROWS_AT_ONCE", 2)
    players = await club.players(*"ABCDE")
    code = await club.race(*players)
    await club.restart()
    exported = await get_json(f"{club.server.url}/api/races/{code}/table.json")
    assert sorted(row["name"] for row in exported["standings"]) == list("ABCDE")

    watcher = await club.connect("F")
    await watcher.ok("watch", race=code)
    table = club.server.site.get(Rooms).loaded(code).leaderboard
    assert table.count() == 5
    await watcher.ok("unwatch", race=code)
    await eventually(lambda: not table.attempts)
    assert table.count() == 0


async def test_a_large_public_daily_is_loaded_before_anybody_asks(club, monkeypatch):
    monkeypatch.setattr(rooms, "LARGE_FIELD", 0)
    monkeypatch.setattr(dailies, "LARGE_FIELD", 0)
    leagues = [PublicLeague(id="klondike")]
    await club.stock_known_deals()
    await club.restart(leagues=leagues)
    ann = await club.connect("Ann")
    code = (await ann.patiently("daily", league="klondike"))["race"]
    await ann.ok("start", race=code)
    await club.restart(leagues=leagues)
    await eventually(
        lambda: (room := club.server.site.get(Rooms).loaded(code)) and room.leaderboard.count() == 1
    )


async def test_a_close_that_takes_several_edits_times_everyone_out(club, monkeypatch):
    monkeypatch.setattr(editing, "TIME_OUTS_AT_ONCE", 1)
    players = await club.players(*"ABCDE")
    code = (await players[0].ok("create", mode="open", closes_in_s=600))["race"]
    for player in players:
        await player.ok("join", race=code)
        await player.ok("start", race=code)
    club.wait(700)
    assert await players[-1].refused("resign", race=code) == "not_running"
    finished = await players[0].event("race", race=code, state="finished")
    assert [row["status"] for row in finished["standings"]] == ["timeout"] * 5
