"""A PostgreSQL URL as people type it, and a description of it that holds no password.

A general URL parser ends a password at its first `@`, `/`, `?` or `#`, and takes the rest for a
host or a database, which error messages then quote. Here it runs to the last `@`.
"""

import os
import re
import ssl
from dataclasses import dataclass, field
from itertools import cycle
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
    dsns: list[str] = field(repr=False)
    """One for each host."""
    tls: ssl.SSLContext | None
    """None leaves it to the driver."""
    description: str
    connect_timeout_s: int


def _for_each_host(query: dict[str, str]) -> list[dict[str, str]]:
    """The hosts may also be named as `?host=a,b&port=1,2`."""
    hosts, ports = query.get("host", "").split(","), query.get("port", "").split(",")
    if len(ports) not in (1, len(hosts)):
        raise CannotOpen(MALFORMED)
    return [query | {"host": host, "port": port} for host, port in zip(hosts, cycle(ports))]


def _trusting_the_system(query: dict[str, str]) -> ssl.SSLContext | None:
    """For `sslrootcert=system`, which the driver would take for a file."""

    def setting(name: str) -> str | None:
        return query.get(name) or os.environ.get(f"PG{name.upper()}")

    if setting("sslrootcert") != "system":
        return None
    if setting("sslmode") not in (None, "verify-full"):
        raise CannotOpen("With sslrootcert=system, the sslmode must be verify-full.")
    tls = ssl.create_default_context()
    if certificate := setting("sslcert"):
        try:
            tls.load_cert_chain(certificate, setting("sslkey"), query.get("sslpassword", ""))
        except OSError as error:
            raise CannotOpen(f"Cannot read the sslcert or the sslkey: {error.strerror}.") from None
    return tls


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
    tls = _trusting_the_system(kept)
    hosts, slash, name = found["place"].partition("/")
    return PostgresUrl(
        dsns=[
            f"postgresql://{user}:{password}@{host}{slash}{name}?{urlencode(query)}".rstrip("?")
            for host in hosts.split(",")
            for query in ([kept] if host else _for_each_host(kept))
        ],
        tls=tls,
        description=f"postgresql://{found['place']}",
        connect_timeout_s=int(timeout),
    )
