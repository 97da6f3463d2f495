"""`stay`, and the commands that race strangers."""

import asyncio
import re
import time
from contextlib import asynccontextmanager

import pytest

from soliracer_client import connect, play, stay
from soliracer_client import taking_invitations as standing_bot
from soliracer_server.core import limits
from soliracer_server.quick import pairing, seating
from soliracer_server.races import lifecycle
from tests.support.club import Club
from tests.support.process import ServerProcess
from tests.support.programs import SOLIRACER, line_with, result_of, run, started
from tests.support.racing import DEAL, MOVES
from tests.support.watching import eventually
from tests.support.wire import WAIT_S, Wire


def resigns(board):
    return None


@asynccontextmanager
async def standing(url, strategy, **options):
    async with connect(url, name="Robo", bot=True) as client:
        staying = asyncio.create_task(stay(client, strategy, **options))
        try:
            yield client.welcome.player
        finally:
            staying.cancel()
            await asyncio.wait([staying])
            assert staying.cancelled()


async def listed(wire, count):
    async def look():
        reply = await wire.ok("bots")
        return len(reply["bots"]) == count and reply

    return (await eventually(look))["bots"]


async def seated(host, code):
    await host.event("standings", lambda e: any(row["ready"] for row in e["standings"]), race=code)


async def invited_to(host, bot, **terms):
    code = (await host.ok("create", **{"game": "klondike", "countdown_s": 0, **terms}))["race"]
    await host.ok("invite", race=code, player=bot)
    return code


async def test_it_takes_races_up_to_its_limit_and_follows_a_rematch(server):
    ada = await Wire.open(server.ws_url, "Ada")
    async with standing(server.url, resigns, games=["Klondike"], at_once=2) as bot:
        await listed(ada, 1)
        await ada.event("declined", race=await invited_to(ada, bot, game="triple-left"))
        first, second = [await invited_to(ada, bot) for _ in range(2)]
        for code in (first, second):
            await seated(ada, code)
        await listed(ada, 0)
        await ada.event("declined", race=await invited_to(ada, bot))

        await ada.ok("start", race=first)
        await ada.ok("resign", race=first)
        await ada.event("race", race=first, state="finished")
        await listed(ada, 1)
        rematch = (await ada.ok("rematch", race=first))["race"]
        await seated(ada, rematch)

        await ada.ok("leave", race=second)
        await listed(ada, 1)
    assert (await ada.ok("watch", race=rematch))["player_count"] == 1
    await ada.close()


async def test_a_failing_strategy_costs_one_race_and_not_its_rematch(server, caplog):
    ada = await Wire.open(server.ws_url, "Ada")
    async with standing(server.url, lambda board: 1 / 0) as bot:
        await listed(ada, 1)
        code = await invited_to(ada, bot)
        await seated(ada, code)
        await ada.ok("start", race=code)
        await ada.ok("resign", race=code)
        await ada.event("race", race=code, state="finished")
        await seated(ada, (await ada.ok("rematch", race=code))["race"])
    assert "ZeroDivisionError" in caplog.text
    await ada.close()


async def test_it_gives_up_a_lobby_whose_people_have_closed_their_pages(server, monkeypatch):
    monkeypatch.setattr(limits, "AWAY_S", 0)
    monkeypatch.setattr(standing_bot, "DESERTED_S", 0.05)
    ada, bob = [await Wire.open(server.ws_url, name) for name in ("Ada", "Bob")]
    async with standing(server.url, resigns, at_once=1) as bot:
        await listed(bob, 1)
        code = await invited_to(ada, bot)
        await seated(ada, code)
        await asyncio.sleep(0.1)
        assert (await bob.ok("bots"))["bots"] == []
        await ada.close()
        await listed(bob, 1)
        assert (await bob.ok("watch", race=code))["player_count"] == 1
    await bob.close()


@pytest.mark.slow
async def test_the_command_outlives_a_killed_server(tmp_path):
    with ServerProcess(tmp_path / "site.db") as server:
        flags = "--stay", "--identities", tmp_path / "identities.db"
        async with started(SOLIRACER, "bot", server.url, *flags) as process:
            await line_with("takes invitations", process.stdout)
            server.kill()
            await asyncio.to_thread(server.start)
            ada = await Wire.open(server.ws_url, "Ada")
            await line_with("Reconnecting", process.stderr)
            [bot] = await listed(ada, 1)
            code = (await ada.ok("create", game="klondike", countdown_s=0))["race"]

            # The dead server's list outlives it for a few seconds.
            async def has_come():
                await ada.ask("invite", race=code, player=bot["player"])
                await asyncio.sleep(0.3)
                return (await ada.ok("watch", race=code))["player_count"] == 2

            await eventually(has_come)
            await ada.ok("start", race=code)
            assert "Rank 1 of 2 so far" in await line_with("Rank", process.stdout)
            await ada.close()


@pytest.mark.slow
async def test_quick_races_earn_a_bot_a_rating_after_a_lobby_has_expired(tmp_path, monkeypatch):
    monkeypatch.setattr(lifecycle, "DEFAULT_COUNTDOWN_S", 0)
    monkeypatch.setattr(seating, "CLOCK_S", 20)
    club = Club(tmp_path / "site.db")
    await club.start()
    await club.stock_known_deals(5)
    bot = SOLIRACER, "bot", club.server.url, "--identities", tmp_path / "identities.db", "--quick"
    try:
        async with started(*bot, "--races", "1", "--game", "klondike") as process:
            await line_with("plays Klondike", process.stdout)
            club.wait(limits.LOBBY_S)
            await line_with("plays Klondike", process.stdout)
            club.wait(pairing.ALONE_MS / 1000)
            ended, refused = await asyncio.gather(result_of(process), run(*bot, "--stay"))
    finally:
        await club.stop()
    assert ended.status == 0, ended.err
    rated = r"Rank \d of 3: .*\nRating \d+ \([+-]\d+\), provisional\.\n"
    assert re.fullmatch(rf"{rated}The bots' ladder: \S+/ladder/klondike/bots\n", ended.out)
    assert "give one" in refused.err


async def test_a_pace_slows_every_move(server):
    async with connect(server.url, name="Robo", bot=True) as client:
        race = await client.create(**DEAL, mode="open")
        began = time.monotonic()
        await play(client, race, lambda b: MOVES[b.seq] if b.seq < 4 else None, pace_s=0.2)
    assert time.monotonic() - began >= 4 * 0.1


async def test_a_pace_is_dropped_once_everyone_else_has_ended_behind(server):
    ada = await Wire.open(server.ws_url, "Ada")
    code = (await ada.ok("create", **DEAL, countdown_s=0))["race"]
    async with connect(server.url, name="Robo", bot=True) as client:
        await client.join(code)
        await ada.ok("start", race=code)
        await ada.ok("resign", race=code)
        board = await client.board(code)
        while not board.view.score:
            board = await client.move(board, MOVES[board.seq])
        await client.race(code, until=lambda race: race.standings[0].score)
        async with asyncio.timeout(WAIT_S):
            await play(
                client, code, lambda b: MOVES[b.seq] if b.seq == board.seq else None, pace_s=99
            )
    await ada.close()
