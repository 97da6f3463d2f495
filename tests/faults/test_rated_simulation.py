"""The workload on rated and quick races, and then the ratings against what players were sent."""

from collections import Counter, defaultdict

from tests.faults import workload
from tests.support.club import Club

GAME = "klondike"


class RatedPlayer(workload.Player):
    async def create(self):
        await self._connect()
        terms = {"game": GAME, "rated": True, "time_limit_s": self.rng.randint(3, 8)}
        race = await self._ask("create", **terms, countdown_s=self.rng.choice((0, 1)))
        self.world.races.append(race["race"])

    async def act(self):
        await super().act()
        if self.wire and self.rng.random() < 0.05:
            await self._ask("quick", game=GAME)


async def test_ratings_move_once_for_each_deal_that_was_seen(db, monkeypatch):
    monkeypatch.setattr(workload, "ROUNDS", 60)
    monkeypatch.setattr(workload, "RESTARTS", 2)
    monkeypatch.setattr(workload, "Player", RatedPlayer)
    world = workload.World(db, seed=0)
    history = await world.run()
    saw = defaultdict(set)
    for said in history.said:
        is_board = said.by_server and said.message.get("type") == "board"
        # One who first connects after the time-out gets an ended board, and never had the deal.
        if is_board and said.message["status"] == "playing":
            saw[said.message["race"]].add(said.player)
    contests = Counter(player for players in saw.values() if len(players) > 1 for player in players)
    assert contests

    club = Club(db)
    club.now = world.now + 24 * 3600 * 1000
    await club.start()
    try:
        for player in world.players:
            wire = await club.connect(token=player.token)
            entered = (await wire.ok("history", limit=200))["races"]
            own_rows = [(await wire.ok("table", race=each["race"]))["own"] for each in entered]
            changes = [row.get("rating_change", 0) for row in own_rows if row]
            ratings = (await wire.ok("profile"))["ratings"]
            assert sum(each["rating"] - 1500 for each in ratings) == sum(changes)
            # A board may be lost with its connection, after it was counted as sent.
            assert contests[player.id] <= sum(each["races"] for each in ratings) <= len(entered)
    finally:
        await club.stop()
