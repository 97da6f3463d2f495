"""A queue in which asking more gets nobody more turns."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from .refusal import Refusal

_Asker = tuple[str, str]


class FairQueue:
    """Addresses take turns, and so do the players at each. Nobody holds two places at once."""

    def __init__(self, at_once: int = 1, most_waiting: int | None = None) -> None:
        """`most_waiting` is for each player."""
        self._at_once = at_once
        self._most_waiting = most_waiting
        self._served: set[str] = set()
        self._waiting: dict[str, dict[str, deque[asyncio.Future[None]]]] = {}
        """By address and then by player, each in the order of their turns."""

    def __len__(self) -> int:
        """How many wait."""
        return sum(len(line) for players in self._waiting.values() for line in players.values())

    @asynccontextmanager
    async def turn(self, player: str, address: str = "") -> AsyncIterator[None]:
        """Without a player, as in a GET, the address stands for one."""
        player = player or address
        line = self._waiting.setdefault(address, {}).setdefault(player, deque())
        if line and self._most_waiting is not None and len(line) >= self._most_waiting:
            raise Refusal(
                "rate_limited",
                "too_many_waiting",
                "Too many of your requests are waiting: try again once they are answered.",
                retry_after_ms=1000,
            )
        called = asyncio.get_running_loop().create_future()
        line.append(called)
        self._call_next()
        try:
            # Shielded, so that it is done only if the place was given.
            await asyncio.shield(called)
            yield
        finally:
            if called.done():
                self._served.remove(player)
            else:
                line.remove(called)
            self._send_to_back(address, player)
            self._call_next()

    def _call_next(self) -> None:
        while len(self._served) < self._at_once and (asker := self._next_asker()):
            address, player = asker
            self._served.add(player)
            self._waiting[address][player].popleft().set_result(None)
            self._send_to_back(address, player)

    def _next_asker(self) -> _Asker | None:
        askers = ((address, player) for address, at in self._waiting.items() for player in at)
        return next((asker for asker in askers if asker[1] not in self._served), None)

    def _send_to_back(self, address: str, player: str) -> None:
        players = self._waiting.pop(address, {})
        if line := players.pop(player, None):
            players[player] = line
        if players:
            self._waiting[address] = players
