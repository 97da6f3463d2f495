"""What only a league's organisers may do. They all have the same powers."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from msgspec import UNSET

from soliracer_client.protocol import replies, requests

from ..core import codes
from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..db.database import Transaction
from ..players.speech import may_address
from . import limits, moved_entries
from . import store as leagues
from .access import check_organiser, find_league, league_called
from .consequences import note, rehearse
from .editing import LeagueEdit, editing, editing_in
from .joining import check_room_for_member, leave
from .messages import league_message, members_message
from .rows import MemberRow, clean_league_name


@asynccontextmanager
async def _organising(site: Site, peer: Peer, typed: str) -> AsyncIterator[LeagueEdit]:
    async with editing(site, (await league_called(site, typed)).id) as edit:
        await check_organiser(edit.tx, edit.league.id, peer.player.id)
        yield edit


async def consequences(
    site: Site, peer: Peer, request: requests.GetLeagueConsequences
) -> replies.Consequences:
    me, league = peer.player.id, await find_league(site, peer.visitor(), request.league)
    if request.of != "leave_league":
        await check_organiser(site.db, league.id, me)

    async def act(tx: Transaction) -> None:
        async with editing_in(site, tx, league.id) as edit:
            match request.of:
                case "leave_league":
                    await leave(edit, me)
                case "end_league":
                    _end(edit, site.now())
                case "replace_link":
                    await _replace(edit, request.which or "invite")
                case "set_member":
                    await _set_member(edit, request.player or "", "removed")
                case "move_member":
                    await _move_member(edit, request.player or "", request.to or "")

    return await rehearse(site, me, act)


async def _known(edit: LeagueEdit, typed: str) -> MemberRow:
    member = await leagues.member(edit.tx, edit.league.id, codes.read_id(typed))
    if member is None:
        raise Refusal(
            "not_found", "not_in_league", "That player has not asked to join this league."
        )
    return member


def _check_not_banned(member: MemberRow) -> None:
    if member.banned:
        raise Refusal(
            "not_allowed", "member_banned", "That player has been banned from this server."
        )


def _check_can_organise(member: MemberRow) -> None:
    if member.membership != "member":
        raise Refusal(
            "not_found", "organiser_not_member", "Only one of a league's members can organise it."
        )
    _check_not_banned(member)


async def update_league(site: Site, peer: Peer, request: requests.UpdateLeague) -> replies.League:
    if request.name not in (UNSET, (await league_called(site, request.league)).name):
        await may_address(site, peer.player.id)
    async with _organising(site, peer, request.league) as edit:
        league = edit.league
        if request.approval is False:
            edit.told.update(await leagues.admit_pending(edit.tx, league.id))
        if request.name is not UNSET:
            league.name = clean_league_name(request.name)
        for setting in ("time_limit_s", "approval", "blind", "best_days"):
            if (value := getattr(request, setting)) is not UNSET:
                setattr(league, setting, value)
    return await league_message(site, league, peer.player.id)


async def set_member(site: Site, peer: Peer, request: requests.SetMember) -> replies.Members:
    async with _organising(site, peer, request.league) as edit:
        await _set_member(edit, request.player, request.membership)
    return await members_message(site, edit.league, peer.player.id)


async def _set_member(edit: LeagueEdit, typed: str, membership: str) -> None:
    member = await _known(edit, typed)
    if member.organises:
        raise Refusal(
            "not_allowed",
            "organiser_stays_member",
            "An organiser stays a member until they stop organising.",
        )
    if membership != member.membership:
        await (_admit if membership == "member" else _remove)(edit, member)
        edit.told.add(member.player)


async def _admit(edit: LeagueEdit, member: MemberRow) -> None:
    _check_not_banned(member)
    if member.membership == "removed":
        await check_room_for_member(edit.tx, edit.league)
    await leagues.set_membership(edit.tx, edit.league.id, member.player, "member", member.joined_at)


async def _remove(edit: LeagueEdit, member: MemberRow) -> None:
    was_in = member.membership == "member"
    await leagues.put_out(edit.tx, edit.league.id, member.player, None if was_in else "declined")
    note("member_removed", "They are out of the league until an organiser readmits them.")
    if was_in:
        note("link_known", "They still know the read-only link, until it is replaced.")
        await edit.see_out(member.player)


async def move_member(site: Site, peer: Peer, request: requests.MoveMember) -> replies.Members:
    async with _organising(site, peer, request.league) as edit:
        await _move_member(edit, request.player, request.to)
    return await members_message(site, edit.league, peer.player.id)


def _check_can_move(old: MemberRow, new: MemberRow) -> None:
    if old.player == new.player:
        raise Refusal(
            "bad_message", "move_to_same_player", "A place moves from one player to another."
        )
    if old.membership != "member":
        raise Refusal("not_found", "move_from_non_member", "Only a member has a place to move.")
    if new.membership == "removed":
        raise Refusal(
            "not_allowed",
            "move_to_removed",
            "The new identity is out of the league: readmit it first.",
        )
    if old.bot != new.bot:
        raise Refusal(
            "not_allowed",
            "move_across_divisions",
            "A place cannot move between a person and a bot.",
        )
    _check_not_banned(old)
    _check_not_banned(new)


async def _move_member(edit: LeagueEdit, typed_old: str, typed_new: str) -> None:
    tx, league = edit.tx, edit.league
    old, new = await _known(edit, typed_old), await _known(edit, typed_new)
    if (old.place, new.place) == ("moved", "member"):  # A resend, perhaps.
        return
    _check_can_move(old, new)
    note("place_moved", "The new identity gets the place, the seasons and the streak.")
    note("old_identity_out", "The old one is out of the league. Each day's table keeps its name.")
    since = min(old.joined_at, new.joined_at)
    await leagues.set_membership(tx, league.id, new.player, "member", since)
    await leagues.put_out(tx, league.id, old.player, "moved")
    if old.organises:
        note("heir_organises", "The new identity becomes an organiser.")
        await edit.step_down(old.player, heir=new.player)
    # This locks today's race, so that neither starts it while their entries are compared.
    await edit.see_out(old.player)
    await moved_entries.move(tx, league.id, old.player, new.player)
    league.moves += 1
    edit.told.add(new.player)


async def replace_link(site: Site, peer: Peer, request: requests.ReplaceLink) -> replies.League:
    async with _organising(site, peer, request.league) as edit:
        await _replace(edit, request.which)
    return await league_message(site, edit.league, peer.player.id)


async def _replace(edit: LeagueEdit, which: str) -> None:
    if which == "invite":
        edit.league.invite_link = codes.new_secret()
        note("invitation_stops", "The old link stops at once. Members and requests to join stay.")
    else:
        edit.league.view_link = codes.new_secret()
        note("link_stops", "The old link stops at once, and so do stream overlays that use it.")
        note("calendars_stop", "Every calendar subscription stops: members must subscribe again.")
        await edit.review_races()


async def hand_over(site: Site, peer: Peer, request: requests.HandOver) -> replies.League:
    me, player = peer.player.id, codes.read_id(request.player)
    league = await find_league(site, peer.visitor(), request.league)
    organisers = await leagues.organisers(site.db, league.id)
    if player in organisers and (me == player or me not in organisers):  # A resend, perhaps.
        return await league_message(site, league, me)
    async with _organising(site, peer, league.id) as edit:
        _check_can_organise(await _known(edit, player))
        await edit.step_down(me, heir=player)
    return await league_message(site, edit.league, me)


async def set_organiser(site: Site, peer: Peer, request: requests.SetOrganiser) -> replies.League:
    async with _organising(site, peer, request.league) as edit:
        member = await _known(edit, request.player)
        count = len(await leagues.organisers(edit.tx, edit.league.id))
        if request.organiser and not member.organises:
            _check_can_organise(member)
            if count >= limits.ORGANISERS_PER_LEAGUE:
                raise Refusal(
                    "full",
                    "too_many_organisers",
                    "A league has at most {most} organisers.",
                    most=count,
                )
            await edit.appoint(member.player)
        elif member.organises and not request.organiser:
            if count == 1:
                raise Refusal(
                    "not_allowed",
                    "last_organiser",
                    "A league needs an organiser: first make another.",
                )
            await edit.step_down(member.player)
    return await league_message(site, edit.league, peer.player.id)


async def end_league(site: Site, peer: Peer, request: requests.EndLeague) -> replies.League:
    async with _organising(site, peer, request.league) as edit:
        _end(edit, site.now())
    return await league_message(site, edit.league, peer.player.id)


def _end(edit: LeagueEdit, now: int) -> None:
    if edit.league.ended_at is None:
        edit.league.ended_at = now
        note("league_ends", "No more dailies open, and nobody can join. This cannot be undone.")
        note("archive_stays", "A daily under way runs to its close, and the archive stays.")
