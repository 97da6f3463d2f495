"""A player's tokens.

The `first` comes with the player, or of signing out elsewhere, and never makes way for another.
A `device` token comes of signing in. A `link` is good once, and is exchanged for one of those.
A `replaced` one is kept only to tell its holder why it no longer works.
"""

from copy import copy
from functools import partial
from typing import Literal

from websockets import CloseCode

from ..core import codes
from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..core.topics import player_topic
from ..db.database import Reader, Transaction, fetch_one
from ..db.together import Together
from . import limits
from . import store as players
from .hooks import TokensReplaced
from .store import PlayerRow

Kind = Literal["first", "device", "link", "replaced"]


def _banned() -> Refusal:
    return Refusal("bad_token", "banned", "This player has been banned.")


def _signed_out() -> Refusal:
    return Refusal("bad_token", "signed_out", "You were signed out from another device.")


async def holder(db: Reader, token: str) -> PlayerRow | None:
    """The player for whom `token` works as it is, banned or not."""
    return await players.with_token(db, codes.digest(token))


async def add(tx: Transaction, token: str, player: str, kind: Kind, now: int) -> bool:
    """False if somebody has, or had, that token."""
    sql = """INSERT INTO tokens (token_hash, player, kind, created_at) VALUES ($1, $2, $3, $4)
        ON CONFLICT DO NOTHING"""
    return await tx.execute(sql, codes.digest(token), player, kind, now) > 0


async def issue(tx: Transaction, player: str, kind: Kind, now: int) -> str:
    """The caller holds the player's lock."""
    token = codes.new_secret()
    await _keep_newest(tx, player, kind, limits.TOKENS_PER_PLAYER - 1)
    await add(tx, token, player, kind, now)
    return token


async def lock_unbarred(tx: Transaction, player: str) -> PlayerRow:
    await players.lock(tx, player)
    row = await players.get(tx, player)
    if row is None or row.barred_at is not None:
        raise Refusal("not_allowed", "player_barred", "This player has been banned or erased.")
    return row


async def lock_signed_in(tx: Transaction, peer: Peer) -> None:
    """A connection that is about to be closed must not take the identity back."""
    await lock_unbarred(tx, peer.player.id)
    if await holder(tx, peer.token) is None:
        raise Refusal("not_allowed", "token_replaced", "This connection has been signed out.")


async def replace_all(site: Site, tx: Transaction, peer: Peer, token: str) -> None:
    """Leave `token` as the player's only one. The request may have been resent."""
    player, token_hash, now = peer.player.id, codes.digest(token), site.now()
    await lock_unbarred(tx, player)
    if await _find(tx, token_hash) != (player, "first"):
        await lock_signed_in(tx, peer)
        if not await add(tx, token, player, "first", now):
            raise Refusal(
                "bad_message", "token_not_new", "That token is not new: draw one at random."
            )
    await tx.execute("DELETE FROM tokens WHERE player = $1 AND kind = 'link'", player)
    await _keep_newest(tx, player, "replaced", limits.TOKENS_PER_PLAYER - 1)
    sql = """UPDATE tokens SET kind = 'replaced', created_at = $3
        WHERE player = $1 AND token_hash <> $2 AND kind <> 'replaced'"""
    await tx.execute(sql, player, token_hash, now)
    await site.notices.publish(tx, TokensReplaced(player))


class Gate:
    """Lets a token in, and closes the connections whose token has been replaced."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._replacements = 0
        self._holders = Together(partial(players.with_tokens, site.db))

    async def admit(self, token: str) -> tuple[PlayerRow, str]:
        """The player, and the token for them to keep. Follow their topic before any `await`."""
        while True:
            seen = self._replacements
            player = copy(await self._holders.get(codes.digest(token)))
            if player is None:
                token = await self._spend_link(token)
            elif player.barred_at is not None:
                raise _banned()
            # A replacement that was told of during the read has not found this connection.
            elif seen == self._replacements:
                return player, token

    async def close_signed_out(self, notice: TokensReplaced) -> None:
        self._replacements += 1
        topic = self._site.topics.get(player_topic(notice.player))
        for token in {peer.token for peer in topic.followers} if topic else ():
            if topic and await holder(self._site.db, token) is None:
                for peer in [peer for peer in topic.followers if peer.token == token]:
                    peer.socket.close(CloseCode.POLICY_VIOLATION, str(_signed_out()))

    async def _spend_link(self, token: str) -> str:
        site, token_hash = self._site, codes.digest(token)
        found = await _find(site.db, token_hash)
        if found is None:
            raise Refusal("bad_token", "unknown_token", "This server does not know that token.")
        player, kind = found
        if kind != "link":
            raise _signed_out()
        async with site.db.transaction() as tx:
            await players.lock(tx, player)
            if await players.barred_among(tx, [player]):
                raise _banned()
            # Its row stays, dated long ago, so that a second use is told why it fails.
            sql = "UPDATE tokens SET created_at = 0 WHERE token_hash = $1 AND created_at > $2"
            if not await tx.execute(sql, token_hash, site.now() - limits.SIGN_IN_LINK_S * 1000):
                raise Refusal(
                    "bad_token",
                    "link_spent",
                    "That link has been used already, or is more than a day old.",
                )
            return await issue(tx, player, "device", site.now())


async def _find(db: Reader, token_hash: str) -> tuple[str, str] | None:
    sql = "SELECT player, kind FROM tokens WHERE token_hash = $1"
    return await fetch_one(db, tuple[str, str], sql, token_hash)


async def _keep_newest(tx: Transaction, player: str, kind: Kind, count: int) -> None:
    sql = """DELETE FROM tokens WHERE player = $1 AND kind = $2 AND token_hash NOT IN (
        SELECT token_hash FROM tokens WHERE player = $1 AND kind = $2
        ORDER BY created_at DESC LIMIT $3)"""
    await tx.execute(sql, player, kind, count)
