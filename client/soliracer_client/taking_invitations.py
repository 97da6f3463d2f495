"""A bot that waits for challengers."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress

from soliracer_engine import rules_for

from .client import Client
from .errors import ClientError
from .protocol import requests
from .protocol.replies import Invited, Race
from .runner import play
from .strategy import Strategy, StrategyError

AT_ONCE = 4
LOBBY_S = 600
DESERTED_S = 120
REMATCH_S = 300
REMATCH_POLL_S = 2
REMATCHES_AWAITED = 16
LEAVING_S = 2

log = logging.getLogger("soliracer_client")


async def stay(
    client: Client,
    strategy: Strategy,
    *,
    games: Iterable[str] | None = None,
    at_once: int = AT_ONCE,
    pace_s: float = 0,
) -> None:
    """Take invitations to `games`, by default all, and follow their rematches, until cancelled.

    It declines while it has `at_once` races, and a strategy that fails costs one race only.
    It reads `client.notices()`, so nothing else should.
    """
    await StandingBot(
        client, lambda race: play(client, race, strategy, pace_s=pace_s), games, at_once
    ).run()


class StandingBot:
    def __init__(
        self,
        client: Client,
        play_race: Callable[[Race], Awaitable[object]],
        games: Iterable[str] | None,
        at_once: int,
    ) -> None:
        self._client = client
        self._play_race = play_race
        self._games = [games] if isinstance(games, str) else games if games is None else [*games]
        self._at_once = at_once
        self._seats: set[str] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._awaited: list[str] = []
        """The races whose rematch it would join, the oldest first."""

    async def run(self) -> None:
        await self._advertise()
        try:
            for invited in (await self._client.request(requests.GetInvitations())).invitations:
                await self._answer(invited)
            async for notice in self._client.notices():
                if isinstance(notice, Invited) and notice.race not in self._seats:
                    await self._answer(notice)
        finally:
            await self._withdraw()

    @property
    def _has_room(self) -> bool:
        return len(self._seats) < self._at_once

    async def _advertise(self) -> None:
        await self._client.request(requests.Stand(games=self._games if self._has_room else []))

    async def _answer(self, invited: Invited) -> None:
        if self._has_room and self._plays(invited.game):
            self._seats.add(invited.race)
            task = asyncio.create_task(self._play_series(invited.race))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        else:
            await self._client.request(requests.Decline(race=invited.race))

    def _plays(self, game: str) -> bool:
        return self._games is None or game in (rules_for(each).game for each in self._games)

    async def _play_series(self, code: str) -> None:
        try:
            while await self._take_seat(code):
                rematch = await self._rematch_of(code)
                if rematch is None or rematch in self._seats or not self._has_room:
                    return
                code = rematch
                self._seats.add(code)
        except ClientError as error:
            log.warning("Race %s: %s", code, error)
            with suppress(ClientError):
                await self._client.leave(code)

    async def _take_seat(self, code: str) -> bool:
        """False if it left without playing."""
        try:
            await self._advertise()
            race = await self._sit_out_lobby(await self._client.join(code))
            if race.starts_at is None or race.removed:
                await self._client.leave(code)
                return False
            await self._play_race(race)
        except StrategyError as error:
            log.warning("Race %s: %s", code, error)
        finally:
            self._seats.discard(code)
            if not _is_cancelled():
                await self._advertise()
        return True

    async def _sit_out_lobby(self, race: Race) -> Race:
        """Hosting comes to a bot only when every person has left."""
        client, me = self._client, self._client.welcome.player

        def is_decided(race: Race) -> object:
            return race.starts_at or race.removed or race.host == me or race.state == "finished"

        await client.ready(race)
        with suppress(TimeoutError):
            async with asyncio.timeout(LOBBY_S):
                while not is_decided(await client.race(race)):
                    await client.race(race, until=lambda now: is_decided(now) or _is_deserted(now))
                    async with asyncio.timeout(DESERTED_S):
                        await client.race(
                            race, until=lambda now: is_decided(now) or not _is_deserted(now)
                        )
        return await client.race(race)

    async def _rematch_of(self, code: str) -> str | None:
        client, rematch = self._client, None
        self._awaited = [*self._awaited, code][-REMATCHES_AWAITED:]
        finished_polls = 0
        while not rematch and code in self._awaited and finished_polls < REMATCH_S / REMATCH_POLL_S:
            with suppress(TimeoutError):
                async with asyncio.timeout(REMATCH_POLL_S):
                    await client.race(code, until=lambda race: race.rematch)
            race = await client.race(code)
            if race.state == "finished" and not race.rematch:
                # A server sends the events of only the latest finished race.
                race = await client.watch(code)
                finished_polls += 1
            rematch = race.rematch
        self._awaited = [each for each in self._awaited if each != code]
        await client.request(requests.Unwatch(race=code))
        return rematch

    async def _withdraw(self) -> None:
        """Keep nobody waiting for a bot that has gone."""
        seats, tasks = list(self._seats), list(self._tasks)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        with suppress(TimeoutError):
            async with asyncio.timeout(LEAVING_S):
                unlisting = self._client.request(requests.Stand(games=[]))
                await asyncio.gather(
                    unlisting, *map(self._client.leave, seats), return_exceptions=True
                )


def _is_deserted(race: Race) -> bool:
    """Most people close the page rather than leave."""
    return not race.host_online and not any(row.online and not row.bot for row in race.standings)


def _is_cancelled() -> bool:
    task = asyncio.current_task()
    return task is not None and task.cancelling() > 0
