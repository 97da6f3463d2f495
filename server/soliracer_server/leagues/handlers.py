"""Leagues, as their members and visitors use them."""

from msgspec.structs import asdict

from soliracer_client.protocol import replies, requests
from soliracer_engine import rules_for
from soliracer_engine.games import DEFAULT_GAME

from ..core import codes, limits
from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..db.database import Transaction
from ..deals.stock import DealStock
from ..players import store as players
from ..races.access import follow, open_room
from ..races.editing import editing
from ..races.lifecycle import make_terms
from . import calendar
from . import store as leagues
from .access import find_league, league_called
from .changes import LeagueEdited, league_topic
from .dailies import todays_race
from .hooks import member_out
from .rows import LeagueRow, clean_league_name


async def league_message(site: Site, league: LeagueRow, player: str) -> replies.League:
    today = calendar.day_at(site.now(), league.time_zone)
    membership = await leagues.membership(site.db, league.id, player)
    days = await leagues.days(site.db, league.id, player)
    streak, best_streak = calendar.streaks(days, today, gaps_break=not league.public)
    return replies.League(
        league=league.id,
        name=league.name,
        game=league.game,
        options=league.options,
        time_limit_s=league.time_limit_s,
        tiebreak=league.tiebreak,
        time_zone=league.time_zone,
        public=league.public,
        approval=league.approval,
        blind=league.blind,
        best_days=league.best_days,
        organiser=league.organiser,
        ended=league.ended_at is not None,
        today=today.isoformat(),
        next_day_at=calendar.day_end(today, league.time_zone),
        membership=membership,
        invite_link=league.invite_link if league.organiser == player else None,
        view_link=league.view_link if membership == "member" else None,
        streak=streak,
        best_streak=best_streak,
    )


async def members_message(site: Site, league: LeagueRow, player: str) -> replies.Members:
    return replies.Members(
        league=league.id,
        members=[
            replies.Member(**asdict(member))
            for member in await leagues.members(site.db, league.id)
            if member.membership == "member" or league.organiser == player
        ],
    )


async def review_access(site: Site, league: str, departed: str | None = None) -> None:
    """Have every server check who may still follow today's race. `departed` resigns from it."""
    for code in await leagues.unfinished_in(site.db, league):
        async with editing(site, code) as edit:
            edit.touch()
            if departed:
                await edit.resign(departed)


async def check_room_for_member(tx: Transaction, league: LeagueRow) -> None:
    if await leagues.count_members(tx, league.id) >= limits.MEMBERS_PER_LEAGUE:
        raise Refusal(
            "full", f"This league is full: it takes {limits.MEMBERS_PER_LEAGUE:,} members."
        )


async def _check_can_have_another(site: Site, tx: Transaction, player: str) -> None:
    most = site.limits.leagues_per_player
    active = [league for league in await leagues.of_player(tx, player) if league.ended_at is None]
    if most is not None and len(active) >= most:
        raise Refusal("full", f"You are already in {most} leagues: leave or end one.")


async def daily(site: Site, peer: Peer, request: requests.Daily) -> replies.Race:
    game = None if request.game is None else rules_for(request.game).game
    if request.league is None:
        league = await _public_league(site, game)
    else:
        league = await find_league(site, peer.visitor(request.link), request.league)
        if game not in (None, league.game):
            raise Refusal("bad_message", f"That league plays {league.game}, not {game}.")
    room = await open_room(site, await todays_race(site, league))
    await follow(site, peer, room, request.link)
    return room.race_message(peer.player.id)


async def _public_league(site: Site, game: str | None) -> LeagueRow:
    public = [league for league in await leagues.public(site.db) if game in (None, league.game)]
    if not public:
        raise Refusal(
            "not_found", f"This server has no public daily{f' of {game}' if game else ''}."
        )
    wanted = game or DEFAULT_GAME
    return min(public, key=lambda league: (league.game != wanted, league.id != wanted))


async def create_league(site: Site, peer: Peer, request: requests.CreateLeague) -> replies.League:
    me, now = peer.player.id, site.now()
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
            await leagues.add(tx, league)
            await leagues.set_membership(tx, league.id, me, "member", now)
    site.get(DealStock).want(league.rules)
    return await league_message(site, league, me)


async def get_league(site: Site, peer: Peer, request: requests.GetLeague) -> replies.League:
    league = await league_called(site, request.league)
    membership = await leagues.membership(site.db, league.id, peer.player.id)
    if membership != "pending" and not codes.is_secret(request.link, league.invite_link):
        await find_league(site, peer.visitor(request.link), league.id)
    site.topics.follow(peer, league_topic(league.id))
    return await league_message(site, league, peer.player.id)


async def list_leagues(site: Site, peer: Peer, request: requests.GetLeagues) -> replies.Leagues:
    me = peer.player.id
    found = [*await leagues.public(site.db), *await leagues.of_player(site.db, me)]
    return replies.Leagues(leagues=[await league_message(site, league, me) for league in found])


async def join_league(site: Site, peer: Peer, request: requests.JoinLeague) -> replies.League:
    me, league = peer.player.id, await league_called(site, request.league)
    async with site.db.transaction() as tx:
        league = await leagues.get(tx, league.id, lock=True) or league
        membership = await leagues.membership(tx, league.id, me)
        if membership == "removed":
            raise Refusal("not_allowed", "The organiser has removed you from this league.")
        if membership is None and not league.public:
            if not codes.is_secret(request.link, league.invite_link):
                raise Refusal(
                    "not_allowed", "This is not the league's invitation link, or it was replaced."
                )
            if league.ended_at is not None:
                raise Refusal("not_allowed", "This league has ended.")
            await check_room_for_member(tx, league)
            await _check_can_have_another(site, tx, me)
            membership = "pending" if league.approval else "member"
            await leagues.set_membership(tx, league.id, me, membership, site.now())
            await site.notices.publish(tx, LeagueEdited(league.id, [me]))
    return await league_message(site, league, me)


async def leave_league(site: Site, peer: Peer, request: requests.LeaveLeague) -> replies.Ok:
    me, league = peer.player.id, await league_called(site, request.league)
    if not await leagues.membership(site.db, league.id, me):
        return replies.Ok()
    async with site.db.transaction() as tx:
        league = await leagues.get(tx, league.id, lock=True) or league
        if league.organiser == me and league.ended_at is None:
            raise Refusal("not_allowed", "Hand the league over, or end it, before you leave.")
        if await leagues.membership(tx, league.id, me) == "member":
            await site.run(member_out, tx, league.id, me)
        await leagues.drop_member(tx, league.id, me)
        await site.notices.publish(tx, LeagueEdited(league.id, [me]))
    await review_access(site, league.id, departed=me)
    return replies.Ok()


async def members(site: Site, peer: Peer, request: requests.GetMembers) -> replies.Members:
    league = await find_league(site, peer.visitor(), request.league)
    return await members_message(site, league, peer.player.id)
