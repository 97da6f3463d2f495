"""`soliracer bot`: a strategy plays on a running server."""

import asyncio
import math
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from soliracer_client import Client, ClientError, Race, Strategy, StrategyError, requests
from soliracer_client.address import Address, parse_address
from soliracer_client.client import PATIENCE_S
from soliracer_client.identities import Identities, IdentityError
from soliracer_client.loading import load_strategy
from soliracer_client.protocol.replies import Standing
from soliracer_client.runner import play_seat
from soliracer_client.strategy import Seat
from soliracer_engine import GAMES, rules_for

from .console import err, fail, out, run
from .entrants import player_name

APPROVAL_POLL_S = 30
NEW_DAY_POLL_S = 5
RESIGN_WAIT_S = 2


def bot(
    url: Annotated[
        str,
        typer.Argument(
            envvar="SOLIRACER_URL",
            help="The server: ws://…/ws, the page's address, or a link to a race or a league.",
        ),
    ] = "http://127.0.0.1:8765",
    race: Annotated[
        str | None, typer.Option(metavar="CODE", help="The code of the race to join.")
    ] = None,
    strategy: Annotated[
        str,
        typer.Option(
            metavar="BOT", envvar="SOLIRACER_STRATEGY", help="A built-in bot, or FILE.py:NAME."
        ),
    ] = "greedy",
    name: Annotated[
        str | None,
        typer.Option(
            envvar="SOLIRACER_NAME",
            help="The bot's name, which keeps its identity between runs. "
            "The strategy's by default.",
        ),
    ] = None,
    rematch: Annotated[
        bool, typer.Option("--rematch", help="Stay, and play each rematch of the race.")
    ] = False,
    daily: Annotated[
        bool, typer.Option("--daily", help="Play the public tournament of --game, every day.")
    ] = False,
    league: Annotated[
        str | None,
        typer.Option(
            metavar="ID|LINK",
            help="Play this league's tournament every day: its id or invitation link.",
        ),
    ] = None,
    once: Annotated[
        bool, typer.Option("--once", help="Play today's tournament only, and exit.")
    ] = False,
    game: Annotated[
        str | None,
        typer.Option(envvar="SOLIRACER_GAME", help="The game of --daily, or of a new race."),
    ] = None,
    against: Annotated[
        str | None,
        typer.Option(metavar="BOT", help="The opponent in a new race. greedy by default."),
    ] = None,
    identities: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            envvar="SOLIRACER_IDENTITIES",
            help="The file of bots' tokens. In your data folder by default.",
        ),
    ] = None,
) -> None:
    """Play a strategy in a race on a running server, and print its rank.

    With no race, daily or league to play in, it creates a live race against greedy.
    """
    try:
        target = _target(url, race, league)
        tournaments = daily or target.league is not None
        if tournaments and target.race is not None:
            fail("Give a race, or else --daily or --league, not both.")
        if rematch and target.race is None:
            fail("--rematch follows a race: give one with --race CODE.")
        if once and not tournaments:
            fail("--once goes with --daily or --league.")
        if against is not None and (tournaments or target.race is not None):
            fail("--against creates a race, so it does not go with --race, --daily or --league.")
        game = None if game is None else rules_for(game).game
        runner = _Runner(
            target.url,
            player_name(strategy) if name is None else name,
            load_strategy(strategy),
            Identities(identities and identities.expanduser()),
        )
        if target.race is not None:
            run(runner.play_race(target.race, rematch))
        elif tournaments:
            run(runner.play_tournaments(target, game, once))
        else:
            against = against or "greedy"
            run(runner.spar(game, f"{player_name(against)} (sparring)", load_strategy(against)))
    except (ClientError, IdentityError, StrategyError) as error:
        fail(str(error))


def _target(url: str, race: str | None, league: str | None) -> Address:
    """Where to play. A link, as the URL or as either flag, names its server too."""
    if re.fullmatch(r"[A-Z0-9]{6}", url.strip()):
        fail(f"Give a race's code as --race {url.strip()}, and a server as http://HOST:PORT.")
    target = parse_address(url)
    for flag, value in (("race", race), ("league", league)):
        if value is not None and "/" in value:
            target = parse_address(value)
            if getattr(target, flag) is None:
                fail(f"--{flag} takes a {flag}'s link, and this one leads to no {flag}.")
    return Address(
        target.url,
        race if race is not None and "/" not in race else target.race,
        league.strip() if league is not None and "/" not in league else target.league,
        target.invite,
    )


@dataclass(frozen=True)
class _Runner:
    url: str
    name: str
    strategy: Strategy
    identities: Identities

    async def play_race(self, code: str, rematch: bool) -> None:
        async with self.identities.connect(self.url, self.name) as client:
            race = await client.join(code)
            if rematch and race.league is not None:
                raise ClientError("not_allowed", "A daily has no rematch: use --daily or --league.")
            await self._attempt(client, race)
            while rematch:
                _say("Waiting for a rematch. Press Ctrl-C to stop.")
                await client.race(race, until=lambda race: race.rematch)
                earlier, race = race, await client.rematch(race)
                await client.request(requests.Unwatch(race=earlier.race))
                await self._attempt(client, race)

    async def spar(self, game: str | None, rival_name: str, rival_strategy: Strategy) -> None:
        async with (
            self.identities.connect(self.url, self.name) as client,
            self.identities.connect(self.url, rival_name) as rival,
        ):
            race = await client.create(game, countdown_s=0)
            await rival.join(race)
            race = await client.start(race)
            try:
                self._announce(client, race)
                # Both play to their end, so that a failure of one leaves no race hanging.
                outcomes = await asyncio.gather(
                    self._play(client, race),
                    play_seat(rival, race, Seat(rival_strategy, own_loop=True)),
                    return_exceptions=True,
                )
            except asyncio.CancelledError:
                # No later run resumes this race, which would count against the bot's allowance.
                with suppress(TimeoutError):
                    async with asyncio.timeout(RESIGN_WAIT_S):
                        resigning = client.resign(race), rival.resign(race)
                        await asyncio.gather(*resigning, return_exceptions=True)
                raise
            own_outcome, rival_outcome = outcomes
            if isinstance(own_outcome, BaseException):
                raise own_outcome
            if isinstance(rival_outcome, StrategyError):
                await _print_rank(client, race)
                raise StrategyError(f"{rival_name} failed and resigned. {rival_outcome}")
            if isinstance(rival_outcome, BaseException):
                raise rival_outcome
            await _finish(client, race)
            await _print_rank(client, race)

    async def play_tournaments(self, target: Address, game: str | None, once: bool) -> None:
        patience_s = PATIENCE_S if once else math.inf
        async with self.identities.connect(self.url, self.name, patience_s) as client:
            if target.league is not None:
                await _become_member(client, target.league, target.invite, once)
            today = partial(client.daily, None if target.league else game, league=target.league)
            if once:
                return await self._attempt(client, await today())
            played = None
            while True:
                if (race := await today()).race == played:
                    await asyncio.sleep(NEW_DAY_POLL_S)
                    continue
                await self._spend_day(client, race)
                played = race.race

    async def _spend_day(self, client: Client, race: Race) -> None:
        try:
            await self._attempt(client, race)
        except (ClientError, StrategyError) as error:
            err.print(f"Error: {error}", soft_wrap=True)  # It costs this day only.
        _say("Waiting for the next tournament. Press Ctrl-C to stop.")
        with suppress(ClientError):
            await _finish(client, race)
            await _print_rank(client, race)
        await client.request(requests.Unwatch(race=race.race))

    async def _attempt(self, client: Client, race: Race) -> None:
        self._announce(client, race)
        if race.state == "waiting":
            await _sit_out_lobby(client, race)
        await self._play(client, race)
        await _print_rank(client, race)

    async def _play(self, client: Client, race: Race) -> None:
        await play_seat(client, race, Seat(self.strategy, own_loop=True))

    def _announce(self, client: Client, race: Race) -> None:
        title = GAMES[race.game].title if race.game in GAMES else race.game
        what = f"the tournament of {race.day}" if race.day else f"race {race.race}"
        row = _own_row(client, race)
        plays = (
            "has already played" if row and row.status not in ("waiting", "playing") else "plays"
        )
        _say(f"{client.welcome.name} {plays} {title} in {what}: {self.url}/r/{race.race}")


async def _sit_out_lobby(client: Client, race: Race) -> None:
    """A bot inherits the hosting if the host leaves, and then nobody else can start the race."""

    def is_mine_to_start(race: Race) -> bool:
        all_ready = race.player_count > 1 and all(row.ready or row.house for row in race.standings)
        return race.host == client.welcome.player and race.starts_at is None and all_ready

    def is_settled(race: Race) -> bool:
        return race.state != "waiting" or race.removed is not None

    await client.ready(race)
    _say("Waiting for the start.")
    race = await client.race(race, until=lambda race: is_settled(race) or is_mine_to_start(race))
    if race.removed:
        raise ClientError("not_allowed", f"This bot is out of the race: {race.removed}.")
    if not is_settled(race):
        await client.start(race)


async def _become_member(client: Client, league_id: str, invite: str | None, once: bool) -> None:
    look = requests.GetLeague(league=league_id)
    league = None
    with suppress(ClientError):
        league = await client.request(look)
    # A member needs no invitation, so a link that was replaced since does no harm.
    if invite and (league is None or not (league.public or league.membership)):
        league = await client.request(requests.JoinLeague(league=league_id, link=invite))
    if league and league.membership == "pending":
        if once:
            raise ClientError(
                "not_allowed", f"The organiser of {league.name} has yet to approve this bot."
            )
        _say(f"Waiting for the organiser of {league.name} to approve this bot.")
        while (await client.request(look)).membership == "pending":  # noqa: ASYNC110 (no event)
            await asyncio.sleep(APPROVAL_POLL_S)


async def _finish(client: Client, race: Race) -> None:
    await client.race(race, until=lambda race: race.state == "finished")


async def _print_rank(client: Client, race: Race) -> None:
    race = await client.watch(race)  # Standings come coalesced; a reply is up to date.
    row = _own_row(client, race)
    if row is None or row.rank is None:
        _say("This attempt has no rank.")
        return
    so_far = "" if race.state == "finished" else " so far"
    among_bots = "" if row.division_rank == row.rank else f" ({row.division_rank} among bots)"
    _say(
        f"Rank {row.rank} of {race.player_count}{so_far}{among_bots}: "
        f"{row.score} of {race.cards} cards in {row.moves} moves, {row.status}."
    )


def _own_row(client: Client, race: Race) -> Standing | None:
    return next((row for row in race.standings if row.player == client.welcome.player), None)


def _say(line: str) -> None:
    out.print(line, soft_wrap=True)
