"""The client: one method for each common action, and `request` for the rest."""

from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from typing import cast

from soliracer_engine import Record
from soliracer_engine.ranking import Tiebreak

from .address import parse_address
from .connection import Connection
from .errors import ClientError
from .protocol import replies
from .protocol import requests as ask
from .protocol.common import PROTOCOL_VERSION, Level, Message, Mode, Reply, Request
from .protocol.replies import Board, Race, Standings
from .records import fetch_record

PATIENCE_S = 120


@asynccontextmanager
async def connect(
    url: str,
    *,
    name: str | None = None,
    token: str | None = None,
    bot: bool = False,
    patience_s: float = PATIENCE_S,
) -> AsyncIterator["Client"]:
    """Connect as a new player called `name`, or as the player who was given `token`.

    `url` is `ws://…/ws`, the page's address, a link to a race, or `host:port`. A server that is
    not there is an error at once. Later outages are ridden out for `patience_s` seconds each.
    """
    hello = ask.Hello(protocol=PROTOCOL_VERSION, name=name, token=token, bot=bot)
    connection = Connection(parse_address(url), hello, patience_s)
    await connection.open()
    try:
        yield Client(connection)
    finally:
        await connection.close()


class Client:
    """One player on one server. Get one from `connect`. Every method can raise `ClientError`.

    Wherever a race is asked for, give its code or a `Race`.
    """

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._following = connection.following

    @property
    def welcome(self) -> replies.Welcome:
        """Your `player` id, `name` and `token`, and the server's `limits`."""
        return self._connection.welcome

    async def create(
        self,
        game: str | None = None,
        *,
        options: Mapping[str, object] | None = None,
        seed: str | None = None,
        mode: Mode = "live",
        time_limit_s: int | None = None,
        countdown_s: int | None = None,
        closes_in_s: int | None = None,
        tiebreak: Tiebreak = "time",
        winnable: bool = False,
        grade: Level | None = None,
        listed: bool = False,
        play: bool = True,
        rated: bool = False,
        show_boards_s: int | None = None,
        relaxed: bool = False,
    ) -> Race:
        """Create a race and host it. Unless `play` is false, you have joined it."""
        return await self.request(
            ask.Create(
                game=game,
                options=None if options is None else dict(options),
                seed=seed,
                mode=mode,
                time_limit_s=time_limit_s,
                countdown_s=countdown_s,
                closes_in_s=closes_in_s,
                tiebreak=tiebreak,
                winnable=winnable,
                grade=grade,
                listed=listed,
                play=play,
                rated=rated,
                show_boards_s=show_boards_s,
                relaxed=relaxed,
            )
        )

    async def quick(self, game: str | None = None) -> Race:
        """Wait for a rated race against whoever is there, or house bots. It starts by itself."""
        return await self.request(ask.Quick(game=game))

    async def join(self, race: Race | str) -> Race:
        """Enter a race and follow it. Joining again is harmless."""
        return await self.request(ask.Join(race=_code(race)))

    async def watch(self, race: Race | str, *, link: str | None = None) -> Race:
        """Follow a race as a spectator. `link` is a private league's read-only key."""
        return await self.request(ask.Watch(race=_code(race), link=link))

    async def ready(self, race: Race | str, ready: bool = True) -> Race:
        """Tell the lobby that you are ready, or that you no longer are."""
        return await self.request(ask.Ready(race=_code(race), ready=ready))

    async def start(self, race: Race | str) -> Race:
        """Start a live race that you host or whose host is away, or your attempt in an open one."""
        return await self.request(ask.Start(race=_code(race)))

    async def leave(self, race: Race | str) -> Race:
        """Leave a race and stop following it. After your start, this is resigning."""
        return await self.request(ask.Leave(race=_code(race)))

    async def move(self, board: Board, move: str, *more: str) -> Board:
        """Play moves that were chosen on `board`, all or none."""
        return await self.request(ask.Move(race=board.race, seq=board.seq, moves=[move, *more]))

    async def resign(self, race: Race | str) -> Board:
        """End your attempt. The score stands."""
        return await self.request(ask.Resign(race=_code(race)))

    async def rematch(self, race: Race | str) -> Race:
        """Join the rematch of a finished race. The first player to ask hosts it."""
        return await self.request(ask.Rematch(race=_code(race)))

    async def daily(
        self, game: str | None = None, *, league: str | None = None, link: str | None = None
    ) -> Race:
        """Follow today's daily of a game or a league. `start` enters it."""
        return await self.request(ask.Daily(game=game, league=league, link=link))

    async def record(self, race: Race | str, *, link: str | None = None) -> Record:
        """The whole record of a finished race. `link` is for outsiders to a private league."""
        if link is None:
            link = await self._link_for(race)
        return await fetch_record(self._connection.address, _code(race), link)

    async def _link_for(self, race: Race | str) -> str | None:
        """HTTP knows no players, so a member shows the league's read-only key instead."""
        if isinstance(race, str):
            following = self._following.is_following(race)
            race = await (self.race(race) if following else self.watch(race))
            if not following:
                await self.request(ask.Unwatch(race=race.race))
        if race.league is None:
            return None
        return (await self.request(ask.GetLeague(league=race.league))).view_link

    async def board(
        self, race: Race | str, until: Callable[[Board], object] = lambda _: True
    ) -> Board:
        """Your newest board, once your attempt has begun and `until(board)` is true."""

        def look() -> Board | None:
            followed = self._following.find(_code(race))
            if followed.board and followed.board.status != "waiting":
                return followed.board if until(followed.board) else None
            _check_board_can_come(followed.race, self.welcome.player)
            return None

        return await self._connection.until(look)

    async def race(
        self, race: Race | str, until: Callable[[Race], object] = lambda _: True
    ) -> Race:
        """A followed race with its newest standings, once `until(race)` is true."""

        def look() -> Race | None:
            newest = self._following.find(_code(race)).race
            return newest if until(newest) else None

        return await self._connection.until(look)

    async def events(self) -> AsyncIterator[Race | Board | Standings]:
        """The unread events of the races that you follow, oldest first, and then each new one.

        A reader who falls far behind gets only the newest event of each kind and race.
        """
        while True:
            yield await self._connection.until(self._following.next_unread)

    async def notices(self) -> AsyncIterator[Message]:
        """The unread events of all other kinds, such as `renamed`, and then each new one."""
        while True:
            yield await self._connection.until(self._following.next_notice)

    async def request(self, request: Request[Reply]) -> Reply:
        """Send any of `soliracer_client.requests`, and return its reply."""
        return cast(Reply, await self._connection.request(request))


def _code(race: Race | str) -> str:
    return race if isinstance(race, str) else race.race


def _check_board_can_come(race: Race, player: str) -> None:
    if race.removed:
        raise ClientError("not_allowed", f"You are out of the race {race.race}: {race.removed}.")
    started = any(row.player == player and row.status != "waiting" for row in race.standings)
    if race.state == "finished" and not started:
        raise ClientError("not_running", f"The race {race.race} ended before you began.")
