"""Telling open pages, on every server, that a league has changed."""

from collections.abc import Iterable, Sequence

from soliracer_client.protocol import replies

from ..core.notices import Notice
from ..core.peer import Peer, encode
from ..core.site import Site
from ..core.topics import player_topic
from ..players.hooks import PlayerRenamed
from ..races.store import dailies
from ..races.store.edit import RaceEdit
from . import store as leagues
from .seasons import Seasons

PUBLIC_LIST = "leagues"
# Each who is told asks again, so the more there are, the longer they are given.
SPREAD_MS_EACH = 20
LONGEST_SPREAD_MS = 60_000


class LeagueEdited(Notice, frozen=True):
    """For the league's followers, and for `players`, whose place in it has changed."""

    league: str
    players: Sequence[str] = ()


def league_topic(league: str) -> str:
    return f"league:{league}"


def list_topic(player: str) -> str:
    """One for all of a player's leagues, which may be more than a connection has topics."""
    return f"leagues:{player}"


def followers_of(site: Site, names: Iterable[str]) -> set[Peer]:
    return {peer for topic in map(site.topics.get, names) if topic for peer in topic.followers}


def spread_ms(peers: set[Peer]) -> int:
    return min(len(peers) * SPREAD_MS_EACH, LONGEST_SPREAD_MS)


def _tell(league: str, peers: set[Peer]) -> None:
    """The event holds no more than the id, so it needs no check of who may still hear it."""
    frame = encode(replies.LeagueChanged(league=league, spread_ms=spread_ms(peers)))
    for peer in peers:
        peer.send_event(frame)


async def tell_followers(site: Site, notice: LeagueEdited) -> None:
    topics = [league_topic(notice.league)]
    if site.topics.get(PUBLIC_LIST) and (league := await leagues.get(site.db, notice.league)):
        listing = await leagues.listed_by(site.db, league.id)
        topics += [PUBLIC_LIST] if league.public else map(list_topic, listing)
    named = followers_of(site, map(player_topic, notice.players))
    _tell(notice.league, named)
    _tell(notice.league, followers_of(site, topics) - named)


async def tell_of_rename(site: Site, notice: PlayerRenamed) -> None:
    """A name stands in lists of members, in seasons and in archives."""
    await site.get(Seasons).note_rename(notice.player)
    joined = await leagues.known_to(site.db, notice.player)
    for league in {*joined, *await dailies.leagues_played(site.db, notice.player)}:
        _tell(league, followers_of(site, [league_topic(league)]))


async def note_finished_day(site: Site, edit: RaceEdit) -> None:
    """The season has another day."""
    if edit.race.league and edit.race.day:
        await site.notices.publish(edit.tx, LeagueEdited(edit.race.league))


async def note_void(site: Site, edit: RaceEdit, player: str, voided: bool) -> None:
    if edit.race.league and edit.race.day:
        await site.notices.publish(edit.tx, LeagueEdited(edit.race.league, [player]))
