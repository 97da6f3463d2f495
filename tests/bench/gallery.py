"""1,000 spectators on the boards of a race of eight. Each watches four, as a wide page does."""

import asyncio
import time
from statistics import median

import msgspec

from .games import played
from .harness import cpu_s, percentile
from .players import RACE_SIZE, Player, for_each, paced, script
from .seeding import Entry, resume, seeding

BOARDS_EACH = 4
SAMPLED = 40
LAST_BOARD_S = 30


class TimedPlayer(Player):
    """It begins at `seq` 1, and notes when it asked for each later one."""

    def __init__(self, line, race, game):
        super().__init__(line, script(race, game, 1))
        self.sent_at = {}

    def move(self):
        self.sent_at[len(self.sent_at) + 2] = time.perf_counter()
        return super().move()


async def run(bench):
    count, interval_s, turn_s = bench.size((1000, 0.5, 30), (8, 0.1, 0.4))
    game = played(1)
    async with seeding(bench.folder / "site.db") as seeder:
        ids = seeder.players(RACE_SIZE + count)
        racers, fans = ids[:RACE_SIZE], ids[RACE_SIZE:]
        race = seeder.race(game, [Entry(each, 1, playing=True) for each in racers], show_boards_s=0)
    server = bench.server()
    players = {
        each: TimedPlayer(await resume(bench, server, each, race, lean=True), race, game)
        for each in racers
    }

    async def sit(number):
        line = await resume(bench, server, fans[number], race, "watch", lean=True)
        watched = [racers[(number + step) % RACE_SIZE] for step in range(BOARDS_EACH)]
        for player in watched:
            await line.ask("spectate", race=race, player=player)
        return line, watched

    audience, ages_ms, behind = await for_each(sit, range(count)), [], {}

    def sample(line, watched):
        def on_event(frame):
            event = msgspec.json.decode(frame)
            if event["type"] == "spectated" and event["seq"] > 1:
                sent_at = players[event["player"]].sent_at[event["seq"]]
                ages_ms.append((time.perf_counter() - sent_at) * 1000)
                behind[line, event["player"]] = event["seq"]

        behind.update({(line, player): 1 for player in watched})
        line.on_event = on_event

    for line, watched in audience[:: max(1, count // SAMPLED)]:
        sample(line, watched)
    before = cpu_s(server.process.pid)
    waits_ms = await paced(list(players.values()), interval_s, lambda: asyncio.sleep(turn_s))
    used_s = cpu_s(server.process.pid) - before
    async with asyncio.timeout(LAST_BOARD_S):
        while any(seq <= len(players[player].sent_at) for (_, player), seq in behind.items()):
            await asyncio.sleep(0.05)

    bench.report("p99 reply", percentile(waits_ms, 0.99), "ms", at_most=50)
    bench.report("median reply", median(waits_ms), "ms")
    bench.report("median time from a move to its spectators", median(ages_ms), "ms")
    bench.report("  the longest", max(ages_ms), "ms")
    bench.report("share of one core", used_s / turn_s * 100, "%")
