"""Asking a player, or a standing bot, into a lobby."""

from msgspec import Struct

from ..common import Event, Message


class StandingBot(Struct, kw_only=True):
    player: str
    name: str
    games: list[str]


class Bots(Message, kw_only=True):
    """The bots that take invitations, by name."""

    bots: list[StandingBot]


class Invited(Event, kw_only=True):
    """An event: the player `by`, called `name`, asks you into a lobby. `join` or `decline` it.

    `bot` says whether they are a bot, and `rated` whether the race is rated.
    """

    race: str
    by: str
    name: str
    bot: bool
    game: str
    rated: bool


class Declined(Event, kw_only=True):
    """An event: somebody whom you invited will not come."""

    race: str
    player: str
    name: str
    bot: bool
