"""Which addresses the server may post to. No message repeats one, since it is a secret."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from soliracer_client.protocol.replies import WebhookService

from ..core.refusal import Refusal
from ..core.site import Site
from . import limits

if TYPE_CHECKING:
    from httpx import URL

_SERVICES: dict[str, WebhookService] = {
    "discord.com": "discord",
    "discordapp.com": "discord",
    "slack.com": "slack",
    "slack-gov.com": "slack",
}
# Copying from a chat or a document brings these along.
_WRAPPING = " \t\r\n\u00a0\u200b\ufeff<>\"'"


@dataclass(frozen=True, kw_only=True)
class WebhookSettings:
    webhook_hosts: Sequence[str] = ()
    """Each with its scheme, and its port if that is not the usual one."""


def host_of(url: str | URL) -> str:
    """With the port, and with the scheme unless it is https."""
    from httpx import URL  # Slow to load, and most servers have no webhooks.

    parsed = URL(url)
    return f"{parsed.scheme}://{parsed.netloc.decode()}".removeprefix("https://")


def allowed_hosts(site: Site) -> list[str]:
    return [host_of(host) for host in site.options(WebhookSettings).webhook_hosts]


def check_on(site: Site) -> None:
    if not allowed_hosts(site):
        raise Refusal(
            "not_allowed",
            "webhooks_off",
            "Webhooks are off: the server's operator has allowed no host.",
        )


def read_address(site: Site, typed: str) -> URL:
    from httpx import URL, InvalidURL

    text = typed.strip(_WRAPPING)
    if len(text) > (most := limits.WEBHOOK_ADDRESS_LENGTH):
        raise Refusal(
            "bad_message",
            "webhook_address_too_long",
            "A webhook's address has at most {most:,} characters.",
            most=most,
        )
    if len(text.split()) != 1:
        raise Refusal(
            "bad_message",
            "webhook_address_has_spaces",
            "A webhook's address is one line, with no spaces in it.",
        )
    try:
        # Twice, since the usual port is only dropped once the scheme is in lower case.
        url = URL(str(URL(text if "://" in text else f"https://{text}")), fragment=None)
    except (InvalidURL, ValueError):
        raise Refusal("bad_message", "not_a_web_address", "That is not a web address.") from None
    if url.userinfo:
        raise Refusal(
            "bad_message",
            "webhook_address_has_password",
            "A webhook's address cannot hold a user name or password.",
        )
    if host_of(url) not in (hosts := allowed_hosts(site)):
        raise Refusal(
            "not_allowed",
            "webhook_host_not_allowed",
            "This server posts only to {hosts}.",
            hosts=hosts,
        )
    return url


def service_at(url: URL) -> WebhookService:
    return _SERVICES.get(".".join(url.host.split(".")[-2:]), "json")
