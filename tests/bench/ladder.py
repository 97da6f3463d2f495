"""Pages of a ladder with 100,000 rated people."""

import random
import sqlite3
import time
from contextlib import closing
from statistics import median

from soliracer_server.ratings.ladder_counts import height
from soliracer_server.ratings.model import NEWCOMER, Skill
from soliracer_server.ratings.store import SKILL

from .harness import percentile
from .seeding import now_ms, seeding, token_of

GAME = "klondike"
PAGE_ROWS = 50


async def seed(path, count, rng):
    """Returns the players, best first. All are in one division and have a rank to count."""
    async with seeding(path) as seeder:
        ids = seeder.players(count)
    skills = {player: Skill(rng.gauss(NEWCOMER, 200), 60, 30, 30, 30) for player in ids}
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE players SET bot = FALSE")
        db.executemany(
            f"INSERT INTO ratings (player, game, bot, height, raced_at, {SKILL}) "
            f"VALUES (?{',?' * 9})",
            [
                (player, GAME, False, height(skill), now_ms(), *skill)
                for player, skill in skills.items()
            ],
        )
        db.execute(
            """INSERT INTO ladder_counts
            SELECT game, bot, height, count(*) FROM ratings GROUP BY game, bot, height"""
        )
    return sorted(ids, key=lambda player: -skills[player].mu)


async def run(bench):
    count, rng, path = bench.size(100_000, 200), random.Random(0), bench.folder / "site.db"
    best_first = await seed(path, count, rng)
    server = bench.server(path)
    # The last player's rank is the longest to count.
    line = await bench.connect(server.port)
    await line.ask("hello", protocol=1, token=token_of(best_first[-1]))
    bench.report("rated players", count)
    for name, first, last in (("the first page", 0, 0), ("any page", 0, count - PAGE_ROWS)):
        times_ms = []
        for _ in range(bench.size(500, 5)):
            offset, began = rng.randint(first, last), time.perf_counter()
            page = await line.ask("ladder", game=GAME, offset=offset, limit=PAGE_ROWS)
            times_ms.append((time.perf_counter() - began) * 1000)
            assert len(page["standings"]) == PAGE_ROWS
            assert page["own"]["rank"] > count - PAGE_ROWS
        bench.report(f"{name}, with the last player's own rank: median", median(times_ms), "ms")
        bench.report(f"  {name}, p99", percentile(times_ms, 0.99), "ms", at_most=20)
