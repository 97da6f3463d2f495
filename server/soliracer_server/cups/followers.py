"""Sending a cup to its entrants and its followers, on every server."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from soliracer_client.protocol.replies import CupsChanged

from ..core.notices import Notice
from ..core.peer import Peer, encode
from ..core.site import Site
from ..core.topics import Topic, player_topic
from ..leagues import store as leagues
from ..leagues.access import outsiders
from ..leagues.changes import LeagueEdited, followers_of, spread_ms
from ..players.hooks import PlayerRenamed
from ..workers.turns import in_turns
from . import store as cups
from .rows import CupRow
from .tables import Snapshot, Snapshots

LISTED = "cups"
GATHER_MS = 1000


class CupEdited(Notice, frozen=True):
    """Unless it is `urgent`, only the entries of `players` have changed: the rest can wait."""

    cup: str
    players: Sequence[str]
    urgent: bool
    shows_in_lists: bool
    was_listed: bool


def cup_topic(cup: str) -> str:
    """Followed by each connection that has asked for the cup, for as long as it may see it."""
    return f"cup:{cup}"


def list_topic(whose: str) -> str:
    """For the list of a league's cups, or of a player's."""
    return f"cups:{whose}"


class _Followed(NamedTuple):
    cup: str
    league: str | None


class Followers:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._followed: WeakKeyDictionary[Topic, _Followed] = WeakKeyDictionary()
        self._outdated: set[str] = set()
        self._outdated_lists: set[str] = set()

    async def follow(self, peer: Peer, cup: CupRow, link: str | None = None) -> None:
        topic = self._site.topics.follow(peer, cup_topic(cup.id), link)
        self._followed[topic] = _Followed(cup.id, cup.league)
        # A removal since `find_cup` has not found this follower.
        if await self._outsiders(cup.league, {peer: link}):
            topic.drop_follower(peer)

    async def note_edit(self, notice: CupEdited) -> None:
        if notice.shows_in_lists:
            lists = await self._lists_with(notice)
            self._outdated_lists.update(lists)
        if notice.urgent:
            await self._send(notice.cup, notice.players, to_entrants=True)
        elif self._site.topics.get(cup_topic(notice.cup)):
            self._outdated.add(notice.cup)
        self._send_soon()

    def _send_soon(self) -> None:
        """Not at once, or a thousand who join would each be sent a thousand tables."""
        self._site.chores.wake("cup tables", self._site.now() + GATHER_MS)

    async def _lists_with(self, notice: CupEdited) -> list[str]:
        db = self._site.db
        cup = await cups.get(db, notice.cup)
        assert cup is not None
        if cup.listed or notice.was_listed:
            return [LISTED]
        if cup.league:
            return [*map(list_topic, [cup.league, *await leagues.listed_by(db, cup.league)])]
        entrants = await cups.entrant_ids(db, cup.id)
        return [*map(list_topic, [cup.creator, *notice.players, *entrants])]

    async def note_rename(self, notice: PlayerRenamed) -> None:
        stale = await self._site.get(Snapshots).forget(notice.player)
        self._outdated.update(stale)
        self._send_soon()

    async def note_league_edit(self, notice: LeagueEdited) -> None:
        for topic, followed in list(self._followed.items()):
            if followed.league == notice.league:
                for peer in await self._outsiders(notice.league, dict(topic.followers)):
                    topic.drop_follower(peer)

    async def send_outdated(self) -> None:
        peers, self._outdated_lists = followers_of(self._site, self._outdated_lists), set()
        frame = encode(CupsChanged(spread_ms=spread_ms(peers)))
        async for peer in in_turns(peers):
            peer.send_event(frame)
        outdated, self._outdated = self._outdated, set()
        try:
            for cup in outdated:
                await self._send(cup, (), to_entrants=False)
        except BaseException:
            self._outdated |= outdated
            raise

    async def _send(self, cup_id: str, also: Iterable[str], *, to_entrants: bool) -> None:
        site = self._site
        cup = await cups.get(site.db, cup_id)
        assert cup is not None
        snapshot = await site.get(Snapshots).of(cup)
        players = [*also, *_entered(snapshot)] if to_entrants else []
        async for peer in in_turns(await self._peers(cup, players), keep_up=True):
            peer.send_event(encode(snapshot.message(peer.player.id)))

    async def audience(self, cup: CupRow) -> list[Peer]:
        """The connections here of its followers and its entrants."""
        return await self._peers(cup, _entered(await self._site.get(Snapshots).of(cup)))

    async def _peers(self, cup: CupRow, players: list[str]) -> list[Peer]:
        site = self._site
        links: dict[Peer, str | None] = {}
        for name in [*map(player_topic, players), cup_topic(cup.id)]:
            if topic := site.topics.get(name):
                links |= topic.followers
        for peer in await self._outsiders(cup.league, links):
            del links[peer]
        return list(links)

    async def _outsiders(self, league: str | None, links: dict[Peer, str | None]) -> list[Peer]:
        return await outsiders(self._site, league, links) if league and links else []


def _entered(snapshot: Snapshot) -> list[str]:
    return [row.player for row in snapshot.standings if not row.left]
