"""A cup of 1,000 entrants, through three rounds."""

import asyncio

import msgspec

from .harness import cpu_s
from .players import for_each
from .seeding import now_ms, seeding, token_of

HOUR_MS = 3_600_000


class Entrant:
    """Joins each round as soon as it hears of it, as the page does."""

    def __init__(self, line):
        self.line = line
        self._events = asyncio.Queue()
        line.on_event = self._keep

    def _keep(self, frame):
        if frame.startswith((b'{"type":"cup"', b'{"type":"board"')):
            self._events.put_nowait(frame)

    async def next(self, is_wanted):
        while not is_wanted(event := msgspec.json.decode(await self._events.get())):
            pass
        return event

    async def sit_down(self, number):
        """The race, and when it heard of it and had its seat."""
        cup = await self.next(lambda it: it["type"] == "cup" and len(it["races"]) == number)
        heard_at = now_ms()
        race = await self.line.ask("join", race=cup["race"])
        return race, heard_at, now_ms()

    async def be_dealt(self, race):
        await self.next(lambda it: it["type"] == "board" and it["race"] == race)
        return now_ms()

    async def play(self, race):
        await self.line.ask("move", race=race, seq=0, moves=["d"])
        await self.line.ask("resign", race=race)


async def run(bench):
    size, rounds, break_s = bench.size((1000, 3, 3), (4, 1, 1))
    path = bench.folder / "cup.db"
    async with seeding(path) as seeder:
        ids = seeder.players(size + 1)
    server = bench.server(path)

    async def connect(player):
        line = await bench.connect(server.port)
        await line.ask("hello", protocol=1, token=token_of(player), lean=True)
        return Entrant(line)

    organiser, *entrants = await for_each(connect, ids)
    settings = {"name": "Open", "rounds": rounds, "break_s": break_s}
    cup = (await organiser.line.ask("create_cup", starts_at=now_ms() + HOUR_MS, **settings))["cup"]
    began = now_ms()
    await asyncio.gather(*(each.line.ask("join_cup", cup=cup) for each in entrants))
    bench.report("for all to enter at once", now_ms() - began, "ms")

    due_at = now_ms() + break_s * 1000
    await organiser.line.ask("update_cup", cup=cup, starts_at=due_at)
    heard_ms, seated_ms, dealt_ms, opening_s = [], [], [], []
    for number in range(1, rounds + 1):
        await asyncio.sleep((due_at - now_ms()) / 1000)
        before = cpu_s(server.process.pid)
        races, heard, seated = zip(
            *await asyncio.gather(*(each.sit_down(number) for each in entrants)), strict=True
        )
        opening_s.append(cpu_s(server.process.pid) - before)
        code = races[0]["race"]
        dealt = await asyncio.gather(*(each.be_dealt(code) for each in entrants))
        assert {(race["race"], race["player_count"]) for race in races} == {(code, size)}
        heard_ms.append(max(heard) - due_at)
        seated_ms.append(max(seated) - due_at)
        dealt_ms.append(max(dealt) - races[0]["starts_at"])
        await for_each(lambda each, code=code: each.play(code), entrants)
        after = await organiser.next(
            lambda it, code=code: it["races"][-1:] == [code] and not it["race"]
        )
        due_at = after["next_round_at"]
    assert after["state"] == "finished"
    bench.report("from a round's time until all have heard of it", max(heard_ms), "ms")
    bench.report("until all have joined it", max(seated_ms), "ms", at_most=2000)
    bench.report("from its deal until all have their board", max(dealt_ms), "ms", at_most=2000)
    bench.report("server CPU to open a round and seat them", max(opening_s), "s")
