"""Finding the race or league that somebody names, if they may see it."""

from typing import NamedTuple

from .. import limits
from ..live.peer import Peer
from ..live.room import Room
from ..logic.codes import is_secret, read_id, read_race_code
from ..refusal import Refusal
from ..site import Site
from ..store import attempts, leagues, races
from ..store.rows import LeagueRow, RaceRow
from .editing import settle_fully


class Visitor(NamedTuple):
    """Who asks. A GET has no player."""

    address: str
    player: str = ""
    link: str | None = None


def visitor(peer: Peer, link: str | None = None) -> Visitor:
    return Visitor(peer.address, peer.player.id, link)


async def find_room(site: Site, who: Visitor, typed: str) -> Room:
    code = read_race_code(typed)
    race = await races.get(site.db, code)
    try:
        site.wrong_codes.check(who.address)
    except Refusal:
        # A neighbour's guessing must not shut anybody out of their own race, or the daily.
        is_known = race is not None and (race.league is not None or race.host == who.player)
        if not is_known and not await attempts.get(site.db, code, who.player):
            raise
    if race is None:
        site.wrong_codes.spend(who.address)
        raise Refusal("not_found", f"There is no race with the code {typed.strip()[:20]!r}.")
    if race.private and race.league:
        await find_league(site, who, race.league)
    return await open_room(site, race)


async def open_room(site: Site, race: RaceRow) -> Room:
    room = await site.rooms.open(race)
    await settle_fully(site, room)
    return room


async def league_called(site: Site, typed: str) -> LeagueRow:
    league = await leagues.get(site.db, read_id(typed))
    if league is None:
        raise Refusal("not_found", f"There is no league called {typed.strip()[:40]!r}.")
    return league


async def find_league(site: Site, who: Visitor, typed: str) -> LeagueRow:
    """A league whose races, tables and records `who` may read."""
    league = await league_called(site, typed)
    if league.public or is_secret(who.link, league.view_link):
        return league
    membership = await leagues.membership(site.db, league.id, who.player)
    if membership == "member":
        return league
    if membership == "pending":
        raise Refusal("not_allowed", "The organiser of this league has yet to approve you.")
    if who.link:
        raise Refusal("not_allowed", "This is not the league's read-only link, or it was replaced.")
    raise Refusal("not_allowed", "This league is private: you need to be a member, or its link.")


def make_way(peer: Peer, code: str | None = None) -> None:
    """Check that the connection can follow one more race. It lets go of those that are over."""
    if code in peer.rooms:
        return
    # The newest stays, so that its rematch is still heard of.
    for room in [room for room in peer.rooms.values() if room.race.state == "finished"][:-1]:
        room.drop_follower(peer)
    if len(peer.rooms) >= limits.RACES_PER_CONNECTION:
        raise Refusal(
            "full",
            f"A connection follows at most {limits.RACES_PER_CONNECTION} races: unwatch one.",
        )


def follow(peer: Peer, room: Room, link: str | None = None) -> None:
    make_way(peer, room.code)
    room.add_follower(peer, link)
