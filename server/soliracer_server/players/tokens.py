"""A player's tokens. One is in their own row, and the table `tokens` has the rest.

A `device` token comes of signing in. A `link` is good once, and is exchanged for one of those.
A `replaced` one is kept only to tell its holder why it no longer works.
"""

from typing import Literal

from websockets import CloseCode

from ..core import codes
from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..core.topics import player_topic
from ..db.database import Reader, Transaction, fetch_one, fetch_texts
from . import limits
from . import store as players
from .hooks import TokensReplaced
from .store import PlayerRow

Kind = Literal["device", "link", "replaced"]

UNKNOWN = "This server does not know that token."
BANNED = "This player has been banned."
SIGNED_OUT = "You were signed out from another device."
LINK_SPENT = "That link has been used already, or is more than a day old."


async def holder(db: Reader, token: str) -> PlayerRow | None:
    """The player for whom `token` works as it is, banned or not."""
    token_hash = codes.digest(token)
    if player := await players.with_token(db, token_hash):
        return player
    sql = "SELECT player FROM tokens WHERE token_hash = $1 AND kind = 'device'"
    found = await fetch_texts(db, sql, token_hash)
    return await players.get(db, found[0]) if found else None


async def is_taken(db: Reader, token: str) -> bool:
    token_hash = codes.digest(token)
    return bool(await players.with_token(db, token_hash) or await _other(db, token_hash))


async def issue(tx: Transaction, player: str, kind: Kind, now: int) -> str:
    """The caller holds the player's lock."""
    token = codes.new_secret()
    sql = "INSERT INTO tokens (token_hash, player, kind, created_at) VALUES ($1, $2, $3, $4)"
    await _keep_newest(tx, player, kind, limits.TOKENS_PER_PLAYER - 1)
    await tx.execute(sql, codes.digest(token), player, kind, now)
    return token


async def lock_unbarred(tx: Transaction, player: str) -> PlayerRow:
    await players.lock(tx, player)
    row = await players.get(tx, player)
    if row is None or row.barred_at is not None:
        raise Refusal("not_allowed", BANNED)
    return row


async def lock_signed_in(tx: Transaction, peer: Peer) -> None:
    """A connection that is about to be closed must not take the identity back."""
    await lock_unbarred(tx, peer.player.id)
    if await holder(tx, peer.token) is None:
        raise Refusal("not_allowed", SIGNED_OUT)


async def replace_all(site: Site, tx: Transaction, player: PlayerRow, token: str) -> None:
    """Leave `token` as the only one. The caller holds the player's lock."""
    token_hash = codes.digest(token)
    await tx.execute("DELETE FROM tokens WHERE player = $1 AND kind = 'link'", player.id)
    sql = """UPDATE tokens SET kind = 'replaced', created_at = $2
        WHERE player = $1 AND kind = 'device'"""
    await tx.execute(sql, player.id, site.now())
    if player.token_hash != token_hash:
        await _keep_newest(tx, player.id, "replaced", limits.TOKENS_PER_PLAYER - 1)
        sql = """INSERT INTO tokens (token_hash, player, kind, created_at)
            VALUES ($1, $2, 'replaced', $3)"""
        await tx.execute(sql, player.token_hash, player.id, site.now())
        await tx.execute("UPDATE players SET token_hash = $2 WHERE id = $1", player.id, token_hash)
    await site.notices.publish(tx, TokensReplaced(player.id))


class Gate:
    """Lets a token in, and closes the connections whose token has been replaced."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._replacements = 0

    async def admit(self, token: str) -> tuple[PlayerRow, str]:
        """The player, and the token for them to keep. Follow their topic before any `await`."""
        while True:
            seen = self._replacements
            player = await holder(self._site.db, token)
            if player is None:
                token = await self._spend_link(token)
            elif player.barred_at is not None:
                raise Refusal("bad_token", BANNED)
            # A replacement that was told of during the read has not found this connection.
            elif seen == self._replacements:
                return player, token

    async def close_signed_out(self, notice: TokensReplaced) -> None:
        self._replacements += 1
        topic = self._site.topics.get(player_topic(notice.player))
        for token in {peer.token for peer in topic.followers} if topic else ():
            if topic and await holder(self._site.db, token) is None:
                for peer in [peer for peer in topic.followers if peer.token == token]:
                    peer.socket.close(CloseCode.POLICY_VIOLATION, SIGNED_OUT)

    async def _spend_link(self, token: str) -> str:
        site, token_hash = self._site, codes.digest(token)
        found = await _other(site.db, token_hash)
        if found is None:
            raise Refusal("bad_token", UNKNOWN)
        player, kind = found
        if kind != "link":
            raise Refusal("bad_token", SIGNED_OUT)
        async with site.db.transaction() as tx:
            await players.lock(tx, player)
            if await players.barred_among(tx, [player]):
                raise Refusal("bad_token", BANNED)
            # Its row stays, dated long ago, so that a second use is told why it fails.
            sql = "UPDATE tokens SET created_at = 0 WHERE token_hash = $1 AND created_at > $2"
            if not await tx.execute(sql, token_hash, site.now() - limits.SIGN_IN_LINK_S * 1000):
                raise Refusal("bad_token", LINK_SPENT)
            return await issue(tx, player, "device", site.now())


async def _other(db: Reader, token_hash: str) -> tuple[str, str] | None:
    sql = "SELECT player, kind FROM tokens WHERE token_hash = $1"
    return await fetch_one(db, tuple[str, str], sql, token_hash)


async def _keep_newest(tx: Transaction, player: str, kind: Kind, count: int) -> None:
    sql = """DELETE FROM tokens WHERE player = $1 AND kind = $2 AND token_hash NOT IN (
        SELECT token_hash FROM tokens WHERE player = $1 AND kind = $2
        ORDER BY created_at DESC LIMIT $3)"""
    await tx.execute(sql, player, kind, count)
