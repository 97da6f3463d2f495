"""What only a league's organiser may do."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from copy import copy

from msgspec import UNSET

from soliracer_client.protocol import replies, requests

from ..core import codes
from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..db.database import Transaction
from . import store as leagues
from .access import find_league, league_called
from .changes import save_league
from .handlers import check_room_for_member, league_message, members_message, review_access
from .hooks import member_out
from .rows import LeagueRow, clean_league_name


def _check_organiser(league: LeagueRow | None, peer: Peer) -> LeagueRow:
    if league is None or league.organiser != peer.player.id:
        raise Refusal("not_allowed", "Only the organiser of a league can do that.")
    return league


@asynccontextmanager
async def _organising(
    site: Site, peer: Peer, typed: str
) -> AsyncIterator[tuple[Transaction, LeagueRow]]:
    """The league, locked. What is changed in it is saved."""
    league_id = (await league_called(site, typed)).id
    async with site.db.transaction() as tx:
        before = _check_organiser(await leagues.get(tx, league_id, lock=True), peer)
        league = copy(before)
        yield tx, league
        await save_league(site, tx, before, league)


async def update_league(site: Site, peer: Peer, request: requests.UpdateLeague) -> replies.League:
    async with _organising(site, peer, request.league) as (tx, league):
        if request.approval is False:
            await leagues.admit_pending(tx, league.id)
        if request.name is not UNSET:
            league.name = clean_league_name(request.name)
        for setting in ("time_limit_s", "approval", "blind", "best_days"):
            if (value := getattr(request, setting)) is not UNSET:
                setattr(league, setting, value)
    return await league_message(site, league, peer.player.id)


async def set_member(site: Site, peer: Peer, request: requests.SetMember) -> replies.Members:
    player = codes.read_id(request.player)
    async with _organising(site, peer, request.league) as (tx, league):
        before = await leagues.membership(tx, league.id, player)
        if before is None:
            raise Refusal("not_found", "That player has not asked to join this league.")
        if player == league.organiser:
            raise Refusal(
                "not_allowed", "The organiser stays a member: hand the league over first."
            )
        if (before, request.membership) == ("removed", "member"):
            await check_room_for_member(tx, league)
        await leagues.set_membership(tx, league.id, player, request.membership, site.now())
        if (before, request.membership) == ("member", "removed"):
            await site.run(member_out, tx, league.id, player)
    if request.membership != "member":
        await review_access(site, league.id, departed=player)
    return await members_message(site, league, peer.player.id)


async def replace_link(site: Site, peer: Peer, request: requests.ReplaceLink) -> replies.League:
    async with _organising(site, peer, request.league) as (_, league):
        if request.which == "invite":
            league.invite_link = codes.new_secret()
        else:
            league.view_link = codes.new_secret()
    await review_access(site, league.id)
    return await league_message(site, league, peer.player.id)


async def hand_over(site: Site, peer: Peer, request: requests.HandOver) -> replies.League:
    player = codes.read_id(request.player)
    league = await find_league(site, peer.visitor(), request.league)
    if league.organiser == player:  # A resend, perhaps.
        return await league_message(site, league, peer.player.id)
    async with _organising(site, peer, request.league) as (tx, league):
        if await leagues.membership(tx, league.id, player) != "member":
            raise Refusal("not_found", "A league can be handed only to one of its members.")
        league.organiser = player
    return await league_message(site, league, peer.player.id)


async def end_league(site: Site, peer: Peer, request: requests.EndLeague) -> replies.League:
    async with _organising(site, peer, request.league) as (_, league):
        league.ended_at = league.ended_at or site.now()
    return await league_message(site, league, peer.player.id)
