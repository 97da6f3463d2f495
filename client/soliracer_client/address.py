"""A server's address, from any of the forms in which people have it at hand."""

import re
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import parse_qs, unquote, urlsplit

from .errors import ClientError

_SECURE = {"http": False, "ws": False, "https": True, "wss": True}
# Whatever precedes a known route is the prefix under which a proxy mounts the server.
_PATH = re.compile(
    r"(?P<prefix>.*?)"
    r"(?:/r/(?P<race>[^/]+).*|/l/(?P<league>[^/]+).*|/c/(?P<cup>[a-z0-9]{14})"
    r"|/(?:ws|me|rules|leagues|history|about|cups|ladder))?/*"
)


@dataclass(frozen=True)
class Address:
    """`url` is the page's address. The rest is what a link to a race, league or cup carries."""

    url: str
    race: str | None = None
    league: str | None = None
    invite: str | None = None
    cup: str | None = None

    @property
    def ws_url(self) -> str:
        return f"ws{self.url.removeprefix('http')}/ws"

    def ws_url_for(self, race: str | None) -> str:
        """A proxy sends all who name one race to one server, which costs a cluster less."""
        code = re.sub(r"[^A-Z0-9]", "", (race or "").upper())
        return f"{self.ws_url}?race={code}" if code else self.ws_url

    @property
    def is_loopback(self) -> bool:
        host = urlsplit(self.url).hostname or ""
        try:
            return ip_address(host).is_loopback or ip_address(host).is_unspecified
        except ValueError:
            return host == "localhost" or host.endswith(".localhost")


def parse_address(text: str) -> Address:
    """Read `ws://…/ws`, the page's address, a race's or league's link, or `host:port`."""
    text = text.strip()
    problem = ClientError(
        "bad_message",
        f"{text.partition('#')[0][:80]!r} is not a server's address: "
        "write one like http://127.0.0.1:8765.",
    )
    try:
        parts = urlsplit(text if "://" in text else f"http://{text}")
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        raise problem from None
    path = _PATH.fullmatch(parts.path)
    if parts.scheme not in _SECURE or not re.fullmatch(r"[\w.:%-]+", host) or not path:
        raise problem

    scheme, default_port = ("https", 443) if _SECURE[parts.scheme] else ("http", 80)
    host = f"[{host}]" if ":" in host else host
    authority = host if port in (None, default_port) else f"{host}:{port}"
    return Address(
        url=f"{scheme}://{authority}{path['prefix']}",
        race=path["race"] and unquote(path["race"]),
        league=path["league"] and unquote(path["league"]),
        invite=next(iter(parse_qs(parts.fragment).get("invite", ())), None),
        cup=path["cup"],
    )
