"""Who is calling, from which page, and how others can reach this server."""

import re
import socket
import sys
from collections.abc import Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers

from ..core.settings import Settings

_SITE_URL = re.compile(r"https?://(?:[a-z0-9.-]{1,253}|\[[0-9a-f:.]{2,45}\])(?::[0-9]{1,5})?")


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def _without_port(hop: str) -> str:
    """Some proxies write 192.0.2.7:4711 or [2001:db8::7]:4711."""
    if hop.startswith("["):
        return hop[1:].partition("]")[0]
    return hop.partition(":")[0] if hop.count(":") == 1 else hop


def client_address(
    peer: str, forwarded_for: Sequence[str], proxies: Sequence[IPv4Network | IPv6Network]
) -> str:
    """The address that limits count by: the nearest hop that is not one of our own proxies."""
    hops = [hop for line in forwarded_for for hop in line.split(",")]
    address = _parse(peer)
    while address and hops and any(address in proxy for proxy in proxies):
        forwarded = _parse(_without_port(hops.pop().strip()))
        if forwarded is None:
            break
        address = forwarded
    if isinstance(address, IPv6Address):
        # One household has a whole /64.
        return str(IPv6Network((int(address), 64), strict=False))
    return str(address)


def is_unlisted_proxy(peer: str, proxies: Sequence[IPv4Network | IPv6Network]) -> bool:
    """Anybody can send the header, so only a peer on a private network is taken for a proxy."""
    address = _parse(peer)
    return bool(address and address.is_private and not any(address in proxy for proxy in proxies))


def _origin_of(url: str) -> str | None:
    try:
        parts = urlsplit(url.strip().lower())
    except ValueError:
        return None
    default_port = ":443" if parts.scheme == "https" else ":80"
    return f"{parts.scheme}://{parts.netloc.removesuffix(default_port)}" if parts.netloc else None


def _comes_from(headers: Headers, urls: Sequence[str]) -> bool:
    origins = set(map(_origin_of, headers.getlist("Origin")))
    return bool(origins) and origins <= set(map(_origin_of, urls)) - {None}


def is_own_origin(headers: Headers, settings: Settings) -> bool:
    """Whether a browser says that this site's own page is calling."""
    own = [settings.public_url or ""]
    for host in headers.getlist("Host"):
        own.append(secure := f"https://{host}")
        # Whoever is on the network can forge the plain page of a site that has TLS.
        has_tls = headers.get("X-Forwarded-Proto") == "https"
        if not has_tls and _origin_of(secure) != _origin_of(own[0]):
            own.append(f"http://{host}")
    return _comes_from(headers, own)


def is_allowed_origin(headers: Headers, settings: Settings) -> bool:
    """Programs send no Origin. A browser's must be this site, or one that the operator allows."""
    return (
        "Origin" not in headers
        or is_own_origin(headers, settings)
        or _comes_from(headers, settings.allowed_origins)
    )


def is_forwarded(headers: Headers) -> bool:
    return any(name.startswith(("x-forwarded-", "forwarded", "x-real-ip")) for name in headers)


def forwarded_url(peer: str, headers: Headers, settings: Settings) -> str | None:
    """The address by which a caller came through one of our proxies, such as a tunnel.

    A caller can choose their `Host`, so this goes only into the answers that they get themselves.
    """
    address = _parse(peer)
    if not (address and any(address in proxy for proxy in settings.trusted_proxies)):
        return None
    url = f"{headers.get('X-Forwarded-Proto')}://{headers.get('Host', '')}".lower()
    return sys.intern(url) if _SITE_URL.fullmatch(url) else None


def within_root(path: str, headers: Headers, settings: Settings) -> str:
    """A proxy takes the site's root off a path. A visit that bypasses it still has it."""
    if settings.root and f"{path}/".startswith(f"{settings.root}/") and not is_forwarded(headers):
        return path.removeprefix(settings.root) or "/"
    return path


def http_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def is_wildcard(host: str) -> bool:
    address = _parse(host)
    return not host or (address is not None and address.is_unspecified)


def network_host(host: str) -> str | None:
    """The address at which other machines reach a server that listens on `host`."""
    if not is_wildcard(host):
        address = _parse(host)
        return None if host == "localhost" or (address and address.is_loopback) else host
    # A socket on "::" takes IPv6 alone.
    family, far_away = (
        (socket.AF_INET6, "2001:db8::1") if ":" in host else (socket.AF_INET, "192.0.2.1")
    )
    # Connecting a UDP socket sends nothing: it asks the system which interface it would use.
    try:
        with socket.socket(family, socket.SOCK_DGRAM) as probe:
            probe.connect((far_away, 9))
            return str(probe.getsockname()[0])
    except OSError:
        if family == socket.AF_INET6:
            return None
    try:
        own = socket.gethostbyname_ex(socket.gethostname())[2]
    except OSError:
        return None
    return next((address for address in own if not address.startswith("127.")), None)
