"""`soliracer bot --stay` and `--quick`: racing whoever comes."""

import asyncio
import math
from contextlib import suppress

from soliracer_client import Client, Race, requests
from soliracer_client.taking_invitations import LEAVING_S, StandingBot

from .bot_runner import Runner, finish, own_row, print_rank, say


async def take_invitations(runner: Runner, game: str | None, at_once: int) -> None:
    async with runner.identities.connect(runner.url, runner.name, math.inf) as client:

        async def play_race(race: Race) -> None:
            runner.announce(client, race)
            await runner.play(client, race)
            await print_rank(client, race)

        say(f"{client.welcome.name} takes invitations at {runner.url}. Press Ctrl-C to stop.")
        await StandingBot(client, play_race, None if game is None else [game], at_once).run()


async def play_quick_races(runner: Runner, game: str | None, count: int | None) -> None:
    async with runner.identities.connect(runner.url, runner.name, math.inf) as client:
        played = 0
        while count is None or played < count:
            race = await client.quick(game)
            try:
                played += await _play_quick_race(runner, client, race)
            except asyncio.CancelledError:
                # Or strangers would wait for it.
                with suppress(TimeoutError):
                    async with asyncio.timeout(LEAVING_S):
                        await asyncio.gather(client.leave(race), return_exceptions=True)
                raise
            await client.request(requests.Unwatch(race=race.race))
        say(f"The bots' ladder: {runner.url}/ladder/{race.game}/bots")


async def _play_quick_race(runner: Runner, client: Client, race: Race) -> bool:
    """False if the seat was lost, as it is in an outage."""
    runner.announce(client, race)
    race = await client.race(race, until=lambda race: race.state != "waiting" or race.removed)
    if race.removed or race.ended_by == "expiry":
        return False
    await runner.play(client, race)
    await finish(client, race)
    await print_rank(client, race)
    say(await _standing(client, await client.race(race)))
    return True


async def _standing(client: Client, race: Race) -> str:
    row = own_row(client, race)
    own = (await client.request(requests.GetLadder(game=race.game, limit=1))).own
    if row is None or row.twin or own is None:
        return "This race changed no rating."
    place = "provisional" if own.rank is None else f"number {own.rank} on the bots' ladder"
    return f"Rating {own.rating} ({row.rating_change or 0:+}), {place}."
