"""A PostgreSQL URL as people type it, and a description of it that holds no password.

A general URL parser ends a password at its first `@`, `/`, `?` or `#`, and takes the rest for a
host or a database, which error messages then quote. Here it runs to the last `@`.
"""

import re
from dataclasses import dataclass, field
from urllib.parse import quote, unquote

from .database import CannotOpen

MALFORMED = (
    "The PostgreSQL URL is malformed: write postgresql://USER:PASSWORD@HOST:PORT/NAME, "
    "with any punctuation in the password percent-encoded."
)

_HOST = r"(?: \[[\w:.%]+\] | [\w.%-]* ) (?: :[0-9]+ )?"
_URL = re.compile(
    rf"""postgres(?:ql)?://
    (?: (?P<user>[^:/?]*) (?: :(?P<password>.*) )? @ )?
    (?P<place> {_HOST} (?: ,{_HOST} )* (?: /[^?@#=:\s]* )? )
    (?P<query> \?[^?@#\s]* )?""",
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True)
class PostgresUrl:
    dsn: str = field(repr=False)
    description: str


def read_url(text: str) -> PostgresUrl:
    """Raises `CannotOpen`."""
    found = _URL.fullmatch(text.strip())
    # With `?name=` before the last @, nobody can tell a password from a parameter.
    if found is None or re.search(r"\?\w+=", found["password"] or ""):
        raise CannotOpen(MALFORMED)
    user, password = (
        quote(unquote(found[part] or ""), safe="", errors="replace")
        for part in ("user", "password")
    )
    return PostgresUrl(
        dsn=f"postgresql://{user}:{password}@{found['place']}{found['query'] or ''}",
        description=f"postgresql://{found['place']}",
    )
