"""A PostgreSQL URL as people type it, and a description of it that holds no password.

A general URL parser ends a password at its first `@`, `/`, `?` or `#`, and takes the rest for a
host or a database, which error messages then quote. Here it runs to the last `@`.
"""

import re
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, quote, unquote, urlencode

from .database import CannotOpen

MALFORMED = (
    "The PostgreSQL URL is malformed: write postgresql://USER:PASSWORD@HOST:PORT/NAME, "
    "with any punctuation in the password percent-encoded."
)

# psql reads these itself. The driver would pass them to the server, which refuses them.
_NOT_SUPPORTED = {"channel_binding": ("prefer", "disable"), "gssencmode": ("prefer", "disable")}
_NOT_FOR_SERVER = (
    *_NOT_SUPPORTED,
    "connect_timeout",
    "fallback_application_name",
    "keepalives",
    "load_balance_hosts",
    "sslcompression",
    "sslsni",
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
    connect_timeout_s: int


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
    given = dict(parse_qsl((found["query"] or "?")[1:]))
    if not (timeout := given.get("connect_timeout", "0")).isdecimal():
        raise CannotOpen("The connect_timeout of a PostgreSQL URL is a whole number of seconds.")
    for name, harmless in _NOT_SUPPORTED.items():
        if given.get(name, harmless[0]) not in harmless:
            raise CannotOpen(f"Soliracer cannot honour the {name} of this URL: leave it out.")
    kept = {name: value for name, value in given.items() if not name.startswith(_NOT_FOR_SERVER)}
    query = f"?{urlencode(kept)}" if kept else ""
    return PostgresUrl(
        dsn=f"postgresql://{user}:{password}@{found['place']}{query}",
        description=f"postgresql://{found['place']}",
        connect_timeout_s=int(timeout),
    )
