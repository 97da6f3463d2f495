"""One identity sends each costly request in turn on 100 connections, under the default limits.

The others are at the same address, which is the worst place to be.
"""

import asyncio
import gzip
import time
from contextlib import suppress
from itertools import count, cycle

import msgspec

from tests.support.process import ServerProcess

from .bulk import download
from .cup import HOUR_MS, Entrant
from .harness import cpu_s, get, memory_kib, percentile
from .players import for_each, paced, racers
from .seeding import now_ms

CONNECTIONS = 100
MOVE_MS, READ_MS, LATE_MS, GROWTH_MIB = 50, 250, 1000, 100
DEAL = {"game": "forty-thieves-3", "seed": "s47"}
BATCH = ["t5-t1", "t1-t5"] * 100
LONG_GAME = BATCH * 36
# These are sent by the player who has played the long games.
RESENDS, PROFILES = "moves for long games that have ended", "profile"


async def hello(bench, server, **who):
    line = await bench.connect(server.port)
    welcome = await line.ask("hello", protocol=1, lean=True, **who)
    line.token, line.player = welcome["token"], welcome["player"]
    return line


async def try_it(line, kind, **fields):
    """A refusal will do."""
    answers = asyncio.Queue()
    line.on_reply = answers.put_nowait
    line.send(msgspec.json.encode({"type": kind, "id": 0, **fields}))
    return msgspec.json.decode(await answers.get())


async def race_alone(line):
    race = (await line.ask("create", countdown_s=0, **DEAL))["race"]
    await line.ask("start", race=race)
    return race


async def long_races(bench, server):
    """Their player, with more moves in `races` than the server keeps, and the last one's record."""
    line = await hello(bench, server, name="Patient")
    line.races = []
    for _ in range(bench.size(16, 1)):
        line.races.append(race := await race_alone(line))
        for seq in range(0, len(LONG_GAME), len(BATCH)):
            await line.ask("move", race=race, seq=seq, moves=BATCH)
        await line.ask("resign", race=race)
    record = await get(server, f"/api/races/{race}/record")
    return line, msgspec.json.decode(gzip.decompress(record))


async def long_cup(bench, server, size, rounds, paused):
    """Finished, or else paused before a further round. One place is free."""
    lines = await for_each(lambda each: hello(bench, server, name=f"P{each}"), range(size))
    organiser, *entrants = map(Entrant, lines)
    terms = {"name": "Long", "rounds": rounds + paused, "break_s": 1, "winnable": False}
    cup = (await organiser.line.ask("create_cup", starts_at=now_ms() + HOUR_MS, **terms))["cup"]
    await for_each(lambda each: each.line.ask("join_cup", cup=cup), entrants)
    await organiser.line.ask("update_cup", cup=cup, starts_at=now_ms() + 1000)
    for number in range(1, rounds + 1):
        seats = await asyncio.gather(*(each.sit_down(number) for each in entrants))
        code = seats[0][0]["race"]
        await asyncio.gather(*(each.be_dealt(code) for each in entrants))
        if paused and number == rounds:
            await organiser.line.ask("pause_cup", cup=cup, paused=True)
        await for_each(lambda each, code=code: each.play(code), entrants)
    return cup


def costly_requests(server, patient, record, cup, finished):
    """Each is done over and over on a line, by a player who is in the race `own`."""
    race, end = patient.races[-1], len(LONG_GAME) - 10
    seqs = count(0, len(BATCH))

    def asking(kind, **fields):
        return lambda line, own: try_it(line, kind, **fields)

    async def leaving(line, kind, **fields):
        if made := (await try_it(line, kind, **fields)).get("race"):
            await try_it(line, "leave", race=made)

    async def leave_and_join(line, own):
        for kind in ("join_cup", "leave_cup"):
            await try_it(line, kind, cup=cup)

    async def get_record(cup):
        with suppress(AssertionError):
            await download(server.port, f"/api/cups/{cup}/record")

    return {
        "practise, refused at its last move": asking("practise", moves=[*LONG_GAME, "r"], **DEAL),
        "practise from move 7,200": lambda line, _: leaving(
            line, "practise", moves=LONG_GAME, **DEAL
        ),
        "batches of moves": lambda line, own: try_it(
            line, "move", race=own, seq=next(seqs), moves=BATCH
        ),
        RESENDS: lambda line, _, races=cycle(patient.races): try_it(  # noqa: B008
            line, "move", race=next(races), seq=1, moves=["d"]
        ),
        PROFILES: asking("profile", player=patient.player),
        "create a winnable race, and leave": lambda line, _: leaving(
            line, "create", game="klondike", winnable=True
        ),
        "hint": lambda line, own: try_it(line, "hint", race=own),
        "replay the end of a long game": asking(
            "replay", race=race, player=record["players"][0]["player"], offset=end
        ),
        "chart a long game": asking("progress", race=race),
        "review a long game": asking("review", race=race, player=record["players"][0]["player"]),
        "replay a record": asking("replay_record", record=shortened(record), offset=2990),
        "join and leave a long cup": leave_and_join,
        "read a long cup": asking("cup", cup=cup, limit=100),
        "download a long cup's record": lambda *_: get_record(finished),
        "ask for one that is refused": lambda *_: get_record(cup),
        "rename": lambda line, _, names=cycle("AB"): try_it(line, "rename", name=next(names)),  # noqa: B008
    }


def shortened(record):
    """To what fits in a frame."""
    [row] = record["players"]
    row = {name: value[:3000] if isinstance(value, list) else value for name, value in row.items()}
    return record | {"players": [row]}


async def read_until(line, until):
    """The slowest read, in ms."""
    slowest_s, kinds = 0, cycle(("leagues", "history", "races", "ladder"))
    while now_ms() < until:
        began = time.perf_counter()
        await line.ask(next(kinds))
        slowest_s = max(slowest_s, time.perf_counter() - began)
        await asyncio.sleep(0.1)
    return slowest_s * 1000


async def cup_of(entrants):
    terms = {"name": "Punctual", "game": "klondike", "rounds": 1, "winnable": True}
    cup = (await entrants[0].line.ask("create_cup", starts_at=now_ms() + HOUR_MS, **terms))["cup"]
    for each in entrants:
        await each.line.ask("join_cup", cup=cup)
    return cup


async def round_opens(entrants, cup, due_at):
    """How late, in ms."""
    await entrants[0].line.ask("update_cup", cup=cup, starts_at=due_at)
    await entrants[0].next(lambda it: it.get("cup") == cup and it["races"])
    return now_ms() - due_at


async def daily_opens(line, due_at):
    """A new league's first is due at once. How long it takes, in ms."""
    await asyncio.sleep((due_at - now_ms()) / 1000)
    league = (await line.ask("create_league", name="Punctual", game="klondike"))["league"]
    while (await try_it(line, "daily", league=league))["type"] == "error":
        await asyncio.sleep(0.1)
    return now_ms() - due_at


async def measure(bench, server, name, costly, movers, who, seconds):
    first = await hello(bench, server, **who)
    own = await race_alone(first)
    lines = await for_each(lambda _: hello(bench, server, token=first.token), range(CONNECTIONS))
    reader, founder, *others = await for_each(lambda each: hello(bench, server, name=each), "ABCD")
    cup = await cup_of(entrants := list(map(Entrant, others)))
    memory, cpu = [memory_kib(server)], cpu_s(server.process.pid)
    began, waits = now_ms(), []
    until = began + seconds * 1000

    async def repeat(line):
        while True:
            await costly(line, own)

    async def watch_memory():
        while True:
            await asyncio.sleep(0.2)
            memory.append(memory_kib(server))

    async def carry_on():
        openings = round_opens(entrants, cup, until - 500), daily_opens(founder, until - 1500)
        waits.extend(await asyncio.gather(read_until(reader, until), *openings))

    load = asyncio.gather(watch_memory(), *map(repeat, lines))
    moves_ms = await paced(movers, 0.2, carry_on)
    load.cancel()
    with suppress(asyncio.CancelledError):
        await load
    for line in (first, *lines):
        line.close()
    share = (cpu_s(server.process.pid) - cpu) * 1000 / (now_ms() - began)
    bench.report(f"{name}: CPU, with the workers'", share * 100, "%")
    bench.report("  another's move, p99", percentile(moves_ms, 0.99), "ms", at_most=MOVE_MS)
    bench.report("  their slowest read", waits[0], "ms", at_most=READ_MS)
    bench.report("  a cup's round opens late by", waits[1], "ms", at_most=LATE_MS)
    bench.report("  a daily opens late by", waits[2], "ms", at_most=LATE_MS)
    bench.report("  memory grows by", (max(memory) - memory[0]) / 1024, "MiB", at_most=GROWTH_MIB)


async def run(bench, brief=False):
    size, rounds, seconds = bench.size((1000, 3, 5) if brief else (1000, 19, 8), (30, 1, 3))
    path = bench.folder / "site.db"
    lenient = bench.server(path)
    patient, record = await long_races(bench, lenient)
    cups = [await long_cup(bench, lenient, size, rounds, paused) for paused in (True, False)]
    await get(lenient, f"/api/cups/{cups[1]}/record")
    bench.hang_up()
    lenient.stop()

    server = bench.stack.enter_context(ServerProcess(path, leagues=None))
    movers = await racers(bench, [server.port], 8, moves_each=1500)
    for name, costly in costly_requests(server, patient, record, *cups).items():
        # Otherwise a new player, with the whole of their allowance.
        who = {"token": patient.token} if name in (RESENDS, PROFILES) else {"name": "Greedy"}
        await measure(bench, server, name, costly, movers, who, seconds)
    assert "Traceback" not in server.log, server.log
