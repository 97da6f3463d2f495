"""A player whose server may vanish at any moment."""

from contextlib import suppress

from websockets import ConnectionClosed

from tests.support.wire import Wire


class Racer:
    """Moves flat out, and remembers what was acknowledged and what is in doubt."""

    def __init__(self, wire, code, rng, *, lean=False):
        self.wire, self.code, self.rng, self.lean = wire, code, rng, lean
        self.acknowledged = []
        self.in_doubt = self.board = None

    async def come_back(self, url):
        """Returns whether a move that got no answer had been stored."""
        self.wire = await Wire.open(url, token=self.wire.token, lean=self.lean)
        await self.wire.ok("join", race=self.code)
        last, self.board = self.board, await self.wire.event("board")
        seq = len(self.acknowledged)
        was_stored = self.board["seq"] != seq
        if was_stored:
            assert self.in_doubt and self.board["seq"] == seq + 1
        elif last:
            assert self.board["view"] == last["view"]
        if self.in_doubt:
            await self._send()
            again = await self.wire.ok(
                "move", race=self.code, seq=seq, moves=self.acknowledged[-1:]
            )
            assert again["seq"] == seq + 1
        return was_stored

    async def resend(self, url):
        """Without joining, and while a server that lives may still be committing the move."""
        self.wire = await Wire.open(url, token=self.wire.token, lean=self.lean)
        if self.in_doubt:
            await self._send()

    async def move_until_cut_off(self):
        with suppress(ConnectionError, ConnectionClosed):
            while self.board["legal"]:
                self.in_doubt = self.rng.choice(self.board["legal"])
                await self._send()

    async def _send(self):
        seq = len(self.acknowledged)
        self.board = await self.wire.ok("move", race=self.code, seq=seq, moves=[self.in_doubt])
        assert self.board["seq"] == seq + 1
        self.acknowledged.append(self.in_doubt)
        self.in_doubt = None
