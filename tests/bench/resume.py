"""5,000 lean players come back to their games, on a server that starts after an outage."""

import random
import time

from soliracer_server.db.rows import Row

from .games import played
from .harness import cpu_s
from .players import DEALS, RACE_SIZE, for_each
from .seeding import Entry, now_ms, resume, seeding

OUTAGE_MS = 10_000


class Pulse(Row, kw_only=True):
    id: int = 1
    beat_at: int
    resumed_at: int = 0


async def run(bench):
    count, rng, seats = bench.size(5000, 16), random.Random(0), []
    async with seeding(bench.folder / "site.db") as seeder:
        ids = seeder.players(count)
        for table, start in enumerate(range(0, count, RACE_SIZE)):
            game = played(table % DEALS)
            entries = [
                Entry(player, rng.randint(1, len(game.moves) - 1), playing=True)
                for player in ids[start : start + RACE_SIZE]
            ]
            race = seeder.race(game, entries)
            seats += [(entry.player, race) for entry in entries]
        seeder.add("pulse", [Pulse(beat_at=now_ms() - OUTAGE_MS)])
    # After a restart they come in no order.
    rng.shuffle(seats)

    server = bench.server()
    began, before = time.perf_counter(), cpu_s(server.process.pid)
    await for_each(lambda seat: resume(bench, server, *seat, lean=True), seats)
    bench.report("time for all to resume", time.perf_counter() - began, "s", at_most=8)
    bench.report("  the server's CPU", cpu_s(server.process.pid) - before, "s")
    assert "No move could be taken" in server.log
