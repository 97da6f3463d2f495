"""`stay`, and the commands that race strangers."""

import asyncio
import re
import time
from contextlib import asynccontextmanager

from soliracer_client import connect, play, stay
from soliracer_server.quick import pairing
from tests.support.process import ServerProcess
from tests.support.programs import SOLIRACER, line_with, output_of, run, started
from tests.support.racing import DEAL, MOVES
from tests.support.watching import eventually
from tests.support.wire import Wire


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


async def test_quick_races_earn_a_bot_a_rating(server, tmp_path, monkeypatch):
    monkeypatch.setattr(pairing, "ALONE_MS", 0)
    bot = SOLIRACER, "bot", server.url, "--identities", tmp_path / "identities.db"
    printed = await output_of(*bot, "--quick", "--races", "1", "--game", "klondike")
    assert re.search(r"Rank \d of 3: .*\nRating \d+ \([+-]\d+\), provisional\.\n$", printed)
    assert "give one" in (await run(*bot, "--quick", "--stay")).err


async def test_a_pace_slows_every_move(server):
    async with connect(server.url, name="Robo", bot=True) as client:
        race = await client.create(**DEAL, mode="open")
        began = time.monotonic()
        await play(client, race, lambda b: MOVES[b.seq] if b.seq < 4 else None, pace_s=0.2)
    assert time.monotonic() - began >= 4 * 0.1
