"""Keeping an identity."""

from typing import Any

from msgspec import Struct

from ..common import Message


class Passkey(Struct, frozen=True, kw_only=True):
    """It works at the `origin` where it was made. `credential_id` is WebAuthn's, if known."""

    passkey: str
    name: str
    credential_id: str | None
    origin: str
    created_at: int
    used_at: int | None


class Passkeys(Message, kw_only=True):
    """Your passkeys, oldest first."""

    passkeys: list[Passkey]


class PasskeyChallenge(Message, kw_only=True):
    """Bytes in hex, which are good once."""

    challenge: str


class SignedIn(Message, kw_only=True):
    """A new token of the passkey's player, for a `hello` on another connection."""

    player: str
    name: str
    token: str


class OwnData(Message, kw_only=True):
    """A page of one of the `parts`. The fields of its rows follow the server's tables."""

    parts: list[str]
    part: str
    rows: list[dict[str, Any]]
    more: bool
