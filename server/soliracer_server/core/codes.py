"""Race codes, ids and secrets."""

import re
import secrets
from hashlib import sha256

# No vowels, so no words; and none of the characters that look alike, such as 0 and O.
_ALPHABET = "BCDFGHJKMNPQRTVWXZ234679"
_ID = re.compile(r"[a-z0-9-]{1,40}")


def _random_text(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def new_race_code() -> str:
    return _random_text(6)


def new_id() -> str:
    """For a player or a private league."""
    return _random_text(14).lower()


def id_from(key: str) -> str:
    """The same id for the same key, so that a resent request makes nothing twice."""
    return digest(key)[:14]


def new_secret() -> str:
    """A seed, token or link: 128 bits."""
    return secrets.token_hex(16)


def digest(text: str) -> str:
    """How tokens and keys are stored. A token is too random to need a slow hash."""
    return sha256(text.encode()).hexdigest()


def read_id(text: str) -> str:
    """An id as it is stored; empty, and so matching nothing, if it cannot be one."""
    text = text.strip().lower()
    return text if _ID.fullmatch(text) else ""


def read_race_code(text: str) -> str:
    return read_id("".join(text.replace("-", "").split())).upper()


def is_secret(given: str | None, secret: str | None) -> bool:
    if given is None or secret is None:
        return False
    return secrets.compare_digest(given.strip().lower().encode(), secret.encode())
