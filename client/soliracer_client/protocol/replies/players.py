"""Identities."""

from msgspec import Struct

from ..common import Event, Message


class Limits(Struct, frozen=True, kw_only=True):
    """What the server allows. Null means that the operator has lifted that limit."""

    frame_bytes: int
    nesting: int
    hello_s: int
    moves_per_request: int
    moves_per_attempt: int
    moves_per_s: int | None
    requests_per_s: int | None
    time_limit_s: int
    countdown_s: int
    closes_in_s: int
    players_per_live_race: int
    players_per_open_race: int
    house_bots_per_race: int
    races_per_player: int | None
    races_per_connection: int
    leagues_per_player: int | None
    members_per_league: int


class Welcome(Message, kw_only=True):
    """Who you are. Keep `token` secret, and send it in `hello` to come back as the same player.

    `public_url` is the address at which others can open the page, if the server knows one.
    `clustered` says that the site has several servers, and prefers `/ws?race=CODE`.
    """

    player: str
    name: str
    bot: bool
    token: str
    now: int
    limits: Limits
    public_url: str | None
    clustered: bool = False


class Pong(Message, kw_only=True):
    """The server's clock."""

    now: int


class Renamed(Event, kw_only=True):
    """An event: your name was changed, on another connection or by a moderator or the operator."""

    player: str
    name: str
    by_moderator: bool


class Person(Struct, frozen=True, kw_only=True):
    player: str
    name: str
    bot: bool


class Blocks(Message, kw_only=True):
    """Those whom you have blocked, oldest first, each with the name that they had then."""

    blocked: list[Person]
