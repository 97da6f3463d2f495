"""What a client knows of the races that it follows. It outlives any one socket."""

import asyncio
from collections import deque
from dataclasses import dataclass

from msgspec import UNSET
from msgspec.structs import replace

from .errors import ClientError
from .protocol import requests
from .protocol.common import Message, Request
from .protocol.replies import Board, Error, Race, Standings

RaceEvent = Race | Board | Standings

MAX_UNREAD_EVENTS = 256
MAX_SUBSCRIPTIONS = 20
_ENTERS = (
    requests.Create,
    requests.Join,
    requests.Start,
    requests.Rematch,
    requests.Quick,
    requests.Practise,
)


@dataclass
class Followed:
    """`resume` is the request that follows this race again on a new socket."""

    resume: requests.Join | requests.Watch
    race: Race
    board: Board | None = None


class Following:
    """The newest race and board of each followed race, and the events that nobody has read."""

    def __init__(self) -> None:
        self.races: dict[str, Followed] = {}
        self._unread: deque[RaceEvent] = deque()
        self.subscriptions: dict[str, Message] = {}
        """The requests to ask again on a new socket, the oldest first."""
        self._notices: deque[Message] = deque(maxlen=MAX_UNREAD_EVENTS)
        self._changed = asyncio.Event()

    def is_following(self, race: str) -> bool:
        return _key(race) in self.races

    def find(self, race: str) -> Followed:
        if followed := self.races.get(_key(race)):
            return followed
        raise ClientError("not_found", f"This connection does not follow the race {race!r}.")

    def to_resume(self) -> list[Followed]:
        """Less the older finished races, which the server lets go of as it follows the next."""
        races = list(self.races.values())
        finished = [each.race.race for each in races[:-1] if each.race.state == "finished"]
        return [each for each in races if each.race.race not in finished[:-1]]

    def forget(self, race: str) -> None:
        self.races.pop(_key(race), None)
        self.wake()

    def next_unread(self) -> RaceEvent | None:
        return self._unread.popleft() if self._unread else None

    def next_notice(self) -> Message | None:
        return self._notices.popleft() if self._notices else None

    def on_notice(self, event: Message) -> None:
        self._notices.append(replace(event, id=UNSET))
        self.wake()

    async def changed(self) -> None:
        await self._changed.wait()

    def wake(self) -> None:
        self._changed.set()
        self._changed.clear()

    def on_reply(self, request: Message, reply: Message, player: str, capacity: int) -> None:
        if isinstance(reply, Error):
            return
        if isinstance(request, Request) and (subject := request.subscription()):
            self.subscriptions.pop(subject, None)
            self.subscriptions[subject] = request
            if len(self.subscriptions) > MAX_SUBSCRIPTIONS:
                del self.subscriptions[next(iter(self.subscriptions))]
        if isinstance(request, requests.Unspectate):
            self._stop_spectating(request.race, request.player)
        if isinstance(request, (requests.Leave, requests.Unwatch)):
            self._stop_spectating(request.race)
            self.forget(request.race)
        elif isinstance(reply, Race) and isinstance(request, _ENTERS):
            # A host who does not play must not be entered by a reconnection.
            entered = any(row.player == player for row in reply.standings)
            self._follow((requests.Join if entered else requests.Watch)(race=reply.race), reply)
            if isinstance(request, requests.Join):
                self.find(reply.race).board = None  # The server's own follows this reply.
        elif isinstance(reply, Race) and isinstance(request, (requests.Watch, requests.Daily)):
            self._follow(requests.Watch(race=reply.race, link=request.link), reply)
        elif isinstance(reply, Race) and isinstance(request, requests.AwaitRematch):
            self._follow(requests.Watch(race=reply.race), reply)
        if isinstance(reply, (Race, Board)):
            self._note(reply)
        while len(self.races) > capacity:
            finished = (key for key, old in self.races.items() if old.race.state == "finished")
            del self.races[next(finished, next(iter(self.races)))]

    def on_event(self, event: RaceEvent) -> None:
        if not self._note(event):
            return
        if len(self._unread) >= MAX_UNREAD_EVENTS:
            # Each event is a whole snapshot, so the newest of a kind says all that older ones do.
            newest = {(type(old), old.race): old for old in self._unread}
            kept = [old for old in self._unread if newest[type(old), old.race] is old]
            self._unread = deque(kept[-MAX_UNREAD_EVENTS // 2 :])
        self._unread.append(event if event.id is UNSET else replace(event, id=UNSET))

    def _stop_spectating(self, race: str, player: str | None = None) -> None:
        for subject, asked in list(self.subscriptions.items()):
            is_of_race = isinstance(asked, requests.Spectate) and _key(asked.race) == _key(race)
            if is_of_race and (player is None or subject.endswith(f" {player}")):
                del self.subscriptions[subject]

    def _follow(self, resume: requests.Join | requests.Watch, race: Race) -> None:
        followed = self.races.pop(_key(race.race), None) or Followed(resume, race)
        self.races[_key(race.race)] = followed
        if isinstance(followed.resume, requests.Watch):
            followed.resume = resume

    def _note(self, news: RaceEvent) -> bool:
        """Take in `news`, and say whether it is any: a board can be overtaken by a later one."""
        self.wake()
        followed = self.races.get(_key(news.race))
        if followed is None:
            return True
        if isinstance(news, Board):
            if followed.board and _progress(news) < _progress(followed.board):
                return False
            followed.board = news
        elif isinstance(news, Race):
            if followed.race.removed == "voided" and not news.removed and news.state == "running":
                followed.board = None  # The server's own follows, and may be in play again.
            followed.race = news
            if news.removed and isinstance(followed.resume, requests.Join):
                followed.resume = requests.Watch(race=news.race)
        elif followed.race.state != "finished":
            followed.race = replace(
                followed.race,
                hidden=news.hidden,
                player_count=news.player_count,
                standings=news.standings,
                host_online=news.host_online,
            )
        return True


def _key(race: str) -> str:
    return "".join(filter(str.isalnum, race)).upper()


def _progress(board: Board) -> tuple[int, bool]:
    return board.seq, board.status not in ("waiting", "playing")
