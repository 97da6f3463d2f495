"""How one server is set up, apart from what belongs to one feature."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path
from urllib.parse import urlsplit

from . import limits

LOOPBACK = IPv4Network("127.0.0.0/8"), IPv6Network("::1")


@dataclass(frozen=True, kw_only=True)
class Settings:
    db: str | Path = field(repr=False)
    host: str = "127.0.0.1"
    port: int = 8765
    public_url: str | None = None
    site_name: str = "Soliracer"
    rate_limits: bool = True
    max_connections: int = limits.CONNECTIONS
    trusted_proxies: Sequence[IPv4Network | IPv6Network] = LOOPBACK
    allowed_origins: Sequence[str] = ()
    clock: Callable[[], int] | None = None
    """Milliseconds since the epoch, in place of the database's clock."""

    @property
    def root(self) -> str:
        """The path under which a proxy serves the site, such as /cards. Most have none."""
        return urlsplit(self.public_url or "").path.rstrip("/")
