"""Players of known strength in quick races, through the server's pairing and rating rules."""

import heapq
import math
import random
import time
from statistics import correlation, median

from soliracer_server.quick import pairing
from soliracer_server.ratings.house import CLOCK_S, house_skill
from soliracer_server.ratings.model import NEWCOMER, ODDS_SCALE, Result, Skill, rate_race

GAME = "forty-thieves-3"
SPREAD = 200
"""The standard deviation of true strength."""
SITES = {"busy": 60, "quiet": 3600}
"""The mean pause between a player's races, in seconds."""


class Site:
    """Players press Quick race at random times, until each has raced enough."""

    def __init__(self, seed, player_count, races_each, pause_s):
        self.rng = random.Random(seed)
        self.strengths = [self.rng.gauss(NEWCOMER, SPREAD) for _ in range(player_count)]
        self.skills = [Skill()] * player_count
        self.races_each, self.pause_s = races_each, pause_s
        self.arrivals = sorted((self._pause_ms(), player) for player in range(player_count))
        self.lobbies = {}

    def _pause_ms(self):
        return int(self.rng.expovariate(1 / self.pause_s) * 1000)

    async def run(self):
        while self.arrivals or self.lobbies:
            due = min(self.lobbies.values(), key=pairing.starts_at, default=None)
            if due and not (self.arrivals and self.arrivals[0][0] < pairing.starts_at(due)):
                await self._race(self.lobbies.pop(due[0].race))
            else:
                self._seat(*heapq.heappop(self.arrivals))

    def _seat(self, now, player):
        rating = self.skills[player].rating
        code = pairing.choose_lobby(self.lobbies.values(), rating, now) or f"{now} {player}"
        self.lobbies.setdefault(code, []).append(pairing.Seat(code, player, rating, now))

    async def _race(self, lobby):
        house = [
            house_skill(GAME, level, CLOCK_S) for level in pairing.house_opponents(GAME, lobby)
        ]
        field = [(self.skills[seat.player], self.strengths[seat.player]) for seat in lobby]
        field += [(bot, bot.mu) for bot in house]
        results = [Result(skill, (-self._form(true), 0), scored=True) for skill, true in field]
        ends_at = pairing.starts_at(lobby) + CLOCK_S * 1000
        for seat, skill in zip(lobby, await rate_race(results), strict=False):
            self.skills[seat.player] = skill
            if skill.races < self.races_each:
                heapq.heappush(self.arrivals, (ends_at + self._pause_ms(), seat.player))

    def _form(self, strength):
        """With Gumbel noise, a player 400 points stronger wins 10 duels to 1."""
        return strength - ODDS_SCALE * math.log(self.rng.expovariate(1))

    def rank_correlation(self):
        return correlation(ranks(self.strengths), ranks([skill.mu for skill in self.skills]))


def ranks(values):
    order = sorted(values)
    return [order.index(value) for value in values]


async def run(bench):
    players, races = bench.size(200, 40), bench.size(30, 12)
    for name, pause_s in SITES.items():
        sites = [Site(seed, players, races, pause_s) for seed in range(bench.size(10, 1))]
        for site in sites:
            await site.run()
        found = [site.rank_correlation() for site in sites]
        bench.report(f"a {name} site: rank correlation, median seed", median(found))
        bench.report(f"  the worst seed on a {name} site", min(found), at_least=0.9)

    field = [Result(Skill(), (place, 0), scored=True) for place in range(bench.size(1000, 20))]
    began = time.process_time()
    await rate_race(field)
    bench.report(f"CPU to rate a race of {len(field):,}", (time.process_time() - began) * 1e3, "ms")
