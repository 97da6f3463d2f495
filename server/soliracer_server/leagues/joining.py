"""Founding, joining and leaving a private league."""

from msgspec.structs import asdict

from soliracer_client.protocol import replies, requests

from ..core import codes, limits
from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..db.database import Transaction
from ..deals.stock import DealStock
from ..players import store as players
from ..players.speech import may_address
from ..races.lifecycle import make_terms
from . import calendar
from . import store as leagues
from .access import check_not_ended, league_called, not_in
from .changes import LeagueEdited
from .consequences import note
from .editing import LeagueEdit, editing
from .limits import NEW_LEAGUES_PER_ADDRESS
from .messages import league_message
from .rows import LeagueRow, clean_league_name


async def check_room_for_member(tx: Transaction, league: LeagueRow) -> None:
    if await leagues.count_members(tx, league.id) >= limits.MEMBERS_PER_LEAGUE:
        raise Refusal(
            "full",
            "league_full",
            "This league is full: it takes {most:,} members.",
            most=limits.MEMBERS_PER_LEAGUE,
        )


async def _check_can_have_another(site: Site, tx: Transaction, player: str) -> None:
    most = site.limits.leagues_per_player
    active = [league for league in await leagues.of_player(tx, player) if league.ended_at is None]
    if most is not None and len(active) >= most:
        raise Refusal(
            "full",
            "too_many_leagues",
            "You are already in {most} leagues: leave or end one.",
            most=most,
        )


async def create_league(site: Site, peer: Peer, request: requests.CreateLeague) -> replies.League:
    me, now = peer.player.id, site.now()
    await may_address(site, me)
    terms = make_terms(
        request.game, request.options, request.time_limit_s, request.tiebreak, request.blind
    )
    league = LeagueRow(
        **asdict(terms),
        id=codes.new_id(),
        name=clean_league_name(request.name),
        time_zone=calendar.zone_name(request.time_zone),
        public=False,
        approval=request.approval,
        best_days=request.best_days,
        organiser=me,
        invite_link=codes.new_secret(),
        view_link=codes.new_secret(),
        creator=me,
        create_key=request.key and codes.digest(request.key),
        created_at=now,
    )
    async with site.db.transaction() as tx:
        await players.lock(tx, me)
        if before := await leagues.with_key(tx, me, league.create_key):
            league = before
        else:
            await _check_can_have_another(site, tx, me)
            site.throttle(NEW_LEAGUES_PER_ADDRESS, "new leagues from your address").take(
                peer.address
            )
            await leagues.add(tx, league)
            await leagues.set_membership(tx, league.id, me, "member", now)
            await leagues.set_organises(tx, league.id, me, True)
            await site.notices.publish(tx, LeagueEdited(league.id, [me]))
    site.get(DealStock).want(league.rules, me, scheduled=True)
    return await league_message(site, league, me)


async def join_league(site: Site, peer: Peer, request: requests.JoinLeague) -> replies.League:
    me = peer.player.id
    async with editing(site, (await league_called(site, request.league)).id) as edit:
        tx, league = edit.tx, edit.league
        member = await leagues.member(tx, league.id, me)
        if member and member.membership == "removed":
            raise not_in(member.place)
        if member is None and not league.public:
            await _check_takes_joiners(tx, league, request.link)
            await _check_can_have_another(site, tx, me)
            await leagues.set_membership(
                tx, league.id, me, "pending" if league.approval else "member", site.now()
            )
            edit.told.update([me], await leagues.organisers(tx, league.id))
    return await league_message(site, league, me)


async def _check_takes_joiners(tx: Transaction, league: LeagueRow, link: str) -> None:
    if codes.is_secret(link, league.view_link):
        raise Refusal(
            "not_allowed",
            "league_link_read_only",
            "This is the read-only link: joining takes the invitation link.",
        )
    if not codes.is_secret(link, league.invite_link):
        raise Refusal(
            "not_allowed",
            "league_invitation_wrong",
            "This is not the league's invitation link, or it was replaced.",
        )
    check_not_ended(league)
    organiser = await leagues.member(tx, league.id, league.organiser or "")
    if organiser and organiser.banned:
        raise Refusal(
            "not_allowed",
            "league_has_no_organiser",
            "This league has no organiser at present, so nobody can join.",
        )
    await check_room_for_member(tx, league)


async def leave_league(site: Site, peer: Peer, request: requests.LeaveLeague) -> replies.Ok:
    league = await league_called(site, request.league)
    if await leagues.membership(site.db, league.id, peer.player.id):
        async with editing(site, league.id) as edit:
            await leave(edit, peer.player.id)
    return replies.Ok()


async def leave(edit: LeagueEdit, player: str) -> None:
    tx, league = edit.tx, edit.league
    if league.ended_at is None and await leagues.organisers(tx, league.id) == [player]:
        raise Refusal(
            "not_allowed",
            "organiser_cannot_leave",
            "Hand the league over, or end it, before you leave.",
        )
    before = await leagues.membership(tx, league.id, player)
    # A removal is remembered, or leaving would be a way back in.
    if before in (None, "removed"):
        return
    await leagues.forget_member(tx, league.id, player)
    edit.told.add(player)
    if league.ended_at is not None:
        note("no_way_back", "This league has ended, so you cannot join it again.")
    elif league.approval:
        note(
            "way_back_by_approval",
            "You will need the invitation link and an organiser's approval to come back.",
        )
    else:
        note("way_back", "You will need the invitation link to come back.")
    if before == "member":
        note("tables_close", "Your results stay, but the tables and replays close to you.")
        await edit.see_out(player)
