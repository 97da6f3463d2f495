"""Keeping an identity."""

from typing import Annotated

from msgspec import Meta

from .. import replies
from ..common import Count, Request


class ReplaceToken(Request[replies.Welcome], kw_only=True):
    """Sign out everywhere else: every other token stops working, and its connections close.

    Draw the new `token` yourself and save it first, so that a lost reply cannot lock you out.
    """

    token: Annotated[str, Meta(pattern="^[0-9a-f]{32}$", max_length=32)] | None = None


class GetPasskeys(Request[replies.Passkeys], kw_only=True):
    """List your passkeys."""


class GetPasskeyChallenge(Request[replies.PasskeyChallenge], kw_only=True):
    """Get something to sign, for your next `add_passkey` or `sign_in`."""


class AddPasskey(Request[replies.Passkeys], kw_only=True):
    """Add a passkey. `credential` is WebAuthn's RegistrationResponseJSON, as text."""

    credential: str
    name: str | None = None


class RenamePasskey(Request[replies.Passkeys], kw_only=True):
    """Give one of your passkeys a name by which you will know it."""

    passkey: str
    name: str


class RemovePasskey(Request[replies.Passkeys], kw_only=True):
    """Remove one of your passkeys."""

    passkey: str


class SignIn(Request[replies.SignedIn], kw_only=True):
    """Get a token by a passkey. `credential` is WebAuthn's AuthenticationResponseJSON, as text."""

    credential: str


class GetOwnData(Request[replies.OwnData], kw_only=True):
    """Read a page of one part of what is stored about you."""

    part: str = "players"
    offset: Count = 0


class EraseMe(Request[replies.Ok], kw_only=True):
    """Erase yourself for good. `player` is your own id, as a confirmation."""

    player: str
