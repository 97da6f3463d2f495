"""`soliracer bot --cup`: entering a cup, and playing each of its rounds."""

import math
from datetime import datetime

from soliracer_client import Client, ClientError, Race, StrategyError, requests
from soliracer_client.protocol.replies import Cup, CupStanding

from .bot_runner import Runner, print_rank, say
from .console import err


async def play_cup(runner: Runner, cup_id: str) -> None:
    async with runner.identities.connect(runner.url, runner.name, math.inf) as client:
        look = requests.GetCup(cup=cup_id, limit=0)
        # Following it is what brings news after a reconnect.
        await client.request(look)
        cup = await client.request(requests.JoinCup(cup=cup_id))
        start = datetime.fromtimestamp(cup.starts_at // 1000).astimezone()
        say(
            f"{client.welcome.name} has entered {cup.name} ({start:%Y-%m-%d %H:%M %Z}): "
            f"{runner.url}/c/{cup.cup}"
        )
        played = None
        while _goes_on(client, cup):
            if cup.race not in (None, played):
                played = cup.race
                await _play_round(runner, client, cup)
            else:
                await _news_of(client, cup)
            cup = await client.request(look)
        say(_outcome(client, cup))


def _own_row(client: Client, cup: Cup) -> CupStanding | None:
    return next((row for row in cup.standings if row.player == client.welcome.player), None)


def _goes_on(client: Client, cup: Cup) -> bool:
    row = _own_row(client, cup)
    return cup.state in ("waiting", "running") and row is not None and not (row.left or row.out)


async def _news_of(client: Client, cup: Cup) -> None:
    async for notice in client.notices():
        if isinstance(notice, Cup) and notice.cup == cup.cup and notice.revision > cup.revision:
            return


async def _play_round(runner: Runner, client: Client, cup: Cup) -> None:
    assert cup.race is not None
    say(f"Round {len(cup.races)} of {cup.rounds}.")
    try:
        if race := await _seat_in(client, cup.race):
            runner.announce(client, race)
            await runner.play(client, race)
            await print_rank(client, race)
        else:
            say("It opened without this bot, which waits for the next.")
    except (ClientError, StrategyError) as error:
        err.print(f"Error: {error}", soft_wrap=True)  # It costs this round only.
    await client.request(requests.Unwatch(race=cup.race))


async def _seat_in(client: Client, code: str) -> Race | None:
    """A latecomer has none in the round under way."""
    try:
        return await client.join(code)
    except ClientError as error:
        if error.code != "not_allowed":
            raise
    return None


def _outcome(client: Client, cup: Cup) -> str:
    row = _own_row(client, cup)
    if cup.state == "cancelled":
        raise ClientError("not_running", f"The cup was cancelled ({cup.why_cancelled}).")
    if row is None or row.left:
        raise ClientError("not_allowed", f"This bot is out of the cup: {cup.entry or 'left'}.")
    how = f"out in round {row.out}" if row.out else f"{row.points:g} points"
    return f"Rank {row.rank} of {cup.player_count} in the cup: {how}."
