"""Who gets which feed, and the chore that keeps the feeds flowing."""

from soliracer_client.protocol import requests
from soliracer_client.protocol.replies import Ok

from ..core.codes import read_id, read_race_code
from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..races.access import find_room, follow
from ..races.live.room import Room
from ..races.store import attempts
from ..workers.turns import in_turns
from . import limits
from .feed import Feed, feed_name, is_still_racing

FLOW_MS = 100


class Feeds:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._feeds: dict[str, Feed] = {}

    def add_follower(self, peer: Peer, room: Room, player: str) -> None:
        name = feed_name(room.code, player)
        own = sum(isinstance(topic, Feed) for topic in peer.topics.values())
        if name not in peer.topics and own >= limits.BOARDS_PER_CONNECTION:
            raise Refusal(
                "full",
                "own_boards_full",
                "A connection watches at most {most} boards: unspectate one.",
                most=own,
            )
        if name not in self._feeds:
            if len(self._feeds) >= limits.BOARDS_PER_SERVER:
                raise Refusal(
                    "full", "boards_full", "Too many boards are being watched on this server."
                )
            # A new feed plays the game again from the deal.
            catching_up = self._site.throttle(limits.MOVES_CAUGHT_UP, "boards opened")
            catching_up.take(peer.player.id, room.leaderboard.attempts[player].seq + 1)
            self._feeds[name] = Feed(room, player)
        feed = self._feeds[name]
        feed.add_follower(peer)
        self._site.chores.wake("live boards", self._site.now() + FLOW_MS)
        if feed.frame:
            peer.send_event(feed.frame)

    async def flow(self) -> int | None:
        site = self._site
        self._feeds = {name: feed for name, feed in self._feeds.items() if feed.followers}
        feeds = list(self._feeds.values())
        async for feed in in_turns(feeds):
            await feed.read(site)
        # After the reading: a board follows its mark in a moment, and this leaves it a turn.
        undealt = {feed.attempt.id: feed for feed in feeds if feed.awaits_deal}
        async for chunk in attempts.with_ids(site.db, list(undealt)):
            for attempt in chunk:
                undealt[attempt.id].is_dealt = attempt.dealt
        await self._send(feeds)
        return site.now() + FLOW_MS if feeds else None

    async def _send(self, feeds: list[Feed]) -> None:
        """One write to a connection, however many boards it watches."""
        outgoing: dict[Peer, list[bytes]] = {}
        async for feed in in_turns(feeds):
            frames = await feed.take_due(self._site.now())
            feed.drop_barred()
            if frames and not feed.attempt.removed:
                feed.frame = frames[-1]
                for peer in feed.followers:
                    if peer in feed.room.followers:
                        outgoing.setdefault(peer, []).extend(frames)
        async for peer, frames in in_turns(outgoing.items()):
            peer.send_events(frames)


def _check_may_spectate(room: Room, who: str, player: str) -> None:
    race = room.race
    if race.show_boards_s is None and race.state != "finished":
        raise Refusal(
            "not_allowed",
            "boards_not_shown",
            "This race shows no boards until it has finished.",
        )
    if is_still_racing(room, who):
        raise Refusal(
            "not_allowed",
            "still_racing",
            "You can watch other boards once your own game has ended.",
        )
    attempt = room.leaderboard.entry(player)
    if attempt is None or (race.state == "finished" and attempt.started_at is None):
        raise Refusal("not_found", "no_board_to_watch", "That player has no board in this race.")


async def spectate(site: Site, peer: Peer, request: requests.Spectate) -> Ok:
    player = read_id(request.player)
    room = await find_room(site, peer.visitor(request.link), request.race)
    _check_may_spectate(room, peer.player.id, player)
    await follow(site, peer, room, request.link or room.followers.get(peer))
    # A join on another connection, or a removal from the league, may have come meanwhile.
    _check_may_spectate(room, peer.player.id, player)
    if peer not in room.followers:
        raise Refusal("not_allowed", "no_longer_a_viewer", "You may no longer see this race.")
    site.get(Feeds).add_follower(peer, room, player)
    return Ok()


async def unspectate(site: Site, peer: Peer, request: requests.Unspectate) -> Ok:
    if feed := peer.topics.get(feed_name(read_race_code(request.race), read_id(request.player))):
        feed.drop_follower(peer)
    return Ok()
