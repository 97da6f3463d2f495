"""Cups, as their entrants and visitors use them."""

from soliracer_client.protocol import replies, requests

from ..core.peer import Peer
from ..core.site import Site
from . import entering
from . import store as cups
from .access import find_cup
from .editing import editing
from .followers import Followers
from .rows import CupRow
from .tables import Snapshots


async def cup_message(site: Site, cup: CupRow, peer: Peer) -> replies.Cup:
    return (await site.get(Snapshots).of(cup)).message(peer.player.id)


async def get_cup(site: Site, peer: Peer, request: requests.GetCup) -> replies.Cup:
    cup = await find_cup(site, peer.visitor(request.link), request.cup)
    await site.get(Followers).follow(peer, cup, request.link)
    # Read again: an edit just before the connection began to follow sent it no event.
    snapshot = await site.get(Snapshots).of(await cups.get(site.db, cup.id) or cup)
    return snapshot.message(peer.player.id, request.limit)


async def join_cup(site: Site, peer: Peer, request: requests.JoinCup) -> replies.Cup:
    cup = await find_cup(site, peer.visitor(), request.cup)
    async with editing(site, cup.id) as edit:
        await entering.enter(site, edit, peer.player.id)
    return await cup_message(site, edit.cup, peer)


async def leave_cup(site: Site, peer: Peer, request: requests.LeaveCup) -> replies.Cup:
    cup = await find_cup(site, peer.visitor(), request.cup)
    async with editing(site, cup.id) as edit:
        await entering.withdraw(edit, peer.player.id)
    await entering.leave_round(site, edit.cup, peer.player.id)
    return await cup_message(site, edit.cup, peer)
