"""soliracer serve"""

import asyncio
import logging
import re
import signal
import sys
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Annotated, Any

import typer

from ..app.server import running
from ..app.settings import Settings
from ..core import limits
from ..core.garbage import collect_garbage
from ..core.logs import set_up_logging
from ..db.database import CannotOpen
from ..leagues.league_file import DEFAULT_LEAGUES, BadLeagueFile, read_league_file
from ..net.listener import CannotListen
from ..webhooks.addresses import host_of
from .database import DbFlag, database_location, typed_path
from .running import fail, run

log = logging.getLogger(__name__)

LOOPBACK = "127.0.0.1"
# For the database, the workers' pipes and the GETs under way.
SPARE_FILES = 128
SITE_NAME_LENGTH, CONTACT_LENGTH, ABOUT_LENGTH = 40, 200, 5000
# A commit's thread needs the interpreter's lock several times, and may wait this long for each.
SWITCH_INTERVAL_S = 0.001

# A numeric address, a local name or a port of its own.
_WITHOUT_TLS = re.compile(r"[0-9.]+|\[.*\]|[^.:]+|.*\.local|.*:(?!443$)[0-9]+")


def _flag(name: str, meaning: str, **more: Any) -> Any:
    variable = "SOLIRACER_" + name.upper().replace("-", "_")
    return typer.Option(f"--{name}", envvar=variable, help=meaning, **more)


def serve(
    host: Annotated[
        str, _flag("host", "The address to listen on. 0.0.0.0 lets your network in.")
    ] = LOOPBACK,
    port: Annotated[int, _flag("port", "0 picks a free one.", min=0, max=65535)] = 8765,
    db: DbFlag = None,
    public_url: Annotated[
        str | None,
        _flag("public-url", "The site's address behind a proxy, with any path.", metavar="URL"),
    ] = None,
    site_name: Annotated[
        str, _flag("site-name", "What the page calls the site.", metavar="NAME")
    ] = Settings.site_name,
    contact: Annotated[
        str, _flag("contact", "How players reach you, for the about page.", metavar="TEXT")
    ] = "",
    about: Annotated[
        str, _flag("about", "Your own words for the about page.", metavar="TEXT")
    ] = "",
    leagues: Annotated[
        Path | None,
        _flag("leagues", "A TOML file of public leagues, in place of the default ones."),
    ] = None,
    trusted_proxies: Annotated[
        str,
        _flag(
            "trusted-proxies", "Addresses or networks whose X-Forwarded-For counts.", metavar="A,B"
        ),
    ] = ",".join(map(str, Settings.trusted_proxies)),
    allowed_origins: Annotated[
        str, _flag("allowed-origins", "Other sites whose pages may connect.", metavar="URL,URL")
    ] = "",
    webhook_hosts: Annotated[
        str,
        _flag("webhook-hosts", "Where leagues may post, such as discord.com.", metavar="HOST,HOST"),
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
            # To the system an empty host means every address, and it comes of an unset variable.
            host=host.strip().strip("[]").lower() or LOOPBACK,
            port=port,
            public_url=_public_url(public_url) if public_url and public_url.strip() else None,
            site_name=_one_line("--site-name", site_name, SITE_NAME_LENGTH) or Settings.site_name,
            contact=_one_line("--contact", contact, CONTACT_LENGTH) or None,
            about=_text("--about", about, ABOUT_LENGTH),
            rate_limits=not no_rate_limits,
            trusted_proxies=[_network(text) for text in _split(trusted_proxies)],
            allowed_origins=[_site_url(text) for text in _split(allowed_origins)],
            webhook_hosts=[_webhook_host(text) for text in _split(webhook_hosts)],
            leagues=DEFAULT_LEAGUES if leagues is None else read_league_file(typed_path(leagues)),
            max_connections=_make_room_for(max_connections),
        )
        set_up_logging(log_json)
        run(_serve_until_stopped(settings, max_connections))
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
    if "://" not in url:
        url = f"http://{url}" if _WITHOUT_TLS.fullmatch(url) else f"https://{url}"
    found = re.fullmatch(r"https?://(?:[\w.-]+|\[[0-9a-f:.]+\])(?::([0-9]{1,5}))?", url)
    if not found or not 1 <= int(found[1] or 1) <= 65535:
        fail(f"{text!r} is not a site's address with no path, such as https://cards.example.org.")
    return url


def _public_url(text: str) -> str:
    """The site's own address may have a path, whose letter case counts."""
    found = re.fullmatch(r"((?:\w+://)?[^/]+)((?:/\w[\w.~-]*)*)/*", text.strip(), re.ASCII)
    if not found:
        fail(f"{text!r} is not a site's address, such as https://club.example/cards.")
    return _site_url(found[1]) + found[2]


def _text(flag: str, text: str, longest: int) -> str:
    text = text.removeprefix("\ufeff").strip()
    if len(text) > longest:
        fail(f"{flag} has {len(text):,} characters, and takes up to {longest:,}.")
    if re.search(r"[\ud800-\udfff]", text):
        fail(f"{flag} is not text in UTF-8.")
    return text


def _one_line(flag: str, text: str, longest: int) -> str:
    return _text(flag, " ".join(text.split()), longest)


def _webhook_host(text: str) -> str:
    """A whole webhook's address is a secret, so the refusal does not repeat it."""
    from httpx import InvalidURL

    if "/" in text.split("://")[-1].rstrip("/"):
        fail("--webhook-hosts takes hosts with no path, such as discord.com,hooks.slack.com.")
    url = _site_url(text)
    try:
        host_of(url)
    except (InvalidURL, ValueError):
        fail(f"{text!r} is not a host, such as discord.com.")
    return url


def _make_room_for(connections: int) -> int:
    """Raise the limit on open files, and return how many of the connections fit in it."""
    if sys.platform == "win32":
        return connections
    import resource

    files, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if files == resource.RLIM_INFINITY:
        return connections
    # macOS says that there is no hard limit, and then may refuse anything above 10,240.
    for wanted in (2**20, 10_240) if hard == resource.RLIM_INFINITY else (hard,):
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(files, wanted), hard))
            files = max(files, wanted)
    # Out of files, a server answers nobody, and cannot even say that it is full.
    return min(connections, max(files - SPARE_FILES, 1))


async def _serve_until_stopped(settings: Settings, connections_asked: int) -> None:
    async with running(settings) as server:
        # Not sooner: a start that waits for its database has nothing to drain, and ends at once.
        stop = asyncio.Event()
        if sys.platform != "win32":
            for number in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(number, stop.set)
        if (room := settings.max_connections) < connections_asked:
            log.info("The limit on open files (ulimit -n) leaves room for %d connections", room)
        sys.setswitchinterval(SWITCH_INTERVAL_S)
        collecting = asyncio.create_task(collect_garbage(server.site.peers))
        lines = [f"Soliracer is at {server.url}"]
        if server.site.public_url:
            lines.append(f"Friends open {server.site.public_url}")
        else:
            lines.append("To let friends on your network in, add --host 0.0.0.0")
        lines.append(f"Data is in {server.site.db.description}")
        if not settings.public_url:
            port = server.url.rpartition(":")[2]
            lines.append(f"For friends elsewhere, run a tunnel: tailscale funnel --bg {port}")
        print("\n".join(lines), flush=True)
        await stop.wait()
        collecting.cancel()
