"""Asking a player, or a standing bot, into a lobby."""

from typing import Annotated

from msgspec import Meta

from .. import replies
from ..common import Request


class Stand(Request[replies.Ok], kw_only=True):
    """As a bot, be listed for `games` while this connection lasts: all by default, none if []."""

    games: Annotated[list[str], Meta(max_length=50)] | None = None

    def subscription(self) -> str:
        return "stand"


class GetBots(Request[replies.Bots], kw_only=True):
    """The bots that are connected and take invitations, to `game` or to any."""

    game: str | None = None


class Invite(Request[replies.Ok], kw_only=True):
    """As host of a live lobby, send `invited` to a player who is connected."""

    race: str
    player: str


class Uninvite(Request[replies.Ok], kw_only=True):
    """As host, take an invitation back. Its player gets `uninvited`."""

    race: str
    player: str


class GetInvitees(Request[replies.Invitees], kw_only=True):
    """As host, see who was asked into a lobby and has not come."""

    race: str


class GetInvitations(Request[replies.Invitations], kw_only=True):
    """The invitations that wait for you. Ask after you connect."""


class Decline(Request[replies.Ok], kw_only=True):
    """Turn an invitation down. Whoever sent it gets `declined`."""

    race: str
