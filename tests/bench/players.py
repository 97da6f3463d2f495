"""Players who replay their games, one move a frame: flat out, or at a pace."""

import asyncio
import random
import time
from itertools import cycle

from .games import played

RACE_SIZE = 8
DEALS = 50
AT_ONCE = 50
TIME_LIMIT_S = 3600


def leanness(lean):
    """The fields of `hello` for a client that is as lean as the page, or plain."""
    return {"lean": lean, "lean_boards": lean}


def script(race, game, seq=0, resign=True):
    """Each request from `seq` on, with a text that the right reply holds."""
    head = b'{"type":"move","id":1,"race":"%b","seq":' % race.encode()
    for number, move in enumerate(game.moves[seq:], start=seq):
        yield b'%b%d,"moves":["%b"]}' % (head, number, move.encode()), b'"seq":%d,' % (number + 1)
    if resign and game.status == "playing":
        yield b'{"type":"resign","id":1,"race":"%b"}' % race.encode(), b'"resigned"'


def echo_script(requests):
    """The same small frames, for ever."""
    return cycle([(request, request) for request, _ in requests])


class Player:
    def __init__(self, line, requests):
        self.line = line
        self._requests = iter(requests)
        self._expected = b""

    def move(self):
        """False if the player has no move left."""
        request, self._expected = next(self._requests, (None, b""))
        if request:
            self.line.send(request)
        return request is not None

    def check(self, reply):
        assert self._expected in reply, reply


async def for_each(function, items):
    """Like `gather`, but only a few at once."""
    turns = asyncio.Semaphore(AT_ONCE)

    async def in_turn(item):
        async with turns:
            return await function(item)

    return await asyncio.gather(*map(in_turn, items))


async def start_race(lines, game):
    """A live race on the deal of `game`. The lines have said hello."""
    terms = {"game": game.game, "seed": game.seed, "time_limit_s": TIME_LIMIT_S, "countdown_s": 0}
    race = (await lines[0].ask("create", **terms))["race"]
    await for_each(lambda line: line.ask("join", race=race), lines[1:])
    await lines[0].ask("start", race=race)
    return race


async def racers(bench, ports, count, moves_each, resign=True, lean=False):
    """New players in races of eight, dealt round `ports`, with games for `moves_each` moves."""

    async def hello(number):
        line = await bench.connect(ports[number % len(ports)])
        await line.ask("hello", protocol=1, name=f"Player {number}", **leanness(lean))
        return line

    lines, players = await for_each(hello, range(count)), []
    for table, start in enumerate(range(0, count, RACE_SIZE)):
        group, requests, deal = lines[start : start + RACE_SIZE], [], table
        while len(requests) < moves_each:
            game = played(deal % DEALS)
            requests += script(await start_race(group, game), game, resign=resign)
            # An odd stride, so that each table plays the two games by turns.
            deal += DEALS // 2
        players += [Player(line, requests) for line in group]
    return players


async def echoers(bench, port, count):
    requests = list(script("BCDFGH", played(0)))[:-1]
    lines = await for_each(bench.connect, [port] * count)
    return [Player(line, echo_script(requests)) for line in lines]


async def flat_out(players, moves):
    """Each player moves as soon as their last is answered, until `moves` are answered in all."""
    unsent = unanswered = moves
    done = asyncio.Event()

    def begin(player):
        def move():
            nonlocal unsent
            if unsent:
                unsent -= 1
                assert player.move(), "a player has run out of moves"

        def on_reply(reply):
            nonlocal unanswered
            player.check(reply)
            unanswered -= 1
            move()
            if not unanswered:
                done.set()

        player.line.on_reply = on_reply
        move()

    for player in players:
        begin(player)
    await done.wait()


async def paced(players, interval_s, during):
    """Each player moves once an interval while `during` is awaited. Returns each wait, in ms.

    A wait counts from when the move was due, so a stall also counts against the moves behind it.
    """
    loop, waits_ms, going = asyncio.get_running_loop(), [], True

    async def play(player, due):
        while True:
            await asyncio.sleep(due - time.perf_counter())
            due = min(due, time.perf_counter())
            if not going:
                return
            answered = loop.create_future()
            player.line.on_reply = answered.set_result
            assert player.move(), "a player has run out of moves"
            player.check(await answered)
            waits_ms.append((time.perf_counter() - due) * 1000)
            due += interval_s

    # A lead, so that the first moves are not late for the making of so many tasks.
    lead_s = 0.05 + len(players) * 50e-6
    rng, start = random.Random(0), time.perf_counter() + lead_s
    async with asyncio.TaskGroup() as group:
        for player in players:
            group.create_task(play(player, start + rng.random() * interval_s))
        await asyncio.sleep(lead_s)
        await during()
        going = False
    return waits_ms
