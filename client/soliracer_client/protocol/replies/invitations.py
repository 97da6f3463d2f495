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


class Uninvited(Event, kw_only=True):
    """An event: your invitation to a race has been taken back."""

    race: str


class Invitations(Message, kw_only=True):
    """The invitations that you could take up now, oldest first."""

    invitations: list[Invited]


class Invitee(Struct, kw_only=True):
    """`playing` says that they are in the middle of a game."""

    player: str
    name: str
    bot: bool
    declined: bool
    playing: bool


class Invitees(Message, kw_only=True):
    """Those who were asked into a lobby, and have not come."""

    race: str
    invitees: list[Invitee]


class Declined(Event, kw_only=True):
    """An event: somebody whom you invited will not come."""

    race: str
    player: str
    name: str
    bot: bool
