"""The bytes of standings in races of eight, each player moving every 2 s: lean, and whole."""

import asyncio
from functools import partial

from .games import played
from .players import RACE_SIZE, Player, paced, script
from .seeding import Entry, resume, seeding


async def run(bench):
    races, interval_s, turn_s = bench.size((20, 2, 30), (1, 0.1, 1))
    seats = []
    async with seeding(bench.folder / "site.db") as seeder:
        ids = seeder.players(races * RACE_SIZE)
        for number in range(races):
            game, group = played(number), ids[number * RACE_SIZE :][:RACE_SIZE]
            last = len(game.moves) - 30
            entries = [Entry(each, 1 + last * n // RACE_SIZE, True) for n, each in enumerate(group)]
            race = seeder.race(game, entries)
            seats += [(race, game, entry) for entry in entries]
    server, players, heard = bench.server(), [], {False: [], True: []}
    for race, game, entry in seats:
        line = await resume(bench, server, entry.player, race)
        players.append(Player(line, script(race, game, entry.seq)))
    for race, _, _ in seats[::RACE_SIZE]:
        for lean, frames in heard.items():
            line = await resume(bench, server, ids[0], race, "watch", lean)
            line.on_event = lambda frame, to=frames: (
                b'"standings"' in frame[:24] and to.append(frame)
            )
    moves = len(await paced(players, interval_s, partial(asyncio.sleep, turn_s)))
    whole, lean = (sum(map(len, frames)) for frames in heard.values())
    bench.report("bytes of standings, lean to whole", lean / whole, "×", at_most=0.25)
    for name, frames, size in (("whole", heard[False], whole), ("lean", heard[True], lean)):
        bench.report(f"{name}: frames to a follower for a move", len(frames) / moves)
        bench.report(f"{name}: bytes to a follower for a move", size / moves)
