"""Which of this server's connections follow what: a race, a league, a player.

To reach the followers on every server, publish a notice, and send from its handler.
"""

from collections.abc import Iterable
from weakref import WeakValueDictionary

from soliracer_client.protocol.common import Message

from . import limits
from .peer import Peer, encode
from .presence import Presence


def player_topic(player: str) -> str:
    """Each connection follows its own player's, so whoever is online there is connected."""
    return f"player:{player}"


class Topic:
    """A plain one lasts while somebody follows it."""

    def __init__(self, name: str, presence: Presence | None = None) -> None:
        """With `presence`, every server can learn who is online here."""
        self.name = name
        self.followers: dict[Peer, str | None] = {}
        """Each with the link that let it in, if any."""
        self.connections: dict[str, list[Peer]] = {}
        """The followers, by player."""
        self.presence = presence
        self.handled: tuple[int, ...] = ()
        """The ids of its recent notices that this server is done with."""

    def add_follower(self, peer: Peer, link: str | None = None) -> None:
        if peer not in self.followers:
            self.connections.setdefault(peer.player.id, []).append(peer)
        self.followers[peer] = link
        peer.topics.pop(self.name, None)
        peer.topics[self.name] = self
        self.review_presence(peer.player.id)

    def drop_follower(self, peer: Peer) -> None:
        if peer.topics.pop(self.name, None) is None:
            return
        del self.followers[peer]
        player = peer.player.id
        self.connections[player].remove(peer)
        if not self.connections[player]:
            del self.connections[player]
        self.review_presence(player, self.linger_s())

    def linger_s(self) -> float:
        """How long one whose connection has closed still counts as online."""
        return 0

    def review_presence(self, player: str, linger_s: float = 0) -> None:
        if self.presence:
            online = any(not peer.is_silent for peer in self.connections.get(player, ()))
            self.presence.note(self.name, player, online, linger_s)


class Topics:
    """The plain topics. A race's is its room."""

    def __init__(self, presence: Presence) -> None:
        self._presence = presence
        self._topics: WeakValueDictionary[str, Topic] = WeakValueDictionary()

    def get(self, name: str) -> Topic | None:
        return self._topics.get(name)

    def follow(
        self, peer: Peer, name: str, link: str | None = None, *, with_presence: bool = False
    ) -> Topic:
        """Past its limit, a connection loses the oldest of its topics without presence."""
        topic = self._topics.get(name)
        if topic is None:
            topic = self._topics[name] = Topic(name, self._presence if with_presence else None)
        topic.add_follower(peer, link)
        passing = [
            each for each in peer.topics.values() if type(each) is Topic and not each.presence
        ]
        for oldest in passing[: -limits.TOPICS_PER_CONNECTION]:
            oldest.drop_follower(peer)
        return topic

    def send(self, names: Iterable[str], event: Message) -> None:
        """Once to each connection here that follows any of these."""
        topics = filter(None, map(self._topics.get, names))
        frame = encode(event)
        for peer in {peer: None for topic in topics for peer in topic.followers}:
            peer.send_event(frame)
