"""Adding a passkey, and signing in with one. A challenge is a row, so any server can check it."""

import asyncio

from soliracer_client.protocol import replies, requests

from ..core import codes
from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..db.rows import insert
from ..players import tokens
from ..players.names import clean_title
from . import limits, store, verifying
from .signing_out import count_change


async def passkeys(site: Site, peer: Peer, request: object = None) -> replies.Passkeys:
    return replies.Passkeys(
        passkeys=[
            replies.Passkey(
                passkey=row.id,
                name=row.name,
                credential_id=row.credential_id,
                origin=row.origin,
                created_at=row.created_at,
                used_at=row.used_at,
            )
            for row in await store.of_player(site.db, peer.player.id)
        ]
    )


async def challenge(
    site: Site, peer: Peer, request: requests.GetPasskeyChallenge
) -> replies.PasskeyChallenge:
    count_change(site, peer)
    text, now = codes.new_secret() + codes.new_secret(), site.now()
    async with site.db.transaction() as tx:
        await store.set_challenge(tx, peer.player.id, text, now, now + limits.CHALLENGE_S * 1000)
    return replies.PasskeyChallenge(challenge=text)


async def add(site: Site, peer: Peer, request: requests.AddPasskey) -> replies.Passkeys:
    player = peer.player.id
    known = await store.get(site.db, verifying.passkey_id(request.credential))
    if known and known.player == player:
        return await passkeys(site, peer)
    name = _clean(request.name or "Passkey")
    asked = await _spend_challenge(site, peer)
    row = await asyncio.to_thread(
        verifying.new_passkey, request.credential, asked, player, name, site.now()
    )
    async with site.db.transaction() as tx:
        await tokens.lock_signed_in(tx, peer)
        if len(await store.of_player(tx, player)) >= limits.PASSKEYS_PER_PLAYER:
            most = limits.PASSKEYS_PER_PLAYER
            raise Refusal(
                "full",
                "passkeys_full",
                "A player has at most {most} passkeys: remove one.",
                most=most,
            )
        if not await insert(tx, "passkeys", row):
            raise Refusal("not_allowed", "passkey_taken", "That passkey belongs to another player.")
    return await passkeys(site, peer)


async def rename(site: Site, peer: Peer, request: requests.RenamePasskey) -> replies.Passkeys:
    count_change(site, peer)
    name = _clean(request.name)
    async with site.db.transaction() as tx:
        await tokens.lock_signed_in(tx, peer)
        await store.rename(tx, peer.player.id, codes.read_id(request.passkey), name)
    return await passkeys(site, peer)


def _clean(name: str) -> str:
    return clean_title(name, "A passkey's name", limits.PASSKEY_NAME_LENGTH)


async def remove(site: Site, peer: Peer, request: requests.RemovePasskey) -> replies.Passkeys:
    count_change(site, peer)
    async with site.db.transaction() as tx:
        await tokens.lock_signed_in(tx, peer)
        await store.remove(tx, peer.player.id, codes.read_id(request.passkey))
    return await passkeys(site, peer)


async def sign_in(site: Site, peer: Peer, request: requests.SignIn) -> replies.SignedIn:
    unknown = Refusal(
        "not_found",
        "unknown_passkey",
        "This server does not know that passkey. It may be removed.",
    )
    passkey = await store.get(site.db, verifying.passkey_id(request.credential))
    if passkey is None:
        raise unknown
    asked = await _spend_challenge(site, peer)
    await asyncio.to_thread(verifying.check_signature, request.credential, asked, passkey)
    credential_id = verifying.credential_id(request.credential)
    async with site.db.transaction() as tx:
        player = await tokens.lock_unbarred(tx, passkey.player)
        if not await store.note_use(tx, passkey.id, credential_id, site.now()):
            raise unknown
        token = await tokens.issue(tx, player.id, "device", site.now())
    return replies.SignedIn(player=player.id, name=player.name, token=token)


async def _spend_challenge(site: Site, peer: Peer) -> str:
    count_change(site, peer)
    async with site.db.transaction() as tx:
        asked = await store.take_challenge(tx, peer.player.id, site.now())
    if asked is None:
        raise Refusal(
            "not_allowed",
            "passkey_challenge_spent",
            "The challenge has been used, or is too old. Try again.",
        )
    return asked
