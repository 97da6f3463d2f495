"""soliracer serve"""

import asyncio
import gc
import re
import signal
import sys
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Annotated, Any

import typer

from .. import limits
from ..league_file import DEFAULT_LEAGUES, BadLeagueFile, read_league_file
from ..logs import set_up_logging
from ..server import CannotListen, running
from ..settings import Settings
from ..store.database import CannotOpen
from .console import fail, out, run
from .database import DbFlag, database_location


def _flag(name: str, meaning: str, **more: Any) -> Any:
    variable = "SOLIRACER_" + name.upper().replace("-", "_")
    return typer.Option(f"--{name}", envvar=variable, help=meaning, **more)


def serve(
    host: Annotated[
        str, _flag("host", "The address to listen on. 0.0.0.0 lets your network in.")
    ] = "127.0.0.1",
    port: Annotated[int, _flag("port", "0 picks a free one.", min=0, max=65535)] = 8765,
    db: DbFlag = None,
    public_url: Annotated[
        str | None,
        _flag("public-url", "The address for invitations, behind a proxy.", metavar="URL"),
    ] = None,
    leagues: Annotated[
        Path | None, _flag("leagues", "A TOML file of public leagues, in place of the default two.")
    ] = None,
    trusted_proxies: Annotated[
        str,
        _flag(
            "trusted-proxies", "Addresses or networks whose X-Forwarded-For counts.", metavar="A,B"
        ),
    ] = "",
    allowed_origins: Annotated[
        str, _flag("allowed-origins", "Other sites whose pages may connect.", metavar="URL,URL")
    ] = "",
    max_connections: Annotated[
        int, _flag("max-connections", "WebSocket connections in all.", min=1)
    ] = limits.CONNECTIONS,
    no_rate_limits: Annotated[
        bool, _flag("no-rate-limits", "Lift the limits on each player and address.")
    ] = False,
    log_json: Annotated[bool, _flag("log-json", "Log one JSON object a line.")] = False,
) -> None:
    """Run the server."""
    try:
        settings = Settings(
            db=database_location(db),
            host=host.strip(),
            port=port,
            public_url=_site_url(public_url) if public_url and public_url.strip() else None,
            rate_limits=not no_rate_limits,
            max_connections=max_connections,
            trusted_proxies=[_network(text) for text in _split(trusted_proxies)],
            allowed_origins=[_site_url(text) for text in _split(allowed_origins)],
            leagues=DEFAULT_LEAGUES if leagues is None else read_league_file(leagues),
        )
        set_up_logging(log_json)
        _allow_many_sockets()
        run(_serve_until_stopped(settings))
    except (BadLeagueFile, CannotOpen, CannotListen) as error:
        fail(str(error))
    except KeyboardInterrupt:
        pass


def _split(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _network(text: str) -> IPv4Network | IPv6Network:
    try:
        return ip_network(text, strict=False)
    except ValueError:
        fail(f"{text!r} is not an address or a network, such as 127.0.0.1 or 10.0.0.0/8.")


def _site_url(text: str) -> str:
    url = text.strip().rstrip("/").lower()
    url = url if "://" in url else f"https://{url}"
    found = re.fullmatch(r"https?://(?:[\w.-]+|\[[0-9a-f:.]+\])(?::([0-9]{1,5}))?", url)
    if not found or not 1 <= int(found[1] or 1) <= 65535:
        fail(f"{text!r} is not a site's address with no path, such as https://cards.example.org.")
    return url


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2**20 if hard == resource.RLIM_INFINITY else hard
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


async def _serve_until_stopped(settings: Settings) -> None:
    stop = asyncio.Event()
    if sys.platform != "win32":
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with running(settings) as server:
        # What start-up made lives for ever, so the collector need not look at it again.
        gc.freeze()
        lines = [f"Soliracer is at {server.url}"]
        if server.site.public_url:
            lines.append(f"Friends open {server.site.public_url}")
        else:
            lines.append("To let friends on your network in, add --host 0.0.0.0")
        lines.append(f"Data is in {server.site.db.description}")
        out.print("\n".join(lines), soft_wrap=True)
        await stop.wait()
