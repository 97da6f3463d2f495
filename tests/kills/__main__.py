"""Kill the server with SIGKILL in play, again and again, and check that no move is lost.

Eight players, lean and plain, move flat out. After each kill every one must find the last board
that they were sent, or the one after a move that got no answer. Each race's record must verify,
and hold exactly the moves that were acknowledged.
"""

import argparse
import asyncio
import random
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from soliracer_engine import GAMES
from tests.faults.racer import Racer
from tests.support.postgres import Postgres, find_binaries
from tests.support.racing import started_race
from tests.support.watching import verified_rows
from tests.support.wire import Wire

from .server import ForkedServer

PLAYERS = 8
KILLS_IN_A_RACE = 20
LONGEST_PLAY_S = 0.02


async def kill_in_play(server, racers, rng):
    """False if every game has ended, so that there is no play to break into."""
    before = sum(len(racer.acknowledged) for racer in racers)
    playing = asyncio.gather(*(racer.move_until_cut_off() for racer in racers))
    while not playing.done() and sum(len(racer.acknowledged) for racer in racers) == before:
        await asyncio.sleep(0.001)
    await asyncio.sleep(rng.uniform(0, LONGEST_PLAY_S))
    if playing.done():
        await playing
        return False
    server.kill()
    await playing
    await server.start()
    return True


async def race_through_kills(server, kills, rng, tally):
    wires = [await Wire.open(server.ws_url, f"Racer {number}") for number in range(PLAYERS)]
    terms = {"game": rng.choice(list(GAMES)), "seed": rng.randbytes(4).hex(), "options": None}
    code = await started_race(*wires, **terms, time_limit_s=3600)
    racers = [
        Racer(wire, code, random.Random(rng.random()), lean=bool(number % 2))
        for number, wire in enumerate(wires)
    ]
    for left in range(kills, -1, -1):
        tally["unanswered"] += sum(racer.in_doubt is not None for racer in racers)
        stored = await asyncio.gather(*(racer.come_back(server.ws_url) for racer in racers))
        tally["stored"] += sum(stored)
        if not (left and await kill_in_play(server, racers, rng)):
            break
        tally["kills"] += 1
    for racer in racers:
        await racer.wire.ask("resign", race=code)
    rows = await verified_rows(server, code)
    for racer in racers:
        assert rows[racer.wire.player].moves == racer.acknowledged
        tally["moves"] += len(racer.acknowledged)
        await racer.wire.close()


async def run(server, kills, rng):
    tally, began = Counter(), time.monotonic()
    await server.start()
    try:
        while left := kills - tally["kills"]:
            await race_through_kills(server, min(left, KILLS_IN_A_RACE), rng, tally)
            assert "Traceback" not in (log := server.log.read_text()), log
            print(f"{tally['kills']:,} kills, {tally['moves']:,} moves", flush=True)
    finally:
        server.kill()
    print(
        f"Nothing was lost or doubled, in {time.monotonic() - began:.0f} s. The kills left "
        f"{tally['unanswered']:,} moves unanswered, of which {tally['stored']:,} had been stored."
    )


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.kills", description=__doc__)
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--postgres", action="store_true", help="in place of SQLite")
    parser.add_argument("--folder", type=Path, default="/var/tmp", help="for the database")
    args = parser.parse_args()
    if args.kills < 1:
        parser.error("--kills takes 1 or more")
    if not args.folder.is_dir():
        parser.error(f"{args.folder} is not a folder")
    if args.postgres and find_binaries() is None:
        parser.error("PostgreSQL is not installed")
    with ExitStack() as stack:
        temporary = tempfile.TemporaryDirectory(prefix="soliracer-kills-", dir=args.folder)
        folder = Path(stack.enter_context(temporary))
        db = folder / "site.db"
        if args.postgres:
            postgres = Postgres(find_binaries(), durable_in=args.folder.absolute())
            db = stack.enter_context(postgres).new_database()
        asyncio.run(run(ForkedServer(db, folder), args.kills, random.Random(args.seed)))


if __name__ == "__main__":
    main()
