"""The workload in cups, and then each table against its rounds."""

import asyncio

from tests.cups.evening import hurry_timers
from tests.cups.records import verified_cup
from tests.faults import checkers, workload
from tests.support.club import Club
from tests.support.watching import eventually


class Entrant(workload.Player):
    """It has no races but the rounds of the two newest cups."""

    async def create(self):
        await self._connect()
        world = self.world
        cup = await self._ask(
            "create_cup",
            name="Stormy",
            starts_at=world.now + 2000,
            format=("points", "knockout")[len(world.cups) % 2],
            rounds=2,
            time_limit_s=6,
            break_s=1,
        )
        world.cups.append(cup["cup"])

    async def act(self):
        await self._connect()
        request = self.rng.choices(("join_cup", "cup", "leave_cup"), (10, 20, 1))[0]
        cup = await self._ask(request, cup=self.rng.choice(self.world.cups[-2:]))
        self.world.races += [race for race in cup.get("races", ()) if race not in self.world.races]
        # The schedule keeps real time, however the clock jumps.
        await asyncio.sleep(0.005)
        if self.world.races:
            await super().act()


async def test_every_table_follows_from_its_rounds(db, monkeypatch, caplog):
    hurry_timers(monkeypatch)
    monkeypatch.setattr(workload, "ROUNDS", 60)
    monkeypatch.setattr(workload, "RESTARTS", 2)
    monkeypatch.setattr(workload, "Player", Entrant)
    world = workload.World(db, seed=0)
    world.cups = []
    history = await world.run()
    for checker in checkers.CHECKERS:
        checker(history)

    club = Club(db)
    club.now = world.now
    await club.start()
    try:
        visitor, moves = await club.connect("Visitor"), 0

        async def have_all_ended():
            club.wait(30)
            return not (await visitor.ok("cups"))["cups"]

        await eventually(have_all_ended)
        for cup in world.cups:
            if (await visitor.ok("cup", cup=cup))["state"] == "finished":
                moves += (await verified_cup(club.server, cup))[1].moves
    finally:
        await club.stop()
    assert moves
    assert not [record for record in caplog.records if record.levelname == "ERROR"]
