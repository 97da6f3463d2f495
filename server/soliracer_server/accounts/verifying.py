"""Checking what an authenticator has signed. Call these in a thread.

`webauthn` is imported at its first use, since it would slow the start of every command.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated
from urllib.parse import urlsplit

import msgspec

from ..core import codes
from ..core.refusal import Refusal
from .store import PasskeyRow

LONGEST_ORIGIN = 300


class _Credential(msgspec.Struct):
    # In base64url, and WebAuthn allows 1,023 bytes.
    id: Annotated[str, msgspec.Meta(pattern=r"^[A-Za-z0-9_-]+\Z", max_length=1364)]


@contextmanager
def _refusing_bad_input() -> Iterator[None]:
    try:
        yield
    except (Refusal, ImportError):
        raise
    # On malformed input the library raises far more than its own exceptions.
    except Exception as error:
        cause = ascii(str(error)[:120]).strip("'\".")
        raise Refusal(
            "bad_message",
            "invalid_passkey_answer",
            "The passkey's answer is not valid: {cause}.",
            cause=cause,
        ) from None


def credential_id(credential: str) -> str:
    with _refusing_bad_input():
        return msgspec.json.decode(credential, type=_Credential).id


def passkey_id(credential: str) -> str:
    return codes.digest(credential_id(credential))[:32]


def _host(origin: str) -> str:
    url = urlsplit(origin)
    host = url.hostname or ""
    is_secure = url.scheme == "https" or host == "localhost" or host.endswith(".localhost")
    if not (is_secure and origin.isprintable() and len(origin) <= LONGEST_ORIGIN):
        raise Refusal(
            "bad_message",
            "passkey_needs_https",
            "A passkey needs an https address, or localhost.",
        )
    return host


def new_passkey(credential: str, challenge: str, player: str, name: str, now: int) -> PasskeyRow:
    """Its owner may make it at any of the site's addresses, which every later use must match."""
    from webauthn import helpers, verify_registration_response

    with _refusing_bad_input():
        parsed = helpers.parse_registration_credential_json(credential)
        origin = helpers.parse_client_data_json(parsed.response.client_data_json).origin
        verified = verify_registration_response(
            credential=parsed,
            expected_challenge=bytes.fromhex(challenge),
            expected_rp_id=_host(origin),
            expected_origin=origin,
        )
    return PasskeyRow(
        id=passkey_id(credential),
        player=player,
        origin=origin,
        public_key=verified.credential_public_key.hex(),
        name=name,
        credential_id=credential_id(credential),
        created_at=now,
    )


def check_signature(credential: str, challenge: str, passkey: PasskeyRow) -> None:
    from webauthn import verify_authentication_response

    with _refusing_bad_input():
        verify_authentication_response(
            credential=credential,
            expected_challenge=bytes.fromhex(challenge),
            expected_rp_id=_host(passkey.origin),
            expected_origin=passkey.origin,
            credential_public_key=bytes.fromhex(passkey.public_key),
            # Each device counts for itself with a synced passkey. The challenge stops a replay.
            credential_current_sign_count=0,
        )
