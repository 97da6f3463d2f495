"""Leagues, as their members and visitors see them."""

from soliracer_client.protocol import replies, requests
from soliracer_engine import rules_for
from soliracer_engine.games import DEFAULT_GAME

from ..core import codes
from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..races.access import follow, open_room
from ..races.store import races
from . import store as leagues
from .access import find_league, league_called, place_in
from .changes import PUBLIC_LIST, league_topic, list_topic
from .dailies import public_leagues, today_in, todays_race
from .messages import league_message, members_message
from .rows import LeagueRow


async def daily(site: Site, peer: Peer, request: requests.Daily) -> replies.Race:
    game = None if request.game is None else rules_for(request.game).game
    if request.league is None:
        league = await _public_league(site, game)
    else:
        league = await find_league(site, peer.visitor(request.link), request.league)
        if game and game != (played := await _todays_game(site, league)):
            raise Refusal(
                "bad_message",
                "league_plays_another_game",
                "That league plays {played}, not {game}.",
                played=played,
                game=game,
            )
    room = await open_room(site, await todays_race(site, league))
    await follow(site, peer, room, request.link)
    return room.race_message(peer.player.id)


async def _todays_game(site: Site, league: LeagueRow) -> str:
    return (await today_in(site.db, league, site.now())).terms.game


async def _public_league(site: Site, game: str | None) -> LeagueRow:
    public = await public_leagues(site.db, site.now(), last_day=True)
    games = {league.id: await _todays_game(site, league) for league in public}
    public = [league for league in public if game in (None, games[league.id])]
    if game and not public:
        raise Refusal(
            "not_found", "no_daily_of_game", "This server has no public daily of {game}.", game=game
        )
    if not public:
        raise Refusal("not_found", "no_public_daily", "This server has no public daily.")
    wanted = game or DEFAULT_GAME
    return min(
        public,
        key=lambda league: (bool(league.ended_at), games[league.id] != wanted, league.id != wanted),
    )


async def get_league(site: Site, peer: Peer, request: requests.GetLeague) -> replies.League:
    league = await league_called(site, request.league)
    membership = await leagues.membership(site.db, league.id, peer.player.id)
    if membership != "pending" and not codes.is_secret(request.link, league.invite_link):
        await find_league(site, peer.visitor(request.link), league.id)
    site.topics.follow(peer, league_topic(league.id))
    # Read again: a change since the first reading has not found this follower.
    return await league_message(site, await league_called(site, league.id), peer.player.id)


async def list_leagues(site: Site, peer: Peer, request: requests.GetLeagues) -> replies.Leagues:
    me = peer.player.id
    for topic in (PUBLIC_LIST, list_topic(me)):
        site.topics.follow(peer, topic)
    found = await public_leagues(site.db, site.now(), last_day=request.last_day)
    found += await leagues.of_player(site.db, me)
    return replies.Leagues(leagues=[await league_message(site, league, me) for league in found])


async def league_place(
    site: Site, peer: Peer, request: requests.GetLeaguePlace
) -> replies.LeaguePlace:
    """A stranger gets one answer whatever they name, so it is no way to try race codes."""
    if (request.league is None) == (request.race is None):
        raise Refusal("bad_message", "league_or_race", "Name either a league or one of its races.")
    race = await races.get(site.db, codes.read_race_code(request.race)) if request.race else None
    named = race.league if race else request.league
    league = await leagues.get(site.db, codes.read_id(named or ""))
    me = peer.player.id
    if league and not league.public and (place := await place_in(site.db, league.id, me)):
        return replies.LeaguePlace(
            league=league.id, name=league.name, place=place, ended=league.ended_at is not None
        )
    raise Refusal("not_found", "no_place_in_league", "You have never had a place in such a league.")


async def members(site: Site, peer: Peer, request: requests.GetMembers) -> replies.Members:
    league = await find_league(site, peer.visitor(), request.league)
    return await members_message(site, league, peer.player.id)
