"""One race of 1,000 players and 1,000 spectators, and the same at a quarter of the size."""

import asyncio
import time
from bisect import bisect_left
from functools import partial
from statistics import median

import msgspec

from .games import played
from .harness import cpu_s, percentile
from .players import Player, for_each, paced, script
from .seeding import Entry, resume, seeding

SMALLER = 4
SAMPLED = 40


class Stadium:
    """Its leader is far ahead, and so in everybody's standings. Those moves tell their age."""

    async def fill(self, bench, size):
        game, path = played(1), bench.folder / f"{size}.db"
        lead = len(game.moves) // 2
        async with seeding(path) as seeder:
            ids = seeder.players(2 * size)
            entries = [Entry(ids[0], lead, playing=True)]
            entries += [Entry(ids[n], 1 + n % (lead // 2), playing=True) for n in range(1, size)]
            race = seeder.race(game, entries)
        self.server = server = bench.server(path)

        async def sit(entry):
            line = await resume(bench, server, entry.player, race)
            return Player(line, script(race, game, entry.seq))

        self._leader, *self._others = await for_each(sit, entries)
        watch = partial(resume, bench, server, race=race, request="watch")
        audience = [player.line for player in self._others] + await for_each(watch, ids[size:])
        self._sampled = audience[:: max(1, len(audience) // SAMPLED)]
        self._leader_id, self._leader_seq = ids[0], lead
        self.ages_ms, self.waits_ms = [], []
        return self

    async def play(self, interval_s, turn_s):
        """Returns the server's CPU seconds."""
        sent_at, heard = [], [[] for _ in self._sampled]
        for line, frames in zip(self._sampled, heard, strict=True):
            line.on_event = lambda frame, to=frames: to.append((time.perf_counter(), frame))

        async def lead():
            replies = asyncio.Queue()
            self._leader.line.on_reply = replies.put_nowait
            until = time.perf_counter() + turn_s
            while time.perf_counter() < until:
                sent_at.append(time.perf_counter())
                assert self._leader.move()
                self._leader.check(await replies.get())
                await asyncio.sleep(0.13)

        before = cpu_s(self.server.process.pid)
        self.waits_ms += await paced(self._others, interval_s, lead)
        used_s = cpu_s(self.server.process.pid) - before
        await asyncio.sleep(1.5)
        for frames in heard:
            shown = [self._leaders_moves(frame) for _, frame in frames]
            for seq, sent in enumerate(sent_at, start=self._leader_seq + 1):
                index = bisect_left(shown, seq)
                assert index < len(frames), "a move never reached the standings"
                self.ages_ms.append((frames[index][0] - sent) * 1000)
        self._leader_seq += len(sent_at)
        return used_s

    def _leaders_moves(self, frame):
        rows = msgspec.json.decode(frame)["standings"]
        return next(row["moves"] for row in rows if row["player"] == self._leader_id)


async def run(bench):
    size, rounds, interval_s, turn_s = bench.size((1000, 3, 2, 6), (8, 1, 1, 0.3))
    large, small = await Stadium().fill(bench, size), await Stadium().fill(bench, size // SMALLER)
    used = [[await each.play(interval_s, turn_s) for each in (large, small)] for _ in range(rounds)]
    bench.report("oldest standings", max(large.ages_ms), "ms", at_most=1000)
    bench.report("median time from a move to the standings", median(large.ages_ms), "ms")
    bench.report("p99 reply", percentile(large.waits_ms, 0.99), "ms")
    bench.report("share of one core", median(cpu for cpu, _ in used) / turn_s * 100, "%")
    growth = median(cpu / max(small_cpu, 0.01) for cpu, small_cpu in used)
    bench.report("CPU, to a quarter of the field's (the square is 16)", growth, "×", at_most=5)
    large.ages_ms.clear()
    await large.play(interval_s / 40, turn_s / 2)
    bench.report("oldest standings with every player flat out", max(large.ages_ms), "ms")
