"""What `soliracer bot` does once connected: a race, a sparring match, or each day's daily."""

import asyncio
import math
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from soliracer_client import Client, ClientError, Race, Strategy, StrategyError, requests
from soliracer_client.address import Address
from soliracer_client.client import PATIENCE_S
from soliracer_client.identities import Identities
from soliracer_client.protocol.replies import Standing
from soliracer_client.runner import play_seat
from soliracer_client.strategy import Seat
from soliracer_engine import GAMES

from .console import err, out
from .entrants import other_names

APPROVAL_POLL_S = 30
NEW_DAY_POLL_S = 5
RESIGN_WAIT_S = 2
TWIN = "This race does not rate the bot: another player in it has the same address and program."
SECOND_LOOK = "Today gives no rank: a new player with the same address and program began first."


@dataclass(frozen=True)
class Runner:
    """`source` tells apart strategies that have one default name. A chosen name has none."""

    url: str
    name: str
    strategy: Strategy
    identities: Identities
    source: str | None
    pace_s: float = 0

    def apart_in(self, code: str) -> "Runner":
        """This runner, under another name if a different strategy has its own in that race."""
        if self.source is None or not (holder := self._name_holder(code)):
            return self
        renamed = (replace(self, name=name) for name in other_names(self.name, self.source))
        runner = next(runner for runner in renamed if not runner._name_holder(code))
        say(f"{holder} is {self.name} in this race, so this bot is {runner.name}.")
        return runner

    def _name_holder(self, code: str) -> str | None:
        """Take this runner's name in a race, or else say which other strategy has it."""
        if self.source is None:
            return None
        holder = self.identities.claim(self.url, self.name, code, self.source)
        return None if holder == self.source else holder

    async def play_race(self, code: str, rematch: bool) -> None:
        async with self.identities.connect(self.url, self.name) as client:
            race = await client.join(code)
            if rematch and race.league is not None:
                raise ClientError("not_allowed", "A daily has no rematch: use --daily or --league.")
            await self._attempt(client, race)
            while rematch:
                say("Waiting for a rematch. Press Ctrl-C to stop.")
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
            self._name_holder(race.race)  # Nobody has it yet; this notes a change of file.
            await rival.join(race)
            race = await client.start(race)
            try:
                self.announce(client, race)
                # Both play to their end, so that a failure of one leaves no race hanging.
                outcomes = await asyncio.gather(
                    self.play(client, race),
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
                await print_rank(client, race)
                raise StrategyError(f"{rival_name} failed and resigned. {rival_outcome}")
            if isinstance(rival_outcome, BaseException):
                raise rival_outcome
            await finish(client, race)
            await print_rank(client, race)

    async def play_dailies(self, target: Address, game: str | None, once: bool) -> None:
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
        say("Waiting for the next daily. Press Ctrl-C to stop.")
        with suppress(ClientError):
            await finish(client, race)
            await print_rank(client, race)
        await client.request(requests.Unwatch(race=race.race))

    async def _attempt(self, client: Client, race: Race) -> None:
        if holder := self._name_holder(race.race):
            raise ClientError(
                "not_allowed",
                f"{holder} has entered race {race.race} as {self.name}. Give this bot a --name "
                f"of its own, or --name {self.name} to be the same player.",
            )
        self.announce(client, race)
        if race.state == "waiting":
            await _sit_out_lobby(client, race)
        await self.play(client, race)
        await print_rank(client, race)

    async def play(self, client: Client, race: Race) -> None:
        await play_seat(client, race, Seat(self.strategy, own_loop=True), self.pace_s)

    def announce(self, client: Client, race: Race) -> None:
        title = GAMES[race.game].title if race.game in GAMES else race.game
        what = f"the daily of {race.day}" if race.day else f"race {race.race}"
        row = own_row(client, race)
        plays = (
            "has already played" if row and row.status not in ("waiting", "playing") else "plays"
        )
        say(f"{client.welcome.name} {plays} {title} in {what}: {self.url}/r/{race.race}")
        if race.second_look:
            say(SECOND_LOOK)


async def _sit_out_lobby(client: Client, race: Race) -> None:
    """A bot inherits the hosting if the host leaves, and then nobody else can start the race."""

    def is_mine_to_start(race: Race) -> bool:
        all_ready = race.player_count > 1 and all(
            row.ready or row.house_level for row in race.standings
        )
        return race.host == client.welcome.player and race.starts_at is None and all_ready

    def is_settled(race: Race) -> bool:
        return race.state != "waiting" or race.removed is not None

    await client.ready(race)
    say("Waiting for the start.")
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
        say(f"Waiting for the organiser of {league.name} to approve this bot.")
        while (await client.request(look)).membership == "pending":  # noqa: ASYNC110 (no event)
            await asyncio.sleep(APPROVAL_POLL_S)


async def finish(client: Client, race: Race) -> None:
    await client.race(race, until=lambda race: race.state == "finished")


async def print_rank(client: Client, race: Race) -> None:
    race = await client.watch(race)  # Standings come coalesced; a reply is up to date.
    row = own_row(client, race)
    for note in fair_play_notes(race, row):
        say(note)
    if row is None or row.rank is None:
        say("This attempt has no rank.")
        return
    so_far = "" if race.state == "finished" else " so far"
    among_bots = "" if row.division_rank == row.rank else f" ({row.division_rank} among bots)"
    say(
        f"Rank {row.rank} of {race.player_count}{so_far}{among_bots}: "
        f"{row.score} of {race.cards} cards in {row.moves} moves, {row.status}."
    )


def fair_play_notes(race: Race, row: Standing | None) -> list[str]:
    notes = {
        TWIN: row and row.twin,
        SECOND_LOOK: row and row.second_look,
        "This race gives no gain in rating: the bot took its deal late.": row and row.came_late,
        "This race is not rated: an outage took over a minute.": race.unrated_by == "outage",
    }
    return [note for note, applies in notes.items() if applies]


def own_row(client: Client, race: Race) -> Standing | None:
    return next((row for row in race.standings if row.player == client.welcome.player), None)


def say(line: str) -> None:
    out.print(line, soft_wrap=True)
